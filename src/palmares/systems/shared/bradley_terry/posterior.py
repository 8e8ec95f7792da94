"""The most likely ratings, given the duels and a prior on how each rating follows the one before.

Ratings are in logits above the player's starting rating, one per player-period. Newton's method
moves all of them at once, so the level of a whole pool converges as quickly as one player does.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from palmares.arrays import Bools, Floats, Ints
from palmares.language import _
from palmares.systems.replay import Progress
from palmares.systems.shared.bradley_terry.coarse_correction import CoarseCorrection
from palmares.systems.shared.linear import conjugate_gradient, dot
from palmares.systems.shared.logistic import both_chances
from palmares.systems.shared.tridiagonal import Tridiagonal, TridiagonalSolver
from palmares.systems.shared.weighted_pairs import WeightedPairs

# A logistic's curvature changes so little over a step this short that the posterior must rise.
_SAFE_STEP = 0.75
# After a step this short, the last preconditioner is still as good as a new one.
_SHORT_STEP = 0.2
_LONGEST_FIRST_STEP = 4.0
_LEAST_CURVATURE = 1e-12
# If a Newton step needs more conjugate-gradient steps than this, add the coarse correction.
_MOST_PLAIN_STEPS = 50
# The share of a step's error that may be left in it.
_ROUGH, _FINE = 0.1, 0.001


@dataclass(frozen=True)
class IncrementPrior:
    """The prior on each rating's increment: its difference from the player's previous rating.

    A player's first increment is from their starting rating. At an increment d, the log prior has
    the slope -precision * tanh(tail_weight * d) / tail_weight. A tail weight of 0 gives a normal
    prior. An imaginary drawn match of n games has precision n / 4 and tail weight 1 / 2.
    """

    precision: Floats
    tail_weight: Floats
    opens_career: Bools
    when: Ints
    """The first play of each rating's period."""

    @cached_property
    def heavy(self) -> Ints:
        """The increments whose prior is not normal. Most are."""
        return np.flatnonzero(self.tail_weight)

    @cached_property
    def firsts(self) -> Ints:
        return np.flatnonzero(self.opens_career)


class PriorPrecision(NamedTuple):
    """Per increment, two measures of its prior's precision. They are equal for a normal prior."""

    secant: Floats
    """Minus the slope of the log prior, divided by the increment."""
    tangent: Floats
    """Minus the second derivative of the log prior."""


@dataclass(frozen=True)
class Posterior:
    """The log of the posterior, around one set of ratings."""

    duels: WeightedPairs
    head_start: Floats
    """Per pair, in logits: the first side's lead from starting ratings and seats."""
    increment_prior: IncrementPrior
    rating: Floats

    def moved(self, step: Floats) -> "Posterior":
        return Posterior(self.duels, self.head_start, self.increment_prior, self.rating + step)

    @cached_property
    def chances(self) -> tuple[Floats, Floats]:
        """Per pair, the chance that its first side wins, and that its second does."""
        gap = self.duels.gaps(self.rating) + self.head_start
        return both_chances(gap)

    @cached_property
    def increment(self) -> Floats:
        increment, firsts = self.rating.copy(), self.increment_prior.firsts
        increment[1:] -= self.rating[:-1]
        increment[firsts] = self.rating[firsts]
        return increment

    @cached_property
    def prior_precision(self) -> PriorPrecision:
        prior, heavy = self.increment_prior, self.increment_prior.heavy
        scaled = np.abs(prior.tail_weight[heavy] * self.increment[heavy]) + 1e-30
        tanh = np.tanh(scaled)
        secant, tangent = prior.precision.copy(), prior.precision.copy()
        secant[heavy] *= tanh / scaled
        tangent[heavy] *= 1 - tanh * tanh
        return PriorPrecision(secant, tangent)

    @cached_property
    def gradient(self) -> Floats:
        (first, second), won = self.chances, self.duels.result
        surprise = self.duels.weight * (won * second - (1 - won) * first)
        # An increment's prior pulls its rating back, and the player's previous rating on.
        pull = self.prior_precision.secant * self.increment
        slope = -pull
        pull[self.increment_prior.firsts] = 0
        slope[:-1] += pull[1:]
        return self.duels.gaps_transposed(surprise, slope)

    @cached_property
    def prior_matrix(self) -> Tridiagonal:
        """Minus the Hessian of the log prior."""
        coupling, firsts = self.prior_precision.tangent.copy(), self.increment_prior.firsts
        to_start = np.full(len(coupling), _LEAST_CURVATURE)
        to_start[firsts] += coupling[firsts]
        coupling[firsts] = 0
        return Tridiagonal(to_start, coupling[1:])

    @cached_property
    def information(self) -> Floats:
        """Per pair, the curvature along its gap."""
        return self.duels.weight * self.chances[0] * self.chances[1]

    def career_solver(
        self, first: Floats, second: Floats, damping: float = 0.0
    ) -> TridiagonalSolver:
        """Treats careers as independent. Each pair adds these precisions to its two sides."""
        from_duels = self.duels.totals(first, second, power=2)
        return TridiagonalSolver(
            self.prior_matrix.precision + from_duels + damping, self.prior_matrix.coupling
        )

    def newton_step(
        self, reduction: float, careers: TridiagonalSolver, coarse: CoarseCorrection | None
    ) -> tuple[Floats, bool]:
        """By conjugate gradients, preconditioned by solving each career on its own."""
        duels, information = self.duels, self.information

        def curvature(step: Floats) -> Floats:
            from_prior = self.prior_matrix.times(step)
            return duels.gaps_transposed(information * duels.gaps(step), from_prior)

        def precondition(residual: Floats) -> Floats:
            solution = careers.solve(residual)
            return solution + coarse.solve(residual) if coarse else solution

        most_steps = 2000 if coarse else _MOST_PLAIN_STEPS
        return conjugate_gradient(curvature, precondition, self.gradient, reduction, most_steps)


def newton(
    posterior: Posterior, tolerance: float, most_steps: int, progress: Progress
) -> tuple[Posterior, bool]:
    """The posterior at its maximum, and whether the last step was within `tolerance`."""
    task, reduction, coarse = _("Fitting the whole history"), _ROUGH, None
    length = math.inf
    for done in range(most_steps):
        progress(task, done, most_steps)
        if length > _SHORT_STEP:
            careers = posterior.career_solver(posterior.information, posterior.information)
        step, solved = posterior.newton_step(reduction, careers, coarse)
        length = max(float(np.abs(step).max(initial=0)), 1e-100)
        posterior = _line_search(posterior, step, length)
        if solved and length <= tolerance:
            break
        if not (solved or coarse):
            coarse = CoarseCorrection(posterior.prior_matrix, posterior.increment_prior.when)
        # A rough solution is enough far from the maximum, and for the last step.
        next_length = length * (reduction + length)
        reduction = min(max(length, tolerance / next_length / 2, _FINE), _ROUGH)
    progress(task, most_steps, most_steps)
    return posterior, solved and length <= tolerance


def _line_search(posterior: Posterior, step: Floats, length: float) -> Posterior:
    """Halve the step until the posterior is sure to rise. Its length is capped first."""
    longest = _LONGEST_FIRST_STEP + float(np.abs(posterior.rating).max(initial=0))
    share = min(1.0, longest / length)
    while True:
        trial = posterior.moved(share * step)
        if share * length <= _SAFE_STEP or dot(trial.gradient, step) >= 0:
            return trial
        share /= 2
