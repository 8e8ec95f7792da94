"""A leaderboard's table for a season, closed or open. Every page reads its figures from here."""

import os
from contextlib import suppress
from dataclasses import dataclass

from palmares.errors import InputError
from palmares.language import speaking
from palmares.plays.dates import day_date
from palmares.plays.log import Log
from palmares.rules.rule_set import RuleSet
from palmares.standings.filters import Filters
from palmares.standings.lists import Lists
from palmares.standings.ranking import Ranking
from palmares.standings.seasons import Season
from palmares.standings.selection import Selection
from palmares.web.boards.queries.archives import Json
from palmares.web.boards.queries.calendar import Calendar
from palmares.web.boards.queries.closed import Closed, read_closed
from palmares.web.boards.queries.tables import Scope, boards, lists_of, rate_scope, with_working
from palmares.web.boards.queries.tables import ranking as open_ranking
from palmares.web.core.jobs import NotReady, result_of
from palmares.web.core.snapshot import Snapshot, snapshot
from palmares.web.models import Club

_LARGE_LOG = 10_000
CLOSING_TIMEOUT_SECONDS = 3600
"""A published table must lack nothing, so closing waits even for a slow fit."""


@dataclass(frozen=True)
class SeasonTable:
    """Only `of` uses the database. Inside a job, call `rate` in place of `ranking`."""

    club: Snapshot
    scope: Scope
    """The leaderboard as it is today."""
    season: Season | None
    """Any span of days, or None for all time."""
    closed: Closed | None
    """The closed season that holds all these days."""

    @classmethod
    def of(cls, club: Snapshot, calendar: Calendar, season: Season | None) -> "SeasonTable":
        row = calendar.closed_around(season)
        return cls(club, calendar.scope, season, read_closed(club, row) if row else None)

    @property
    def published(self) -> Closed | None:
        """The closed season, if this is the whole of it."""
        return self.closed if self.closed and self.closed.season == self.season else None

    @property
    def rules(self) -> RuleSet:
        return (self.closed.scope if self.closed else self.scope).rules

    @property
    def filters(self) -> Filters:
        return self.closed.filters if self.closed else self.scope.filters(self.club)

    @property
    def key(self) -> object:
        """For the key of a job that reads this table."""
        return self.scope, self.season, self.closed

    def games(self) -> list[str]:
        """The titles that may have a table here."""
        if self.closed:
            return self.closed.games()
        chosen = self.filters.games
        return [t.name for t in self.club.log.titles if t.name] if chosen is None else list(chosen)

    def is_about(self, game: str | None) -> bool:
        """False for a title that has no play here. A season that kept no titles cannot tell."""
        return game is None or game in self.games() or bool(self.closed and not self.closed.archive)

    def title_name(self, number: int) -> str:
        """Titles that were merged after the season was closed stay apart in it."""
        return (self.closed.titles if self.closed else {}).get(
            number, self.club.titles.name(number)
        )

    def player_name(self, number: int) -> str:
        kept = self.closed.players if self.closed else {}
        return kept.get(number, self.club.players.name(number))

    def log(self) -> Log:
        """The leaderboard's plays, those from before the season included."""
        return self.closed.log() if self.closed else self.scope.log(self.club)

    def rate(self, game: str | None = None, as_of: str | None = None) -> Ranking:
        """The table of all titles or of one, however long it takes. Raises InputError."""
        if not self.closed:
            return rate_scope(self.club, self.scope, self.season, game, as_of)
        if self.published and not as_of:
            return self.closed.ranking(game)
        selection = Selection(season=self.season, as_of=as_of, game=game)
        return self.closed.rate_part(selection, self.club.starting.get(self.scope.board or 0, []))

    def ranking(
        self,
        game: str | None = None,
        as_of: str | None = None,
        *,
        explained: bool = False,
        timeout: float | None = None,
        not_before: int = 0,
    ) -> Ranking:
        """As `rate`, but the result is kept. Raises NotReady if it takes long."""
        club, scope = self.club, self.scope
        if not self.closed:
            return open_ranking(
                club,
                scope,
                self.season,
                game,
                as_of,
                explained=explained,
                timeout=timeout,
                not_before=not_before,
            )
        if self.published and not as_of:
            return self.rate(game)
        group, key = ("table", self.rules.system_name), (self.key, game, as_of)
        return result_of(
            group, key, club, lambda _club: with_working(self.rate(game, as_of)), timeout=timeout
        )

    def lists(self, game: str | None = None, *, explained: bool = False) -> Lists:
        """The rows alone. Every closed season has them, even one that kept nothing else."""
        if self.published:
            return self.published.lists(game)
        return lists_of(self.ranking(game, explained=explained))

    def as_json(self, game: str | None, as_of: str | None, timeout: float) -> Json:
        if self.published and not as_of:
            return self.published.as_json(game) | {"closed": True}
        return self.ranking(game, as_of, timeout=timeout).as_json()

    def earlier_ranks(self, table: Ranking) -> dict[str, int | None] | None:
        """The ranks before the latest day of play; None if the table is final, or one day old."""
        days = table.log.day[table.counted]
        if self.closed or not (table.log.dated and len(days) and days[0] < days[-1]):
            return None
        club, scope, day_before = self.club, self.scope, day_date(days[-1] - 1).isoformat()
        current, game = scope.is_current(club.log, self.season), table.selection.game
        earlier = open_ranking(club, scope, self.season, game, day_before, current=current)
        return {row.player: row.rank for row in earlier.standings}


def season_tables(club: Snapshot, scope: Scope) -> list[SeasonTable]:
    """One for each of the leaderboard's seasons, newest first."""
    calendar = Calendar.of(scope)
    return [SeasonTable.of(club, calendar, season) for season in calendar.seasons(club.log)]


def warm_up() -> None:
    """Start rating every board, so that a large club's first visitor need not wait."""
    club = snapshot()
    if len(club.log) >= _LARGE_LOG:
        os.environ.setdefault("PALMARES_COMPILE", "always")
    for board in boards():
        with suppress(NotReady, InputError), speaking(Club.objects.get().language):
            calendar = Calendar.of(Scope.of(board))
            # This completes the seasons that 0.1.0 closed, before anyone can change their plays.
            for row in calendar.closed.values():
                if not row.highest_play:
                    read_closed(club, row, CLOSING_TIMEOUT_SECONDS)
            table = SeasonTable.of(club, calendar, calendar.default(club.log))
            table.ranking(explained=True, timeout=0)
