"""The update of Glicko and Glicko-2. Ratings are in points, and the rest in logits."""

import math
from typing import Any, NamedTuple

import numpy as np

from palmares.arrays import Floats, Ints
from palmares.kernels import Kernel, inlined
from palmares.plays.log import Log
from palmares.plays.places import UNPLACED
from palmares.systems.pairs import Pairs, duel_result, gaps, side_means
from palmares.systems.replay import Forecast
from palmares.systems.shared.glicko.volatility import new_volatility
from palmares.systems.shared.kernel_log import Plays, unpacked
from palmares.systems.shared.logistic import Q, logistic, logistic_array
from palmares.systems.shared.weighted_pairs import duel_weight

SMALLEST = 1e-12
"""No variance or volatility goes below this, so that none underflows to zero."""


class Rules(NamedTuple):
    advantage: float
    most_variance: float
    clock_offset: float = 0.0
    """After a period, a player's variance includes drift up to the period's time plus this."""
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
    variance_time: Floats
    """The time up to which `variance` includes drift; infinite for someone not yet seen."""


class Record(NamedTuple):
    """Per entry, or empty where it is not wanted."""

    opening: Floats
    interim: Floats
    """The rating if the period closed just before this play."""
    interim_variance: Floats
    weight: Floats
    result: Floats
    expected: Floats
    step: Floats
    """Rating points per unit of weighted (result - expected). Known once the period closes."""
    closing: Floats
    closing_variance: Floats
    volatility: Floats

    @classmethod
    def blank(cls, entries: int) -> "Record":
        return cls(*np.zeros((len(cls._fields), entries)))


def discount(variance: Any) -> Any:
    """Glickman's g, of a number or an array: how far uncertainty flattens the curve."""
    return 1.0 / np.sqrt(1.0 + 3.0 / (math.pi * math.pi) * variance)


def glicko_forecast(
    log: Log, pairs: Pairs, rating: Floats, variance: Floats, advantage: float
) -> Forecast:
    """Glickman's expected score, from each entry's rating and variance."""
    side_variance = side_means(log, variance)
    gap = gaps(pairs, side_means(log, rating) + advantage * log.first_seat)
    return Forecast(
        logistic_array(Q * gap * discount(side_variance[pairs.first] + side_variance[pairs.second]))
    )


def drifted(variance: Any, drift: Any, most: float) -> Any:
    """Of numbers or arrays. The cap stops growth, but never lowers a variance brought in."""
    return np.maximum(variance, np.minimum(variance + drift, most))


def update(
    log: Log,
    offsets: Ints,
    clock: Floats,
    rules: Rules,
    players: Players,
    record: Record,
    sums: Floats | None = None,
    leave_open: bool = False,
) -> None:
    """Rate, in place, the periods that `offsets` delimits. `clock` holds the time of each.

    With `leave_open`, the last period stays in `sums`, for more plays or for `close_period`.
    """
    if sums is None:
        sums = np.zeros((3, len(players.rating)))
    sizes = np.diff(log.sides[offsets[0] : offsets[-1] + 1]).astype(np.int64)
    entries = int(log.play_entries[offsets[-1]] - log.play_entries[offsets[0]])
    Kernel(_update, 1.5e-5 * entries + 2e-6 * int(sizes @ sizes))(
        Plays.of(log, rules.advantage),
        offsets,
        clock,
        rules,
        players,
        _Sums(*sums, *np.empty((2, sizes.max(initial=0)))),
        record,
        leave_open,
    )


def close_period(clock: float, rules: Rules, players: Players, sums: Floats) -> None:
    """Close the period that `update` left open."""
    named = _Sums(*sums, *np.empty((2, 0)))
    active = np.flatnonzero(named.step == _OPEN)
    Kernel(_close_players, 6e-6 * len(active))(active, clock, rules, players, named)


class _Sums(NamedTuple):
    """The open period's sums per player, then two scratch arrays for the sides of one play.

    `surprise` is Glickman's sum of g x (result - expected), and `information` is his 1 / v.
    """

    surprise: Floats
    information: Floats
    step: Floats
    strength: Floats
    discount: Floats


_OPEN = -1.0
"""The value of `step` for a player whose period has not closed yet."""


@inlined
def _update(
    plays: Plays,
    offsets: Ints,
    clock: Floats,
    rules: Rules,
    players: Players,
    sums: _Sums,
    record: Record,
    leave_open: bool,
) -> None:
    rating, variance, volatility, variance_time = players
    for period in range(len(clock)):
        first, stop = offsets[period], offsets[period + 1]
        entries = range(plays.entries[plays.sides[first]], plays.entries[plays.sides[stop]])
        for entry in entries:
            who = plays.player[entry]
            sums.step[who] = _OPEN
            if variance_time[who] < clock[period]:
                drift = volatility[who] ** 2 * (clock[period] - variance_time[who])
                variance[who] = drifted(variance[who], drift, rules.most_variance)
                variance_time[who] = clock[period]
        _tally(plays, first, stop, rules, players, sums, record)
        if leave_open and period == len(clock) - 1:
            break
        for entry in entries:
            who = plays.player[entry]
            if sums.step[who] == _OPEN:
                _close_player(who, clock[period], rules, players, sums)
            if len(record.step):
                record.step[entry], record.volatility[entry] = sums.step[who], volatility[who]
                record.closing[entry], record.closing_variance[entry] = rating[who], variance[who]


def rate_one(
    packed: Ints, table: Floats, totals: Floats, figures: Floats, clock: float, leave_open: bool
) -> list[float]:
    """The kernel of `GlickoState.rate_one`. `figures` are the `Rules`."""
    f, none = figures, np.empty(0)
    rules = Rules(f[0], f[1], f[2], f[3], f[4], f[5], f[6], f[7], f[8])
    plays = unpacked(packed, rules.advantage)
    players, scratch = Players(table[0], table[1], table[2], table[3]), np.empty((2, packed[0]))
    sums = _Sums(totals[0], totals[1], totals[2], scratch[0], scratch[1])
    record = Record(none, none, none, none, none, none, none, none, none, none)
    offsets, values = np.arange(2), [0.0] * (2 * len(plays.player))
    for entry, who in enumerate(plays.player):
        values[2 * entry] = _rating_if_closed(who, rules, players, sums)
    _update(plays, offsets, np.full(1, clock), rules, players, sums, record, leave_open)
    for entry, who in enumerate(plays.player):
        values[2 * entry + 1] = _rating_if_closed(who, rules, players, sums)
    return values


def _rating_if_closed(who: int, rules: Rules, players: Players, sums: _Sums) -> float:
    rating, surprise = players.rating[who], sums.surprise[who]
    variance, volatility = players.variance[who], players.volatility[who]
    step = _close(rules, rating, variance, volatility, surprise, sums.information[who])[0]
    return float(rating + step * surprise)


def _close_players(active: Ints, clock: float, rules: Rules, players: Players, sums: _Sums) -> None:
    for who in active:
        _close_player(who, clock, rules, players, sums)


@inlined
def _close_player(who: int, clock: float, rules: Rules, players: Players, sums: _Sums) -> None:
    rating, variance, volatility, variance_time = players
    surprise, information = sums.surprise[who], sums.information[who]
    sums.step[who], variance[who], volatility[who] = _close(
        rules, rating[who], variance[who], volatility[who], surprise, information
    )
    rating[who] += sums.step[who] * surprise
    variance_time[who] = clock + rules.clock_offset
    sums.surprise[who] = sums.information[who] = 0.0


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
            strength = side_variance = 0.0
            for entry in range(entries[first + own], entries[first + own + 1]):
                strength += rating[player[entry]]
                side_variance += variance[player[entry]]
            size = entries[first + own + 1] - entries[first + own]
            sums.strength[own] = strength / size + advantage * first_seat[first + own]
            sums.discount[own] = discount(side_variance / size)
        for own in range(count):
            side = first + own
            weight = result = expected = information = 0.0
            for other in range(count):
                if other != own and (place[side] != UNPLACED or place[first + other] != UNPLACED):
                    g = sums.discount[other]
                    chance = logistic(g * Q * (sums.strength[own] - sums.strength[other]))
                    weight += g
                    result += g * duel_result(place[side], place[first + other])
                    expected += g * chance
                    information += g * g * chance * (1.0 - chance)
            share = duel_weight(count) / (entries[side + 1] - entries[side])
            for entry in range(entries[side], entries[side + 1]):
                who = player[entry]
                if len(record.step):
                    interim = variance[who] / (1.0 + variance[who] * sums.information[who])
                    step = _step(rules, rating[who], interim, sums.surprise[who])
                    record.opening[entry], record.interim_variance[entry] = rating[who], interim
                    record.interim[entry] = rating[who] + step * sums.surprise[who]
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
    allowed_change = rules.max_change
    if surprise < 0.0:
        allowed_change = min(allowed_change, max(rating - rules.floor, 0.0))
    return (
        variance / Q
        if variance / Q * abs(surprise) <= allowed_change
        else allowed_change / abs(surprise)
    )
