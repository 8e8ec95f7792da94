"""Which plays the list shows."""

from datetime import date

import numpy as np

from palmares.arrays import Bools, Ints
from palmares.plays.dates import Precision, day_number
from palmares.plays.log import Log
from palmares.plays.names import name_key


def listed_plays(
    log: Log,
    *,
    player: str = "",
    rival: str = "",
    title: str = "",
    event: str = "",
    since: date | None = None,
    until: date | None = None,
    on_hold: bool = False,
) -> Ints:
    """The plays that meet every condition, newest first. A rival is on another side."""
    chosen: Bools = np.array([title in ("", each.name) for each in log.titles], np.bool_)[log.game]
    sides = [_side_in_each_play(log, name) for name in (player, rival) if name]
    for side in sides:
        chosen &= side >= 0
    if player and rival:
        chosen &= sides[0] != sides[1]
    if event:
        chosen &= log.event.map(lambda name: name_key(name) == name_key(event), np.bool_)
    if since or until:
        first, last = day_number(since or date.min), day_number(until or date.max)
        chosen &= (log.precision != Precision.NONE) & (first <= log.day) & (log.day <= last)
    if on_hold:
        chosen &= log.on_hold
    return np.flatnonzero(chosen)[::-1]


def _side_in_each_play(log: Log, player: str) -> Ints:
    """-1 where they did not play."""
    entries = np.flatnonzero(log.player == log.player_numbers.get(name_key(player), -1))
    sides = np.full(len(log), -1, np.int64)
    sides[log.entry_play[entries]] = log.entry_side[entries]
    return sides
