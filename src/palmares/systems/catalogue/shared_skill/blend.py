"""How much to believe each reading: a running logistic regression of results on their forecasts.

The weights need not sum to 1. In a log where luck rules they all shrink, and so do the ratings.
"""

from typing import Any, NamedTuple

import numpy as np

from palmares.arrays import Floats
from palmares.kernels import Kernel
from palmares.plays.places import UNPLACED
from palmares.systems.catalogue.shared_skill.buffers import cells, fixed
from palmares.systems.catalogue.shared_skill.facts import Facts
from palmares.systems.catalogue.shared_skill.learning import caution
from palmares.systems.pairs import duel_result
from palmares.systems.shared.logistic import logistic

FIRST_WEIGHTS = (0.5, 0.18, 0.12)
"""Of the steady, the wide and the streaky reading."""
WEIGHT_DEVIATIONS = (0.1, 0.27, 0.28)
LEAST_WEIGHT, MOST_WEIGHT = 0.01, 2.0
READINGS = len(FIRST_WEIGHTS)
SWEEPS = 2


class Mornings(NamedTuple):
    """Per side, before the day of its play."""

    start: Floats
    """Its mean rating from elsewhere, which stands as far as the readings do not correct it."""
    strength: Floats
    """A row per reading."""
    variance: Floats


class _Fit(NamedTuple):
    """The log likelihood of the weights w so far, as target . w - w . curvature . w / 2."""

    curvature: Floats
    target: Floats
    weight: Floats
    views: Floats


def view(gap: Any, variance: Any, start_gap: Any) -> Any:
    """The logits that a reading adds to the gap between two starting ratings. Also for arrays."""
    return gap * caution(variance) - start_gap


def learn_weights(
    facts: Facts, mornings: Mornings, overlap: float, memory: float, duels: int
) -> Floats:
    """A row per play: the weights that were held just before it."""
    weights = np.empty((len(facts.game), READINGS))
    blank = np.zeros(READINGS**2), np.zeros(READINGS), np.array(FIRST_WEIGHTS), np.zeros(READINGS)
    Kernel(_follow, 5e-6 * (duels + len(facts.game)))(
        facts,
        Mornings(*map(fixed, mornings)),
        _Fit(*map(cells, blank)),
        overlap,
        memory,
        cells(weights),
    )
    return weights


def _follow(
    facts: Facts, mornings: Mornings, fit: _Fit, overlap: float, memory: float, weights: Floats
) -> None:
    for play in range(len(facts.game)):
        first, end = facts.sides[play], facts.sides[play + 1]
        for reading in range(READINGS):
            weights[play * READINGS + reading] = fit.weight[reading]
            fit.target[reading] *= 1 - 1 / memory
        for cell in range(READINGS**2):
            fit.curvature[cell] *= 1 - 1 / memory
        share = 1 / (1 + overlap * (end - first - 2))
        for own in range(first, end):
            for other in range(first, own):
                if facts.place[own] != UNPLACED or facts.place[other] != UNPLACED:
                    result = duel_result(facts.place[own], facts.place[other])
                    _add_duel(mornings, fit, own, other, result, share)
        _improve(fit)


def _add_duel(
    mornings: Mornings, fit: _Fit, own: int, other: int, result: float, share: float
) -> None:
    start_gap, learnt = mornings.start[own] - mornings.start[other], 0.0
    for reading in range(READINGS):
        row = reading * len(mornings.start)
        one, two = row + own, row + other
        gap = mornings.strength[one] - mornings.strength[two]
        fit.views[reading] = view(gap, mornings.variance[one] + mornings.variance[two], start_gap)
        learnt += fit.weight[reading] * fit.views[reading]
    chance = logistic(start_gap + learnt)
    precision = share * chance * (1 - chance)
    for reading in range(READINGS):
        fit.target[reading] += fit.views[reading] * (share * (result - chance) + precision * learnt)
        for second in range(READINGS):
            fit.curvature[reading * READINGS + second] += (
                precision * fit.views[reading] * fit.views[second]
            )


def _improve(fit: _Fit) -> None:
    """Coordinate ascent from the last weights, with their prior, keeping each within bounds."""
    for _sweep in range(SWEEPS):
        for reading in range(READINGS):
            prior = WEIGHT_DEVIATIONS[reading] ** -2
            slope = fit.target[reading] + prior * (FIRST_WEIGHTS[reading] - fit.weight[reading])
            for second in range(READINGS):
                slope -= fit.curvature[reading * READINGS + second] * fit.weight[second]
            step = slope / (prior + fit.curvature[reading * (READINGS + 1)])
            fit.weight[reading] = min(max(fit.weight[reading] + step, LEAST_WEIGHT), MOST_WEIGHT)
