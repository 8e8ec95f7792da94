"""What the API takes and gives for events."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from palmares.events.facts import Format
from palmares.web.plays.views.schemas import Strict


class NewEvent(Strict):
    name: str
    game: str | None = None
    system: str = Field(description=", ".join(Format))
    entrants: list[str | list[str]] = Field(min_length=2, description="A name, or a team's names")
    rounds: int | None = Field(None, description="Of a Swiss or tables")
    board: str | None = Field(None, description="The slug of a leaderboard to seed from")
    points: list[float] | None = Field(
        None, min_length=3, max_length=4, description="For a win, a draw, a loss and a bye"
    )
    tie_breaks: list[str] | None = None
    groups: int = 1
    qualifiers: int = Field(0, le=1000, description="How many of each group go on to a knock-out")
    third_place: bool = False
    drawn: Literal["replay", "seed"] = Field("replay", description="Decides a drawn knock-out game")
    table_size: int = Field(4, ge=0, le=1000)
    by_standing: bool = Field(False, description="Seat each round of tables by the standings")


class Created(BaseModel):
    id: int


class EventSummary(BaseModel):
    id: int
    name: str
    date: str


class Pairing(BaseModel):
    id: int | None = Field(description="For `POST /api/plays`. An imported event may have none")
    table: int
    sides: list[list[str]] = Field(description="The first starts")
    play: int | None
    on_hold: str = Field(description="`disputed` or `unconfirmed` while its play does not count")
    absent: list[str] = Field(description="The entrants who forfeit")


class Round(BaseModel):
    round: int
    pairings: list[Pairing]
    byes: list[str]


class Event(EventSummary):
    system: str
    game: str
    finished: bool
    rounds: list[Round]
    standings: list[dict[str, Any]] = Field(description="As in `palmares crosstable`")
    groups: list[list[dict[str, Any]]]
    left_out: list[str]
    notices: list[str] = Field([], description="About the pairings that were just made")
