"""The 95% interval around each rating, and the ranks that the intervals allow."""

import numpy as np

from palmares.arrays import Floats, Ints

DEVIATIONS = 1.959964
"""How far a 95% interval reaches on each side of a normal estimate."""


def interval(value: Floats, deviation: Floats) -> tuple[Floats, Floats]:
    return value - DEVIATIONS * deviation, value + DEVIATIONS * deviation


def rank_range(lower: Floats, upper: Floats, rank: Ints) -> tuple[Ints, Ints]:
    """The best rank is behind only those surely above; the worst is ahead of those surely below.

    A table may be ordered by more than the value, so the range is widened to hold the rank.
    """
    surely_above = len(lower) - np.searchsorted(np.sort(lower), upper, "right")
    surely_below = np.searchsorted(np.sort(upper), lower, "left")
    return np.minimum(1 + surely_above, rank), np.maximum(len(lower) - surely_below, rank)
