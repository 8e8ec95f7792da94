"""Glicko: a rating with a deviation, updated once per rating period.

Play narrows the deviation and idleness widens it. An uncertain rating moves far, and says little
about an opponent. A (1500, 200) who beats (1400, 30) and loses to (1550, 100) and (1700, 300)
ends the period at (1464, 151.4). Source: Mark Glickman, "The Glicko system".
"""

import math

import numpy as np

from palmares.plays.log import Log
from palmares.systems.parameters import parameter
from palmares.systems.replay import Setting
from palmares.systems.shared.glicko.system import Drift, GlickoFamily
from palmares.systems.shared.glicko.update import Rules
from palmares.systems.shared.logistic import Q
from palmares.systems.shared.periods import Periods


class Glicko(GlickoFamily):
    c: float = parameter(
        34.6,
        "How fast the ± grows while a player is away, in points per period",
        ge=0,
        le=1e6,
        tune=(1, 150),
    )

    def drift(self, log: Log, setting: Setting, periods: Periods, rules: Rules) -> Drift:
        volatility, clock = np.full(setting.players, Q * self.c), periods.number.astype(np.float64)
        if periods.timed:
            return Drift(volatility, clock, periods.end, rules)
        # No time passes between plays, so add one period's drift before each player's next play.
        return Drift(volatility, clock, -math.inf, rules._replace(clock_offset=-1.0))
