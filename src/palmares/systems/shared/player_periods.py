"""The log's entries grouped by player-period: all of one player's plays in one rating period."""

from typing import NamedTuple

import numpy as np

from palmares.arrays import Bools, Floats, Ints, owners, run_offsets
from palmares.plays.log import Log


class PlayerPeriods(NamedTuple):
    """In order of player, then of time. Number p has the entries order[offsets[p]:offsets[p+1]]."""

    order: Ints
    offsets: Ints
    player: Ints

    @property
    def first_entry(self) -> Ints:
        return self.order[self.offsets[:-1]]

    @property
    def last_entry(self) -> Ints:
        return self.order[self.offsets[1:] - 1]

    @property
    def opens_career(self) -> Bools:
        return np.diff(self.player, prepend=-1).astype(np.bool_)

    @property
    def closes_career(self) -> Bools:
        return np.diff(self.player, append=-1).astype(np.bool_)

    def per_entry(self) -> Ints:
        """The player-period that holds each entry."""
        player_period = np.empty(len(self.order), np.intp)
        player_period[self.order] = owners(self.offsets)
        return player_period

    def running_ratings(
        self, opening: Floats, change: Floats, closing: Floats
    ) -> tuple[Floats, Floats]:
        """Each entry's rating before and after, from the changes within each player-period.

        `opening` and `closing` are each player-period's first and last rating. If the changes do
        not add up to the difference, as after rounding, the last entry takes the remainder.
        """
        sums = np.append(0.0, np.cumsum(change[self.order]))
        base = np.repeat(opening - sums[self.offsets[:-1]], np.diff(self.offsets))
        before, after = np.empty((2, len(change)))
        before[self.order], after[self.order] = base + sums[:-1], base + sums[1:]
        before[self.first_entry], after[self.last_entry] = opening, closing
        return before, after


def player_periods_of(log: Log, period: Ints) -> PlayerPeriods:
    """`period` numbers each play's period, and never decreases."""
    # Sorting packed keys is several times quicker than a stable argsort.
    keys = np.sort(log.player.astype(np.int64) << 32 | np.arange(len(log.player)))
    order, player = keys & 0xFFFFFFFF, keys >> 32
    offsets = run_offsets(player, period[log.entry_play[order]])
    return PlayerPeriods(order, offsets, player[offsets[:-1]])
