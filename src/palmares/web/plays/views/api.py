"""The API's routes for plays."""

from typing import Annotated, Any

from ninja import Header, Router, Status

from palmares.web.accounts.views.tokens import OrganiserToken
from palmares.web.boards.queries.late_plays import closed_on_date
from palmares.web.core.snapshot import snapshot
from palmares.web.events.services.results import record_result
from palmares.web.models import Club, Play
from palmares.web.plays.queries.reviews import on_hold
from palmares.web.plays.services import plays
from palmares.web.plays.services.storing import as_play
from palmares.web.plays.views import schemas as schemas
from palmares.web.plays.views.bodies import play_from_json, play_json

router = Router()


@router.post("/plays", response={201: schemas.Recorded}, exclude_unset=True)
def record_play(
    request: Any,
    play: schemas.RecordedPlay,
    key: Annotated[str, Header(alias="Idempotency-Key")] = "",
) -> Status[dict[str, Any]]:
    """Record a play, with any players and title that are new. A repeated key stores nothing."""
    date = Club.objects.get().today() if play.date is None else play.date
    body = play.model_dump(exclude_unset=True) | {"date": date}
    if play.pairing is None:
        row = plays.record(request.auth, play_from_json(body), key)
    else:
        row = record_result(request.auth, play.pairing, play_from_json(body), key)
    closed = closed_on_date(row)
    return Status(201, {"id": row.id} | ({"closed_seasons": closed} if closed else {}))


@router.get("/plays/{int:number}", response=schemas.StoredPlay)
def read_play(request: Any, number: int) -> dict[str, Any]:
    row, club = Play.objects.get(id=number), snapshot()
    play = play_json(as_play(row.facts(), club.players, club.titles))
    state = {"revision": row.revision, "voided": row.voided, "on_hold": on_hold(row)}
    return play | {"id": row.id, "closed_seasons": closed_on_date(row)} | state


@router.put("/plays/{int:number}", response=schemas.StoredPlay, auth=OrganiserToken())
def correct_play(request: Any, number: int, play: schemas.CorrectedPlay) -> dict[str, Any]:
    """Replace a play. `revision` is the one last read: a stale one is refused with 409."""
    row, club = Play.objects.get(id=number), snapshot()
    stored = as_play(row.facts(), club.players, club.titles)
    corrected = play_from_json(play.model_dump(exclude_unset=True), stored)
    # An imported play may be one that could not be recorded here, such as a very large one.
    if corrected != stored:
        plays.correct(request.auth, number, corrected, play.revision)
    return read_play(request, number)


@router.delete("/plays/{int:number}", response={204: None}, auth=OrganiserToken())
def void_play(request: Any, number: int) -> Status[None]:
    """Void a play. The history can bring it back."""
    plays.void(request.auth, number)
    return Status(204, None)
