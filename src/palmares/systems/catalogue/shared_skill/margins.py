"""Scores in logits, so that a margin can be compared with a gap in strength."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from palmares.arrays import Bools, Floats, Ints
from palmares.kernels import Kernel, inlined
from palmares.plays.kinds import read_points
from palmares.plays.log import Log
from palmares.plays.places import UNPLACED
from palmares.systems.catalogue.shared_skill.buffers import buffers, read_only, writable

MEMORY = 500
"""A title's usual margin follows about this many of its plays."""
MEAN_MARGIN = 2 * math.log(2)
"""The mean size of logistic noise: the usual margin counts as this many logits."""


class Margins(NamedTuple):
    performance: Floats
    """Per side, its score in logits, or NaN."""
    weight: Floats
    """Per play, how well the scale of its scores is known, from 0 to 1."""


def margins_of(log: Log, usual: Floats) -> Margins:
    """`usual` has the usual margins and their plays so far: two for each title, one for sets."""
    points = _points_per_set(log)
    margins = Margins(np.where(np.isnan(points), log.side_score, points), np.zeros(len(log)))
    if not np.isnan(margins.performance).all():
        sides, place, game = map(read_only, (log.sides, log.place, log.game))
        in_sets = read_only(~np.isnan(points[log.sides[:-1]]))
        kernel = Kernel(scale_scores, 2e-6 * len(log.place))
        kernel(sides, place, game, in_sets, buffers(usual), Margins(*map(writable, margins)))
    return margins


def set_score(points: Sequence[float]) -> float:
    """With sets, a side's score is its mean points in a set."""
    return sum(points) / len(points) if points else math.nan


def _points_per_set(log: Log) -> Floats:
    """Per side, or NaN without sets."""
    if not any(log.sets.values):
        return np.full(len(log.place), np.nan)
    used, codes = np.unique(log.sets.codes, return_inverse=True)
    return np.array([set_score(read_points(log.sets.values[c])) for c in used.tolist()])[codes]


@inlined
def scale_scores(
    sides: Ints, place: Ints, game: Ints, in_sets: Bools, usual: Floats, margins: Margins
) -> None:
    """Turn the scores in `margins` into logits, by the usual margin up to each play.

    Scores count upwards or downwards as the play's places suggest, and not at all if they do not.
    Points in sets always count upwards.
    """
    score = margins.performance
    for play in range(len(game)):
        first, end = sides[play], sides[play + 1]
        count, mean, squares, rank_squares, agreement = _moments(score, place, first, end)
        agrees = abs(agreement) > 1e-6 * math.sqrt(squares * rank_squares)
        unit = math.nan
        if count > 1 and (agrees or in_sets[play] or rank_squares == 0):
            own = 2 * game[play] + in_sets[play]
            usual[1, own] = seen = min(usual[1, own] + 1, MEMORY)
            usual[0, own] += (math.sqrt(2 * squares / (count - 1)) - usual[0, own]) / seen
            if usual[0, own] > 0:
                unit, margins.weight[play] = MEAN_MARGIN / usual[0, own], seen / (seen + 1)
        if agreement < 0 and not in_sets[play]:
            unit = -unit
        for side in range(first, end):
            score[side] = (score[side] - mean) * unit


def _moments(
    score: Floats, place: Ints, first: int, end: int
) -> tuple[int, float, float, float, float]:
    """Of a play's sides that have a score: their number and their mean score, then three sums.

    Those are the squares of the centred scores and places, and minus their products.
    """
    count, mean, mean_place = 0, 0.0, 0.0
    for side in range(first, end):
        if not math.isnan(score[side]):
            count += 1
            mean += score[side]
            mean_place += end - first if place[side] == UNPLACED else place[side]
    mean, mean_place = mean / max(count, 1), mean_place / max(count, 1)
    squares = rank_squares = agreement = 0.0
    for side in range(first, end):
        if not math.isnan(score[side]):
            behind = (end - first if place[side] == UNPLACED else place[side]) - mean_place
            squares += (score[side] - mean) ** 2
            rank_squares += behind**2
            agreement -= (score[side] - mean) * behind
    return count, mean, squares, rank_squares, agreement
