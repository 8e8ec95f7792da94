"""The leaderboard and the season that a page shows."""

from dataclasses import dataclass
from functools import cached_property
from math import isnan
from urllib.parse import urlencode

from django.http import Http404

from palmares.rules.loading import preset
from palmares.standings.guide import caption
from palmares.standings.lists import Lists, Standing
from palmares.standings.ranking import Ranking
from palmares.standings.seasons import find_season, seasons
from palmares.standings.selection import Selection
from palmares.web.boards.queries import tables
from palmares.web.boards.queries.tables import Scope
from palmares.web.core.access import Request
from palmares.web.core.pages import whole_number
from palmares.web.core.snapshot import Snapshot, snapshot
from palmares.web.core.words import _
from palmares.web.models import Board, ClosedSeason


@dataclass(frozen=True)
class BoardView:
    club: Snapshot
    boards: list[Board]
    board: Board | None
    """None in a club that has no leaderboard yet, whose pages then use plain Elo."""
    scope: Scope
    seasons: dict[int, str]
    """Newest first, with their names."""
    season: int | None
    closed_seasons: dict[int, ClosedSeason]

    @classmethod
    def of(cls, request: Request, slug: str | None = None) -> "BoardView":
        club, boards = snapshot(request.club), tables.boards()
        slug = slug or request.GET.get("board")
        board = next((board for board in boards if slug in (None, "", board.slug)), None)
        if slug and board is None:
            raise Http404
        scope = Scope.of(board) if board else Scope(preset("elo"))
        rows = ClosedSeason.objects.filter(board=board, reopened=False).defer("table", "values")
        closed = {row.season: row for row in rows}
        policy = scope.yearly
        played = (each.first.year for each in seasons(club.log, policy))
        years = sorted({*played, *closed}, reverse=True)
        season = whole_number(asked := request.GET.get("season"))
        if asked != "all" and season not in years:
            season = scope.default_season(club.log)
        if board and season in closed:
            scope = Scope.of(board, closed[season].rules())
        names = {year: find_season(year, policy).name for year in years}
        return cls(club, boards, board, scope, names, season, closed)

    @property
    def closed(self) -> ClosedSeason | None:
        return self.closed_seasons.get(self.season or 0)

    def ranking(self, game: str | None = None, *, explained: bool = False) -> Ranking:
        current = False if self.closed else None
        return tables.ranking(
            self.club, self.scope, self.season, game, explained=explained, current=current
        )

    @property
    def period(self) -> str:
        if self.season is None:
            return _("All time")
        return _("Season {season}", season=self.seasons[self.season])

    @cached_property
    def query(self) -> str:
        """For links that keep this view."""
        board = {"board": self.board.slug} if self.board else {}
        return urlencode(board | {"season": self.season or "all"})

    @property
    def caption(self) -> str:
        return caption(self.scope.rules, Selection(filters=self.scope.filters(self.club)))

    @property
    def points(self) -> bool:
        return self.scope.rules.system.abilities.points


def lists_of(ranking: Ranking) -> Lists:
    return Lists(ranking.standings, ranking.inactive, ranking.unranked)


def standing_of(lists: Lists, player: str) -> Standing | None:
    return next((row for rows in lists for row in rows if row.player == player), None)


def digits_for(lists: Lists) -> int:
    """Decimals to show: none for whole values, one for large ratings, and otherwise two."""
    values = [row.value for rows in lists for row in rows if not isnan(row.value)]
    if all(value == round(value) for value in values):
        return 0
    return 1 if max(map(abs, values)) >= 200 else 2
