"""From one FIDE rating list to the next. Every play is a duel: entry e faces entry e ^ 1."""

import math
from typing import NamedTuple

import numpy as np

from palmares.arrays import Floats, Ints
from palmares.kernels import inlined
from palmares.systems.catalogue.fide.tables import (
    expected_score,
    first_rating,
    is_mismatch,
    rounded_change,
)
from palmares.systems.pairs import duel_result
from palmares.systems.shared.kernel_log import unpacked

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
    waiting: Floats
    """1 if the player would start from a rating that the log lists for them."""
    games: Floats
    """The open period's counted games, hundredths above expectation, and the K that follows."""
    surplus: Floats
    k: Floats


class Record(NamedTuple):
    """Per entry, or empty where it is not wanted."""

    listed: Floats
    interim: Floats
    """The listed rating with the period's earlier games added in."""
    k: Floats
    expected: Floats
    """NaN where the game moves no rating."""
    closing: Floats


class Pools(NamedTuple):
    """Each unrated player's games against rated ones: their sums, and a queue of the games."""

    games: Floats
    score: Floats
    opposition: Floats
    events: Floats
    oldest: Ints
    newest: Ints
    next_game: Ints
    """Per pooled game, like the rest."""
    game_score: Ints
    month: Ints
    opponent_rating: Floats


@inlined
def publish_lists(
    rules: Rules,
    offsets: Ints,
    month: Ints,
    player: Ints,
    place: Ints,
    brought: Floats,
    players: Players,
    pools: Pools,
    pooled: int,
    record: Record,
    leave_open: bool,
) -> int:
    """Rate every period in place. `month` holds each play's, counted from January 1970.

    `brought` holds the rating that the log lists for each entry, or is empty. `pooled` counts
    the pooled games, and the new count is returned. `leave_open` leaves the last list unpublished.
    """
    rating, peak, played, born, waiting, games, surplus, k = players
    for period in range(len(offsets) - 1):
        entries = range(2 * offsets[period], 2 * offsets[period + 1])
        for entry in entries:
            who = player[entry]
            if len(brought) and waiting[who] and brought[entry] >= rules.floor:
                rating[who], peak[who] = brought[entry], max(peak[who], brought[entry])
                waiting[who] = 0.0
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
                _add_to_pool(pools, who, pooled, _score(place, entry), opponent, month[entry // 2])
                pooled += 1
                continue
            expected = expected_score(own, opponent, rules.rapid)
            surplus[who] += _score(place, entry) - expected
            age = 1970 + month[entry // 2] // 12 - born[who]
            k[who] = min(_k(rules, own, peak[who], played[who], age), 700 // games[who])
            if len(record.listed):
                record.expected[entry] = expected / 100
        if leave_open and period == len(offsets) - 2:
            break
        for entry in entries:
            who = player[entry]
            _publish(rules, who, players, pools)
            if len(record.listed):
                record.k[entry], record.closing[entry] = k[who], rating[who]
    return pooled


def rate_one(
    packed: Ints,
    rules: Rules,
    month: int,
    table: Floats,
    sums: Floats,
    ends: Ints,
    pooled: Ints,
    opponents: Floats,
    count: int,
) -> list[float]:
    """The kernel of `Lists.rate_one`. After the ratings comes the new count of pooled games."""
    plays, none = unpacked(packed, 0.0), np.empty(0)
    values = [0.0] * 5
    for entry, who in enumerate(plays.player):
        values[2 * entry] = _rating_if_published(rules, who, table, sums, ends, pooled, opponents)
    values[4] = publish_lists(
        rules,
        np.arange(2),
        np.full(1, month),
        plays.player,
        plays.place,
        none,
        players_of(table),
        pools_of(sums, ends, pooled, opponents),
        count,
        Record(none, none, none, none, none),
        rules.events,
    )
    for entry, who in enumerate(plays.player):
        rating = _rating_if_published(rules, who, table, sums, ends, pooled, opponents)
        values[2 * entry + 1] = rating
    return values


def players_of(table: Floats) -> Players:
    return Players(table[0], table[1], table[2], table[3], table[4], table[5], table[6], table[7])


def pools_of(sums: Floats, ends: Ints, pooled: Ints, opponents: Floats) -> Pools:
    games = pooled[0], pooled[1], pooled[2]
    return Pools(sums[0], sums[1], sums[2], sums[3], ends[0], ends[1], *games, opponents)


def _rating_if_published(
    rules: Rules,
    who: int,
    table: Floats,
    sums: Floats,
    ends: Ints,
    pooled: Ints,
    opponents: Floats,
) -> float:
    own = slice(who, who + 1)
    players = players_of(table[:, own].copy())
    pools = pools_of(sums[:, own].copy(), ends[:, own].copy(), pooled, opponents)
    _publish(rules, 0, players, pools)
    return float(players.rating[0])


def close_period(rules: Rules, active: Ints, players: Players, pools: Pools) -> None:
    """Publish the list that was left open, for these players."""
    for who in active:
        _publish(rules, who, players, pools)


@inlined
def _publish(rules: Rules, who: int, players: Players, pools: Pools) -> None:
    rating, peak, played, _born, waiting, games, surplus, k = players
    if games[who] and math.isnan(rating[who]):
        rating[who] = _qualify(rules, pools, who)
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
    if not math.isnan(rating[who]):
        waiting[who] = 0.0


def _score(place: Ints, entry: int) -> float:
    return 100 * duel_result(place[entry], place[entry ^ 1])


def _k(rules: Rules, rating: float, peak: float, played: float, age: float) -> int:
    """`age` is the one reached during the year."""
    if peak >= 2400:
        return rules.master_k
    if played < rules.newcomer_plays:
        return rules.newcomer_k
    return rules.junior_k if age <= 18 and rating < 2300 else rules.k


def _add_to_pool(
    pools: Pools, who: int, game: int, score: float, opponent: float, month: int
) -> None:
    if pools.games[who]:
        pools.next_game[pools.newest[who]] = game
    else:
        pools.oldest[who] = game
    pools.newest[who], pools.opponent_rating[game] = game, opponent
    pools.game_score[game], pools.month[game] = int(score), month
    pools.games[who] += 1
    pools.score[who] += score
    pools.opposition[who] += opponent


def _clear_pool(pools: Pools, who: int) -> None:
    pools.games[who] = pools.score[who] = pools.opposition[who] = 0.0


def _qualify(rules: Rules, pools: Pools, who: int) -> float:
    """The first rating that an unrated player's pool earns as a period closes, or NaN."""
    pools.events[who] += 1
    if rules.events and pools.events[who] == 1 and pools.score[who] == 0:
        _clear_pool(pools, who)
        return math.nan
    latest = pools.month[pools.newest[who]]
    while pools.games[who] > 1 and latest - pools.month[pools.oldest[who]] >= _POOLED_MONTHS:
        stale = pools.oldest[who]
        pools.oldest[who] = pools.next_game[stale]
        pools.games[who] -= 1
        pools.score[who] -= pools.game_score[stale]
        pools.opposition[who] -= pools.opponent_rating[stale]
    rating = first_rating(pools.games[who], pools.score[who], pools.opposition[who])
    return rating if pools.games[who] >= FIRST_GAMES and rating >= rules.floor else math.nan
