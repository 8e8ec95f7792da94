"""The API's route for players."""

from typing import Any

from ninja import Query, Router
from pydantic import BaseModel, Field

from palmares.web.core.api_lists import Page, Paging
from palmares.web.core.snapshot import snapshot

router = Router()


class Player(BaseModel):
    id: int
    name: str
    left: bool = Field(description="Whether they have left the club")


@router.get("/players", response=Page[Player])
def list_players(request: Any, asked: Query[Paging]) -> dict[str, Any]:
    """In alphabetical order. Guests and erased players are left out."""
    club = snapshot()
    items = [{"id": n, "name": name, "left": n in club.left} for n, name in club.people[asked.span]]
    return {"items": items, "count": len(club.people)}
