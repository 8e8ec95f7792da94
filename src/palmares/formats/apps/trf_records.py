"""FIDE's tournament report, TRF16, as records: a line per player, and ten columns per round."""

import re
from typing import NamedTuple

from palmares.errors import InputError, Problem
from palmares.formats.apps.records import positive_number
from palmares.formats.sources import damaged
from palmares.formats.text import TextFile
from palmares.formats.values.words import BYES, word
from palmares.language import _

# Columns count from 0 here, and from 1 in the standard.
_NAME, _RATING, _ID, _BORN = (14, 47), (48, 52), (57, 68), (69, 79)
_POINTS, FIRST_ROUND, ROUND_WIDTH = 80, 91, 10
_CELL = re.compile(
    r"(?P<opponent>[ \d]{3}[\d ]) (?P<colour>[wbs\- ]) (?P<code>[01=+\-wdlfuhz*? ]) *"
)
_YEAR = re.compile(r"(?<!\d)(18|19|20)\d\d(?!\d)")


class Round(NamedTuple):
    """One player's cell for one round, in lower case."""

    opponent: int
    """A start number, or 0 for nobody."""
    colour: str
    code: str


class Entrant(NamedTuple):
    line: int
    start: int
    name: str
    rounds: list[Round]
    rating: int | None = None
    id: int | None = None
    born: int | None = None
    """The year."""
    points: float | None = None

    @property
    def is_bye(self) -> bool:
        """Some programs enter the bye as a player."""
        return word(self.name) in BYES


class Tournament(NamedTuple):
    entrants: dict[int, Entrant]
    """By start number, in that order."""
    lines: dict[str, tuple[int, str]]
    """By code, such as "012" or "XXR": the number of the last such line, and the whole line."""

    def stated(self, code: str) -> str:
        return self.lines.get(code, (0, ""))[1][3:].strip()

    @property
    def rounds(self) -> int:
        """How many the players' lines hold."""
        return max((len(entrant.rounds) for entrant in self.entrants.values()), default=0)


def parse_trf(file: TextFile) -> Tournament:
    lines = list(enumerate(re.split(r"\r\n|\r|\n", file.text), 1))
    listed = [_entrant(file.name, at, line) for at, line in lines if line[:3] == "001"]
    entrants = {each.start: each for each in sorted(listed, key=lambda each: each.start)}
    _check_whole(file.name, listed, entrants)
    return Tournament(entrants, {line[:3]: (at, line) for at, line in lines})


def _entrant(name: str, at: int, line: str) -> Entrant:
    # Some programs pad a name to its length in bytes, which shifts all that follows it.
    points = (
        re.compile(r"[ \d]\d[.,]\d(?!\d)").search(line, 60, 100) if not line.isascii() else None
    )
    shift = points.start() - _POINTS if points and not line[_POINTS + 2 :].startswith(".") else 0
    starts = range(FIRST_ROUND + shift, len(line.rstrip()), ROUND_WIDTH)
    cells = [_CELL.fullmatch(line[at : at + ROUND_WIDTH].ljust(8).lower()) for at in starts]
    if not line[4:8].strip().isdecimal() or not all(cells):
        cause = _("the columns of this player's line are not where TRF16 puts them")
        where = f"{_('{file}, line', file=name)} {at}"
        raise InputError.listing([Problem(where, cause, _("Export it again."))])
    rounds = [
        Round(int(cell["opponent"].replace(" ", "") or 0), cell["colour"], cell["code"])
        for cell in filter(None, cells)
    ]
    rating, id, born = (line[start + shift : end + shift] for start, end in (_RATING, _ID, _BORN))
    year = _YEAR.search(born)
    total = re.fullmatch(r" *(\d+(\.\d)?) *", line[_POINTS + shift :][:4].replace(",", "."))
    return Entrant(
        at,
        int(line[4:8]),
        line[_NAME[0] : _NAME[1] + shift].strip(),
        rounds,
        positive_number(rating),
        positive_number(id),
        int(year[0]) if year else None,
        float(total[1]) if total else None,
    )


def _check_whole(name: str, listed: list[Entrant], entrants: dict[int, Entrant]) -> None:
    """Every game appears twice, so a missing half shows that the file was cut."""
    for entrant in listed:
        rounds = enumerate(entrant.rounds)
        met = [(at, entrants.get(one.opponent)) for at, one in rounds if one.opponent]
        whole = all(other and (at < len(other.rounds) or other.is_bye) for at, other in met)
        if not whole or entrants[entrant.start] is not entrant:
            raise damaged(name, _("line {number}", number=entrant.line))
