"""The fields of a play, declared once. Reading, checks, storage and the API follow this table."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from palmares.language import N_
from palmares.plays.kinds import Number, OneOf, Points, Text


class Level(Enum):
    """What has one value of a field. An entry is one player in one play."""

    PLAY = auto()
    SIDE = auto()
    ENTRY = auto()


@dataclass(frozen=True)
class Field:
    name: str
    """Its column in the plain form, its role in a layout, and its attribute on `Log`."""
    level: Level
    label: str
    kind: Any = None
    """A `Kind`. None for the fields that say who played what and who won: they have own code."""
    always_written: bool = False
    """Whether the plain form has the column even when it is empty."""
    short_name: str = ""
    private: bool = False
    """Whether the site keeps it only for rating, and leaves it out of its pages and its API."""

    @property
    def attribute(self) -> str:
        """Its name on `Play` or `Entry`, and in the API."""
        return self.short_name or self.name


PLACE = Number(1, 1e9, N_("Places start at 1; leave the cell empty for an unplaced side."), blank=0)
_SCORE = Number(-1e100, 1e100, N_("Write a number, or leave the cell empty."))
_SEAT = Number(1, 1e6, N_("Seats are whole numbers from 1."), whole=True, blank=0)
_HANDICAP = Number(0, 100, N_("A handicap is a factor from 0 to 100, such as 0.8."), blank=1)
_EXPERIENCE = Number(
    1, 1e9, N_("Count the player's plays of this title, this one included."), whole=True, blank=0
)
_RATING = Number(0, 1e6, _SCORE.remedy)
_YEAR = Number(1, 9999, N_("Write the year alone, such as 2009."), whole=True, blank=0)
PACES = ("classical", "rapid", "blitz", "bullet")
_PACE = OneOf(PACES, N_("Write classical, rapid, blitz or bullet."))

# In the order of the plain form's columns.
FIELDS = (
    Field("play", Level.PLAY, N_("Play number"), always_written=True),
    Field("date", Level.PLAY, N_("Date"), always_written=True),
    Field("game", Level.PLAY, N_("Title"), always_written=True),
    Field("player", Level.ENTRY, N_("Player"), always_written=True),
    Field("team", Level.SIDE, N_("Team"), always_written=True),
    Field("place", Level.SIDE, N_("Place"), always_written=True),
    Field("score", Level.ENTRY, N_("Score"), _SCORE, always_written=True),
    Field("seat", Level.ENTRY, N_("Seat"), _SEAT, always_written=True),
    Field("handicap", Level.ENTRY, N_("Handicap"), _HANDICAP, always_written=True),
    Field("experience", Level.ENTRY, N_("Experience"), _EXPERIENCE, always_written=True),
    Field("guest", Level.ENTRY, N_("Guest")),
    Field("unrated", Level.PLAY, N_("Why it is not rated")),
    Field("note", Level.ENTRY, N_("Note"), Text()),
    Field("by_score", Level.PLAY, N_("Places follow the scores")),
    Field("sets", Level.SIDE, N_("Sets"), Points()),
    Field("event", Level.PLAY, N_("Event"), Text()),
    Field("round", Level.PLAY, N_("Round"), Text()),
    Field("location", Level.PLAY, N_("Location"), Text()),
    Field("pace", Level.PLAY, N_("Pace"), _PACE),
    Field("play_note", Level.PLAY, N_("Note on the play"), Text(), short_name="note"),
    Field("player_id", Level.ENTRY, N_("Player's id"), Text()),
    Field("listed_rating", Level.ENTRY, N_("Listed rating"), _RATING, private=True),
    Field("birth_year", Level.ENTRY, N_("Year of birth"), _YEAR, private=True),
)

DETAILS = {field.name: field for field in FIELDS if field.kind}
"""The fields that need no code of their own, by name."""

PLAY_DETAILS = tuple(field for field in DETAILS.values() if field.level is Level.PLAY)
"""The details that are attributes of `Play`."""

ENTRY_DETAILS = tuple(field for field in DETAILS.values() if field.level is not Level.PLAY)
"""The details that are attributes of `Entry`. Each member of a side holds the side's."""
