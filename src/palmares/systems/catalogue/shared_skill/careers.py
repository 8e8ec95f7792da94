"""What may count in a play besides skill: experience, regularity and time away."""

import math
from typing import NamedTuple

import numpy as np

from palmares.arrays import Floats, Ints
from palmares.kernels import Kernel
from palmares.plays.log import Log
from palmares.systems.catalogue.shared_skill.buffers import read_only, writable

YEAR = 365.25
UNDATED_DAYS = 3.0
"""Without dates, a player's plays are taken to be this far apart."""
RECENT_DAYS = 90.0
LONG_BREAK_DAYS = 100.0
TITLE_PLAYS = 2.0
"""Half of what practice at one title brings comes in this many plays."""


class Careers(NamedTuple):
    """Per entry. Only earlier days count: in a knock-out, today's plays would give results away."""

    years: Floats
    """The time to let pass before this entry: 0 after the player's first of the day."""
    experience: Floats
    """From 0 towards 1, with their plays of any title."""
    regularity: Floats
    """The logarithm of their recent plays."""
    arrival: Floats
    """Decades from the log's start to their first play: late-comers may differ from founders."""
    practice: Floats
    """From 0 towards 1, with their plays of this title, which fade over a year or so."""


class Past(NamedTuple):
    """What earlier plays leave for the inputs of later ones. The tables are changed in place."""

    plays: int
    first_day: int
    dated: bool
    plays_before: Floats
    """Per player, the plays behind their starting rating."""
    careers: Floats
    """The rows of `_Player`."""
    career_sums: Floats
    """For regularity and for practice: each player's total, and their plays."""
    title_careers: Floats
    """The rows of `_Slot`."""
    margins: Floats
    """See `performances`."""
    totals: Floats
    """Per player feature, its running total before each play."""


class _Player(NamedTuple):
    day: Floats
    """That of their last play, or NaN."""
    played: Floats
    recent: Floats
    arrival: Floats
    experience: Floats
    regularity: Floats


class _Slot(NamedTuple):
    """As at a player's first play of a title on their last day with it."""

    day: Floats
    times_played: Floats
    remembered: Floats


def careers_of(log: Log, slot: Ints, past: Past, experience_plays: float) -> Careers:
    careers = Careers(*np.zeros((len(Careers._fields), len(slot))))
    out, day = Careers(*map(writable, careers)), log.day[log.entry_play]
    Kernel(_trace_players, 2e-6 * len(slot))(
        out,
        _Player(*map(writable, past.careers)),
        past.dated,
        past.first_day,
        experience_plays,
        *map(read_only, (log.player, day, past.plays_before)),
    )
    slots, columns = _Slot(*map(writable, past.title_careers)), (slot, day, log.experience)
    Kernel(_trace_titles, 1e-6 * len(slot))(out, slots, past.dated / YEAR, *map(read_only, columns))
    return careers


def _trace_players(
    careers: Careers,
    players: _Player,
    dated: bool,
    first_day: int,
    experience_plays: float,
    player: Ints,
    day: Ints,
    plays_before: Floats,
) -> None:
    last_day, played, recent, arrival, experience, regularity = players
    for entry in range(len(player)):
        who = player[entry]
        if math.isnan(last_day[who]):
            arrival[who] = (day[entry] - first_day) / (10 * YEAR) if dated else 0.0
        elif last_day[who] != day[entry]:
            gap = day[entry] - last_day[who] if dated else UNDATED_DAYS
            # A long break, such as the one between seasons, counts up to double.
            careers.years[entry] = gap / YEAR * (1 + gap / (gap + LONG_BREAK_DAYS))
            recent[who] *= math.exp(-gap / RECENT_DAYS)
            # A rating from elsewhere already holds the experience of the plays behind it.
            half = plays_before[who] + experience_plays
            experience[who] = experience_plays / half * played[who] / (played[who] + half)
            regularity[who] = math.log1p(recent[who])
        careers.arrival[entry], careers.experience[entry] = arrival[who], experience[who]
        careers.regularity[entry] = regularity[who]
        last_day[who] = day[entry]
        played[who] += 1
        recent[who] += 1


def _trace_titles(
    careers: Careers,
    slots: _Slot,
    forgetting_rate: float,
    slot: Ints,
    day: Ints,
    times_played: Ints,
) -> None:
    """`forgetting_rate` is the daily rate at which earlier plays of a title are forgotten."""
    last_day, times, remembered = slots
    for entry in range(len(slot)):
        own = slot[entry]
        if own < 0:
            continue
        if last_day[own] != day[entry]:
            if math.isnan(last_day[own]):
                remembered[own] = max(times_played[entry] - 1, 0)
            else:
                earlier = max(remembered[own] + times_played[entry] - times[own], 0.0)
                idle = day[entry] - last_day[own]
                remembered[own] = earlier * math.exp(-forgetting_rate * idle)
            last_day[own], times[own] = day[entry], times_played[entry]
        careers.practice[entry] = remembered[own] / (remembered[own] + TITLE_PLAYS)


def career_mean(log: Log, feature: Floats, sums: Floats) -> Floats:
    """Per entry, the mean of a feature over its player's plays so far."""
    means = np.empty(len(feature))
    kernel = Kernel(_running_means, 5e-7 * len(feature))
    kernel(read_only(log.player), read_only(feature), *map(writable, (*sums, means)))
    return means


def _running_means(
    player: Ints, feature: Floats, total: Floats, played: Floats, means: Floats
) -> None:
    for entry in range(len(player)):
        total[player[entry]] += feature[entry]
        played[player[entry]] += 1
        means[entry] = total[player[entry]] / played[player[entry]]
