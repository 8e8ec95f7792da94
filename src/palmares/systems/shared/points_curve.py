"""A points table has no chances of its own, so it borrows a curve fitted to earlier plays."""

import numpy as np

from palmares.arrays import Floats
from palmares.plays.log import Log
from palmares.systems.pairs import Pairs, gaps, pairs_of, side_means
from palmares.systems.shared.logistic import logistics
from palmares.systems.shared.start_of_day import opening_play


def chances_from_points(log: Log, pairs: Pairs, points: Floats) -> Floats:
    """`points` holds each entry's total before the day of the play."""
    if not len(pairs.play):
        return np.empty(0)
    strength = side_means(log, points)
    everything = pairs_of(log)
    count = np.searchsorted(everything.play, opening_play(log, pairs.play[0]))
    earlier = everything.take(slice(count))
    weight = 1 / np.bincount(earlier.play)[earlier.play]
    slope = _fit_slope(gaps(earlier, strength), earlier.result, weight)
    return logistics(slope * gaps(pairs, strength))


def _fit_slope(gap: Floats, result: Floats, weight: Floats) -> float:
    """Logistic regression through the origin. A unit prior keeps a short history near the coin."""
    if not gap.any():
        return 0.0
    unit = float(np.sqrt(np.mean(gap**2)))
    gap, slope = gap / unit, 0.0
    for _step in range(50):
        chance = logistics(slope * gap)
        gradient = np.sum(weight * gap * (result - chance)) - slope
        step = float(gradient / (np.sum(weight * gap**2 * chance * (1 - chance)) + 1))
        slope += step
        if abs(step) < 1e-10:
            break
    # A run of upsets is no reason to make the player with fewer points the favourite.
    return max(slope, 0.0) / unit
