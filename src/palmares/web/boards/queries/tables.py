"""A leaderboard's table: the library's ranking of the plays that the board is about."""

import os
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from palmares.errors import InputError
from palmares.language import speaking
from palmares.plays.dates import day_date
from palmares.plays.experience import times_played
from palmares.plays.log import Log
from palmares.plays.reasons import Reason
from palmares.plays.start import StartRating
from palmares.rules.rule_set import RuleSet
from palmares.standings.ranking import Ranking, rate
from palmares.standings.selection import season_days, season_of
from palmares.web.core.jobs import NotReady, result_of
from palmares.web.core.snapshot import Snapshot, snapshot
from palmares.web.models import Board, Club

_LARGE_LOG = 10_000


@dataclass(frozen=True)
class Scope:
    """Rules, and the plays that they are applied to."""

    rules: RuleSet
    titles: tuple[int, ...] = ()
    sides: str = Board.Sides.ANY
    board: int | None = None

    @classmethod
    def of(cls, board: Board, rules: RuleSet | None = None) -> "Scope":
        return cls(rules or board.rules(), tuple(board.title_ids()), board.sides, board.id)

    @property
    def seasonal(self) -> bool:
        """Whether the table starts afresh each season."""
        return self.rules.system.abilities.points or self.rules.policy.season_reset

    def default_season(self, log: Log) -> int | None:
        """What is shown unless another is chosen: the latest season, or all time."""
        return self.season_of(log, len(log) - 1) if len(log) else None

    def season_of(self, log: Log, play: int) -> int | None:
        if not (self.seasonal and log.dated):
            return None
        return season_of(log.day[play], self.rules.policy.season_start)

    def start(self, club: Snapshot) -> list[StartRating]:
        """Rules that work everything out from the plays leave the board's starting ratings be."""
        return club.starting.get(self.board or 0, []) if self.rules.system.abilities.start else []

    def log(self, club: Snapshot) -> Log:
        log = club.log
        kept = np.ones(len(log), np.bool_)
        if self.titles:
            names = {club.titles.name(title) for title in self.titles}
            kept &= np.array([title.name in names for title in log.titles], np.bool_)[log.game]
        if self.sides != Board.Sides.ANY:
            in_teams = np.diff(log.play_entries) > np.diff(log.sides)
            kept &= in_teams == (self.sides == Board.Sides.TEAMS)
            if self.rules.system.abilities.experience:
                log = replace(log, experience=times_played(log))
        return self.rateable(log.select(kept))

    def current_log(self, club: Snapshot) -> Log:
        """For a table that starts afresh, only the season that it opens on."""
        log, season = self.log(club), self.default_season(club.log)
        if season is None:
            return log
        first, _last = season_days(season, self.rules.policy.season_start)
        return replace(log, experience=times_played(log)).select(log.day >= first)

    def rateable(self, log: Log) -> Log:
        """Plays that the rules cannot rate are set aside: one must not take the table down."""
        if self.rules.system.abilities.duels_only:
            log = log.set_aside(np.diff(log.play_entries) > 2, Reason.NOT_A_DUEL)
        if needs_grades(self.rules):
            ungraded = np.array([title.grades is None for title in log.titles], np.bool_)
            log = log.set_aside(ungraded[log.game], Reason.UNGRADED)
        return log


def needs_grades(rules: RuleSet) -> bool:
    values = dict(rules.system)
    return "ungraded" in values and values["ungraded"] is None


def count_set_aside(log: Log, reason: Reason) -> int:
    return int(np.count_nonzero(log.unrated_because(reason)))


def ranking(
    club: Snapshot,
    scope: Scope,
    season: int | None = None,
    game: str | None = None,
    as_of: str | None = None,
    *,
    explained: bool = False,
    timeout: float | None = None,
    not_before: int = 0,
) -> Ranking:
    """Raises NotReady if it takes long. With `explained`, its working is ready too."""

    def rated(club: Snapshot) -> Ranking:
        log, start = scope.log(club), scope.start(club)
        table = rate(log, scope.rules, season=season, game=game, as_of=as_of, start=start)
        if not explained or table.replay.working:
            return table
        working = scope.rules.system.working(table.log, table.setting)
        return replace(table, replay=replace(table.replay, working=working))

    key = (scope, season, game, as_of, explained)
    group = ("table", scope.rules.system_name)
    return result_of(group, key, club, rated, timeout=timeout, not_before=not_before)


def earlier_ranks(
    club: Snapshot, scope: Scope, table: Ranking, season: int | None, game: str | None
) -> dict[str, int | None] | None:
    """The ranks before the table's latest day of play; None if it has had only one."""
    days = table.log.day[table.counted]
    if not (table.log.dated and len(days) and days[0] < days[-1]):
        return None
    eve = day_date(days[-1] - 1).isoformat()
    return {row.player: row.rank for row in ranking(club, scope, season, game, eve).standings}


def boards() -> list[Board]:
    return list(Board.objects.filter(removed=False).prefetch_related("titles"))


def warm_up() -> None:
    """Start on every board's table, so that a large club's first visitor meets no compiler."""
    club = snapshot()
    if len(club.log) >= _LARGE_LOG:
        os.environ.setdefault("PALMARES_COMPILE", "always")
    for board in boards():
        with suppress(NotReady, InputError), speaking(Club.objects.get().language):
            scope = Scope.of(board)
            ranking(club, scope, scope.default_season(club.log), explained=True, timeout=0)
