"""Split PGN into games. Only the tags are kept; the moves are skipped."""

import re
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


@dataclass
class Game:
    line: int
    tags: dict[str, str] = field(default_factory=dict)
    """By name, in lower case."""
    ending: str = ""
    """The result that follows the moves."""
    has_moves: bool = False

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
                games.append(Game(line))
                body = ""
            value = text[token.start("value") : token.start("close")]
            games[-1].tags[tag] = re.sub(r'\\([\\"])', r"\1", value)
        elif token["end"] and games:
            games[-1].ending = token["end"]
    if games and not _ends_whole(games, text[after:].strip() or body):
        raise damaged(file.name, _("line {number}", number=games[-1].line))
    return games


def _ends_whole(games: list[Game], body: str) -> bool:
    """A game ends with its result, except in a list of results that has no moves at all."""
    result = games[-1].tag("result")
    if games[-1].ending or not result:
        return bool(games[-1].ending)
    # The result 0-0 is also a way to write castling, so it is looked for only here.
    return body.endswith(result) if body else not any(game.ending for game in games)
