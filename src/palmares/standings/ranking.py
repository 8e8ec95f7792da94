"""Replay a log under a rule set."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields, replace
from datetime import date
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from palmares import supplied
from palmares.arrays import Ints, tally
from palmares.background import in_background
from palmares.errors import require
from palmares.formats.arguments import Games, Plays, as_log
from palmares.language import _
from palmares.plays.log import Log, Skipped
from palmares.plays.start import StartRating
from palmares.rules.loading import Rules, load_rules
from palmares.rules.rule_set import RuleSet
from palmares.standings.curves import Curve, curves_of
from palmares.standings.explanations import Explanation, explain_entries
from palmares.standings.lists import Standing, arrange, turnout_of
from palmares.standings.outcomes import outcomes
from palmares.standings.paces import mixed_paces
from palmares.standings.resuming import Resumer
from palmares.standings.seasons import Season, SeasonChoice, find_season
from palmares.standings.selection import Names, Selection, counted_entries, counted_plays, prepare
from palmares.standings.starting import Start, misspelt_starts, scale_notices
from palmares.standings.tabular import Tabular
from palmares.systems.replay import Progress, Replay, Setting, Working, nan_to_none, quiet

if TYPE_CHECKING:
    from palmares.charts.plot import Plot

# From this many plays, wins and losses are counted while the system replays.
_WORTH_A_THREAD = 200_000


@dataclass(frozen=True, eq=False, repr=False)
class Ranking(Tabular):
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
        notices = (
            *self.log.spelling_notices,
            *scale_notices(self.rules, self.setting.start.values()),
            *misspelt_starts(self.log, self.setting.start),
            *self.replay.notices,
            *self.rules.system.notices(self.log),
            *mixed_paces(self.log),
            *self._order_notice(),
        )
        if self.converged is False:
            return (*notices, _("The fit did not converge, so these ratings are approximate."))
        return notices

    def _order_notice(self) -> list[str]:
        if self.log.dated or len(self.log) < 2 or self.rules.system.abilities.any_order:
            return []
        notice = _(
            "These plays have no dates, so the order of the rows counts: another order would give "
            "other values. It does not count under the rules bradley-terry, chessmetrics, edo "
            "and league."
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
        return curves_of(self, np.array([self.log.find_player(player)]))[1]

    def history(self, library: str = "polars", *, players: Names = None) -> Any:
        """The curves as a Polars or "pandas" frame of `date`, `player`, `value` and `deviation`."""
        return supplied.history_frame(self, library, players)

    def plot(self, players: Names = None, *, title: str | None = None) -> "Plot":
        """The curves of these players, or of the leaders. It shows in a notebook."""
        return supplied.plot(self, players, title)

    def final_ratings(self) -> list[StartRating]:
        """Where everyone stands, with a row or not: what `start=` takes from a ranking."""
        log, replay, start = self.log, self.replay, self.setting.start
        plays = tally(log.player, len(log.players))
        columns = {"rating": replay.value, "deviation": replay.deviation, **replay.extras}
        known = {name: cells for name, cells in columns.items() if cells is not None}
        carried = known.keys() & {field.name for field in fields(StartRating)}
        ratings = []
        for player in np.flatnonzero(~log.guests).tolist():
            if plays[player] or player in start:
                old = start.get(player, StartRating(""))
                new = {name: nan_to_none(float(known[name][player])) for name in carried}
                new |= {
                    "player": log.players[player],
                    "plays": (old.plays or 0) + int(plays[player]),
                }
                ratings.append(replace(old, **new))
        return ratings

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
    log: Plays,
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
    games: Games = None,
    start: Start = None,
    progress: Progress = quiet,
    **parameters: Any,
) -> Ranking:
    """The standings of a log, a frame or a file, under a preset, a TOML file or a System.

    The keywords from `season` to `skip_unrateable` choose the plays. `games` holds the titles'
    grades and `start` the starting ratings. Any other keyword is an option of `read`, or overrides
    one parameter of the rules. Bad input raises InputError.
    """
    require("progress", progress, Callable, "lambda task, done, total: ...")
    log = as_log(log, parameters, games)
    rule_set = load_rules(rules, **parameters)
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
    return rate_selection(log, rule_set, selection, start, progress)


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
    turnout = partial(turnout_of, rated, setting, rule_set.policy, leaving_out)
    counted = in_background(turnout) if len(rated) >= _WORTH_A_THREAD else turnout
    replay = resumer(system, rated, setting) if resumer else system.replay(rated, setting)
    lists = arrange(rated.players, replay, rule_set, counted())
    return Ranking(rule_set, *lists, rated, setting, replay, unrated, selection, leaving_out)
