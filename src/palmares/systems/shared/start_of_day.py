"""What was known of each player before the day of a play, which is all that a forecast may use."""

import numpy as np

from palmares.arrays import Ints
from palmares.kernels import Kernel
from palmares.plays.log import Log


def start_of_day(log: Log) -> Ints:
    """For each entry, the same player's first entry of that day."""
    kernel = Kernel(_first_of_day, 5e-7 * len(log.player))
    return kernel(log.player, log.day[log.entry_play], len(log.players))


def first_play_of_day(log: Log, play: int) -> int:
    """The first play on the day of this one. A fit for its forecast must stop there."""
    return int(np.searchsorted(log.day, log.day[play]))


def _first_of_day(player: Ints, day: Ints, players: int) -> Ints:
    latest = np.full(players, -1, np.int32)
    first = np.empty(len(player), np.int32)
    for entry in range(len(player)):
        who = player[entry]
        if latest[who] < 0 or day[latest[who]] != day[entry]:
            latest[who] = entry
        first[entry] = latest[who]
    return first
