"""The plain form as columns, read but not yet checked. Every source of plays makes one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from numpy.typing import NDArray

from palmares.arrays import Bools, Floats, Ints
from palmares.errors import Problem
from palmares.plays.texts import Texts
from palmares.plays.titles import Title


@dataclass(kw_only=True, eq=False)
class Draft:
    """A column that the source lacks is None, and a blank number is NaN."""

    source: str
    """How to begin saying where a play is, such as "plays.csv, row"."""

    # One item per play, in the source's order.
    row: Ints
    label: NDArray[Any] | None = None
    """The source's play ids, as integers or strings."""
    moment: Ints | None = None
    precision: Ints | None = None
    game: Texts | None = None
    unrated: Texts | None = None

    # One item per player per play, in any order.
    play: Ints
    """An index into the columns above."""
    player: Texts
    entry_row: Ints | None = None
    team: Texts | None = None
    place: Floats | None = None
    score: Floats | None = None
    seat: Floats | None = None
    handicap: Floats | None = None
    experience: Floats | None = None
    guest: Bools | None = None
    note: Texts | None = None

    titles: Sequence[Title] = ()
    problems: list[tuple[int, Problem]] = field(default_factory=list)
    """What the reader has already found wrong, each with the index of its play."""

    def where(self, entry: int) -> str:
        row = self.row[self.play[entry]] if self.entry_row is None else self.entry_row[entry]
        return f"{self.source} {row}"

    def play_name(self, play: int) -> str:
        return str(play + 1 if self.label is None else self.label[play])
