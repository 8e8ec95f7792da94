"""A play of many sides, seen as duels between every two of them."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from palmares.arrays import Floats, Ints, offsets_of, owners, reduce_runs, run_offsets
from palmares.errors import InputError
from palmares.language import _
from palmares.plays.log import Log
from palmares.plays.places import UNPLACED, finishing_order

MAX_PAIRS = 150_000_000
LARGE_FIELD = 20
MAX_LARGE_FIELD_PAIRS = 15_000_000
"""Pairs grow as the square of a play's sides, so a small file of large fields could fill the
memory. This limit on the pairs from plays of more than LARGE_FIELD sides keeps it under 3 GB."""
_BATCH_PAIRS = 1_000_000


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
    check_pairs_fit_in_memory(log, first_play)
    return _pairs_between(log, first_play, len(log))


def pair_batches(log: Log) -> Iterator[Pairs]:
    """All the pairs, a few whole plays at a time, so that memory does not grow with the log."""
    batch = np.cumsum(pair_counts(log)) // _BATCH_PAIRS
    for start, stop in pairwise(run_offsets(batch).tolist()):
        yield _pairs_between(log, start, stop)


def _pairs_between(log: Log, start: int, stop: int) -> Pairs:
    sides = np.arange(log.sides[start], log.sides[stop], dtype=np.int32)
    later = log.sides[1:][log.side_play[sides]] - sides - 1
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


def pair_counts(log: Log, first_play: int = 0) -> Ints:
    """Per play from this one on, how many pairs it has if every side is placed."""
    sides = np.diff(log.sides[first_play:]).astype(np.int64)
    return sides * (sides - 1) // 2


def large_field_pairs(log: Log, first_play: int = 0) -> int:
    return int(pair_counts(log, first_play)[np.diff(log.sides[first_play:]) > LARGE_FIELD].sum())


def check_pairs_fit_in_memory(
    log: Log, first_play: int = 0, limit: int = MAX_LARGE_FIELD_PAIRS
) -> None:
    """Refuse plays with too many pairs to hold at once. `limit` is for those of large fields."""
    check_pair_count(int(pair_counts(log, first_play).sum()))
    if (count := large_field_pairs(log, first_play)) > limit:
        message = _(
            "The plays of more than {sides} sides make {count} pairs of opponents, and the limit "
            "here is {limit}. Use fewer plays. Rules such as elo and trueskill can rank them all.",
            sides=LARGE_FIELD,
            count=count,
            limit=limit,
        )
        raise InputError(message)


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
