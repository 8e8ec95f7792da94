"""How systems made for duels take teams and plays of many sides.

Every two sides are a duel, unless both are unplaced. The duel weighs 1 / (sides - 1), so a play
is one game to each side. A team plays at its members' mean rating, and they share its weight.
"""

from typing import Any, NamedTuple

import numpy as np

from palmares.arrays import Floats, Ints, constant
from palmares.plays.log import Log
from palmares.systems.pairs import Pairs, check_pairs_fit_in_memory, gaps, pairs_of, side_means

MAX_FITTED_PAIRS = 10_000_000
"""The limit on pairs from large fields. A fit holds more per pair than a forecast does."""

# This many ratings fit in a processor's cache.
_BLOCK = 1 << 15


def duel_weight(sides: Any) -> Any:
    """Of a number or an array: the weight of each duel in a play of so many sides."""
    return 1.0 / (sides - 1)


class Repeats(NamedTuple):
    """Per duel of a log in which each stands for several. Its places then mean nothing."""

    times: Floats
    result: Floats
    variance: Floats
    """With `result`, the mean and the variance of the first side's results."""


def fitted_pairs(log: Log, repeats: Repeats | None = None) -> Pairs:
    check_pairs_fit_in_memory(log, limit=MAX_FITTED_PAIRS)
    pairs = pairs_of(log)
    return pairs if repeats is None else pairs._replace(result=repeats.result)


class WeightedPairs:
    """A log's duels, as linear maps between ratings and pairs.

    `rating_index` says which of `count` ratings each entry uses: one per player or player-period.
    """

    def __init__(
        self,
        log: Log,
        rating_index: Ints,
        count: int,
        advantage: float,
        repeats: Repeats | None = None,
    ) -> None:
        self.log, self.rating_index, self.count = log, rating_index, count
        pairs = fitted_pairs(log, repeats)
        self.pairs = pairs = _in_blocks(pairs, rating_index[log.entries[:-1]], count)
        self.result = pairs.result
        self.times = repeats.times if repeats else constant(1, len(log), np.float64)
        self.result_variance = repeats.variance if repeats else constant(0, len(log), np.float64)
        self.weight: Floats = (self.times * duel_weight(np.diff(log.sides)))[pairs.play]
        self.head_start = gaps(pairs, np.where(log.first_seat, advantage, 0)) if advantage else 0.0
        self.team_size = np.diff(log.entries)
        # Without teams a side has one rating, and the maps skip the level of sides.
        ends = np.arange(len(log.place)) if log.has_teams else rating_index.astype(np.intp)
        self._first, self._second = ends[pairs.first], ends[pairs.second]

    def results(self) -> tuple[Floats, Floats]:
        """Per entry, the games that its duels add up to, and its mean result in them."""
        games, won = self.shares(self.weight, self.weight), self.weight * self.result
        return games, self.shares(won, self.weight - won) / games

    def gaps(self, rating: Floats) -> Floats:
        """How far each pair's first side is above its second, without the seat's advantage."""
        if self.log.has_teams:
            rating = side_means(self.log, rating[self.rating_index])
        gap = rating.take(self._first)
        gap -= rating.take(self._second)
        return gap

    def totals(self, first: Floats, second: Floats, power: int = 1) -> Floats:
        """Per rating, the sum over its pairs of `first` or `second`, whichever side it was on.

        A team member gets 1 / size**power of the value. Second derivatives need `power` 2.
        """
        if self.log.has_teams:
            return _sums(self.rating_index, self.shares(first, second, power), self.count)
        totals = _sums(self._first, first, self.count)
        np.add.at(totals, self._second, second)
        return totals

    def shares(self, first: Floats, second: Floats, power: int = 1) -> Floats:
        """As `totals`, but per entry."""
        sides = len(self.team_size)
        per_side = _sums(self.pairs.first, first, sides) + _sums(self.pairs.second, second, sides)
        return np.repeat(per_side / self.team_size**power, self.team_size)

    def gaps_transposed(self, values: Floats, onto: Floats | None = None) -> Floats:
        """The transpose of `gaps`: each value counts for the first side and against the second.

        The totals are added to `onto`, in place, if it is given.
        """
        totals = np.zeros(self.count) if onto is None else onto
        if self.log.has_teams:
            np.add.at(totals, self.rating_index, self.shares(values, -values))
        else:
            np.add.at(totals, self._first, values)
            np.subtract.at(totals, self._second, values)
        return totals


def _in_blocks(pairs: Pairs, side_holder: Ints, count: int) -> Pairs:
    """Order the pairs of a large log so that neighbours read ratings from the same two blocks."""
    if count <= _BLOCK:
        return pairs
    block = (side_holder // max(_BLOCK, count // 256 + 1)).astype(np.uint16)
    return pairs.take(np.argsort(block[pairs.first] << 8 | block[pairs.second], kind="stable"))


def _sums(index: Ints, values: Floats, count: int) -> Floats:
    sums = np.zeros(count)
    np.add.at(sums, index, values)
    return sums
