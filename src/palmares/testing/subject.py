"""The system under test, with the logs and the tolerances that suit it."""

import datetime
import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from palmares.plays.log import Log
from palmares.plays.records import Entry, Play
from palmares.plays.start import StartRating
from palmares.rules.rule_set import RuleSet
from palmares.standings.ranking import Ranking, rate
from palmares.systems.pairs import pairs_of
from palmares.systems.replay import Forecast
from palmares.testing.invented import FIRST_DAY, TITLES, edited, play, random_plays

# A year in which no play of `Subject.club` falls, so every system starts a new period.
LATER = datetime.date(2026, 1, 8)
_CLUB_PLAYER = 1800.0


def require(condition: object, message: str) -> None:
    """An assertion that `python -O` does not remove."""
    if not condition:
        raise AssertionError(message)


def games(*finish: str, times: int = 6, date: datetime.date = FIRST_DAY) -> list[Play]:
    """The same play several times. The default is enough for a first FIDE rating."""
    return [play(*finish, date=date, game=TITLES[0].name)] * times


def values(ranking: Ranking) -> dict[str, float]:
    """By player, turned so that higher is better."""
    value = ranking.rules.system.abilities.sign * ranking.replay.value
    return dict(zip(ranking.log.players, value.tolist(), strict=True))


def deviations(ranking: Ranking) -> dict[str, float]:
    if ranking.replay.deviation is None:
        return {}
    return dict(zip(ranking.log.players, ranking.replay.deviation.tolist(), strict=True))


def _with_score(entry: Entry) -> Entry:
    return entry._replace(score=None if entry.place is None else 100 - 7 * entry.place)


class Subject:
    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self.system = rules.system
        self.abilities = rules.system.abilities

    def club(self, seed: int = 1) -> list[Play]:
        """Sixty plays of every kind that the system takes."""
        duels = self.abilities.duels_only
        return edited(random_plays(seed, teams=not duels, sides=2 if duels else 5), _with_score)

    @cached_property
    def newcomer(self) -> float:
        """A newcomer's rating, or NaN where they have none before they play."""
        if not self.abilities.start:
            return math.nan
        return values(self.rate([], start=[StartRating("Ana", None)]))["Ana"]

    @cached_property
    def centre(self) -> float:
        """An ordinary rating to start from."""
        return _CLUB_PLAYER if math.isnan(self.newcomer) else self.newcomer

    @cached_property
    def unit(self) -> float:
        """The system's scale: the gap that six straight wins open between equals."""
        after = values(self.rate(games("Ana", "Bo")))
        gap = abs(after["Ana"] - after["Bo"])
        return gap if 0 < gap < math.inf else 1.0

    @property
    def tolerance(self) -> float:
        """Wider for a fit, which stops near its answer. Other systems differ only by rounding."""
        return self.unit * (1e-4 if self.abilities.whole_history else 1e-7)

    def rate(
        self, plays: Sequence[Play], start: Sequence[StartRating] | None = None, **selection: Any
    ) -> Ranking:
        log = Log.from_plays(plays).with_titles(TITLES)
        if start is None and self.abilities.start and math.isnan(self.newcomer):
            start = [StartRating(name, self.centre) for name in log.players]
        return rate(log, self.rules, start=start, **selection)

    def forecast(self, ranking: Ranking, first_play: int = 0) -> Forecast:
        return self.system.forecast(ranking.log, ranking.setting, pairs_of(ranking.log, first_play))

    def same(self, found: Mapping[str, float], wanted: Mapping[str, float], message: str) -> None:
        for name, value in wanted.items():
            close = np.isclose(found[name], value, rtol=0, atol=self.tolerance, equal_nan=True)
            require(close, f"{message}: {name} has {found[name]}, not {value}.")

    def same_ratings(self, found: Ranking, wanted: Ranking, message: str) -> None:
        self.same(values(found), values(wanted), message)
        self.same(deviations(found), deviations(wanted), f"{message} (deviations)")
