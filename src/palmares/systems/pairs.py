"""A play of many sides, seen as duels between every two of them."""

from typing import Any, NamedTuple

import numpy as np

from palmares.arrays import Floats, Ints, offsets_of, owners, reduce_runs
from palmares.errors import InputError
from palmares.language import _
from palmares.plays.log import Log
from palmares.plays.places import UNPLACED, finishing_order

MAX_PAIRS = 150_000_000


class Pairs(NamedTuple):
    """Pairs of sides, in replay order. Two unplaced sides do not make a pair."""

    play: Ints
    first: Ints
    second: Ints
    result: Floats
    """The first side's: 1, 0.5 or 0."""

    def take(self, at: Any) -> "Pairs":
        return Pairs(self.play[at], self.first[at], self.second[at], self.result[at])


def duel_result(place: int, other: int) -> float:
    """For kernels: one side's score against another, of which at least one is placed."""
    if place == other:
        return 0.5
    return 1.0 if other == UNPLACED or UNPLACED < place < other else 0.0


def pairs_of(log: Log, first_play: int = 0) -> Pairs:
    """The pairs of this play and of all later ones."""
    sides = np.arange(log.sides[first_play], len(log.place), dtype=np.int32)
    later = log.sides[1:][log.side_play[sides]] - sides - 1
    check_pair_count(int(later.sum(dtype=np.int64)))
    offsets = offsets_of(later)
    owner = owners(offsets)
    first = sides[owner]
    second = first + 1 + np.arange(len(first), dtype=np.int32) - offsets[owner]
    if not log.place.all():
        compared = (log.place[first] != UNPLACED) | (log.place[second] != UNPLACED)
        first, second = first[compared], second[compared]
    order = finishing_order(log.place)
    return Pairs(
        log.side_play[first], first, second, (np.sign(order[second] - order[first]) + 1) / 2
    )


def check_pair_count(count: int) -> None:
    if count > MAX_PAIRS:
        message = _(
            "These plays make {count} pairs of opponents, and the limit is {limit}. "
            "Use fewer plays, or a system that takes a play whole, such as trueskill.",
            count=count,
            limit=MAX_PAIRS,
        )
        raise InputError(message)


def side_sums(log: Log, per_entry: Floats) -> Floats:
    return reduce_runs(np.add, per_entry, log.entries)


def side_means(log: Log, per_entry: Floats) -> Floats:
    return side_sums(log, per_entry) / np.diff(log.entries)


def gaps(pairs: Pairs, per_side: Floats) -> Floats:
    """How far each pair's first side is above its second."""
    return per_side[pairs.first] - per_side[pairs.second]
