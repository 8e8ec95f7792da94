"""The likeliest ratings, given the duels and what ties each rating to the one before it.

Ratings are in logits above the player's starting point, one per spell. Newton's method moves all
of them at once, so the level of a whole pool settles as quickly as any one player does.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from palmares.arrays import Bools, Floats, Ints
from palmares.language import _
from palmares.systems.replay import Progress
from palmares.systems.shared.bradley_terry.coarse_correction import Tide
from palmares.systems.shared.linear import conjugate_gradient, dot
from palmares.systems.shared.logistic import logistics
from palmares.systems.shared.tridiagonal import Tridiagonal, TridiagonalSolver
from palmares.systems.shared.weighted_pairs import WeightedPairs

# A logistic's curvature changes so little over a step this short that the step must go uphill.
_SAFE_STEP = 0.75
_FIRST_REACH = 4.0
_LEAST_CURVATURE = 1e-12
# A history that needs more corrections than this for one step is worth solving the tide of.
_PATIENCE = 50
# The share of a step's error that may be left in it.
_ROUGH, _FINE = 0.1, 0.001


class Ties(NamedTuple):
    """What holds each spell to the player's previous one, or their first to their starting point.

    A stretch d pulls back with stiffness * tanh(softness * d) / softness. Softness 0 is a normal
    prior. A drawn match of n games has stiffness n / 4 and softness 1 / 2.
    """

    stiffness: Floats
    softness: Floats
    opens_career: Bools
    when: Ints
    """The play that opens each spell's period."""


@dataclass(frozen=True)
class Posterior:
    """The log of the posterior, around one set of ratings."""

    duels: WeightedPairs
    head_start: Floats
    """Per pair, in logits: what starting points and seats give the first side."""
    ties: Ties
    rating: Floats

    def moved(self, step: Floats) -> "Posterior":
        return Posterior(self.duels, self.head_start, self.ties, self.rating + step)

    @cached_property
    def chances(self) -> tuple[Floats, Floats]:
        """Of each pair's first side and of its second."""
        gap = self.duels.gaps(self.rating) + self.head_start
        return logistics(gap), logistics(-gap)

    @cached_property
    def stretch(self) -> Floats:
        return self.rating - np.roll(self.rating, 1) * ~self.ties.opens_career

    @cached_property
    def firmness(self) -> tuple[Floats, Floats]:
        """Each tie's pull per logit of stretch: over the whole stretch, and at its end."""
        bend = np.abs(self.ties.softness * self.stretch) + 1e-30
        slack = np.tanh(bend)
        return self.ties.stiffness * slack / bend, self.ties.stiffness * (1 - slack * slack)

    @cached_property
    def gradient(self) -> Floats:
        (first, second), won = self.chances, self.duels.result
        surprise = self.duels.weight * (won * second - (1 - won) * first)
        pull = self.firmness[0] * self.stretch
        return self.duels.pulls(surprise) - pull + np.roll(pull * ~self.ties.opens_career, -1)

    @cached_property
    def chain(self) -> Tridiagonal:
        """The curvature of the ties."""
        to_start = self.firmness[1] * self.ties.opens_career
        return Tridiagonal(to_start + _LEAST_CURVATURE, (self.firmness[1] - to_start)[1:])

    @cached_property
    def information(self) -> Floats:
        """Per pair, the curvature along its gap."""
        return self.duels.weight * self.chances[0] * self.chances[1]

    def careers(self, first: Floats, second: Floats, damping: float = 0.0) -> TridiagonalSolver:
        """Each career's covariance alone, given what every pair tells its two sides."""
        told = self.duels.totals(first, second, power=2)
        return TridiagonalSolver(self.chain.precision + told + damping, self.chain.coupling)

    def newton_step(self, reduction: float, tide: Tide | None) -> tuple[Floats, bool]:
        """Solving each career alone is the first guess, which conjugate gradients then correct."""
        duels, information = self.duels, self.information
        careers = self.careers(information, information)

        def curvature(step: Floats) -> Floats:
            return duels.pulls(information * duels.gaps(step)) + self.chain.times(step)

        def guess(force: Floats) -> Floats:
            return careers.solve(force) + (tide.solve(force) if tide else 0)

        most_steps = 2000 if tide else _PATIENCE
        return conjugate_gradient(curvature, guess, self.gradient, reduction, most_steps)


def climb(
    posterior: Posterior, tolerance: float, most_steps: int, progress: Progress
) -> tuple[Posterior, bool]:
    """The summit, and whether it was reached: no rating's last step was above `tolerance`."""
    task, reduction, tide = _("Fitting the whole history"), _ROUGH, None
    for done in range(most_steps):
        progress(task, done, most_steps)
        step, solved = posterior.newton_step(reduction, tide)
        length = max(float(np.abs(step).max(initial=0)), 1e-100)
        posterior = _uphill(posterior, step, length)
        if solved and length <= tolerance:
            break
        if not (solved or tide):
            tide = Tide(posterior.chain, posterior.ties.when)
        # Far from the summit a rough step does as well as an exact one, and so does the last.
        reduction = min(max(length, tolerance / length, _FINE), _ROUGH)
    progress(task, most_steps, most_steps)
    return posterior, solved and length <= tolerance


def _uphill(posterior: Posterior, step: Floats, length: float) -> Posterior:
    """Take as much of the step as is sure to rise, and never leap far past the ratings so far."""
    reach = _FIRST_REACH + float(np.abs(posterior.rating).max(initial=0))
    share = min(1.0, reach / length)
    while True:
        trial = posterior.moved(share * step)
        if share * length <= _SAFE_STEP or dot(trial.gradient, step) >= 0:
            return trial
        share /= 2
