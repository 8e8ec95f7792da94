"""Whole-History Rating: a rating for every player on every day they played, all fitted at once.

Skill wanders from day to day, and a later result revises earlier ratings too. A player who wins
the first of five games in four days goes from -92 to -96. The method is Rémi Coulom's (2008).
"""

import math

import numpy as np

from palmares.arrays import Floats
from palmares.plays.log import Log
from palmares.systems.frame import Abilities
from palmares.systems.parameters import parameter
from palmares.systems.replay import Setting
from palmares.systems.shared.bradley_terry.posterior import Posterior
from palmares.systems.shared.bradley_terry.system import HistoryFit, Prior
from palmares.systems.shared.glicko.update import SMALLEST
from palmares.systems.shared.logistic import Q
from palmares.systems.shared.periods import Periods, periods_of

# Below this, skill moves a fifth of a point in a century, and rounding errors would spoil the fit.
_LEAST_W2 = 1e-6
# Other implementations add this to each day's curvature, and it shows in their deviations.
_DAMPING = 0.001


class WholeHistory(HistoryFit):
    abilities = Abilities(deviation=True, whole_history=True)

    w2: float = parameter(
        300.0, "How fast skill wanders, in squared points per day", ge=0, le=1e6, tune=(0.3, 1000)
    )
    prior_games: float = parameter(
        2.0,
        "Imaginary games, half of them won, against the initial rating on a player's first day",
        ge=0.01,
        le=1e6,
        tune=(0.5, 50),
    )

    def periods(self, log: Log, setting: Setting) -> Periods:
        return periods_of(log, "day", setting.end_day)

    def prior(self, setting: Setting) -> Prior:
        """A starting rating is a normal prior: with imaginary games, one upset could undo it."""
        deviation = setting.starting("deviation", math.nan)
        brought = ~np.isnan(deviation) | ~np.isnan(setting.starting("rating", math.nan))
        variance = np.where(np.isnan(deviation), 4 / self.prior_games, (Q * deviation) ** 2)
        variance = np.maximum(variance, SMALLEST)
        return Prior(
            rating=setting.starting("rating", self.initial),
            variance=variance,
            precision=1 / variance,
            tail_weight=np.where(brought, 0, 0.5),
            drift=Q * Q * max(self.w2, _LEAST_W2),
        )

    def estimates(self, optimum: Posterior) -> tuple[Floats, Floats]:
        """As Coulom's, the variances take opponents' ratings as known."""
        careers = optimum.career_solver(optimum.information, optimum.information, _DAMPING)
        return optimum.rating, careers.variances()
