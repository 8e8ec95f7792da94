"""The state of Glicko and Glicko-2: the ratings as the last period opened, and its sums so far."""

import math
from typing import TYPE_CHECKING

import numpy as np

from palmares.arrays import Floats, Ints
from palmares.plays.log import Log
from palmares.systems.match import Match
from palmares.systems.pairs import Pairs
from palmares.systems.replay import Forecast, Setting
from palmares.systems.shared.glicko.update import (
    SMALLEST,
    Players,
    Record,
    Rules,
    close_period,
    drifted,
    glicko_forecast,
    rate_one,
    update,
)
from palmares.systems.shared.logistic import Q
from palmares.systems.shared.periods import period_number, periods_of
from palmares.systems.shared.start_of_day import start_of_day
from palmares.systems.state import PLAYERS, CompiledState, Values, within

if TYPE_CHECKING:
    from palmares.systems.shared.glicko.system import GlickoFamily


class GlickoState(CompiledState):
    timed = True

    def __init__(self, system: "GlickoFamily", setting: Setting) -> None:
        super().__init__(setting.players)
        self.system = system
        newcomer = self._starting(Setting(players=1, end_day=0))[:, 0]
        self.players = self.table("players", PLAYERS, newcomer)
        self.sums = self.table("sums", PLAYERS, np.zeros(3))
        self.used("players")[:] = self._starting(setting)
        # The number and the time of the last period, and the time of the table.
        self.period, self.clock, self.end = 0, 0.0, -math.inf
        self.kernel = rate_one
        self._figures = [np.array(system.rules(timed=timed)) for timed in (False, True)]

    def _starting(self, setting: Setting) -> Floats:
        deviation = setting.starting("deviation", self.system.deviation)
        players = Players(
            rating=setting.starting("rating", self.system.initial),
            variance=np.maximum((Q * deviation) ** 2, SMALLEST),
            volatility=np.maximum(self.system.volatilities(setting), SMALLEST),
            variance_time=np.full(setting.players, math.inf),
        )
        return np.array(players)

    def _rules(self) -> Rules:
        return self.system.rules(timed=self.dated and self.system.period != "play")

    def rate(self, log: Log, *, recording: bool = False) -> Record:
        """A record needs every period closed, so no play may follow one."""
        periods = periods_of(log, self.system.period, self.end_day)
        record = Record.blank(len(log.player) if recording else 0)
        if not len(log):
            return record
        clock = self.system.clock(periods.number, log.moment[periods.offsets[:-1]], dated=log.dated)
        players, rules = Players(*self.players), self._rules()
        if not self.plays:
            players.variance_time[: self.sizes[PLAYERS]] = clock[0]
        elif periods.timed and periods.number[0] == self.period:
            clock[0] = self.clock
        elif periods.timed:
            close_period(self.clock, rules, players, self.sums)
        leave_open = periods.timed and not recording
        update(log, periods.offsets, clock, rules, players, record, self.sums, leave_open)
        self.period, self.clock = int(periods.number[-1]), float(clock[-1])
        last = periods.end if periods.timed else None
        self.end = self.system.table_time(last, self.end_day, dated=log.dated)
        return record

    def takes(self, match: Match) -> bool:
        """The first play, and one that opens a period of the calendar, concern everyone."""
        return self.plays > 0 and self._period_of(match) in (None, self.period)

    def _period_of(self, match: Match) -> int | None:
        timed = match.dated and self.system.period != "play"
        return period_number(match.day, self.system.period) if timed else None

    def rate_one(self, match: Match) -> list[float]:
        system, period = self.system, self._period_of(match)
        if period is None:
            self.clock = float(system.clock(0, match.moment, dated=match.dated))
        self.end = system.table_time(period, match.day, dated=match.dated)
        timed = period is not None
        rules = self._figures[timed]
        return self.kernel(match.packed(), self.players, self.sums, rules, self.clock, timed)

    def closed(self, numbers: Ints) -> Players:
        """These players at the time of the table, as if the last period ended now."""
        players, rules = Players(*self.players.take(numbers, axis=1)), self._rules()
        close_period(self.clock, rules, players, self.sums.take(numbers, axis=1))
        idle = players.volatility**2 * np.maximum(self.end - players.variance_time, 0)
        players.variance[:] = drifted(players.variance, idle, rules.most_variance)
        return players

    def values(self, players: Ints) -> Values:
        closed = self.closed(players)
        return Values(closed.rating, np.sqrt(closed.variance) / Q)

    def chances(self, log: Log, pairs: Pairs) -> Forecast:
        record, day_start = self.rate(log, recording=True), start_of_day(log)
        rating, variance = record.interim[day_start], record.interim_variance[day_start]
        return glicko_forecast(log, pairs, rating, variance, self.system.advantage)

    def is_sound(self) -> bool:
        players, sums = self.used("players"), self.used("sums")
        return (
            within(players[0], -1e50, 1e50)
            and within(players[1:3], SMALLEST, 1e50)
            and within(sums, -1e50, 1e50)
            and within(sums[1], 0)
            and math.isfinite(self.clock)
            and self.end < math.inf
        )
