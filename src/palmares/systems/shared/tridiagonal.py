"""The tridiagonal matrix of a row of ratings, each tied to the next and to the ground.

Cyclic reduction folds every other rating into its neighbours, and repeats. That is a few array
operations per halving, so it needs no compiler; and it never subtracts, so stiff ties are safe.
"""

from typing import NamedTuple

import numpy as np

from palmares.arrays import Floats


class _Halving(NamedTuple):
    """Per odd rating: its variance given its neighbours, and how closely it follows each."""

    variance: Floats
    left: Floats
    right: Floats


class Chain(NamedTuple):
    """`ground` is each rating's own curvature, and `ties[i]` joins ratings i and i + 1."""

    ground: Floats
    ties: Floats

    def times(self, vector: Floats) -> Floats:
        product, tension = self.ground * vector, self.ties * np.diff(vector)
        product[1:] += tension
        product[:-1] -= tension
        return product


class Inverse:
    """A chain, folded until no ties are left."""

    def __init__(self, ground: Floats, ties: Floats) -> None:
        self._halvings: list[_Halving] = []
        while ties.any():
            odd, left = ground[1::2], ties[::2]
            right = _padded(ties[1::2], len(odd))
            variance = 1 / (odd + left + right)
            halving = _Halving(variance, left * variance, right * variance)
            self._halvings.append(halving)
            ground = _fold(halving, ground)
            ties = (left * halving.right)[: len(ground) - 1]
        self._variance = 1 / ground

    def solve(self, target: Floats) -> Floats:
        folded = [target]
        for halving in self._halvings:
            folded.append(_fold(halving, folded[-1]))
        even = self._variance * folded.pop()
        for variance, left, right in reversed(self._halvings):
            odd = variance * folded.pop()[1::2] + left * even[: len(left)]
            odd[: len(even) - 1] += right[: len(even) - 1] * even[1:]
            even = _interleaved(even, odd)
        return even

    def diagonal(self) -> Floats:
        even, covariance = self._variance, np.zeros_like(self._variance[1:])
        for variance, left, right in reversed(self._halvings):
            count = len(variance)
            across = _padded(covariance, count)
            with_left = left * even[:count] + right * across
            with_right = left * across + right * _padded(even[1:], count)
            covariance = _interleaved(with_left, with_right[: len(even) - 1])
            even = _interleaved(even, variance + left * with_left + right * with_right)
        return even


def _fold(halving: _Halving, values: Floats) -> Floats:
    """The even values, each with its share of its odd neighbours'."""
    even, odd = values[::2].copy(), values[1::2]
    even[: len(odd)] += halving.left * odd
    even[1:] += (halving.right * odd)[: len(even) - 1]
    return even


def _interleaved(even: Floats, odd: Floats) -> Floats:
    both = np.empty(len(even) + len(odd))
    both[::2], both[1::2] = even, odd
    return both


def _padded(values: Floats, length: int) -> Floats:
    """In a row of even length, the last odd rating has no neighbour on its right."""
    return np.append(values, np.zeros(length - len(values)))
