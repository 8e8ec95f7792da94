"""Move forecasts toward even, where favourites have won less often than the curve said.

The usual parameters assume a game of much skill. On board games their own curve does worse than a
coin. With d = chance - 1/2 and y = result - 1/2, the least-squares share of d to keep is
sum(d y) / sum(d d), over earlier duels.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from palmares.arrays import Floats
from palmares.kernels import inlined
from palmares.plays.log import Log
from palmares.systems.pairs import LARGE_FIELD, Pairs
from palmares.systems.parameters import parameter
from palmares.systems.replay import Forecast
from palmares.systems.shared.bayesian.table import PLACE

_ALLOWANCE = 1.0
"""Added to sum(d y), so that a few upsets leave the published curve as it is."""
_LEAST_SHARE = 0.1
"""The higher rating always stays the favourite."""


def calibrate_parameter() -> Any:
    return parameter(
        True, "Whether chances move toward even where favourites have won less than forecast"
    )


@inlined
def note_duels(
    outcomes: Floats,
    play: int,
    table: Floats,
    count: int,
    placed: int,
    chance: Callable[[Floats, int, int, float], float],
    figure: float,
) -> None:
    """For kernels: add a play's duels to the two sums, if they are kept. They share a weight of 1.

    chance(table, ahead, own, figure) is the forecast for the row `ahead` against the row `own`.
    """
    if not outcomes.shape[1] or count > LARGE_FIELD:
        return
    weight = 2.0 / (count * (count - 1))
    for own in range(count):
        for ahead in range(min(own, placed)):
            lean = chance(table, ahead, own, figure) - 0.5
            if table[ahead, PLACE] != table[own, PLACE]:
                outcomes[0, play] += weight * lean * 0.5
            outcomes[1, play] += weight * lean * lean


def calibrated_by_day(forecast: Forecast, log: Log, pairs: Pairs, outcomes: Floats) -> Forecast:
    """Each pair's forecast, calibrated on the plays of earlier days."""
    before_play = np.cumsum(np.pad(outcomes, ((0, 0), (1, 0))), axis=1)
    return calibrated(forecast, *before_play[:, np.searchsorted(log.day, log.day)[pairs.play]])


def calibrated(forecast: Forecast, achieved: Any, promised: Any) -> Forecast:
    """The arguments are the two sums, as numbers or per pair."""
    share = np.clip((achieved + _ALLOWANCE) / np.maximum(promised, 1e-9), _LEAST_SHARE, 1.0)
    return forecast._replace(score=forecast.score + (1 - share) * (0.5 - forecast.score))
