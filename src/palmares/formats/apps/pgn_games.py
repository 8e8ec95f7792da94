"""Split PGN into games. Only the tags are kept; the moves are skipped."""

import re
from collections import Counter
from dataclasses import dataclass, field

from palmares.formats.sources import damaged
from palmares.formats.text import TextFile
from palmares.language import _

# Comments are matched so that a tag or a result quoted inside one is not taken for real.
_TOKEN = re.compile(
    r'\[[ \t]*(?P<tag>\w+)[ \t]*"(?P<value>.{0,1000}?)(?<!\\)(?:\\\\)*(?P<close>")[ \t]*\]'
    r"|\{[^}]*(?P<shut>\})?|;.*|^%.*"
    r"|(?P<end>(?<![\w/-])(?:1-0|0-1|1/2-1/2|1/2-0|0-1/2|1/2|½-½|½-0|0-½)(?![\w/-])|\*|\+/-|-/\+)"
    r'|(?P<broken>^\[\w+[ \t]+"|^\[\w* ?\Z)',
    re.MULTILINE,
)
_SQUARE = re.compile(r"[a-h][1-8]")
_ROSTER = ("event", "date", "round", "white", "black", "result", "utctime")
_SQUARES_BEYOND_CHANCE = 12


@dataclass
class Game:
    line: int
    tags: dict[str, str] = field(default_factory=dict)
    """By name, in lower case."""
    ending: str = ""
    """The result that follows the moves."""
    has_moves: bool = False
    file: str = field(default="", repr=False)
    start: int = 0
    end: int = 0
    """Where its text is in the file, so that it need not be copied."""

    def squares(self) -> list[str]:
        """Those of its moves, without comments."""
        return _SQUARE.findall(_TOKEN.sub(" ", self.file[self.start : self.end]))

    def tag(self, name: str) -> str:
        return self.tags.get(name, "").strip()

    def known(self, name: str) -> str:
        """Blank where the tag has only a mark for "not known"."""
        return self.tag(name) if self.tag(name).strip("?.-/ ") else ""


def games_in(file: TextFile) -> list[Game]:
    text = file.text.replace("\r\n", "\n").replace("\r", "\n")
    games: list[Game] = []
    line, counted, after = 1, 0, 0
    body = ""  # The latest text below the tags, other than a comment.
    for token in _TOKEN.finditer(text):
        line, counted = line + text.count("\n", counted, token.start()), token.start()
        if token["broken"] or (token[0].startswith("{") and not token["shut"]):
            raise damaged(file.name, _("line {number}", number=line))
        between, after = text[after : token.start()].strip(), token.end()
        body = between or body
        if games and not games[-1].has_moves:
            games[-1].has_moves = bool(_SQUARE.search(between))
        if token["tag"]:
            tag = token["tag"].lower()
            if not games or tag in games[-1].tags or body or games[-1].ending:
                games.append(Game(line, file=text, start=token.start()))
                body = ""
            value = text[token.start("value") : token.start("close")]
            games[-1].tags[tag] = re.sub(r'\\([\\"])', r"\1", value)
        elif token["end"] and games:
            games[-1].ending, games[-1].end = token["end"], after
    if games and not _ends_whole(games, text[after:].strip() or body):
        raise damaged(file.name, _("line {number}", number=games[-1].line))
    return games


def once_each(games: list[Game]) -> list[Game]:
    """Downloads that overlap repeat a game move for move, which a rematch does not."""
    rosters = [tuple(map(game.tag, _ROSTER)) for game in games]
    repeated = {roster for roster, count in Counter(rosters).items() if count > 1}
    kept: dict[object, Game] = {}
    for at, (game, roster) in enumerate(zip(games, rosters, strict=True)):
        squares = game.squares() if roster in repeated else []
        is_long = len(squares) >= _SQUARES_BEYOND_CHANCE
        kept.setdefault((roster, "".join(squares)) if is_long else at, game)
    return list(kept.values())


def _ends_whole(games: list[Game], body: str) -> bool:
    """A game ends with its result, except in a list of results that has no moves at all."""
    result = games[-1].tag("result")
    if games[-1].ending or not result:
        return bool(games[-1].ending)
    # The result 0-0 is also a way to write castling, so it is looked for only here.
    if body.endswith(result):
        return True
    return not any(game.ending or (body and game.has_moves) for game in games)
