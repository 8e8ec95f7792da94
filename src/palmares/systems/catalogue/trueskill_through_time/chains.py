"""Normal variables in a row, each tied to the next: a tridiagonal system, by cyclic reduction.

Each level eliminates every other variable with a few whole-array operations, so nothing needs
compiling. No step subtracts, so a tie may be any number of times stiffer than its neighbours.
"""

from typing import NamedTuple

import numpy as np

from palmares.arrays import Floats


class _Level(NamedTuple):
    """Each odd variable, given its two even neighbours: its variance, and their weights."""

    variance: Floats
    left: Floats
    right: Floats


class Chains:
    """Variable i has the precision own[i], and its difference from the next has tie[i].

    A tie of zero ends a chain, so the last is zero.
    """

    def __init__(self, own: Floats, tie: Floats) -> None:
        self._levels = []
        while tie.any():
            odd, even = len(own) // 2, (len(own) + 1) // 2
            to_left, to_right = tie[:-1:2], tie[1::2]
            variance = 1.0 / (own[1::2] + to_left + to_right)
            level = _Level(variance, to_left * variance, to_right * variance)
            self._levels.append(level)
            own, tie = _folded(level, own), np.zeros(even)
            tie[:odd] = to_left * level.right
        self._variance = 1.0 / own

    def solve(self, force: Floats) -> Floats:
        """The means, given each variable's precision times mean."""
        forces = []
        for level in self._levels:
            forces.append(force[1::2])
            force = _folded(level, force)
        mean = force * self._variance
        for level, own in zip(reversed(self._levels), reversed(forces), strict=True):
            between = own * level.variance
            between += level.left * mean[: len(own)]
            between[: len(mean) - 1] += level.right[: len(mean) - 1] * mean[1:]
            mean = _woven(mean, between)
        return mean

    def moments(self) -> tuple[Floats, Floats]:
        """Each variable's variance, and its covariance with the next."""
        variance, covariance = self._variance, np.zeros(len(self._variance))
        for level in reversed(self._levels):
            odd = len(level.variance)
            left, right = variance[:odd], np.append(variance[1:], 0.0)[:odd]
            with_left = level.left * left + level.right * covariance[:odd]
            with_right = level.left * covariance[:odd] + level.right * right
            own = level.variance + level.left * with_left + level.right * with_right
            covariance[:odd] = with_left
            variance, covariance = _woven(variance, own), _woven(covariance, with_right)
        return variance, covariance


def _folded(level: _Level, values: Floats) -> Floats:
    """The even items, with their shares of the odd ones."""
    even, odd = values[::2].copy(), values[1::2]
    even[: len(odd)] += level.left * odd
    even[1:] += (level.right * odd)[: len(even) - 1]
    return even


def _woven(even: Floats, odd: Floats) -> Floats:
    woven = np.empty(len(even) + len(odd))
    woven[::2], woven[1::2] = even, odd
    return woven
