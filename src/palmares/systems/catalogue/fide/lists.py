"""From one FIDE rating list to the next. Every play is a duel: entry e faces entry e ^ 1."""

import math
from typing import NamedTuple

import numpy as np

from palmares.arrays import Bools, Floats, Ints
from palmares.systems.catalogue.fide.tables import (
    expected_score,
    first_rating,
    is_mismatch,
    rounded_change,
)
from palmares.systems.pairs import duel_result

FIRST_GAMES = 5
_POOLED_MONTHS = 26


class Rules(NamedTuple):
    k: int
    newcomer_k: int
    newcomer_plays: int
    junior_k: int
    master_k: int
    floor: float
    rapid: bool
    events: bool
    """Whether a period stands for an event, which a single play does not."""


class Players(NamedTuple):
    rating: Floats
    """NaN for the unrated."""
    peak: Floats
    played: Floats
    born: Floats
    waiting: Bools
    """Whether the player would start from a rating that the log lists for them."""


class Record(NamedTuple):
    """Per entry, or empty where it is not wanted."""

    listed: Floats
    interim: Floats
    """The listed rating with the period's earlier games added in."""
    k: Floats
    expected: Floats
    """NaN where the game moves no rating."""
    closing: Floats


class _Pools(NamedTuple):
    """Each unrated player's games against rated ones: their sums, and a queue of the entries."""

    games: Floats
    score: Floats
    opposition: Floats
    events: Floats
    oldest: Ints
    newest: Ints
    next_entry: Ints
    opponent_rating: Floats


def empty_pools(players: int, entries: int) -> _Pools:
    games, score, opposition, events = np.zeros((4, players))
    oldest, newest = np.zeros((2, players), np.int32)
    next_entry, opponent_rating = np.empty(entries, np.int32), np.empty(entries)
    return _Pools(games, score, opposition, events, oldest, newest, next_entry, opponent_rating)


def publish_lists(
    rules: Rules,
    offsets: Ints,
    month: Ints,
    player: Ints,
    place: Ints,
    brought: Floats,
    players: Players,
    pools: _Pools,
    record: Record,
) -> None:
    """Rate every period in place. `month` holds each play's, counted from January 1970.

    `brought` holds the rating that the log lists for each entry, or is empty.
    """
    rating, peak, played, born, waiting = players
    # The open period's counted games and hundredths above expectation, and the K that follows.
    games, surplus, k = np.zeros(len(rating)), np.zeros(len(rating)), np.zeros(len(rating))
    for period in range(len(offsets) - 1):
        entries = range(2 * offsets[period], 2 * offsets[period + 1])
        for entry in entries:
            who = player[entry]
            if len(brought) and waiting[who] and brought[entry] >= rules.floor:
                rating[who], peak[who] = brought[entry], max(peak[who], brought[entry])
                waiting[who] = False
                if played[who] == 0:
                    played[who] = math.inf
        for entry in entries:
            who = player[entry]
            own, opponent = rating[who], rating[player[entry ^ 1]]
            if len(record.listed):
                record.listed[entry] = own
                record.interim[entry] = own + k[who] * surplus[who] / 100
            if math.isnan(opponent) or (rules.rapid and is_mismatch(own, opponent)):
                continue
            games[who] += 1
            if math.isnan(own):
                _add_to_pool(pools, who, entry, _score(place, entry), opponent)
                continue
            expected = expected_score(own, opponent, rules.rapid)
            surplus[who] += _score(place, entry) - expected
            age = 1970 + month[entry // 2] // 12 - born[who]
            k[who] = min(_k(rules, own, peak[who], played[who], age), 700 // games[who])
            if len(record.listed):
                record.expected[entry] = expected / 100
        for entry in entries:
            who = player[entry]
            if games[who] and math.isnan(rating[who]):
                rating[who] = _qualify(rules, pools, who, month, place)
                played[who] = pools.games[who]
            elif games[who]:
                rating[who] += rounded_change(k[who] * surplus[who])
                played[who] += games[who]
                peak[who] = max(peak[who], rating[who])
                if rating[who] < rules.floor:
                    rating[who], peak[who] = math.nan, 0.0
                    pools.events[who] = 0
                    _clear_pool(pools, who)
            games[who] = surplus[who] = 0.0
            waiting[who] = waiting[who] and math.isnan(rating[who])
            if len(record.listed):
                record.k[entry], record.closing[entry] = k[who], rating[who]


def _score(place: Ints, entry: int) -> float:
    return 100 * duel_result(place[entry], place[entry ^ 1])


def _k(rules: Rules, rating: float, peak: float, played: float, age: float) -> int:
    """`age` is the one reached during the year."""
    if peak >= 2400:
        return rules.master_k
    if played < rules.newcomer_plays:
        return rules.newcomer_k
    return rules.junior_k if age <= 18 and rating < 2300 else rules.k


def _add_to_pool(pools: _Pools, who: int, entry: int, score: float, opponent: float) -> None:
    if pools.games[who]:
        pools.next_entry[pools.newest[who]] = entry
    else:
        pools.oldest[who] = entry
    pools.newest[who], pools.opponent_rating[entry] = entry, opponent
    pools.games[who] += 1
    pools.score[who] += score
    pools.opposition[who] += opponent


def _clear_pool(pools: _Pools, who: int) -> None:
    pools.games[who] = pools.score[who] = pools.opposition[who] = 0.0


def _qualify(rules: Rules, pools: _Pools, who: int, month: Ints, place: Ints) -> float:
    """The first rating that an unrated player's pool earns as a period closes, or NaN."""
    pools.events[who] += 1
    if rules.events and pools.events[who] == 1 and pools.score[who] == 0:
        _clear_pool(pools, who)
        return math.nan
    while month[pools.newest[who] // 2] - month[pools.oldest[who] // 2] >= _POOLED_MONTHS:
        stale = pools.oldest[who]
        pools.oldest[who] = pools.next_entry[stale]
        pools.games[who] -= 1
        pools.score[who] -= _score(place, stale)
        pools.opposition[who] -= pools.opponent_rating[stale]
    rating = first_rating(pools.games[who], pools.score[who], pools.opposition[who])
    return rating if pools.games[who] >= FIRST_GAMES and rating >= rules.floor else math.nan
