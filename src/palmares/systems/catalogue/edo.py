"""Edo: a rating for every player in every year, all fitted at once.

A player's neighbouring years are linked by an imaginary drawn match. Each fitted rating is then
shrunk towards the mean of all players, the more so for a player with few games. The outline
is Rod Edwards's; the formulas are our reconstruction.
"""

from collections.abc import Mapping

import numpy as np

from palmares.arrays import Floats
from palmares.plays.log import Log
from palmares.systems.frame import Abilities
from palmares.systems.parameters import parameter
from palmares.systems.replay import Setting
from palmares.systems.shared.bradley_terry.groups import groups_of
from palmares.systems.shared.bradley_terry.posterior import Posterior
from palmares.systems.shared.bradley_terry.system import HistoryFit, Prior
from palmares.systems.shared.bradley_terry.variances import centred_variances
from palmares.systems.shared.logistic import Q
from palmares.systems.shared.periods import Period, Periods, periods_of


class Edo(HistoryFit):
    abilities = Abilities(deviation=True, start=False, whole_history=True, any_order=True)

    initial: float = parameter(1500.0, "A newcomer's rating", ge=-1e9, le=1e9)
    deviation: float = parameter(
        300.0,
        "How unsure a newcomer's rating is (its ±, or deviation), and the most that a ± grows to",
        ge=1,
        le=1e6,
        tune=(30, 600),
    )
    period: Period = parameter("year", "How often ratings are updated (the rating period)")
    self_games: float = parameter(
        30.0,
        "The length of the imaginary drawn match between a player's neighbouring periods",
        ge=0.01,
        le=1e9,
        tune=(2, 1000),
    )
    prior_games: float = parameter(
        1.0,
        "Imaginary games, half of them won, against the initial rating in a player's first period",
        ge=1e-5,
        le=1e6,
        tune=(0.2, 50),
    )

    def exceptions(self) -> Mapping[str, str]:
        return {"winner_gains": "A new year's rating is less sure, so the background pulls harder."}

    def periods(self, log: Log, setting: Setting) -> Periods:
        if log.dated:
            return periods_of(log, self.period, setting.end_day)
        return Periods.whole(log)

    def prior(self, setting: Setting) -> Prior:
        """Idle years need no ratings: k imaginary matches in a row act as one weaker link."""
        everyone, background = np.ones(setting.players), (Q * self.deviation) ** 2
        return Prior(
            rating=self.initial * everyone,
            variance=background * everyone,
            precision=self.prior_games / 4 * everyone,
            tail_weight=everyone / 2,
            drift=4 / self.self_games,
            drift_tail_weight=1 / 2,
            most_variance=background,
        )

    def estimates(self, optimum: Posterior) -> tuple[Floats, Floats]:
        group = groups_of(optimum)
        level = np.bincount(group, optimum.rating) / np.bincount(group)
        variance = centred_variances(optimum, group)
        shrinkage = 1 / (1 + variance / (Q * self.deviation) ** 2)
        return shrinkage * (optimum.rating - level[group]), shrinkage * variance
