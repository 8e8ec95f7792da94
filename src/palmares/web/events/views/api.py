"""The API's routes for events."""

from typing import Any

from ninja import Router, Status

from palmares.web.accounts.views.tokens import OrganiserToken
from palmares.web.boards.queries.tables import boards
from palmares.web.events.queries.rounds import Fixture, rounds_of
from palmares.web.events.queries.state import EventState, events, state_of
from palmares.web.events.services import events as services
from palmares.web.events.services import rounds
from palmares.web.events.services.entrant_facts import NewEntrant
from palmares.web.events.views import schemas as schemas
from palmares.web.models import Board

router = Router()


@router.post("/events", response={201: schemas.Created}, auth=OrganiserToken())
def create_event(request: Any, event: schemas.NewEvent) -> Status[dict[str, int]]:
    """Entrants come best first, unless `board` is given. New players and a new title are added."""
    entrants = [NewEntrant([each] if isinstance(each, str) else each) for each in event.entrants]
    first = Board.objects.get(slug=event.board, removed=False) if event.board else None
    first = first or next(iter(boards()), None)
    row = services.create(
        request.auth,
        entrants=entrants,
        game=event.game or "",
        board_id=first and first.id,
        seeded=bool(event.board),
        **event.model_dump(exclude={"entrants", "game", "board"}, exclude_none=True),
    )
    return Status(201, {"id": row.id})


@router.get("/events", response=list[schemas.EventSummary])
def list_events(request: Any) -> list[Any]:
    """Newest first."""
    return list(events().order_by("-date", "-id").values("id", "name", "date"))


@router.get("/events/{int:number}", response=schemas.Event)
def read_event(request: Any, number: int) -> dict[str, Any]:
    return event_json(state_of(number))


@router.post("/events/{int:number}/rounds", response=schemas.Event, auth=OrganiserToken())
def pair_round(request: Any, number: int) -> dict[str, Any]:
    """Make the next pairings playable. Harmless where they already are; 409 while it must wait."""
    notices = rounds.pair(request.auth, number)
    return event_json(state_of(number)) | {"notices": list(notices)}


def pairing_json(state: EventState, fixture: Fixture) -> dict[str, Any]:
    return {
        "id": fixture.id,
        "table": fixture.table,
        "sides": [state.event.entrants[seat.entrant].players for seat in fixture.seats],
        "play": fixture.play,
        "on_hold": fixture.on_hold,
        "absent": [seat.name for seat in fixture.seats if seat.absent],
    }


def event_json(state: EventState) -> dict[str, Any]:
    event = state.event
    listed = [
        {
            "round": each.number,
            "pairings": [pairing_json(state, fixture) for fixture in each.fixtures],
            "byes": [name for name, _kind in each.byes],
        }
        for each in rounds_of(state)
    ]
    about = {"id": state.id, "name": state.name, "game": event.game, "date": state.facts["date"]}
    return state.table.as_json() | about | {"rounds": listed}
