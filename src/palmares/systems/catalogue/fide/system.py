"""FIDE's regulations: Elo by table, on monthly lists, with first ratings and a floor.

Ratings stand still through a period, and then move by K x the sum of (result - expected), rounded
once. Only games against rated opponents count. At K = 20, a 1500 who draws with a 2000 gains 8.4.
"""

import math
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from palmares.arrays import Bools, Floats, owners
from palmares.language import _, ngettext, number
from palmares.plays.log import Log
from palmares.systems.catalogue.fide.lists import Players, Record, Rules
from palmares.systems.catalogue.fide.state import Lists
from palmares.systems.frame import Abilities, System
from palmares.systems.pairs import Pairs, pairs_of
from palmares.systems.parameters import parameter
from palmares.systems.replay import Forecast, Replay, Setting, Working
from palmares.systems.shared.periods import Period, Periods, periods_of
from palmares.systems.shared.player_periods import player_periods_of


class Fide(System):
    abilities = Abilities(duels_only=True, one_pace=True)

    initial: float | None = parameter(
        None, "A rating to give every newcomer, who otherwise has to earn one", ge=0, le=1e6
    )
    period: Period = parameter("month", "How often ratings are updated (the rating period)")
    k: int = parameter(20, "K for an established adult", ge=1, le=700)
    newcomer_k: int = parameter(40, "K for a player's first plays", ge=1, le=700)
    newcomer_plays: int = parameter(
        30, "For how many plays a newcomer has another K", ge=0, le=10**9
    )
    junior_k: int = parameter(40, "K below 2300, through the year of turning 18", ge=1, le=700)
    master_k: int = parameter(10, "K for anyone whose rating has ever reached 2400", ge=1, le=700)
    floor: float = parameter(1400.0, "A player who falls below this is unrated", ge=0, le=1e6)
    rapid: bool = parameter(False, "Treat wide gaps as the rules for rapid and blitz do")
    listed_ratings: bool = parameter(
        True, "Take ratings and years of birth from the log, as PGN and TRF give them"
    )

    @property
    def digits(self) -> int:
        return 0

    def begin(self, log: Log, setting: Setting) -> Lists:
        rules = Rules(
            self.k,
            self.newcomer_k,
            self.newcomer_plays,
            self.junior_k,
            self.master_k,
            self.floor,
            self.rapid,
            events=False,
        )
        newcomer = self._players(log.take(np.arange(0)), Setting(players=1, end_day=0))
        return Lists(rules, self.period, newcomer, self._players(log, setting), self.listed_ratings)

    def replay(self, log: Log, setting: Setting) -> Replay:
        periods, lists = periods_of(log, self.period, setting.end_day), self.begin(log, setting)
        lists.refuse(log)
        record = lists.rate(lists.enter(log, setting.end_day), recording=setting.explain)
        rating = lists.values(np.arange(setting.players)).value
        working = _working(log, periods, record) if setting.explain else None
        notices = tuple(self._notices(log, setting))
        return Replay(value=rating, working=working, notices=notices)

    def forecast(self, log: Log, setting: Setting, pairs: Pairs) -> Forecast:
        lists = self.begin(log, setting)
        return lists.chances(lists.enter(log, setting.end_day), pairs)

    def describe(self, terms: Mapping[str, Any]) -> str:
        words = _describe_game(terms)
        if not terms["ends_period"]:
            return words
        if terms["published"] is not None:
            rating = number(terms["published"], trim=True)
            return _("{working}; the new list shows {rating}", working=words, rating=rating)
        if terms["listed"] is None:
            return words
        floor = number(self.floor, trim=True)
        return _("{working}; now below {floor}, and so unrated", working=words, floor=floor)

    def _listed_players(self, log: Log, setting: Setting) -> Bools:
        """Those who have no starting rating, but one in the log that is not below the floor."""
        listed = np.zeros(setting.players, np.bool_)
        if self.listed_ratings:
            listed[log.player[np.flatnonzero(log.listed_rating >= self.floor)]] = True
        return listed & np.isnan(setting.starting("rating", math.nan))

    def _born(self, log: Log, setting: Setting) -> Floats:
        born = np.full(setting.players, -math.inf)
        if self.listed_ratings:
            stated = np.flatnonzero(log.birth_year)
            born[log.player[stated]] = log.birth_year[stated]
        given = setting.starting("born", math.nan)
        return np.where(np.isnan(given), born, given)

    def _players(self, log: Log, setting: Setting) -> Players:
        rating = setting.starting("rating", math.nan)
        # Someone who brings a rating without a count of games is established.
        played = setting.starting("plays", math.nan)
        played = np.where(np.isnan(played), np.where(np.isnan(rating), 0, math.inf), played)
        if self.initial is not None:
            rating[np.isnan(rating)] = self.initial
        rating[rating < self.floor] = math.nan
        listed = self._listed_players(log, setting)
        peak = np.fmax(rating, setting.starting("peak", 0))
        born, nothing = self._born(log, setting), np.zeros(setting.players)
        return Players(
            rating, peak, played, born, listed.astype(np.float64), nothing, nothing, nothing
        )

    def _notices(self, log: Log, setting: Setting) -> Iterator[str]:
        if below := int(np.count_nonzero(setting.starting("rating", math.inf) < self.floor)):
            yield ngettext(
                "{n} player starts unrated, being below {floor}. "
                "Lower `floor` to keep such ratings.",
                "{n} players start unrated, being below {floor}. "
                "Lower `floor` to keep such ratings.",
                below,
                floor=number(self.floor, trim=True),
            )
        if listed := int(np.count_nonzero(self._listed_players(log, setting))):
            yield ngettext(
                "{n} player starts from the rating that the log lists.",
                "{n} players start from the ratings that the log lists.",
                listed,
            )
        # Not an error: a report's table for one title may well hold no rated player.
        elif len(log) and np.isnan(self._players(log, setting).rating)[log.player].all():
            yield _(
                "Nobody in these plays is rated, so none of them counts. "
                "Check that the starting ratings spell the names as the log does."
            )


def _working(log: Log, periods: Periods, record: Record) -> Working:
    won = pairs_of(log).result
    result = np.column_stack((won, 1 - won)).ravel()
    k = np.where(np.isnan(record.expected), math.nan, record.k)
    player_periods = player_periods_of(log, owners(periods.offsets))
    first, last = player_periods.first_entry, player_periods.last_entry
    change = np.nan_to_num(k * (result - record.expected))
    before, after = player_periods.running_ratings(
        record.listed[first], change, record.closing[first]
    )
    ends_period = np.zeros(len(result), np.bool_)
    ends_period[last] = True
    terms: dict[str, Any] = {
        "listed": record.listed,
        "opponent": record.listed[np.arange(len(result)) ^ 1],
        "k": k,
        "result": result,
        "expected": record.expected,
        "published": record.closing,
        "ends_period": ends_period,
    }
    return Working(before=before, after=after, terms=terms)


def _describe_game(terms: Mapping[str, Any]) -> str:
    if terms["opponent"] is None:
        return _("Not counted: the opponent is unrated")
    result, opponent = number(terms["result"], trim=True), number(terms["opponent"], trim=True)
    if terms["listed"] is None:
        return _(
            "Result {result} against {opponent}, as an unrated player: a first rating takes five "
            "games against rated opponents",
            result=result,
            opponent=opponent,
        )
    if terms["expected"] is None:
        return _("Not counted: the gap is 600 or more, with a player above 2600")
    return _(
        "K {k} x (result {result} - expected {expected} against {opponent}) = {change}",
        k=number(terms["k"], 0),
        result=result,
        expected=number(terms["expected"]),
        opponent=opponent,
        change=number(terms["k"] * (terms["result"] - terms["expected"]), sign=True),
    )
