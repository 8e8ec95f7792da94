"""Share a fitted rating out among the plays that earned it.

A player's plays are walked through in order, against everyone else's fitted ratings, each moving
a running rating by K x (result - expected). Each K comes from the chord between the running
rating and the fitted one, where a filter would use the tangent, so the walk ends on the fit.
"""

import math
from typing import NamedTuple

import numpy as np

from palmares.arrays import Bools, Floats
from palmares.kernels import Kernel
from palmares.systems.shared.bradley_terry.posterior import Posterior
from palmares.systems.shared.logistic import logistic
from palmares.systems.shared.player_periods import Spells


class Shares(NamedTuple):
    """Per entry. K is in logits."""

    k: Floats
    result: Floats
    expected: Floats


def share_out(summit: Posterior, spells: Spells) -> Shares:
    duels, order = summit.duels, spells.order
    weight, result = duels.results()
    first, second = (duels.weight * np.maximum(chance, 1e-200) for chance in summit.chances)
    lead = np.log(duels.shares(first, second) / duels.shares(second, first))
    shares = Shares(np.empty(len(order)), result, np.empty(len(order)))
    drift, opens = np.zeros(len(order)), np.zeros(len(order), np.bool_)
    drift[spells.offsets[:-1]] = 1 / summit.firmness[0]
    opens[spells.offsets[:-1]] = spells.opens_career
    shares.k[order], shares.expected[order] = Kernel(_walk, 4e-6 * len(order))(
        opens,
        drift,
        summit.rating[duels.holder[order]],
        lead[order],
        weight[order],
        result[order],
        duels.team_size[duels.log.entry_side[order]].astype(np.float64),
    )
    return shares


def _walk(
    opens: Bools,
    drift: Floats,
    fitted: Floats,
    lead: Floats,
    weight: Floats,
    result: Floats,
    team_size: Floats,
) -> tuple[Floats, Floats]:
    """Over entries in order of player. `lead` is the log-odds that the fit gives each."""
    k, expected = np.empty(len(opens)), np.empty(len(opens))
    rating = variance = 0.0
    for at in range(len(opens)):
        if opens[at]:
            rating = variance = 0.0
        variance += drift[at]
        away = rating - fitted[at]
        chance = expected[at] = logistic(lead[at] + away / team_size[at])
        if math.fabs(away) > 1e-6:
            chord = (chance - logistic(lead[at])) / away
        else:
            chord = chance * (1.0 - chance) / team_size[at]
        variance /= 1.0 + variance * weight[at] * chord
        k[at] = variance * weight[at]
        rating += k[at] * (result[at] - chance)
    return k, expected
