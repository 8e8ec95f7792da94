"""The API's routes for leaderboards."""

from typing import Any

from ninja import Query, Router

from palmares.errors import InputError
from palmares.plays.log import Log
from palmares.plays.names import name_key
from palmares.rules.loading import preset
from palmares.standings.seasons import Season
from palmares.web.boards.queries.calendar import Calendar
from palmares.web.boards.queries.season_table import SeasonTable
from palmares.web.boards.queries.tables import Scope, boards
from palmares.web.boards.views import schemas as schemas
from palmares.web.core.snapshot import snapshot
from palmares.web.core.words import _
from palmares.web.models import Board

_TIMEOUT_SECONDS = 60

router = Router()


@router.get("/boards", response=list[schemas.BoardSummary])
def list_boards(request: Any) -> list[dict[str, Any]]:
    return [
        {"slug": board.slug, "name": board.name, "rules": board.rules().as_json()}
        for board in boards()
    ]


@router.get("/standings", response=schemas.Standings, exclude_unset=True)
def standings(request: Any, asked: Query[schemas.StandingsQuery]) -> dict[str, Any]:
    """The JSON of `palmares rank`, under a preset or one of the club's leaderboards."""
    if asked.rules and asked.board:
        raise InputError(_("Ask for rules or for a board, not both."))
    club = snapshot()
    scope = Scope(preset(asked.rules or "elo"))
    if asked.board:
        scope = Scope.of(Board.objects.get(slug=asked.board, removed=False))
    calendar = Calendar.of(scope)
    table = SeasonTable.of(club, calendar, _days(asked, calendar, club.log))
    title = club.titles.by_key.get(name_key(asked.game or ""))
    game = table.title_name(title) if title else asked.game
    found = table.as_json(game, asked.as_of, _TIMEOUT_SECONDS)
    if table.season:
        found["season"] = _season_json(table.season, calendar)
    return found | ({"outdated": True} if request.freshness.outdated else {})


@router.get("/boards/{slug}/seasons", response=list[schemas.Season])
def list_seasons(request: Any, slug: str) -> list[dict[str, Any]]:
    """Newest first. Each play with a date is in exactly one."""
    calendar = Calendar.of(Scope.of(Board.objects.get(slug=slug, removed=False)))
    return [_season_json(season, calendar) for season in calendar.seasons(snapshot().log)]


def _days(asked: schemas.StandingsQuery, calendar: Calendar, log: Log) -> Season | None:
    if asked.season is None:
        return calendar.between(asked.since, asked.to, log)
    season = calendar.find(asked.season)
    if not (asked.since or asked.to):
        return season
    first, last = asked.since or season.first, asked.to or season.last
    return calendar.between(max(first, season.first), min(last, season.last), log)


def _season_json(season: Season, calendar: Calendar) -> dict[str, Any]:
    days = {"first": season.first, "last": season.last}
    return {"key": season.key, "name": season.name, **days, "closed": season in calendar.closed}
