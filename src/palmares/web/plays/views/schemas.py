"""What the API takes and gives for plays."""

import datetime
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from palmares.plays.records import Entry, Play
from palmares.web.plays.services.storing import MOST_PLAYERS, sides_of

Text = Annotated[str, Field(max_length=1000)]
_FIGURES = ("place", "score", "seat", "handicap", "experience")


class Strict(BaseModel):
    """A misspelt key is refused: ignoring it would store a wrong result."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Side(Strict):
    players: list[Text] = Field([], max_length=MOST_PLAYERS)
    guests: list[Text] = Field([], max_length=MOST_PLAYERS, description="One-off players")
    place: float | None = Field(None, description="From 1. Beside placed sides, none is unplaced")
    score: float | None = Field(None, description="Decides the places if none is given")
    seat: int | None = Field(None, description="1 is home, white, or whoever starts")
    handicap: float | None = None
    experience: int | None = None


class NewPlay(Strict):
    date: Text | None = Field(None, description="ISO, with or without a time; today if left out")
    game: Text | None = None
    sides: list[Side] = Field(min_length=1, max_length=MOST_PLAYERS)
    unrated: Text = Field("", description="Why the play does not count, such as co-operative")

    def as_play(self, today: datetime.date) -> Play:
        entries = []
        for number, side in enumerate(self.sides, 1):
            names = [(name, False) for name in side.players] + [(n, True) for n in side.guests]
            team = str(number) if len(names) > 1 else ""
            figures = {name: getattr(side, name) for name in _FIGURES}
            # A side without players gets a nameless one, which the checks then refuse.
            entries += [
                Entry(name, team=team, guest=guest, **figures)
                for name, guest in names or [("", False)]
            ]
        date = today if self.date is None else self.date
        return Play(entries, date, self.game or "", unrated=self.unrated)


class CorrectedPlay(NewPlay):
    date: Text
    revision: int
    id: int | None = None
    voided: bool | None = Field(None, description="Ignored, as `id` is")


class Recorded(BaseModel):
    id: int


class StoredPlay(Recorded):
    revision: int
    voided: bool
    date: str
    game: str
    sides: list[Side]
    unrated: str


def play_json(play: Play) -> dict[str, Any]:
    sides = []
    for entries in sides_of(play):
        scores = [entry.score for entry in entries if entry.score is not None]
        sides.append(
            {
                "players": [entry.player for entry in entries if not entry.guest],
                "guests": [entry.player for entry in entries if entry.guest],
                **{name: getattr(entries[0], name) for name in _FIGURES},
                "score": sum(scores) if len(set(scores)) > 1 else next(iter(scores), None),
            }
        )
    return {"date": play.date, "game": play.game, "sides": sides, "unrated": play.unrated}
