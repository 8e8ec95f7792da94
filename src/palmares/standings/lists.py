"""From values to a table: who is listed where, in what order, and with what rank."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from palmares.arrays import Bools, Floats, Ints, tally
from palmares.plays.log import Log
from palmares.rules.policy import Policy
from palmares.rules.rule_set import RuleSet
from palmares.standings.intervals import DEVIATIONS, interval, rank_range
from palmares.standings.outcomes import count_outcomes, outcomes
from palmares.standings.selection import counted_entries
from palmares.systems.replay import Replay, Setting

# Values this close count as equal, since floating-point sums depend on their order.
TOLERANCE = 1e-9


class Standing(NamedTuple):
    rank: int | None
    """Equal values share a rank. None for a player who is listed apart."""
    player: str
    value: float
    """The points or the rating. NaN for someone whom the system has not rated yet."""
    deviation: float | None
    plays: int
    provisional: bool
    wins: int | None = None
    """As `outcomes` defines them. None only in a stored table that did not keep them."""
    draws: int | None = None
    losses: int | None = None
    lower: float | None = None
    upper: float | None = None
    """With `lower`, the 95% interval, under rules that have a deviation."""
    best_rank: int | None = None
    worst_rank: int | None = None
    """With `best_rank`, the ranks that the intervals allow. None for a player listed apart."""


INTERVAL_COLUMNS = Standing._fields[-4:]


class Lists(NamedTuple):
    standings: list[Standing]
    inactive: list[Standing]
    unranked: list[Standing]
    """Players with too few plays or no rating yet, and provisional ones if the policy says so."""


class Turnout(NamedTuple):
    """Who has played, and how much. The arrays are per player."""

    listed: Bools
    results: Ints
    """From `count_outcomes`, for the plays that the table is about."""
    played: Ints
    """All their plays in the log."""
    started: Mapping[int, int]
    """For those with a starting rating, the plays behind it, or 0 if it does not say."""
    idle: Bools


def turnout_of(
    log: Log, setting: Setting, policy: Policy, leaving_out: Iterable[str] = ()
) -> Turnout:
    whole_log = setting.first == 0 and setting.game is None
    counted = slice(None) if whole_log else counted_entries(log, setting)
    results = count_outcomes(log.player[counted], outcomes(log)[counted], setting.players)
    listed = results.sum(axis=1) > 0
    if whole_log:
        listed[list(setting.start)] = True
    listed &= ~log.guests
    absent = (log.player_numbers.get(log.player_key(name)) for name in leaving_out)
    listed[[player for player in absent if player is not None]] = False
    played = results.sum(axis=1) if whole_log else tally(log.player, setting.players)
    started = {player: int(start.plays or 0) for player, start in setting.start.items()}
    return Turnout(listed, results, played, started, _inactive(log, setting, policy))


def arrange(names: Sequence[str], replay: Replay, rules: RuleSet, turnout: Turnout) -> Lists:
    listed, results, played, started, idle = turnout
    policy, plays, played = rules.policy, results.sum(axis=1), played.astype(np.int64)
    played[list(started)] += np.array(list(started.values()), np.int64)
    unranked = np.isnan(replay.value) | (plays < policy.min_plays)
    provisional = _provisional(played, replay, policy)
    if policy.provisional_apart:
        unranked |= provisional
    inactive = ~unranked & idle
    sort_value = rules.system.abilities.sign * replay.value
    if replay.deviation is not None:
        # One lucky play gives a higher rating than most regulars have.
        untried = played < policy.cautious_plays
        untried[[player for player, earlier in started.items() if not earlier]] = False
        untried &= played.max(where=listed, initial=0) >= 2 * policy.cautious_plays
        caution = np.maximum(policy.conservative, DEVIATIONS * untried)
        sort_value = sort_value - caution * replay.deviation

    def rows(players: Bools, *, ranked: bool) -> list[Standing]:
        order, ranks = _order(np.flatnonzero(players), sort_value, names)
        nothing = [None] * len(order)
        columns = (
            ranks.tolist() if ranked else nothing,
            [names[player] for player in order.tolist()],
            replay.value[order].tolist(),
            nothing if replay.deviation is None else replay.deviation[order].tolist(),
            plays[order].tolist(),
            provisional[order].tolist(),
            *results[order].T.tolist(),
            *_intervals(replay, order, ranks if ranked else None),
        )
        # `Standing._make` does the same, in twice the time.
        return list(map(partial(tuple.__new__, Standing), zip(*columns, strict=True)))

    return Lists(
        rows(listed & ~unranked & ~inactive, ranked=True),
        rows(listed & inactive, ranked=False),
        rows(listed & unranked, ranked=False),
    )


def _intervals(replay: Replay, order: Ints, ranks: Ints | None) -> list[list[Any]]:
    """The columns from `lower` to `worst_rank`."""
    nothing = [None] * len(order)
    if replay.deviation is None:
        return [nothing] * 4
    bounds = interval(replay.value[order], replay.deviation[order])
    if ranks is None:
        return [*(bound.tolist() for bound in bounds), nothing, nothing]
    return [column.tolist() for column in (*bounds, *rank_range(*bounds, ranks))]


def _order(players: Ints, sort_value: Floats, names: Sequence[str]) -> tuple[Ints, Ints]:
    """The players, best first, and their ranks. Tied players go by name and share a rank."""
    players = players[np.argsort(-sort_value[players])]
    lower = np.diff(np.nan_to_num(sort_value[players], nan=-1e300), prepend=np.inf) < -TOLERANCE
    ranks = np.maximum.accumulate(np.where(lower, np.arange(1, len(players) + 1), 1))
    if not lower.all():
        keys = [
            (rank, str(names[p]).casefold())
            for rank, p in zip(ranks.tolist(), players.tolist(), strict=True)
        ]
        players = players[sorted(range(len(keys)), key=keys.__getitem__)]
    return players, ranks


def _inactive(log: Log, setting: Setting, policy: Policy) -> Bools:
    idle = np.full(setting.players, bool(policy.inactive_days and log.dated))
    if idle.any():
        recent = np.searchsorted(log.day, setting.end_day - policy.inactive_days)
        idle[log.player[log.play_entries[recent] :]] = False
    return idle


def _provisional(played: Ints, replay: Replay, policy: Policy) -> Bools:
    provisional = played < policy.provisional_plays
    if policy.provisional_deviation and replay.deviation is not None:
        provisional |= replay.deviation > policy.provisional_deviation
    return provisional
