"""The slow rise and fall of a whole pool's ratings through time.

No duel feels everyone moving together, so only the ties resist it, and solving one career at a
time corrects it very slowly. In a long history it is solved for directly, at a few moments with
straight lines between them.
"""

import math
from itertools import product

import numpy as np

from palmares.arrays import Floats, Ints
from palmares.systems.shared.tridiagonal import Tridiagonal

_MOST_KNOTS = 1000


class Tide:
    """`when` places each rating in the history, and is the same for any two that meet."""

    def __init__(self, chain: Tridiagonal, when: Ints) -> None:
        knots = min(math.isqrt(len(when)) + 2, _MOST_KNOTS)
        position = when / (when.max() + 1) * (knots - 1)
        below = position.astype(np.intp)
        self._lines = [(below, 1 + below - position), (below + 1, position - below)]
        across_ties = [
            term
            for knot, share in self._lines
            for term in ((knot[1:], share[1:]), (knot[:-1], -share[:-1]))
        ]
        curvature = np.zeros(knots * knots)
        for terms, stiffness in ((self._lines, chain.precision), (across_ties, chain.coupling)):
            for (row, one), (column, other) in product(terms, terms):
                np.add.at(curvature, row * knots + column, stiffness * one * other)
        # A knot may have no ratings near it.
        curvature[:: knots + 1] += 1e-12 * np.abs(curvature).max()
        self._inverse = np.linalg.inv(curvature.reshape(knots, knots))

    def solve(self, target: Floats) -> Floats:
        """The tide that best answers these forces."""
        knots = len(self._inverse)
        force = sum(np.bincount(knot, share * target, knots) for knot, share in self._lines)
        level = np.einsum("ij,j", self._inverse, force)
        (below, lower), (above, upper) = self._lines
        tide: Floats = lower * level[below] + upper * level[above]
        return tide
