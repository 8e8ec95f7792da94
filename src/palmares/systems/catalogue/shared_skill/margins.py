"""Scores in logits, so that a margin can be compared with a gap in strength."""

import math

import numpy as np

from palmares.arrays import Floats, Ints, reduce_runs
from palmares.kernels import Kernel
from palmares.plays.kinds import read_points
from palmares.plays.log import Log
from palmares.plays.places import finishing_order
from palmares.systems.catalogue.shared_skill.buffers import read_only, writable

MEMORY = 500
"""A title's usual margin follows about this many of its plays."""
MEAN_MARGIN = 2 * math.log(2)
"""The mean size of logistic noise: the usual margin counts as this many logits."""


def performances(log: Log, usual: Floats) -> tuple[Floats, Floats]:
    """Per side, its score in logits or NaN; and per play, how well that scale is known, 0 to 1.

    Scores count upwards or downwards as the play's places suggest, and not at all if they do not.
    With sets, the score is the mean points in a set, and always counts upwards.
    `usual` has the usual margins and their plays so far: two for each title, the second for sets.
    """
    points = _points_per_set(log)
    side_score = np.where(np.isnan(points), log.side_score, points)
    scored = ~np.isnan(side_score)
    if not scored.any():
        return side_score, np.zeros(len(log))
    in_sets = ~np.isnan(points[log.sides[:-1]])

    def sums(per_side: Floats) -> Floats:
        return reduce_runs(np.add, np.where(scored, per_side, 0.0), log.sides)

    def centred(per_side: Floats) -> Floats:
        return per_side - (sums(per_side) / np.maximum(count, 1))[log.side_play]

    count = sums(np.ones(len(scored)))
    place = np.minimum(finishing_order(log.place), np.diff(log.sides)[log.side_play])
    score, rank = centred(side_score), centred(place.astype(np.float64))
    squares, rank_squares, agreement = sums(score**2), sums(rank**2), -sums(score * rank)
    agrees = abs(agreement) > 1e-6 * np.sqrt(squares * rank_squares)
    usable = (count > 1) & (agrees | in_sets | (rank_squares == 0))
    margin = np.where(usable, np.sqrt(2 * squares / np.maximum(count - 1, 1)), np.nan)
    unit, margin_weight = np.full(len(log), np.nan), np.zeros(len(log))
    kernel = Kernel(_usual_margins, 1e-6 * len(log))
    scale = read_only(2 * log.game + in_sets)
    kernel(scale, read_only(margin), *map(writable, (*usual, unit, margin_weight)))
    lowest_wins = (agreement < 0) & ~in_sets
    return score * np.where(lowest_wins, -unit, unit)[log.side_play], margin_weight


def _points_per_set(log: Log) -> Floats:
    """Per side, or NaN without sets."""
    if not any(log.sets.values):
        return np.full(len(log.place), np.nan)
    used, codes = np.unique(log.sets.codes, return_inverse=True)
    sets = [read_points(log.sets.values[code]) for code in used.tolist()]
    return np.array([sum(points) / len(points) if points else np.nan for points in sets])[codes]


def _usual_margins(
    scale: Ints, margin: Floats, usual: Floats, seen: Floats, unit: Floats, margin_weight: Floats
) -> None:
    """Per play, logits per point of score, from the plays on its scale up to this one."""
    for play in range(len(scale)):
        own = scale[play]
        if not math.isnan(margin[play]):
            seen[own] = min(seen[own] + 1, MEMORY)
            usual[own] += (margin[play] - usual[own]) / seen[own]
            if usual[own] > 0:
                unit[play] = MEAN_MARGIN / usual[own]
                margin_weight[play] = seen[own] / (seen[own] + 1)
