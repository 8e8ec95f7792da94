"""Explain a fitted rating as a sum of changes, one for each play.

A player's plays are taken in order, against everyone else's fitted ratings. Each moves a running
rating by K x (result - expected). A filter would take K from the tangent of the logistic curve.
Here it comes from the secant between the running and the fitted rating, so the sum is the fit.
"""

import math
from typing import NamedTuple

import numpy as np

from palmares.arrays import Bools, Floats
from palmares.kernels import Kernel
from palmares.systems.shared.bradley_terry.posterior import Posterior
from palmares.systems.shared.logistic import logistic
from palmares.systems.shared.player_periods import PlayerPeriods


class Shares(NamedTuple):
    """Per entry. K is in logits."""

    k: Floats
    result: Floats
    expected: Floats


def share_out(optimum: Posterior, player_periods: PlayerPeriods) -> Shares:
    duels, order = optimum.duels, player_periods.order
    weight, result = duels.results()
    first, second = (duels.weight * np.maximum(chance, 1e-200) for chance in optimum.chances)
    lead = np.log(duels.shares(first, second) / duels.shares(second, first))
    shares = Shares(np.empty(len(order)), result, np.empty(len(order)))
    drift, opens = np.zeros(len(order)), np.zeros(len(order), np.bool_)
    drift[player_periods.offsets[:-1]] = 1 / optimum.prior_precision.secant
    opens[player_periods.offsets[:-1]] = player_periods.opens_career
    shares.k[order], shares.expected[order] = Kernel(_follow_careers, 4e-6 * len(order))(
        opens,
        drift,
        optimum.rating[duels.rating_index[order]],
        lead[order],
        weight[order],
        result[order],
        duels.team_size[duels.log.entry_side[order]].astype(np.float64),
    )
    return shares


def _follow_careers(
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
        distance = rating - fitted[at]
        chance = expected[at] = logistic(lead[at] + distance / team_size[at])
        if math.fabs(distance) > 1e-6:
            secant = (chance - logistic(lead[at])) / distance
        else:
            secant = chance * (1.0 - chance) / team_size[at]
        variance /= 1.0 + variance * weight[at] * secant
        k[at] = variance * weight[at]
        rating += k[at] * (result[at] - chance)
    return k, expected
