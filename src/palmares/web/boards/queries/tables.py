"""A leaderboard's table: the library's ranking of the plays that the board is about."""

import os
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from palmares.errors import InputError
from palmares.language import speaking
from palmares.plays.dates import day_date
from palmares.plays.log import Log
from palmares.plays.names import name_key
from palmares.plays.reasons import Reason
from palmares.plays.start import StartRating
from palmares.plays.texts import Texts
from palmares.rules.policy import Policy
from palmares.rules.rule_set import RuleSet
from palmares.standings.filters import Filters
from palmares.standings.ranking import Ranking, rate_selection
from palmares.standings.seasons import find_season, season_of
from palmares.standings.selection import Selection
from palmares.web.core.jobs import NotReady, result_of
from palmares.web.core.snapshot import Snapshot, snapshot
from palmares.web.models import Board, Club

_LARGE_LOG = 10_000


@dataclass(frozen=True)
class Scope:
    """A board's rules and its choice of plays, in a form that can be the key of a job."""

    rules: RuleSet
    titles: tuple[int, ...] = ()
    sides: str = Board.Sides.ANY
    board: int | None = None
    occasions: tuple[tuple[str, tuple[str, ...]], ...] = ()

    @classmethod
    def of(cls, board: Board, rules: RuleSet | None = None) -> "Scope":
        titles = tuple(board.title_ids())
        return cls(rules or board.rules(), titles, board.sides, board.id, board.occasions())

    @property
    def seasonal(self) -> bool:
        """Whether the table starts afresh each season."""
        return self.rules.system.abilities.points or self.rules.policy.season_reset

    @property
    def yearly(self) -> Policy:
        return Policy(season_start=self.rules.policy.season_start)

    def default_season(self, log: Log) -> int | None:
        """What is shown unless another is chosen: the latest season, or all time."""
        return self.season_of(log, len(log) - 1) if len(log) else None

    def season_of(self, log: Log, play: int) -> int | None:
        if not (self.seasonal and log.dated):
            return None
        return season_of(log.day[play], self.yearly).first.year

    def is_current(self, log: Log, season: int | None) -> bool:
        """Whether this is all time, or a season with no play after it."""
        if season is None or not (len(log) and log.dated):
            return True
        return bool(log.day[-1] <= find_season(season, self.rules.policy).last_day)

    def start(self, club: Snapshot) -> list[StartRating]:
        """The board's starting ratings, or none if its rules cannot use them."""
        return club.starting.get(self.board or 0, []) if self.rules.system.abilities.start else []

    def filters(self, club: Snapshot) -> Filters:
        """One play that the rules cannot rate must not take the table down, so it is set aside."""
        names = {club.titles.name(title) for title in self.titles}
        played = tuple(title.name for title in club.log.titles if title.name in names)
        return Filters(
            games=played if self.titles else None,
            sides=None if self.sides == Board.Sides.ANY else self.sides,
            skip_unrateable=True,
            **{key: _in_use(names, getattr(club.log, key)) for key, names in self.occasions},
        )

    def log(self, club: Snapshot) -> Log:
        """The plays that the board is about, in all seasons."""
        return self.filters(club).apply(club.log, self.rules)

    def current_log(self, club: Snapshot) -> Log:
        """The board's plays; for a table that starts afresh each season, the latest season's."""
        log, season = self.log(club), self.default_season(club.log)
        if season is None:
            return log
        return log.select(log.day >= find_season(season, self.rules.policy).first_day)


def _in_use(names: tuple[str, ...], column: Texts) -> tuple[str, ...]:
    """A name that no play has yet chooses nothing here. The library would refuse it."""
    known = set(map(name_key, column.values))
    return tuple(name for name in names if name_key(name) in known)


def count_set_aside(log: Log, reason: Reason) -> int:
    return int(np.count_nonzero(log.unrated_because(reason)))


def count_on_hold(log: Log) -> int:
    return int(np.count_nonzero(log.on_hold))


def ranking(
    club: Snapshot,
    scope: Scope,
    season: int | None = None,
    game: str | None = None,
    as_of: str | None = None,
    *,
    explained: bool = False,
    current: bool | None = None,
    timeout: float | None = None,
    not_before: int = 0,
) -> Ranking:
    """Raises NotReady if it takes long. With `explained`, its working is ready too.

    Players who have left are not in a `current` table. By default, that is one with the latest day.
    """
    if current is None:
        current = as_of is None and scope.is_current(club.log, season)
    current = current and bool(club.left)

    def rated(club: Snapshot) -> Ranking:
        selection = Selection(season=season, as_of=as_of, game=game, filters=scope.filters(club))
        left = [club.players.name(player) for player in club.left] if current else []
        start = scope.start(club)
        table = rate_selection(club.log, scope.rules, selection, start, leaving_out=left)
        if not explained or table.replay.working:
            return table
        working = scope.rules.system.working(table.log, table.setting)
        return replace(table, replay=replace(table.replay, working=working))

    key = (scope, season, game, as_of, explained, current)
    group = ("table", scope.rules.system_name)
    return result_of(group, key, club, rated, timeout=timeout, not_before=not_before)


def earlier_ranks(
    club: Snapshot, scope: Scope, table: Ranking, season: int | None, game: str | None
) -> dict[str, int | None] | None:
    """The ranks before the table's latest day of play; None if it has had only one."""
    days = table.log.day[table.counted]
    if not (table.log.dated and len(days) and days[0] < days[-1]):
        return None
    day_before = day_date(days[-1] - 1).isoformat()
    current = scope.is_current(club.log, season)
    earlier = ranking(club, scope, season, game, day_before, current=current)
    return {row.player: row.rank for row in earlier.standings}


def boards() -> list[Board]:
    return list(Board.objects.filter(removed=False).prefetch_related("titles"))


def warm_up() -> None:
    """Start rating every board, so that a large club's first visitor need not wait."""
    club = snapshot()
    if len(club.log) >= _LARGE_LOG:
        os.environ.setdefault("PALMARES_COMPILE", "always")
    for board in boards():
        with suppress(NotReady, InputError), speaking(Club.objects.get().language):
            scope = Scope.of(board)
            ranking(club, scope, scope.default_season(club.log), explained=True, timeout=0)
