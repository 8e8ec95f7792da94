"""One play as plain lists. A state takes that far more quickly than a Log can be made."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from palmares.arrays import Bools, Ints
from palmares.plays.bare import bare_log
from palmares.plays.dates import DAY
from palmares.plays.fields import DETAILS
from palmares.plays.log import Log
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
    sets: list[Sequence[float]] | None = None
    """Per side, its points in each set."""

    @property
    def day(self) -> int:
        return self.moment // DAY

    def packed(self, *more: int) -> Ints:
        """For `kernel_log.unpacked`. One plain array is quick to pass to a compiled kernel."""
        cells = [len(self.place), self.seated, *self.entries, *self.place, *self.player, *more]
        return np.fromiter(cells, np.int32, len(cells))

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
            for name, cells in (columns_of([self]) | {"row": [row]}).items()
            if name not in ("side_count", "team_size")
        }
        if self.sets:
            columns["sets"] = DETAILS["sets"].kind.from_values("sets", self.sets)
        return bare_log(
            players,
            np.zeros(0, np.bool_) if guests is None else guests,
            self.titles,
            np.array([0, len(self.place)], np.int32),
            np.array(self.entries, np.int32),
            self.dated,
            **columns,
        )


def columns_of(matches: Sequence[Match]) -> dict[str, list[Any]]:
    """Their numbers as the columns of a log, with sizes for offsets. Blank ones are left out."""
    columns: dict[str, list[Any]] = {
        "moment": [match.moment for match in matches],
        "game": [match.game for match in matches],
        "side_count": [len(match.place) for match in matches],
        "place": [place for match in matches for place in match.place],
        "team_size": [end - first for match in matches for first, end in pairwise(match.entries)],
        "player": [who for match in matches for who in match.player],
    }
    per_side: dict[str, tuple[list[Any], float]] = {
        "seat": ([m.seated and list(range(1, len(m.entries))) for m in matches], 0),
        "score": ([match.score for match in matches], math.nan),
    }
    for name, (cells, blank) in per_side.items():
        if any(cells):
            columns[name] = [
                cell
                for match, own in zip(matches, cells, strict=True)
                for cell in (match.per_entry(own) if own else [blank] * len(match.player))
            ]
    if matches[0].experience:
        columns["experience"] = [times for match in matches for times in match.experience or ()]
    return columns
