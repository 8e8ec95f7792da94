"""Scores in logits, so that a margin can be compared with a gap in strength."""

import math

import numpy as np

from palmares.arrays import Floats, Ints, reduce_runs
from palmares.kernels import Kernel
from palmares.plays.log import Log
from palmares.plays.places import finishing_order
from palmares.systems.catalogue.shared_skill.buffers import read_only, writable

MEMORY = 500
"""A title's usual margin follows about this many of its plays."""
MEAN_MARGIN = 2 * math.log(2)
"""The mean size of logistic noise: the usual margin counts as this many logits."""


def performances(log: Log) -> tuple[Floats, Floats]:
    """Per side, its score in logits or NaN; and per play, how well that scale is known, 0 to 1.

    Scores count upwards or downwards as the play's places suggest, and not at all if they do not.
    """
    scored = ~np.isnan(log.side_score)
    if not scored.any():
        return log.side_score, np.zeros(len(log))

    def sums(per_side: Floats) -> Floats:
        return reduce_runs(np.add, np.where(scored, per_side, 0.0), log.sides)

    def centred(per_side: Floats) -> Floats:
        return per_side - (sums(per_side) / np.maximum(count, 1))[log.side_play]

    count = sums(np.ones(len(scored)))
    place = np.minimum(finishing_order(log.place), np.diff(log.sides)[log.side_play])
    score, rank = centred(log.side_score), centred(place.astype(np.float64))
    squares, rank_squares, agreement = sums(score**2), sums(rank**2), -sums(score * rank)
    agrees = abs(agreement) > 1e-6 * np.sqrt(squares * rank_squares)
    usable = (count > 1) & (agrees | (rank_squares == 0))
    margin = np.where(usable, np.sqrt(2 * squares / np.maximum(count - 1, 1)), np.nan)
    unit, margin_weight = np.full(len(log), np.nan), np.zeros(len(log))
    kernel = Kernel(_usual_margins, 1e-6 * len(log))
    kernel(
        len(log.titles),
        read_only(log.game),
        read_only(margin),
        writable(unit),
        writable(margin_weight),
    )
    return score * np.where(agreement < 0, -unit, unit)[log.side_play], margin_weight


def _usual_margins(
    titles: int, game: Ints, margin: Floats, unit: Floats, margin_weight: Floats
) -> None:
    """Per play, logits per point of score, from its title's plays up to this one."""
    usual, seen = np.zeros(titles), np.zeros(titles)
    for play in range(len(game)):
        title = game[play]
        if not math.isnan(margin[play]):
            seen[title] = min(seen[title] + 1, MEMORY)
            usual[title] += (margin[play] - usual[title]) / seen[title]
            if usual[title] > 0:
                unit[play] = MEAN_MARGIN / usual[title]
                margin_weight[play] = seen[title] / (seen[title] + 1)
