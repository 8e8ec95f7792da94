"""A leaderboard's table: the library's ranking of the plays that the board is about."""

from dataclasses import dataclass, replace

import numpy as np

from palmares.plays.log import Log
from palmares.plays.names import name_key
from palmares.plays.reasons import Reason
from palmares.plays.start import StartRating
from palmares.plays.texts import Texts
from palmares.rules.rule_set import RuleSet
from palmares.standings.filters import Filters
from palmares.standings.lists import Lists
from palmares.standings.ranking import Ranking, rate_selection
from palmares.standings.resuming import Resumer
from palmares.standings.seasons import Season, SeasonChoice, find_season
from palmares.standings.selection import Selection
from palmares.web.boards.queries.resumers import resumer
from palmares.web.core.jobs import is_costly, result_of
from palmares.web.core.snapshot import Snapshot
from palmares.web.models import Board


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

    def is_current(self, log: Log, season: SeasonChoice) -> bool:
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

    def current_log(self, club: Snapshot, season: Season | None) -> Log:
        """The board's plays from the first day of its current season, if it has one."""
        log = self.log(club)
        return log.select(log.day >= season.first_day) if season else log


def _in_use(names: tuple[str, ...], column: Texts) -> tuple[str, ...]:
    """A name that no play has yet chooses nothing here. The library would refuse it."""
    known = set(map(name_key, column.values))
    return tuple(name for name in names if name_key(name) in known)


def count_set_aside(log: Log, reason: Reason) -> int:
    return int(np.count_nonzero(log.unrated_because(reason)))


def count_on_hold(log: Log) -> int:
    return int(np.count_nonzero(log.on_hold))


def lists_of(ranking: Ranking) -> Lists:
    return Lists(ranking.standings, ranking.inactive, ranking.unranked)


def with_working(table: Ranking) -> Ranking:
    return replace(table, replay=replace(table.replay, working=table.working))


def rate_scope(
    club: Snapshot,
    scope: Scope,
    season: SeasonChoice = None,
    game: str | None = None,
    as_of: str | None = None,
    current: bool | None = None,
    resuming: Resumer | None = None,
) -> Ranking:
    """Players who have left are not in a `current` table: by default, one with the latest day."""
    if current is None:
        current = as_of is None and scope.is_current(club.log, season)
    selection = Selection(season=season, as_of=as_of, game=game, filters=scope.filters(club))
    left = [club.players.name(player) for player in club.left] if current else []
    return rate_selection(
        club.log, scope.rules, selection, scope.start(club), leaving_out=left, resumer=resuming
    )


def ranking(
    club: Snapshot,
    scope: Scope,
    season: SeasonChoice = None,
    game: str | None = None,
    as_of: str | None = None,
    *,
    explained: bool = False,
    current: bool | None = None,
    timeout: float | None = None,
    not_before: int = 0,
) -> Ranking:
    """From today's plays, even for a closed season: to respect that, use `SeasonTable`.

    Raises NotReady if it takes long. With `explained`, its working is ready too.
    """

    def rated(club: Snapshot) -> Ranking:
        resuming = None if as_of else resumer((scope, season, game), explain=explained)
        table = rate_scope(club, scope, season, game, as_of, current, resuming)
        return with_working(table) if explained else table

    key = (scope, season, game, as_of, explained, current)
    return result_of(_group(scope), key, club, rated, timeout=timeout, not_before=not_before)


def _group(scope: Scope) -> tuple[str, str]:
    return "table", scope.rules.system_name


def is_slow(scope: Scope) -> bool:
    """Whether tables under this rating system have lately been slow to work out."""
    return is_costly(_group(scope))


def counts_title(board: Board, club: Snapshot, title: int | None) -> bool:
    """`title` is a main row, or None for a title that the club does not have."""
    own = {club.titles.main.get(number) for number in board.title_ids()}
    return not own or (title is not None and title in own)


def boards() -> list[Board]:
    return list(Board.objects.filter(removed=False).prefetch_related("titles"))


def board_at(slug: str) -> Board:
    return Board.objects.get(slug=slug, removed=False)
