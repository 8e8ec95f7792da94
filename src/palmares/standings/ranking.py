"""Replay a log under a rule set."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from os import PathLike
from typing import Any, NamedTuple

import numpy as np

from palmares.arrays import Floats, Ints
from palmares.language import _
from palmares.plays.log import Log, Skipped
from palmares.plays.titles import Title
from palmares.rules.loading import Rules, load_rules
from palmares.rules.rule_set import RuleSet
from palmares.standings.explanations import Explanation, explain_entries
from palmares.standings.lists import Standing, make_lists
from palmares.standings.outcomes import outcomes
from palmares.standings.paces import mixed_paces
from palmares.standings.resuming import Resumer
from palmares.standings.seasons import Season, SeasonChoice, find_season
from palmares.standings.selection import (
    Names,
    Selection,
    Start,
    counted_entries,
    counted_plays,
    prepare,
)
from palmares.systems.replay import Progress, Replay, Setting, Working, nan_to_none, quiet


class Curve(NamedTuple):
    """A player's value through time. Days count from 1970; an undated log counts plays."""

    day: Ints
    value: Floats
    deviation: Floats | None


class PositionCurve(Curve):
    """A curve whose lowest value is the best, and is drawn at the top."""


@dataclass(frozen=True, eq=False, repr=False)
class Ranking:
    rules: RuleSet
    standings: list[Standing]
    inactive: list[Standing]
    unranked: list[Standing]
    """Players with too few plays or no rating yet, and provisional ones if the policy says so."""
    log: Log
    """The plays that were replayed. Ratings carry over, so some may precede the season."""
    setting: Setting
    replay: Replay
    unrated: Log
    """The selected plays that were not rated."""
    selection: Selection
    leaving_out: tuple[str, ...] = ()
    """Players who are rated, but have no row."""

    def __repr__(self) -> str:
        return f"<Ranking of {len(self.standings)} players under {self.rules.name}>"

    @property
    def season(self) -> Season | None:
        chosen = self.selection.season
        return None if chosen is None else find_season(chosen, self.rules.policy)

    @property
    def everyone(self) -> list[Standing]:
        """The standings, then those who are listed apart."""
        return [*self.standings, *self.inactive, *self.unranked]

    @cached_property
    def counted(self) -> Ints:
        """The plays of `log` that the table is about."""
        return counted_plays(self.log, self.setting)

    @property
    def plays(self) -> int:
        return len(self.counted)

    def titles(self) -> list[str]:
        """The named titles of the counted plays, most played first."""
        plays = np.bincount(self.log.game[self.counted]).tolist()
        order = sorted((-count, self.log.titles[game].name) for game, count in enumerate(plays))
        return [name for count, name in order if count and name]

    @cached_property
    def skipped(self) -> list[Skipped]:
        """The selected plays that were not rated, and the wrong ones that were left out."""
        log = self.unrated
        return [*(Skipped(log.where(at), log.unrated[at]) for at in range(len(log))), *log.rejected]

    @property
    def converged(self) -> bool | None:
        return self.replay.converged

    @cached_property
    def notices(self) -> tuple[str, ...]:
        notices = (*self.replay.notices, *mixed_paces(self.log), *self._order_notice())
        if self.converged is False:
            return (*notices, _("The fit did not converge, so these ratings are approximate."))
        return notices

    def _order_notice(self) -> list[str]:
        if self.log.dated or len(self.log) < 2 or self.rules.system.abilities.any_order:
            return []
        notice = _(
            "These plays have no dates, so the order of the rows counts: another order would give "
            "other values. It does not count under the rules bradley-terry, edo and league."
        )
        return [notice]

    @cached_property
    def working(self) -> Working:
        """Each entry's value before and after its play, with the terms of the change."""
        return self.replay.working or self.rules.system.working(self.log, self.setting)

    @cached_property
    def entries(self) -> Ints:
        """The entries of the counted plays."""
        return counted_entries(self.log, self.setting)

    @cached_property
    def outcomes(self) -> Ints:
        """Per entry of `log`, its `Outcome`."""
        return outcomes(self.log)

    def for_title(self, game: str) -> "Ranking":
        """One title's table, from a ranking of all titles, under the same choice of plays."""
        log, first, number = self.log, self.setting.first, self.log.find_title(game)
        if not self.rules.system.abilities.per_title:
            of_title = log.game == number
            log, first = log.select(of_title), int(np.count_nonzero(of_title[:first]))
        setting = replace(self.setting, first=first, game=number)
        unrated = self.unrated.select(self.unrated.game == number)
        selection = replace(self.selection, game=game)
        return _ranked(self.rules, log, setting, unrated, selection, self.leaving_out)

    def entries_of(self, player: str) -> Ints:
        return self.entries.compress(self.log.player[self.entries] == self.log.find_player(player))

    def explain(self, player: str | None = None) -> list[Explanation]:
        """Each change to one player's value, or to everyone's except guests', oldest first."""
        if player is not None:
            return self.explain_entries(self.entries_of(player))
        return self.explain_entries(self.entries[~self.log.guests[self.log.player[self.entries]]])

    def explain_entries(self, entries: Ints) -> list[Explanation]:
        return explain_entries(self.log, self.rules.system, self.working, entries)

    def curve(self, player: str) -> Curve:
        """The player's value at the end of each day on which they played."""
        if (curves := self.replay.curves) is not None:
            number = self.log.find_player(player)
            at = np.arange(curves.offsets[number], curves.offsets[number + 1])
            if self.setting.first:
                at = at[curves.day[at] > self.log.day[self.setting.first - 1]]
            day, value, deviation = curves.day[at], curves.value, curves.deviation
        else:
            at = self.entries_of(player)
            day = self.log.day[self.log.entry_play[at]]
            value, deviation = self.working.after, self.working.deviation_after
        kept = (np.diff(day, append=np.iinfo(np.int32).max) > 0) & ~np.isnan(value[at])
        kind = PositionCurve if self.rules.system.abilities.positions else Curve
        return kind(day[kept], value[at[kept]], None if deviation is None else deviation[at[kept]])

    def as_json(self) -> dict[str, Any]:
        return {
            "rules": self.rules.as_json(),
            "plays": self.plays,
            "skipped": [skipped._asdict() for skipped in self.skipped],
            "standings": [self._row_json(row) for row in self.standings],
            "inactive": [self._row_json(row) for row in self.inactive],
            "unranked": [self._row_json(row) for row in self.unranked],
            "converged": self.converged,
        }

    def _row_json(self, row: Standing) -> dict[str, Any]:
        cells = row._asdict()
        for name, values in self.replay.extras.items():
            cells[name] = float(values[self.log.find_player(row.player)])
        return {key: nan_to_none(cell) for key, cell in cells.items()}


def rate(
    log: Log,
    rules: Rules = "elo",
    *,
    season: SeasonChoice = None,
    since: date | str | None = None,
    as_of: date | str | None = None,
    game: Names = None,
    only_games: Names = None,
    event: Names = None,
    location: Names = None,
    pace: Names = None,
    sides: str | None = None,
    skip_unrateable: bool = False,
    games: Iterable[Title] | str | PathLike[str] | None = None,
    start: Start = None,
    progress: Progress = quiet,
    **parameters: Any,
) -> Ranking:
    """The standings of a log under a preset, a TOML file or a RuleSet.

    The keywords from `season` to `skip_unrateable` choose the plays. `games` holds the titles'
    grades and `start` the starting ratings, each as a file or a list. Any other keyword overrides
    one parameter of the rules. Bad input raises InputError.
    """
    rule_set = load_rules(rules, **parameters)
    if isinstance(games, str | PathLike):
        from palmares.formats.side_tables import read_games

        games = read_games(games, encoding=log.encoding)
    selection = Selection.of(
        season=season,
        since=since,
        as_of=as_of,
        game=game,
        only_games=only_games,
        event=event,
        location=location,
        pace=pace,
        sides=sides,
        skip_unrateable=skip_unrateable,
    )
    return rate_selection(log.with_titles(games or ()), rule_set, selection, start, progress)


def rate_selection(
    log: Log,
    rule_set: RuleSet,
    selection: Selection,
    start: Start = None,
    progress: Progress = quiet,
    leaving_out: Iterable[str] = (),
    resumer: Resumer | None = None,
) -> Ranking:
    """As `rate`, with the rules loaded and the plays chosen.

    The players in `leaving_out` are rated, but take no row and no rank.
    """
    rated, setting, unrated = prepare(log, rule_set, selection, start)
    setting = replace(setting, progress=progress)
    return _ranked(rule_set, rated, setting, unrated, selection, tuple(leaving_out), resumer)


def _ranked(
    rule_set: RuleSet,
    rated: Log,
    setting: Setting,
    unrated: Log,
    selection: Selection,
    leaving_out: tuple[str, ...],
    resumer: Resumer | None = None,
) -> Ranking:
    system = rule_set.system
    replay = resumer(system, rated, setting) if resumer else system.replay(rated, setting)
    lists = make_lists(rated, setting, replay, rule_set, leaving_out)
    return Ranking(rule_set, *lists, rated, setting, replay, unrated, selection, leaving_out)
