"""The leaderboard and the season through which a page looks at the club."""

from dataclasses import dataclass
from functools import cached_property
from math import isnan
from urllib.parse import urlencode

from django.http import Http404

from palmares.rules.loading import preset
from palmares.standings.lists import Lists, Standing
from palmares.standings.ranking import Ranking
from palmares.standings.selection import season_name, seasons
from palmares.web.access import Request
from palmares.web.models import Board, ClosedSeason
from palmares.web.pages.common import whole_number
from palmares.web.reading import tables
from palmares.web.reading.published import closed_season
from palmares.web.reading.snapshot import Snapshot, snapshot
from palmares.web.reading.tables import Scope
from palmares.web.words import _


@dataclass(frozen=True)
class Lens:
    club: Snapshot
    boards: list[Board]
    board: Board | None
    """None in a club that has no leaderboard yet, which is then seen through plain Elo."""
    scope: Scope
    season: int | None
    closed: ClosedSeason | None

    @classmethod
    def of(cls, request: Request, slug: str | None = None) -> "Lens":
        club, boards = snapshot(request.club), tables.boards()
        slug = slug or request.GET.get("board")
        board = next((board for board in boards if slug in (None, "", board.slug)), None)
        if slug and board is None:
            raise Http404
        scope = Scope.of(board) if board else Scope(preset("elo"))
        asked = request.GET.get("season")
        season = whole_number(asked) if asked else scope.opening_season(club.log)
        if season is not None and not 1 <= season <= 9998:
            raise Http404
        closed = closed_season(board, season) if board and season else None
        if board and closed:
            scope = Scope.of(board, closed.rules())
        return cls(club, boards, board, scope, season, closed)

    def ranking(self, game: str | None = None, *, explained: bool = False) -> Ranking:
        return tables.ranking(self.club, self.scope, self.season, game, explained=explained)

    @cached_property
    def seasons(self) -> list[tuple[int, str]]:
        """Newest first, with their names."""
        month = self.scope.rules.policy.season_start
        years = {*seasons(self.club.log, month), *filter(None, [self.season])}
        return [(year, season_name(year, month)) for year in sorted(years, reverse=True)]

    @property
    def period(self) -> str:
        if self.season is None:
            return _("All time")
        return _("Season {season}", season=dict(self.seasons)[self.season])

    @cached_property
    def query(self) -> str:
        """For links that keep this view."""
        board = {"board": self.board.slug} if self.board else {}
        return urlencode(board | {"season": self.season or "all"})

    @property
    def points(self) -> bool:
        return self.scope.rules.system.abilities.points


def lists_of(ranking: Ranking) -> Lists:
    return Lists(ranking.standings, ranking.inactive, ranking.unranked)


def standing_of(lists: Lists, player: str) -> Standing | None:
    return next((row for rows in lists for row in rows if row.player == player), None)


def digits_for(lists: Lists) -> int:
    """As many decimals as tell the values apart at a glance."""
    values = [row.value for rows in lists for row in rows if not isnan(row.value)]
    if all(value == round(value) for value in values):
        return 0
    return 1 if max(map(abs, values)) >= 200 else 2
