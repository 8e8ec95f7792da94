"""The API's routes for leaderboards."""

from typing import Any

from ninja import Query, Router

from palmares.errors import InputError
from palmares.rules.loading import preset
from palmares.web.boards.queries.published import closed_season, published_json
from palmares.web.boards.queries.tables import Scope, boards, ranking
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
    game = asked.game and club.titles.current(asked.game)
    if asked.board:
        board = Board.objects.get(slug=asked.board, removed=False)
        if not (game or asked.as_of) and (closed := closed_season(board, asked.season)):
            return published_json(closed, club)
        scope = Scope.of(board)
    else:
        scope = Scope(preset(asked.rules or "elo"))
    table = ranking(club, scope, asked.season, game, asked.as_of, timeout=_TIMEOUT_SECONDS)
    return table.as_json() | ({"outdated": True} if request.freshness.outdated else {})
