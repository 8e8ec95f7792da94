"""The update of Glicko and Glicko-2. Ratings are in points, and the rest in logits."""

import math
from typing import Any, NamedTuple

import numpy as np

from palmares.arrays import Floats, Ints
from palmares.kernels import Kernel
from palmares.plays.log import Log
from palmares.plays.places import UNPLACED
from palmares.systems.pairs import Pairs, duel_result, gaps, side_means
from palmares.systems.replay import Forecast
from palmares.systems.shared.glicko.volatility import new_volatility
from palmares.systems.shared.kernel_log import Plays
from palmares.systems.shared.logistic import Q, logistic, logistics
from palmares.systems.shared.weighted_pairs import duel_weight

SMALLEST = 1e-12
"""No variance or volatility goes below this, so that none underflows to zero."""


class Rules(NamedTuple):
    advantage: float
    most_variance: float
    paid_ahead: float = 0.0
    """How far past its clock a period leaves a player's drift accounted for."""
    closing_drift: float = 0.0
    """1 for Glicko-2, which adds a period's drift as it closes; Glicko adds it on entry."""
    tau: float = 0.0
    max_volatility: float = 0.0
    least_variance: float = SMALLEST
    max_change: float = math.inf
    floor: float = -math.inf


class Players(NamedTuple):
    rating: Floats
    variance: Floats
    volatility: Floats
    drifted_to: Floats
    """The time up to which `variance` includes drift; infinite for someone not yet seen."""


class Record(NamedTuple):
    """Per entry, or empty where it is not wanted."""

    opening: Floats
    live: Floats
    """The rating if the period closed just before this play."""
    live_variance: Floats
    weight: Floats
    result: Floats
    expected: Floats
    step: Floats
    """Points per unit of weighted surprise, which is known once the period closes."""
    closing: Floats
    closing_variance: Floats
    volatility: Floats

    @classmethod
    def blank(cls, entries: int) -> "Record":
        return cls(*np.zeros((len(cls._fields), entries)))


def discount(variance: Any) -> Any:
    """Glickman's g, of a number or an array: how far uncertainty flattens the curve."""
    return 1.0 / np.sqrt(1.0 + 3.0 / (math.pi * math.pi) * variance)


def hedged_chances(
    log: Log, pairs: Pairs, rating: Floats, variance: Floats, advantage: float
) -> Forecast:
    """Glickman's expected score, from each entry's rating and variance."""
    doubt = side_means(log, variance)
    gap = gaps(pairs, side_means(log, rating) + advantage * log.first_seat)
    return Forecast(logistics(Q * gap * discount(doubt[pairs.first] + doubt[pairs.second])))


def drifted(variance: Any, drift: Any, most: float) -> Any:
    """Of numbers or arrays. The cap stops growth, but never lowers a variance brought in."""
    return np.maximum(variance, np.minimum(variance + drift, most))


def update(
    log: Log, offsets: Ints, clock: Floats, rules: Rules, players: Players, record: Record
) -> None:
    """Rate, in place, the periods that `offsets` delimits. `clock` holds the time of each."""
    sizes = np.diff(log.sides[offsets[0] : offsets[-1] + 1]).astype(np.int64)
    entries = int(log.play_entries[offsets[-1]] - log.play_entries[offsets[0]])
    Kernel(_update, 1.5e-5 * entries + 2e-6 * int(sizes @ sizes))(
        Plays.of(log, rules.advantage),
        offsets,
        clock,
        rules,
        players,
        _Sums(*np.zeros((3, len(players.rating))), *np.empty((2, sizes.max(initial=0)))),
        record,
    )


class _Sums(NamedTuple):
    """The open period's sums per player, and room for two figures per side of one play."""

    surprise: Floats
    information: Floats
    step: Floats
    strength: Floats
    trust: Floats


_OPEN = -1.0
"""Stands in for the step of a player whose period has yet to close."""


def _update(
    plays: Plays,
    offsets: Ints,
    clock: Floats,
    rules: Rules,
    players: Players,
    sums: _Sums,
    record: Record,
) -> None:
    rating, variance, volatility, drifted_to = players
    for period in range(len(clock)):
        first, stop = offsets[period], offsets[period + 1]
        entries = range(plays.entries[plays.sides[first]], plays.entries[plays.sides[stop]])
        for entry in entries:
            who = plays.player[entry]
            sums.step[who] = _OPEN
            if drifted_to[who] < clock[period]:
                drift = volatility[who] ** 2 * (clock[period] - drifted_to[who])
                variance[who] = drifted(variance[who], drift, rules.most_variance)
                drifted_to[who] = clock[period]
        _tally(plays, first, stop, rules, players, sums, record)
        for entry in entries:
            who = plays.player[entry]
            if sums.step[who] == _OPEN:
                surprise, information = sums.surprise[who], sums.information[who]
                sums.step[who], variance[who], volatility[who] = _close(
                    rules, rating[who], variance[who], volatility[who], surprise, information
                )
                rating[who] += sums.step[who] * surprise
                drifted_to[who] = clock[period] + rules.paid_ahead
                sums.surprise[who] = sums.information[who] = 0.0
            if len(record.step):
                record.step[entry], record.volatility[entry] = sums.step[who], volatility[who]
                record.closing[entry], record.closing_variance[entry] = rating[who], variance[who]


def _tally(
    plays: Plays,
    first_play: int,
    stop: int,
    rules: Rules,
    players: Players,
    sums: _Sums,
    record: Record,
) -> None:
    """Add a period's duels to its players' sums, from the ratings with which it opened."""
    sides, entries, player, place, first_seat, advantage = plays
    rating, variance = players.rating, players.variance
    for play in range(first_play, stop):
        first, count = sides[play], sides[play + 1] - sides[play]
        for own in range(count):
            strength = doubt = 0.0
            for entry in range(entries[first + own], entries[first + own + 1]):
                strength += rating[player[entry]]
                doubt += variance[player[entry]]
            size = entries[first + own + 1] - entries[first + own]
            sums.strength[own] = strength / size + advantage * first_seat[first + own]
            sums.trust[own] = discount(doubt / size)
        for own in range(count):
            side = first + own
            weight = result = expected = information = 0.0
            for other in range(count):
                if other != own and (place[side] != UNPLACED or place[first + other] != UNPLACED):
                    g = sums.trust[other]
                    chance = logistic(g * Q * (sums.strength[own] - sums.strength[other]))
                    weight += g
                    result += g * duel_result(place[side], place[first + other])
                    expected += g * chance
                    information += g * g * chance * (1.0 - chance)
            share = duel_weight(count) / (entries[side + 1] - entries[side])
            for entry in range(entries[side], entries[side + 1]):
                who = player[entry]
                if len(record.step):
                    live = variance[who] / (1.0 + variance[who] * sums.information[who])
                    step = _step(rules, rating[who], live, sums.surprise[who])
                    record.opening[entry], record.live_variance[entry] = rating[who], live
                    record.live[entry] = rating[who] + step * sums.surprise[who]
                    record.weight[entry] = share * weight
                    record.result[entry] = result / weight
                    record.expected[entry] = expected / weight
                sums.surprise[who] += share * (result - expected)
                sums.information[who] += share * information


def _close(
    rules: Rules,
    rating: float,
    variance: float,
    volatility: float,
    surprise: float,
    information: float,
) -> tuple[float, float, float]:
    """A player's step, variance and volatility as their period closes."""
    revised = new_volatility(volatility, variance, surprise, information, rules.tau)
    revised = max(min(revised, max(rules.max_volatility, volatility)), SMALLEST)
    widened = variance + rules.closing_drift * revised * revised
    narrowed = widened / (1.0 + widened * information)
    kept = max(min(narrowed, max(rules.most_variance, variance)), rules.least_variance)
    return _step(rules, rating, narrowed, surprise), kept, revised


def _step(rules: Rules, rating: float, variance: float, surprise: float) -> float:
    """Points per unit of surprise, cut down where the change would pass a limit."""
    room = rules.max_change
    if surprise < 0.0:
        room = min(room, max(rating - rules.floor, 0.0))
    return variance / Q if variance / Q * abs(surprise) <= room else room / abs(surprise)
