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


def careers_of(log: Log, slot: Ints, plays_before: Floats, experience_plays: float) -> Careers:
    careers = Careers(*np.zeros((len(Careers._fields), len(slot))))
    out, day = Careers(*map(writable, careers)), log.day[log.entry_play]
    players = Kernel(_trace_players, 2e-6 * len(slot))
    players(out, log.dated, experience_plays, *map(read_only, (log.player, day, plays_before)))
    titles = Kernel(_trace_titles, 1e-6 * len(slot))
    titles(out, log.dated / YEAR, *map(read_only, (slot, day, log.experience)))
    return careers


def _trace_players(
    careers: Careers,
    dated: bool,
    experience_plays: float,
    player: Ints,
    day: Ints,
    plays_before: Floats,
) -> None:
    players = len(plays_before)
    played, recent, latest = np.zeros(players), np.zeros(players), np.full(players, -1)
    for entry in range(len(player)):
        who = player[entry]
        last = int(latest[who])
        if last < 0:
            careers.arrival[entry] = (day[entry] - day[0]) / (10 * YEAR) if dated else 0.0
        elif day[last] == day[entry]:
            careers.arrival[entry] = careers.arrival[last]
            careers.experience[entry] = careers.experience[last]
            careers.regularity[entry] = careers.regularity[last]
        else:
            gap = day[entry] - day[last] if dated else UNDATED_DAYS
            # A long break, such as the one between seasons, counts up to double.
            careers.years[entry] = gap / YEAR * (1 + gap / (gap + LONG_BREAK_DAYS))
            recent[who] *= math.exp(-gap / RECENT_DAYS)
            # A rating from elsewhere already holds the experience of the plays behind it.
            half = plays_before[who] + experience_plays
            careers.experience[entry] = experience_plays / half * played[who] / (played[who] + half)
            careers.regularity[entry] = math.log1p(recent[who])
            careers.arrival[entry] = careers.arrival[last]
        latest[who] = entry
        played[who] += 1
        recent[who] += 1


def _trace_titles(
    careers: Careers, forgetting_rate: float, slot: Ints, day: Ints, times_played: Ints
) -> None:
    """`forgetting_rate` is the daily rate at which earlier plays of a title are forgotten."""
    first_of_day, remembered = np.full(len(slot), -1), np.zeros(len(slot))
    for entry in range(len(slot)):
        own = slot[entry]
        if own < 0:
            continue
        last = int(first_of_day[own])
        if last < 0:
            first_of_day[own], remembered[own] = entry, max(times_played[entry] - 1, 0)
        elif day[last] != day[entry]:
            earlier = max(remembered[own] + times_played[entry] - times_played[last], 0.0)
            first_of_day[own] = entry
            remembered[own] = earlier * math.exp(-forgetting_rate * (day[entry] - day[last]))
        careers.practice[entry] = remembered[own] / (remembered[own] + TITLE_PLAYS)


def career_mean(log: Log, feature: Floats) -> Floats:
    """Per entry, the mean of a feature over its player's plays so far."""
    means = np.empty(len(feature))
    kernel = Kernel(_running_means, 5e-7 * len(feature))
    kernel(len(log.players), read_only(log.player), read_only(feature), writable(means))
    return means


def _running_means(players: int, player: Ints, feature: Floats, means: Floats) -> None:
    total, played = np.zeros(players), np.zeros(players)
    for entry in range(len(player)):
        total[player[entry]] += feature[entry]
        played[player[entry]] += 1
        means[entry] = total[player[entry]] / played[player[entry]]
