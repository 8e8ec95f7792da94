"""One play as plain lists. A state takes that far more quickly than a Log can be made."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from palmares.arrays import Bools, Ints
from palmares.plays.bare import bare_log
from palmares.plays.dates import DAY
from palmares.plays.log import Log
from palmares.plays.texts import Texts
from palmares.plays.titles import Title


@dataclass(slots=True)
class Match:
    """The lists are as in `Log`, and are already checked."""

    entries: list[int]
    player: list[int]
    place: list[int]
    seated: bool = False
    """Whether the first side has seat 1."""
    moment: int = 0
    dated: bool = False
    game: int = 0
    titles: Sequence[Title] = (Title(""),)
    experience: list[int] | None = None
    score: list[float] | None = None
    """Per side, and NaN where there is none."""
    sets: Texts | None = None

    @property
    def day(self) -> int:
        return self.moment // DAY

    def packed(self) -> Ints:
        """For `kernel_log.unpacked`. One plain array is quick to pass to a compiled kernel."""
        cells = [len(self.place), self.seated, *self.entries, *self.place, *self.player]
        return np.fromiter(cells, np.int32, len(cells))

    def columns(self) -> dict[str, list[Any]]:
        """Its numbers, as the columns of a log. Those that would be blank are left out."""
        columns: dict[str, list[Any]] = {
            "moment": [self.moment],
            "game": [self.game],
            "place": self.place,
            "player": self.player,
        }
        if self.seated:
            columns["seat"] = self.per_entry(list(range(1, len(self.entries))))
        if self.score:
            columns["score"] = self.per_entry(self.score)
        if self.experience:
            columns["experience"] = self.experience
        return columns

    def per_entry(self, per_side: list[Any]) -> list[Any]:
        if len(per_side) == len(self.player):
            return per_side
        entries = self.entries
        return [own for s, own in enumerate(per_side) for _ in range(entries[s], entries[s + 1])]

    def as_log(self, players: Sequence[Any] = (), guests: Bools | None = None, row: int = 1) -> Log:
        """Leave out the players where only the shape of the play matters."""
        kinds = {"moment": np.int64, "score": np.float64}
        columns: dict[str, Any] = {
            name: np.array(cells, kinds.get(name, np.int32))
            for name, cells in (self.columns() | {"row": [row]}).items()
        }
        if self.sets is not None:
            columns["sets"] = self.sets
        return bare_log(
            players,
            np.zeros(0, np.bool_) if guests is None else guests,
            self.titles,
            np.array([0, len(self.place)], np.int32),
            np.array(self.entries, np.int32),
            self.dated,
            **columns,
        )
