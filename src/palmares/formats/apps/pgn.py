"""Chess games in PGN. Only the tags are read; the moves are skipped."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from palmares.formats.apps.records import CHESS, ExportedPlay, draft_exported
from palmares.formats.layout import Layout
from palmares.formats.parts import Part
from palmares.formats.sources import damaged
from palmares.formats.text import TextFile
from palmares.formats.values.results import Result, read_result, share_of
from palmares.formats.values.words import BYES, word, words
from palmares.language import _
from palmares.plays.reasons import Reason
from palmares.plays.records import Entry, Play

# Comments are matched so that a tag or a result quoted inside one is not taken for real.
_TOKEN = re.compile(
    r'\[[ \t]*(?P<tag>\w+)[ \t]*"(?P<value>.{0,1000}?)(?<!\\)(?:\\\\)*(?P<close>")[ \t]*\]'
    r"|\{[^}]*(?P<shut>\})?|;.*|^%.*"
    r"|(?P<end>(?<![\w/-])(?:1-0|0-1|1/2-1/2|1/2|½-½)(?![\w/-])|\*|\+/-|-/\+)"
    r'|(?P<broken>^\[\w+[ \t]+"|^\[\w* ?\Z)',
    re.MULTILINE,
)
_UNKNOWN = words(", ?, -, nn, n.n, n. n, unknown, anonymous")
_ORDINARY = words(", standard, chess, normal, from position")


@dataclass
class _Game:
    line: int
    tags: dict[str, str] = field(default_factory=dict)
    ending: str = ""

    def tag(self, name: str) -> str:
        return self.tags.get(name, "").strip()

    @property
    def date(self) -> str:
        day = self.tag("date") if self.tag("date").strip("?./-") else self.tag("utcdate")
        time = self.tag("utctime") if day == self.tag("utcdate") else ""
        return f"{day} {time}" if re.fullmatch(r"\d\d:\d\d:\d\d", time) else day

    @property
    def round(self) -> tuple[int, ...]:
        """3.10 comes after 3.2. Empty where the round is not known."""
        parts = self.tag("round").split(".")
        known = all(part.isdecimal() and len(part) < 10 for part in parts)
        return tuple(map(int, parts)) if known else ()


def read_pgn(file: TextFile, layout: Layout) -> Part:
    text = file.text.replace("\r\n", "\n").replace("\r", "\n")
    games = list(_in_round_order(_games(file.name, text)))
    found = [_found(game) for game in games]
    draft = draft_exported(file.name, _("{file}, line", file=file.name), found, layout.dates)
    return Part(file.name, draft, [_("{file}: read as PGN.", file=file.name)])


def _games(name: str, text: str) -> list[_Game]:
    games: list[_Game] = []
    line, counted, after_tags = 1, 0, 0
    for token in _TOKEN.finditer(text):
        line, counted = line + text.count("\n", counted, token.start()), token.start()
        if token["broken"] or (token[0].startswith("{") and not token["shut"]):
            raise damaged(name, _("line {number}", number=line))
        if token["tag"]:
            tag = token["tag"].lower()
            if not games or tag in games[-1].tags or text[after_tags : token.start()].strip():
                games.append(_Game(line))
            value = text[token.start("value") : token.start("close")]
            games[-1].tags[tag] = re.sub(r'\\([\\"])', r"\1", value)
            after_tags = token.end()
        elif token["end"] and games:
            games[-1].ending = token["end"]
    if games and not games[-1].ending:
        # Lists of results have no moves at all. Anywhere else, a game ends with its result.
        rest = text[after_tags:].strip()
        forfeit = rest and rest == games[-1].tag("result")
        bare = not rest and games[-1].tag("result") and not any(game.ending for game in games)
        if not (forfeit or bare):
            raise damaged(name, _("line {number}", number=games[-1].line))
    return games


def _in_round_order(games: list[_Game]) -> Iterator[_Game]:
    for _day, run in groupby(games, lambda game: (game.date, game.tag("event"))):
        session = list(run)
        numbered = all(game.round for game in session)
        yield from sorted(session, key=lambda game: game.round) if numbered else session


def _found(game: _Game) -> ExportedPlay:
    written = game.tag("result") or game.ending or "*"
    result = _result(written)
    wrong = None
    if result is None:
        wrong = _('"{text}" is not a result', text=written), _("Write 1-0, 0-1, 1/2-1/2 or *.")
    share, _first, _second, unrated = result or Result()
    if word(game.tag("termination")) in ("forfeit", "unplayed"):
        unrated = Reason.FORFEIT.words
    places = (2 - share, 1 + share) if share == share else (None, None)
    entries = [
        Entry(name, place, seat=seat, guest=word(name) in _UNKNOWN)
        for seat, name, place in zip((1, 2), map(game.tag, ("white", "black")), places, strict=True)
        if word(name) not in BYES
    ]
    title = CHESS if word(game.tag("variant")) in _ORDINARY else game.tag("variant")
    return ExportedPlay(game.line, Play(entries, None, title, "", unrated), game.date, wrong=wrong)


def _result(written: str) -> Result | None:
    result = read_result(
        {"+--": "+/-", "--+": "-/+", "0-0": "-/-", "=-=": "="}.get(written, written)
    )
    if result and result.first == result.first:
        return result._replace(share=share_of(result.first, result.second))
    return result
