"""Explain a fit as one change per play, each judged with what the whole log shows.

The ratings along the way are the fit's forward messages, so the last one is the player's standing.
"""

import numpy as np

from palmares.arrays import Floats, Ints
from palmares.kernels import Kernel
from palmares.plays.log import Log
from palmares.systems.catalogue.trueskill_through_time.fit import Fit
from palmares.systems.replay import Working


def working_of(log: Log, fit: Fit, start: Floats, variance: Floats, beta: float) -> Working:
    """`start` and `variance` are each player's before the log, on the scale of the ratings."""
    careers = fit.careers
    information = fit.gradient + fit.precision * fit.moved[careers.step]
    record = np.empty((4, len(information)))
    Kernel(_forward_pass, 2e-6 * len(information))(
        log.player, careers.entry_drift(), fit.precision, information, variance / beta**2, record
    )
    moved_before, moved_after, variance_before, weight = record
    # The fit's remaining error goes to each player's last play, so that the changes add up.
    closes = careers.player_periods.closes_career
    moved_after[careers.player_periods.last_entry[closes]] = fit.moved[closes]
    first = start[log.player]
    return Working(
        before=first + beta * moved_before,
        after=first + beta * moved_after,
        deviation_before=beta * np.sqrt(variance_before),
        deviation_after=beta * np.sqrt(variance_before / (1 + variance_before * fit.precision)),
        terms={
            "weight": weight,
            "points_to": first + beta * information / fit.precision,
            "gap": beta * (information / fit.precision - moved_before),
            "hindsight": first + beta * fit.moved[careers.step],
        },
    )


def _forward_pass(
    player: Ints,
    drift: Floats,
    precision: Floats,
    information: Floats,
    variance: Floats,
    record: Floats,
) -> None:
    moved = np.zeros(len(variance))
    for entry in range(len(player)):
        who = player[entry]
        record[0, entry] = moved[who]
        record[2, entry] = wider = variance[who] + drift[entry]
        variance[who] = wider / (1.0 + wider * precision[entry])
        moved[who] += variance[who] * (information[entry] - precision[entry] * moved[who])
        record[1, entry] = moved[who]
        record[3, entry] = variance[who] * precision[entry]
