"""How often a whole-history system fits the log again while it forecasts."""

from collections.abc import Iterator

import numpy as np

from palmares.arrays import Ints
from palmares.plays.log import Log
from palmares.systems.pairs import Pairs
from palmares.systems.shared.start_of_day import first_play_of_day

_GROWTH = 0.04


def refit_intervals(
    log: Log, pairs: Pairs, also_at: Ints | None = None
) -> Iterator[tuple[int, int]]:
    """Runs of plays, each of whole days, to forecast from a fit of everything before the run.

    The first starts on the day of the first pair. The next starts once the log has grown by a
    few per cent, or at a play named in `also_at`, so no later play decides when a fit is made.
    """
    if not len(pairs.play):
        return
    start = first_play_of_day(log, pairs.play[0])
    while start <= pairs.play[-1]:
        last = min(start + int(_GROWTH * start), len(log) - 1)
        stop = int(np.searchsorted(log.day, log.day[last], "right"))
        if also_at is not None:
            stop = min(stop, int(also_at[np.searchsorted(also_at, start, "right")]))
        yield start, stop
        start = stop
