"""Arrays of exact fractions, at NumPy's speed for as long as they fit in 64 bits."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from palmares.arrays import Floats


class Ratio(NamedTuple):
    numerator: NDArray[Any]
    denominator: Any

    def floats(self) -> Floats:
        return np.asarray(self.numerator / self.denominator, np.float64)


def exact(value: float) -> Fraction:
    """The decimal that was typed: 0.2 is a fifth, not the float nearest to it."""
    return Fraction(repr(value))


def over_one_denominator(fractions: Sequence[Fraction]) -> tuple[NDArray[Any], int]:
    denominator = math.lcm(*(fraction.denominator for fraction in fractions))
    numerator = [int(fraction * denominator) for fraction in fractions]
    # 2**40 leaves room to sum over all the players of a play.
    return np.array(
        numerator, np.int64 if max(numerator, default=0) < 2**40 else object
    ), denominator


def times(*factors: Any) -> Any:
    """A product of whole numbers: in 64 bits where it fits, else in Python's own."""
    bound = math.prod(max(int(np.max(np.abs(factor), initial=0)), 1) for factor in factors)
    return math.prod(
        np.asarray(factor, np.int64 if bound < 2**61 else object) for factor in factors
    )


def product(*ratios: Ratio) -> Ratio:
    return Ratio(*(times(*parts) for parts in zip(*ratios, strict=True)))
