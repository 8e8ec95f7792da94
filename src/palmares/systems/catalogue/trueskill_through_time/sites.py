"""Expectation propagation approximates each result by a normal factor, which is called its site."""

from typing import NamedTuple

import numpy as np

from palmares.arrays import Bools, Floats
from palmares.kernels import Kernel
from palmares.systems.shared.bayesian.normal import after_draw, after_win

# A result that was certain says nothing, but its precision must still have an inverse.
_LEAST_PRECISION = 1e-40


class Sites(NamedTuple):
    precision: Floats
    information: Floats
    """The precision times the mean."""

    def towards(self, new: "Sites", share: Floats | float = 1.0) -> "Sites":
        """Go this share of the way, but let each site keep a quarter of its precision at least.

        Sites are renewed all at once. Without this limit, the sites of a long winning run would
        all drop to zero together and then all return, sweep after sweep.
        """
        fall = np.maximum(self.precision - new.precision, _LEAST_PRECISION)
        share = np.minimum(0.75 * np.maximum(self.precision, new.precision) / fall, share)
        return Sites(
            *((1 - share) * old + share * fresh for old, fresh in zip(self, new, strict=True))
        )


class Damping:
    """How much of each step to take: less after a change of direction, and otherwise more."""

    def __init__(self, count: int) -> None:
        self._share, self._direction = np.ones(count), np.zeros(count)

    def next_share(self, direction: Floats) -> Floats:
        self._share *= np.where(direction * self._direction < 0, 0.5, 1.3)
        self._share, self._direction = np.clip(self._share, 0.05, 1.0), direction
        return self._share


def matching_sites(mean: Floats, variance: Floats, shift: Floats, share: Floats) -> Sites:
    """The sites that move these means by `shift`, and take this share of their variance."""
    share = np.minimum(share, 1 - 1e-8)
    left = variance * (1.0 - share)
    return Sites(np.maximum(share / left, _LEAST_PRECISION), (share * mean + shift) / left)


def truncations(lead: Floats, margin: Floats, drawn: Bools) -> tuple[Floats, Floats]:
    """v and w for each result, with the lead and the margin in deviations."""
    kernel = Kernel(_truncations, 1e-6 * len(lead))
    v, w = kernel(lead, margin, drawn, np.empty((2, len(lead))))
    return v, w


def _truncations(lead: Floats, margin: Floats, drawn: Bools, found: Floats) -> Floats:
    for link in range(len(lead)):
        if drawn[link]:
            found[0, link], found[1, link] = after_draw(float(lead[link]), float(margin[link]))
        else:
            found[0, link], found[1, link] = after_win(float(lead[link] - margin[link]))
    return found
