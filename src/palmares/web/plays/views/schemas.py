"""What the API takes and gives for plays. The keys of the details follow the table of fields."""

from collections.abc import Iterable
from datetime import date
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, create_model

from palmares.plays import fields
from palmares.web.core.api_lists import Paging
from palmares.web.plays.views.bodies import MEMBER_DETAILS, SIDE_DETAILS


class Strict(BaseModel):
    """A misspelt key is refused: ignoring it would store a wrong result."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


def _as_text(value: object) -> object:
    """Programs often hold a round or an id as a number, and a blank as null."""
    return "" if value is None else str(value) if type(value) is int else value


def _with_keys(name: str, details: Iterable[fields.Field]) -> Any:
    keys: dict[str, Any] = {}
    for detail in details:
        kind = detail.kind
        taken = kind.json_type
        keys[detail.attribute] = (
            Annotated[str, BeforeValidator(_as_text)] if taken is str else taken,
            Field(kind.value(kind.cell(None)), title=detail.label),
        )
    return create_model(name, __base__=Strict, **keys)


_MemberDetails = _with_keys("MemberDetails", MEMBER_DETAILS)
_SideDetails = _with_keys("SideDetails", SIDE_DETAILS)
_PlayDetails = _with_keys("PlayDetails", fields.PLAY_DETAILS)


class Member(_MemberDetails):  # type: ignore[misc, valid-type]
    name: str
    guest: bool = False


class Side(_SideDetails):  # type: ignore[misc, valid-type]
    players: list[str] = []  # noqa: RUF012
    guests: list[str] = Field([], description="One-off players")
    place: float | None = Field(None, description="From 1. Beside placed sides, none is unplaced")
    team: str = Field("", description="The team's name")
    members: list[Member] = Field([], description="Each player's and each guest's own details")


class NewPlay(_PlayDetails):  # type: ignore[misc, valid-type]
    date: str | None = Field(None, description="ISO, with or without a time; today if left out")
    game: str | None = None
    sides: list[Side] = Field(min_length=1)
    unrated: str = Field("", description="Why the play does not count, such as co-operative")


class RecordedPlay(NewPlay):
    pairing: int | None = Field(None, ge=0, lt=2**62, description="The pairing that it decides")


class CorrectedPlay(NewPlay):
    date: str
    sides: list[Side]
    revision: int
    id: int | None = None
    voided: bool | None = Field(None, description="Ignored, as `id` is")
    on_hold: str | None = Field(None, description="Ignored too")
    closed_seasons: list[dict[str, str]] | None = Field(None, description="Ignored too")


_CLOSED = "The `board` and `season` of each closed season that holds its date, and so will not move"


class Change(BaseModel):
    board: str
    player: str
    before: float | None
    after: float | None
    change: float | None


class Changes(BaseModel):
    changes: list[Change]
    pending_boards: list[str] = Field([], description="Those too slow to be waited for")


class Recorded(Changes):
    id: int
    closed_seasons: list[dict[str, str]] = Field([], description=_CLOSED)


class PlaysQuery(Paging):
    player: str = ""
    game: str = ""
    event: str = ""
    since: date | None = Field(None, alias="from", description="The first day")
    to: date | None = Field(None, description="The last day")


class StoredPlay(_PlayDetails):  # type: ignore[misc, valid-type]
    id: int
    revision: int
    voided: bool
    on_hold: str = Field(description="`disputed` or `unconfirmed` while it does not count")
    closed_seasons: list[dict[str, str]] = Field(description=_CLOSED)
    date: str
    game: str
    sides: list[Side]
    unrated: str
