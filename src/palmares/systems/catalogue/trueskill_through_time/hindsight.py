"""Tell a fit as a story: a player's own plays, one by one, each as the whole log lets us judge it.

That is the fit's forward message, so the last rating of the story is the standing.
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
    push = fit.pull + fit.precision * fit.moved[careers.step]
    record = np.empty((4, len(push)))
    Kernel(_tell, 2e-6 * len(push))(
        log.player, careers.entry_drift(), fit.precision, push, variance / beta**2, record
    )
    moved_before, moved_after, variance_before, weight = record
    # What the fit left unsettled goes to each player's last play, so that the changes add up.
    closes = careers.spells.closes_career
    moved_after[careers.spells.last_entry[closes]] = fit.moved[closes]
    first = start[log.player]
    return Working(
        before=first + beta * moved_before,
        after=first + beta * moved_after,
        deviation_before=beta * np.sqrt(variance_before),
        deviation_after=beta * np.sqrt(variance_before / (1 + variance_before * fit.precision)),
        terms={
            "weight": weight,
            "points_to": first + beta * push / fit.precision,
            "gap": beta * (push / fit.precision - moved_before),
            "hindsight": first + beta * fit.moved[careers.step],
        },
    )


def _tell(
    player: Ints, drift: Floats, precision: Floats, push: Floats, variance: Floats, record: Floats
) -> None:
    moved = np.zeros(len(variance))
    for entry in range(len(player)):
        who = player[entry]
        record[0, entry] = moved[who]
        record[2, entry] = wider = variance[who] + drift[entry]
        variance[who] = wider / (1.0 + wider * precision[entry])
        moved[who] += variance[who] * (push[entry] - precision[entry] * moved[who])
        record[1, entry] = moved[who]
        record[3, entry] = variance[who] * precision[entry]
