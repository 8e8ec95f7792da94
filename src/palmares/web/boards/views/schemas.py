"""What the API takes and gives for leaderboards."""

from datetime import date
from typing import Any

from pydantic import BaseModel, ConfigDict, Field


class BoardSummary(BaseModel):
    slug: str
    name: str
    rules: dict[str, Any]


class StandingsQuery(BaseModel):
    rules: str | None = Field(None, description="A preset's name; elo if no board is given either")
    board: str | None = Field(None, description="A leaderboard's slug")
    season: str | None = Field(
        None, description="Such as 2025, 2025-H1, 2025-Q2 or 2025-03. Without it, all plays count"
    )
    since: date | None = Field(None, alias="from", description="The first day")
    to: date | None = Field(None, description="The last day")
    game: str | None = None
    as_of: str | None = None


class PredictedSide(BaseModel):
    players: list[str] = Field(min_length=1)
    model_config = ConfigDict(extra="forbid")


class PlayToCome(BaseModel):
    sides: list[PredictedSide] = Field(min_length=2)
    board: str | None = Field(None, description="A leaderboard's slug")
    rules: str | None = Field(None, description="A preset's name; elo if no board is given either")
    game: str | None = None
    seated: bool = Field(False, description="Whether the first side has seat 1")
    model_config = ConfigDict(extra="forbid")


class Prediction(BaseModel):
    sides: list[dict[str, Any]]
    draw: float
    notices: list[str] = Field([], description="Such as that a name counts as a newcomer")


class Standing(BaseModel):
    rank: int | None
    player: str
    value: float | None
    deviation: float | None
    plays: int
    provisional: bool
    wins: int | None = None
    draws: int | None = None
    losses: int | None = None
    lower: float | None = None
    upper: float | None = None
    best_rank: int | None = None
    worst_rank: int | None = None
    model_config = ConfigDict(extra="allow")


class Skipped(BaseModel):
    where: str
    reason: str


class Season(BaseModel):
    key: str
    name: str
    first: date
    last: date
    closed: bool


class Standings(BaseModel):
    rules: dict[str, Any]
    plays: int
    skipped: list[Skipped]
    standings: list[Standing]
    inactive: list[Standing]
    unranked: list[Standing]
    converged: bool | None = None
    season: Season | None = None
    closed: bool = Field(False, description="Whether this is a closed season's published table")
    outdated: bool = Field(False, description="Whether a slow fit still lacks the latest changes")
