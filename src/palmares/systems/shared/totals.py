"""Each player's running total, entry by entry."""

import numpy as np

from palmares.arrays import Floats, Ints
from palmares.kernels import Kernel


def totals_before(player: Ints, change: Floats, players: int) -> Floats:
    """Per entry, the sum of the same player's earlier changes."""
    return Kernel(_totals_before, 4e-7 * len(change))(player, change, players)


def _totals_before(player: Ints, change: Floats, players: int) -> Floats:
    total, before = np.zeros(players), np.empty(len(change))
    for entry in range(len(change)):
        before[entry] = total[player[entry]]
        total[player[entry]] += change[entry]
    return before
