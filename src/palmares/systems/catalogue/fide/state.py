"""The state of FIDE's ratings: the last published list, and the games since."""

import math

import numpy as np

from palmares.arrays import Floats, Ints
from palmares.errors import InputError
from palmares.kernels import Kernel
from palmares.language import _, number
from palmares.plays.log import Log
from palmares.remedies import Code, advise, joined
from palmares.systems.catalogue.fide.lists import (
    Players,
    Pools,
    Record,
    Rules,
    close_period,
    pools_of,
    publish_lists,
    rate_one,
)
from palmares.systems.catalogue.fide.tables import expected_score
from palmares.systems.match import Match
from palmares.systems.pairs import Pairs
from palmares.systems.replay import Forecast, nan_to_none
from palmares.systems.shared.periods import Period, period_number, periods_of
from palmares.systems.shared.start_of_day import start_of_day
from palmares.systems.state import PLAYERS, CompiledState, Values, within

_POOLED = "pooled games"
_GAMES = Players._fields.index("games")


class Lists(CompiledState):
    timed = True

    def __init__(
        self, rules: Rules, period: Period, newcomer: Players, players: Players, brings: bool
    ) -> None:
        """`brings` says whether the ratings that a log lists are used."""
        super().__init__(len(players.rating))
        self.rules, self.period_length, self.brings = rules, period, brings
        self.period = 0
        ratings = np.append(players.rating, newcomer.rating)
        self.anyone_rated = bool(players.waiting.any() or not np.isnan(ratings).all())
        self.players = self.table("players", PLAYERS, np.array(newcomer)[:, 0])
        self.used("players")[:] = players
        self.pool_sums = self.table("pool_sums", PLAYERS, np.zeros(4))
        self.pool_ends = self.table("pool_ends", PLAYERS, (0, 0), np.int32)
        self.pooled = self.table("pooled", _POOLED, (0, 0, 0), np.int32)
        self.opponents = self.table("opponents", _POOLED, 0)
        self.kernel = rate_one

    def refuse(self, log: Log) -> None:
        if len(log) and not self.anyone_rated:
            message = _(
                "Nobody is rated at {floor} or more, and FIDE counts only games against "
                "rated opponents, so no one can ever earn a rating.",
                floor=number(self.rules.floor, trim=True),
            )
            raise InputError(joined(message, advise(Code.GIVE_STARTING_RATINGS)))

    def _pools(self, sums: Floats, ends: Ints) -> Pools:
        return pools_of(sums, ends, self.pooled, self.opponents)

    def rate(self, log: Log, *, recording: bool = False) -> Record:
        """A record needs every period closed, so no play may follow one."""
        record = Record(*np.full((len(Record._fields), recording * len(log.player)), math.nan))
        if not len(log):
            return record
        periods = periods_of(log, self.period_length, self.end_day)
        months = periods_of(log, "month", self.end_day)
        self.rules = self.rules._replace(events=periods.timed)
        if periods.timed and periods.number[0] != self.period:
            self._close(self.players, self.pool_sums, self.pool_ends)
        if not self.plays and not log.dated:
            Players(*self.players).born[:] = -math.inf  # Without dates, nobody's age is known.
        pooled = self.sizes[_POOLED]
        self.resize(_POOLED, pooled + len(log.player))
        pooled = Kernel(publish_lists, 8e-6 * len(log.player))(
            self.rules,
            periods.offsets,
            months.per_play(months.number),
            log.player,
            log.place,
            brought_ratings(log, self.rules.floor) if self.brings else np.empty(0),
            Players(*self.players),
            self._pools(self.pool_sums, self.pool_ends),
            pooled,
            record,
            periods.timed and not recording,
        )
        self.resize(_POOLED, int(pooled))
        self.period = int(periods.number[-1])
        return record

    def takes(self, match: Match) -> bool:
        """The first play, and one that opens a period of the calendar, concern everyone."""
        return self.plays > 0 and (
            not self._is_timed(match) or period_number(match.day, self.period_length) == self.period
        )

    def _is_timed(self, match: Match) -> bool:
        return match.dated and self.period_length != "play"

    def rate_one(self, match: Match) -> list[float | None]:
        if self.rules.events != (timed := self._is_timed(match)):
            self.rules = self.rules._replace(events=timed)
        month, pooled = period_number(match.dated * match.day, "month"), self.sizes[_POOLED]
        self.resize(_POOLED, pooled + 2)
        tables = self.players, self.pool_sums, self.pool_ends, self.pooled, self.opponents
        values = self.kernel(match.packed(), self.rules, month, *tables, pooled)
        self.sizes[_POOLED] = int(values.pop())
        return list(map(nan_to_none, values))

    def _close(self, players: Floats, sums: Floats, ends: Ints) -> None:
        # Only a period of the calendar is ever left open, and that stands for an event.
        active, rules = np.flatnonzero(players[_GAMES]), self.rules._replace(events=True)
        kernel = Kernel(close_period, 4e-6 * len(active))
        kernel(rules, active, Players(*players), self._pools(sums, ends))

    def values(self, players: Ints) -> Values:
        own, sums, ends = (
            table.take(players, axis=1) for table in (self.players, self.pool_sums, self.pool_ends)
        )
        self._close(own, sums, ends)
        return Values(own[0])

    def chances(self, log: Log, pairs: Pairs) -> Forecast:
        """The favourite's entry in the table; 50% where either player is unrated."""
        self.refuse(log)
        interim = self.rate(log, recording=True).interim[start_of_day(log)]
        first, second = interim[pairs.first], interim[pairs.second]
        score = np.full(len(first), 50)
        rated = ~np.isnan(first + second)
        higher, lower = np.maximum(first, second)[rated], np.minimum(first, second)[rated]
        score[rated] = np.vectorize(expected_score, [int])(higher, lower, self.rules.rapid)
        return Forecast(np.where(first < second, 100 - score, score) / 100)

    def is_sound(self) -> bool:
        players, pooled = Players(*self.used("players")), self.sizes[_POOLED]
        games, score = self.used("pool_sums")[:2]
        return (
            within(np.nan_to_num(players.rating), 0, 1e12)
            and within(self.used("players")[_GAMES:], -1e12, 1e12)
            and within(self.used("pool_ends"), 0, max(pooled - 1, 0))
            and within(self.used("pooled")[0], 0, pooled - 1)
            and within(self.used("pooled")[1], 0, 100)
            and within(self.used("opponents"), 0, 1e12)
            and within(games, 0, pooled)
            and within(score, 0, 100 * games)
        )


def brought_ratings(log: Log, floor: float) -> Floats:
    """Per entry, the rating that the log lists. Empty if there are none to use."""
    return np.array(log.listed_rating) if (log.listed_rating >= floor).any() else np.empty(0)
