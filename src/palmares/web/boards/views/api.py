"""The API's routes for leaderboards."""

from typing import Any

from ninja import Query, Router

from palmares.errors import InputError
from palmares.plays.log import Log
from palmares.plays.names import name_key
from palmares.rules.loading import preset
from palmares.standings.seasons import Season
from palmares.web.boards.queries.calendar import Calendar
from palmares.web.boards.queries.predictions import prediction
from palmares.web.boards.queries.season_table import SeasonTable
from palmares.web.boards.queries.tables import Scope, boards
from palmares.web.boards.views import schemas as schemas
from palmares.web.core.snapshot import snapshot
from palmares.web.core.wording import for_the_site
from palmares.web.core.words import _
from palmares.web.models import Board
from palmares.web.names.queries.known import require_known
from palmares.web.plays.services.storing import MOST_PLAYERS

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
    club, calendar = snapshot(), Calendar.of(_scope(asked.rules, asked.board))
    table = SeasonTable.of(club, calendar, _days(asked, calendar, club.log))
    title = club.titles.by_key.get(name_key(asked.game or ""))
    game = table.title_name(title) if title else asked.game
    found = table.as_json(game, asked.as_of, _TIMEOUT_SECONDS)
    if table.season:
        found["season"] = _season_json(table.season, calendar)
    return found | ({"outdated": True} if request.freshness.outdated else {})


@router.post("/predict", response=schemas.Prediction, exclude_unset=True)
def predict_play(request: Any, play: schemas.PlayToCome, strict: bool = False) -> dict[str, Any]:
    """The JSON of `palmares predict`. It stores nothing."""
    club, calendar = snapshot(), Calendar.of(_scope(play.rules, play.board))
    names = [name for side in play.sides for name in side.players]
    if len(names) > MOST_PLAYERS:
        raise InputError(_("Pick from 2 to {limit} players.", limit=MOST_PLAYERS))
    if strict:
        require_known(club, names, play.game)
    sides = [side.players for side in play.sides]
    found = prediction(club, calendar, sides, play.game, play.seated, _TIMEOUT_SECONDS)
    notices = [for_the_site(notice) for notice in found.notices]
    return found.as_json() | ({"notices": notices} if notices else {})


def _scope(rules: str | None, board: str | None) -> Scope:
    if rules and board:
        raise InputError(_("Ask for rules or for a board, not both."))
    if board:
        return Scope.of(Board.objects.get(slug=board, removed=False))
    return Scope(preset(rules or "elo"))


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
