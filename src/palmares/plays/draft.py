"""The plain form as columns, read but not yet checked. Every source of plays makes one."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from palmares.arrays import Bools, Floats, Ints
from palmares.errors import Problem
from palmares.plays.fields import DETAILS, ENTRY_DETAILS, PLAY_DETAILS, Field
from palmares.plays.names import NameKey, player_key
from palmares.plays.texts import Texts, take_column
from palmares.plays.titles import Title

_PLAY_COLUMNS = ("row", "label", "moment", "precision", "zone", "game", "unrated")
_ENTRY_COLUMNS = ("play", "player", "entry_row", "team", "place", "won", "guest")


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
    zone: Floats | None = None
    """As `on_one_clock` gives it."""
    game: Texts | None = None
    unrated: Texts | None = None
    """In words, as the plain form has them."""

    # One item per player per play, in any order.
    play: Ints
    """An index into the columns above."""
    player: Texts
    entry_row: Ints | None = None
    team: Texts | None = None
    place: NDArray[Any] | None = None
    won: Bools | None = None
    """Marked winners come first. Places, or else scores, order the others."""
    guest: Bools | None = None

    details: dict[str, Any] = field(default_factory=dict)
    """The columns of `fields.DETAILS` that the source has. A side's detail is given per entry."""

    titles: Sequence[Title] = ()
    exact_names: bool = False
    sets_counted: bool = False
    """Whether the reader has already made sure that the scores are the sets won."""
    problems: list[tuple[int, Problem]] = field(default_factory=list)
    """What the reader has already found wrong, each with the index of its play."""

    @property
    def player_key(self) -> NameKey:
        return player_key(self.exact_names)

    @property
    def games(self) -> Texts:
        """Each play's title, blank where the source has none."""
        return self.game or Texts.same("", len(self.row))

    @property
    def reasons(self) -> Texts:
        """Why each play is not rated, blank for one that is."""
        return self.unrated or Texts.same("", len(self.row))

    def put(self, name: str, column: Any) -> None:
        """Set a column by its name, whether or not it is a detail."""
        if name in DETAILS:
            self.details[name] = column
        else:
            setattr(self, name, column)

    def where(self, entry: int) -> str:
        row = self.row[self.play[entry]] if self.entry_row is None else self.entry_row[entry]
        return f"{self.source} {row}"

    def play_name(self, play: int) -> str:
        return str(play + 1 if self.label is None else self.label[play])

    def with_entries(self, entries: Ints) -> "Draft":
        """These entries, in this order."""
        return self._take(_ENTRY_COLUMNS, ENTRY_DETAILS, entries)

    def with_plays(self, keep: Bools) -> "Draft":
        draft = self._take(_PLAY_COLUMNS, PLAY_DETAILS, np.flatnonzero(keep))
        draft = draft.with_entries(np.flatnonzero(keep[self.play]))
        number = np.cumsum(keep, dtype=np.int32) - 1
        problems = [(int(number[play]), problem) for play, problem in self.problems if keep[play]]
        return replace(draft, play=number[draft.play], problems=problems)

    def _take(self, names: Sequence[str], details: Sequence[Field], index: Ints) -> "Draft":
        present = {name: cells for name in names if (cells := getattr(self, name)) is not None}
        columns = {name: take_column(cells, index) for name, cells in present.items()}
        given = [detail.name for detail in details if detail.name in self.details]
        taken = {name: take_column(self.details[name], index) for name in given}
        return replace(self, details=self.details | taken, **columns)
