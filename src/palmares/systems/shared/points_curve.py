"""Forecasts for a points table, from a logistic curve fitted to earlier plays."""

import numpy as np

from palmares.arrays import Floats
from palmares.plays.log import Log
from palmares.systems.pairs import Pairs, gaps, pairs_of, side_means
from palmares.systems.shared.logistic import logistic_array
from palmares.systems.shared.start_of_day import first_play_of_day


def chances_from_points(log: Log, pairs: Pairs, points: Floats) -> Floats:
    """`points` holds each entry's total before the day of the play."""
    if not len(pairs.play):
        return np.empty(0)
    strength = side_means(log, points)
    all_pairs = pairs_of(log)
    count = np.searchsorted(all_pairs.play, first_play_of_day(log, pairs.play[0]))
    earlier = all_pairs.take(slice(count))
    weight = 1 / np.bincount(earlier.play)[earlier.play]
    slope = _fit_slope(gaps(earlier, strength), earlier.result, weight)
    return logistic_array(slope * gaps(pairs, strength))


def _fit_slope(gap: Floats, result: Floats, weight: Floats) -> float:
    """Logistic regression through the origin. A unit prior keeps early forecasts near 50%."""
    if not gap.any():
        return 0.0
    unit = float(np.sqrt(np.mean(gap**2)))
    gap, slope = gap / unit, 0.0
    for _step in range(50):
        chance = logistic_array(slope * gap)
        gradient = np.sum(weight * gap * (result - chance)) - slope
        step = float(gradient / (np.sum(weight * gap**2 * chance * (1 - chance)) + 1))
        slope += step
        if abs(step) < 1e-10:
            break
    # A run of upsets is no reason to make the player with fewer points the favourite.
    return max(slope, 0.0) / unit
