"""How systems made for duels take teams and plays of many sides.

Every two sides are a duel, unless both are unplaced. The duel weighs 1 / (sides - 1), so a play
is one game to each side. A team plays at its members' mean rating, and they share its weight.
"""

from typing import TypeVar

import numpy as np

from palmares.arrays import Floats, Ints
from palmares.plays.log import Log
from palmares.systems.pairs import gaps, pairs_of, side_means

Count = TypeVar("Count", int, Ints)


def duel_weight(sides: Count) -> "float | Floats":
    """For kernels too: the weight of each duel in a play of so many sides."""
    return 1.0 / (sides - 1)


class WeightedPairs:
    """A log's duels, as linear maps between ratings and pairs.

    `holder` says which of `count` ratings each entry plays at: its player's, or its spell's.
    """

    def __init__(self, log: Log, holder: Ints, count: int, advantage: float) -> None:
        self.log, self.holder, self.count = log, holder, count
        self.pairs = pairs = pairs_of(log)
        self.result = pairs.result
        self.weight: Floats = np.asarray(duel_weight(np.diff(log.sides)))[pairs.play]
        self.head_start = gaps(pairs, np.where(log.first_seat, advantage, 0)) if advantage else 0.0
        self.team_size = np.diff(log.entries)
        # Without teams a side is one holder, and the maps skip the level of sides.
        ends = np.arange(len(log.place)) if log.has_teams else holder.astype(np.intp)
        self._first, self._second = ends[pairs.first], ends[pairs.second]

    def gaps(self, rating: Floats) -> Floats:
        """How far each pair's first side is above its second, seats apart."""
        if self.log.has_teams:
            rating = side_means(self.log, rating[self.holder])
        return rating[self._first] - rating[self._second]

    def totals(self, first: Floats, second: Floats, power: int = 1) -> Floats:
        """Per holder, their share of what each pair gives to its first and its second side.

        A member's share is 1 / size; a curvature goes by its square, hence `power`.
        """
        if self.log.has_teams:
            return _sums(self.holder, self.shares(first, second, power), self.count)
        return _sums(self._first, first, self.count) + _sums(self._second, second, self.count)

    def shares(self, first: Floats, second: Floats, power: int = 1) -> Floats:
        """The same, per entry."""
        sides = len(self.team_size)
        per_side = _sums(self.pairs.first, first, sides) + _sums(self.pairs.second, second, sides)
        return np.repeat(per_side / self.team_size**power, self.team_size)

    def pulls(self, values: Floats) -> Floats:
        """The transpose of `gaps`: what each pair gives its first side, its second loses."""
        return self.totals(values, -values)


def _sums(index: Ints, values: Floats, count: int) -> Floats:
    return np.bincount(index, values, count).astype(np.float64, copy=False)
