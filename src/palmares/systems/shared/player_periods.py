"""The log sorted into spells: a spell is all of one player's plays in one period."""

from typing import NamedTuple

import numpy as np

from palmares.arrays import Bools, Floats, Ints, owners, run_offsets
from palmares.plays.log import Log


class Spells(NamedTuple):
    """In order of player, then of time. Spell s has the entries order[offsets[s]:offsets[s+1]]."""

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
        """The spell that holds each entry."""
        spell = np.empty(len(self.order), np.intp)
        spell[self.order] = owners(self.offsets)
        return spell

    def running(self, opening: Floats, change: Floats, closing: Floats) -> tuple[Floats, Floats]:
        """Each entry's rating before and after, from its change and its spell's two ends.

        A spell's last entry takes whatever the changes leave unaccounted for, such as rounding.
        """
        sums = np.append(0.0, np.cumsum(change[self.order]))
        base = np.repeat(opening - sums[self.offsets[:-1]], np.diff(self.offsets))
        before, after = np.empty((2, len(change)))
        before[self.order], after[self.order] = base + sums[:-1], base + sums[1:]
        before[self.first_entry], after[self.last_entry] = opening, closing
        return before, after


def spells_of(log: Log, period: Ints) -> Spells:
    """`period` numbers each play's period, and never decreases."""
    # Sorting packed keys is several times quicker than a stable argsort.
    keys = np.sort(log.player.astype(np.int64) << 32 | np.arange(len(log.player)))
    order, player = keys & 0xFFFFFFFF, keys >> 32
    offsets = run_offsets(player, period[log.entry_play[order]])
    return Spells(order, offsets, player[offsets[:-1]])
