"""How often each player has played each title."""

import numpy as np

from palmares.arrays import Ints
from palmares.kernels import Kernel
from palmares.plays.log import Log

_NOT_COUNTED = -1


def title_slots(log: Log) -> tuple[Ints, Ints, Ints]:
    """A number for each (player, title) that occurs: per entry, then each one's player and title.

    Slots are in order of player, then of title.
    """
    titles = max(len(log.titles), 1)
    key = log.player.astype(np.int64) * titles + log.game[log.entry_play]
    if len(log.players) * titles <= 4 * len(key):
        seen = np.zeros(len(log.players) * titles, np.bool_)
        seen[key] = True
        used, slot = np.flatnonzero(seen), (np.cumsum(seen, dtype=np.int32) - 1)[key]
    else:
        used, slot = np.unique(key, return_inverse=True)
    return slot.astype(np.int32, copy=False), used // titles, used % titles


def times_played(log: Log) -> Ints:
    """Per entry, the player's plays of the title, this one included, rated or not.

    A disputed or unconfirmed play may not have happened, so later plays do not count it.
    """
    slot, players, _ = title_slots(log)
    stated = log.experience
    if log.on_hold.any():
        stated = np.where(log.on_hold[log.entry_play], _NOT_COUNTED, stated)
    return Kernel(_count, 5e-7 * len(slot))(slot, len(players), stated)


def _count(slot: Ints, slots: int, stated: Ints) -> Ints:
    so_far = np.zeros(slots, np.int32)
    times = np.empty(len(slot), np.int32)
    for entry in range(len(slot)):
        times[entry] = stated[entry] if stated[entry] > 0 else so_far[slot[entry]] + 1
        if stated[entry] != _NOT_COUNTED:
            so_far[slot[entry]] = times[entry]
    return times
