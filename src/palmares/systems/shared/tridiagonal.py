"""Solve with the tridiagonal precision matrix of normal variables that form a chain.

The method is cyclic reduction: each level eliminates every second variable, in a few operations on
whole arrays, so it needs no compiler. It never subtracts, so it stays accurate even where a
coupling is far stronger than the precisions beside it.
"""

from typing import NamedTuple

import numpy as np

from palmares.arrays import Floats


class Tridiagonal(NamedTuple):
    """Variable i has precision[i] of its own, and its difference from the next has coupling[i].

    There is one coupling fewer than there are variables. A coupling of 0 parts two chains.
    """

    precision: Floats
    coupling: Floats

    def times(self, vector: Floats) -> Floats:
        product, between = self.precision * vector, vector[1:] - vector[:-1]
        between *= self.coupling
        product[1:] += between
        product[:-1] -= between
        return product


class _Level(NamedTuple):
    """Per odd variable, given its two even neighbours: its variance, and the weight of each."""

    variance: Floats
    left: Floats
    right: Floats


class TridiagonalSolver:
    """Takes the fields of a `Tridiagonal`, and reduces it once for any number of solutions."""

    def __init__(self, precision: Floats, coupling: Floats) -> None:
        self._levels: list[_Level] = []
        while coupling.any():
            odd, to_left = precision[1::2], coupling[::2]
            to_right = _padded(coupling[1::2], len(odd))
            variance = 1 / (odd + to_left + to_right)
            level = _Level(variance, to_left * variance, to_right * variance)
            self._levels.append(level)
            precision = _reduced(level, precision)
            coupling = (to_left * level.right)[: len(precision) - 1]
        self._variance = 1 / precision

    def solve(self, target: Floats) -> Floats:
        """The x for which the matrix times x is `target`."""
        targets = [target]
        for level in self._levels:
            targets.append(_reduced(level, targets[-1]))
        even = self._variance * targets.pop()
        for variance, left, right in reversed(self._levels):
            odd = variance * targets.pop()[1::2]
            odd += left * even[: len(left)]
            odd[: len(even) - 1] += right[: len(even) - 1] * even[1:]
            even = _interleaved(even, odd)
        return even

    def variances(self) -> Floats:
        """The diagonal of the inverse matrix."""
        return self.moments()[0]

    def moments(self) -> tuple[Floats, Floats]:
        """Each variable's variance, and the covariance of each two neighbours."""
        even, covariance = self._variance, np.zeros_like(self._variance[1:])
        for variance, left, right in reversed(self._levels):
            count = len(variance)
            across = _padded(covariance, count)
            with_left = left * even[:count] + right * across
            with_right = left * across + right * _padded(even[1:], count)
            covariance = _interleaved(with_left, with_right[: len(even) - 1])
            even = _interleaved(even, variance + left * with_left + right * with_right)
        return even, covariance


def _reduced(level: _Level, values: Floats) -> Floats:
    """The even values, each with its share of its odd neighbours' values."""
    even, odd = values[::2].copy(), values[1::2]
    even[: len(odd)] += level.left * odd
    even[1:] += (level.right * odd)[: len(even) - 1]
    return even


def _interleaved(even: Floats, odd: Floats) -> Floats:
    both = np.empty(len(even) + len(odd))
    both[::2], both[1::2] = even, odd
    return both


def _padded(values: Floats, length: int) -> Floats:
    """In a chain of even length, the last odd variable has no neighbour on its right: add a 0."""
    return values if len(values) == length else np.append(values, 0.0)
