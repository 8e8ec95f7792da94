"""What Glicko and Glicko-2 have in common: everything but how a deviation grows."""

import math
from abc import abstractmethod
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from palmares.arrays import Floats, owners
from palmares.language import _, number
from palmares.plays.log import Log
from palmares.systems.frame import Abilities, System
from palmares.systems.pairs import Pairs
from palmares.systems.parameters import parameter, seat_advantage
from palmares.systems.replay import Forecast, Replay, Setting, Working
from palmares.systems.shared.glicko.update import (
    SMALLEST,
    Players,
    Record,
    Rules,
    drifted,
    glicko_forecast,
    update,
)
from palmares.systems.shared.logistic import Q
from palmares.systems.shared.periods import Period, Periods, periods_of
from palmares.systems.shared.player_periods import player_periods_of
from palmares.systems.shared.start_of_day import start_of_day


class Drift(NamedTuple):
    """How deviations grow, which is the only difference between Glicko and Glicko-2."""

    volatility: Floats
    """Per player, at the start."""
    clock: Floats
    """Per period, the time in periods."""
    end: float
    """The time of the table. Deviations grow until then."""
    rules: Rules


class GlickoFamily(System):
    abilities = Abilities(deviation=True)

    initial: float = parameter(1500.0, "A newcomer's rating", ge=-1e9, le=1e9)
    deviation: float = parameter(
        350.0,
        "How unsure a newcomer's rating is (its ±, or deviation), and the most that a ± grows to",
        ge=1,
        le=1e6,
        tune=(30, 600),
    )
    period: Period = parameter("month", "How often ratings are updated (the rating period)")
    advantage: float = seat_advantage()
    min_deviation: float = parameter(0.0, "The smallest ± that a rating can have", ge=0, le=1e6)
    max_change: float = parameter(
        1000.0, "The most that one period can move a rating", gt=0, le=1e9
    )
    floor: float | None = parameter(None, "No period takes a rating below this", ge=-1e9, le=1e9)

    @abstractmethod
    def drift(self, log: Log, setting: Setting, periods: Periods, rules: Rules) -> Drift:
        """Say how deviations grow, and add this system's own values to `rules`."""

    def extras(self, volatility: Floats) -> dict[str, Floats]:
        return {}

    def replay(self, log: Log, setting: Setting) -> Replay:
        periods = periods_of(log, self.period, setting.end_day)
        players, record = self._run(log, setting, periods, recording=setting.explain)
        return Replay(
            value=players.rating,
            deviation=np.sqrt(players.variance) / Q,
            extras=self.extras(players.volatility),
            working=self._working(log, periods, record) if setting.explain else None,
        )

    def forecast(self, log: Log, setting: Setting, pairs: Pairs) -> Forecast:
        periods = periods_of(log, self.period, setting.end_day)
        record, day_start = self._run(log, setting, periods, recording=True)[1], start_of_day(log)
        rating, variance = record.interim[day_start], record.interim_variance[day_start]
        return glicko_forecast(log, pairs, rating, variance, self.advantage)

    def describe(self, terms: Mapping[str, Any]) -> str:
        return _(
            "K {k} x (result {result} - expected {expected}) = {change}; "
            "the period opened at {opening} and leaves the deviation at {deviation}",
            k=number(terms["k"], 1),
            result=number(terms["result"], 3, trim=True),
            expected=number(terms["expected"], 3),
            change=number(terms["change"], sign=True),
            opening=number(terms["opening"], 1),
            deviation=number(terms["deviation"], 1),
        )

    def _run(
        self, log: Log, setting: Setting, periods: Periods, *, recording: bool
    ) -> tuple[Players, Record]:
        shared = Rules(
            advantage=self.advantage,
            most_variance=(Q * self.deviation) ** 2,
            least_variance=max((Q * self.min_deviation) ** 2, SMALLEST),
            max_change=self.max_change,
            floor=-math.inf if self.floor is None else self.floor,
        )
        volatility, clock, end, rules = self.drift(log, setting, periods, shared)
        players = Players(
            rating=setting.starting("rating", self.initial),
            variance=np.maximum((Q * setting.starting("deviation", self.deviation)) ** 2, SMALLEST),
            volatility=np.maximum(volatility, SMALLEST),
            variance_time=np.full(setting.players, clock[0] if len(clock) else math.inf),
        )
        record = Record.blank(len(log.player) if recording else 0)
        update(log, periods.offsets, clock, rules, players, record)
        idle = players.volatility**2 * np.maximum(end - players.variance_time, 0)
        players.variance[:] = drifted(players.variance, idle, rules.most_variance)
        return players, record

    def _working(self, log: Log, periods: Periods, record: Record) -> Working:
        k = record.step * record.weight
        player_periods = player_periods_of(log, owners(periods.offsets))
        first = player_periods.first_entry
        before, after = player_periods.running_ratings(
            record.opening[first], k * (record.result - record.expected), record.closing[first]
        )
        terms = {"k": k, "result": record.result, "expected": record.expected}
        return Working(
            before=before,
            after=after,
            deviation_before=np.sqrt(record.interim_variance) / Q,
            deviation_after=np.sqrt(record.closing_variance) / Q,
            terms=terms | {"opening": record.opening} | self.extras(record.volatility),
        )
