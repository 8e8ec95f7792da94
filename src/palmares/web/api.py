"""The JSON API. It goes by bearer tokens alone, so a browser's session can never be used on it."""

from importlib.metadata import version
from typing import Annotated, Any

from django.core.exceptions import ObjectDoesNotExist, RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from ninja import Header, NinjaAPI, Query, Status
from ninja.errors import HttpError
from ninja.security import HttpBearer

from palmares.errors import InputError
from palmares.rules.loading import preset
from palmares.web import api_schemas as schemas
from palmares.web.models import Board, Club, Play
from palmares.web.reading.background import StillWorking
from palmares.web.reading.published import closed_season, published_json
from palmares.web.reading.snapshot import snapshot
from palmares.web.reading.tables import Scope, boards, ranking
from palmares.web.remedies import for_the_site
from palmares.web.services import accounts, plays
from palmares.web.services.changes import Actor, Conflict
from palmares.web.services.storing import as_play
from palmares.web.words import _

_PATIENCE_SECONDS = 60


class MemberToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Actor | None:
        found = accounts.find_token(token)
        return Actor(found.issuer, found) if found else None


class OrganiserToken(MemberToken):
    def authenticate(self, request: HttpRequest, token: str) -> Actor | None:
        actor = super().authenticate(request, token)
        if actor and not actor.organises:
            raise HttpError(403, _("Only an organiser may do this."))
        return actor


api = NinjaAPI(
    title="Palmares",
    version=version("palmares"),
    auth=MemberToken(),
    urls_namespace="api",
    docs_url=None,
)


def _answer_with(status: int, error_type: type[Exception], words: str = "") -> None:
    def answer(request: HttpRequest, error: Any) -> HttpResponse:
        response = api.create_response(
            request, {"detail": words or for_the_site(error)}, status=status
        )
        if status == 503:
            response["Retry-After"] = "5"
        return response

    api.add_exception_handler(error_type, answer)


_answer_with(422, InputError)
_answer_with(409, Conflict)
_answer_with(404, ObjectDoesNotExist, "Not found")
_answer_with(413, RequestDataTooBig, "The request is too large")
_answer_with(503, StillWorking, "Still being worked out: ask again")


@api.post("/plays", response={201: schemas.Recorded})
def record_play(
    request: Any,
    play: schemas.NewPlay,
    key: Annotated[str, Header(alias="Idempotency-Key")] = "",
) -> Status[dict[str, int]]:
    """Record a play, with any players and title that are new. A repeated key stores nothing."""
    row = plays.record(request.auth, play.as_play(Club.objects.get().today()), key)
    return Status(201, {"id": row.id})


@api.get("/plays/{int:number}", response=schemas.StoredPlay)
def read_play(request: Any, number: int) -> dict[str, Any]:
    row, club = Play.objects.get(id=number), snapshot()
    play = schemas.play_json(as_play(row.facts(), club.players, club.titles))
    return play | {"id": row.id, "revision": row.revision, "voided": row.voided}


@api.put("/plays/{int:number}", response=schemas.StoredPlay, auth=OrganiserToken())
def correct_play(request: Any, number: int, play: schemas.CorrectedPlay) -> dict[str, Any]:
    """Replace a play. `revision` is the one last read: a stale one is refused with 409."""
    plays.correct(request.auth, number, play.as_play(Club.objects.get().today()), play.revision)
    return read_play(request, number)


@api.delete("/plays/{int:number}", response={204: None}, auth=OrganiserToken())
def void_play(request: Any, number: int) -> Status[None]:
    """Void a play. The history can bring it back."""
    plays.void(request.auth, number)
    return Status(204, None)


@api.get("/boards", response=list[schemas.BoardSummary])
def list_boards(request: Any) -> list[dict[str, Any]]:
    return [
        {"slug": board.slug, "name": board.name, "rules": board.rules().as_json()}
        for board in boards()
    ]


@api.get("/standings", response=schemas.Standings, exclude_unset=True)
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
    table = ranking(club, scope, asked.season, game, asked.as_of, patience=_PATIENCE_SECONDS)
    return table.as_json()
