"""Merge the duels that repeat. A million votes among 200 models hold far fewer different ones."""

import numpy as np

from palmares.arrays import Floats
from palmares.plays.log import Log


def distinct_plays(log: Log, seats_count: bool) -> tuple[Log, Floats]:
    """One of each different duel, with how often it occurs. Any other log is left as it is."""
    players = len(log.players)
    if len(log.player) != 2 * len(log) or players * players > len(log):
        return log, np.ones(len(log))
    # A side's code holds its player, whether it came first, and whether it had the first seat.
    code, codes = 2 * log.player + (log.place == 1), 2 * players
    if seats_count:
        code, codes = 2 * code + log.first_seat, 2 * codes
    one, other = code[::2], code[1::2]
    key = np.minimum(one, other).astype(np.intp)
    key *= codes
    key += np.maximum(one, other)
    times = np.bincount(key)
    example = np.empty(len(times), np.int32)
    example[key] = np.arange(len(log), dtype=np.int32)
    used = np.flatnonzero(times)
    return log.take(example[used]), times[used].astype(np.float64)
