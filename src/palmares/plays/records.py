"""One play as an object, for code that handles plays one at a time."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from palmares.plays.reasons import split_reason


class Entry(NamedTuple):
    """One player's row in the plain form. Without a place or a score, they are unplaced."""

    player: str
    place: float | None = None
    team: str = ""
    score: float | None = None
    seat: int | None = None
    handicap: float | None = None
    experience: int | None = None
    guest: bool = False
    note: str = ""
    """Text that was written where a score goes, and is no number."""
    sets: Sequence[float] = ()
    """The side's points in each set. `score` is the number of sets won."""
    player_id: str = ""
    """An id from elsewhere, such as FIDE's."""
    listed_rating: float | None = None
    """The player's rating elsewhere at the time. Only FIDE's rules start from it."""
    birth_year: int | None = None


class Play(NamedTuple):
    entries: Sequence[Entry]
    date: datetime.date | str | None = None
    game: str = ""
    id: str = ""
    unrated: str = ""
    """Why the play is not rated, such as "co-operative"."""
    event: str = ""
    round: str = ""
    location: str = ""
    pace: str = ""
    note: str = ""

    @property
    def reason(self) -> str:
        """The same as a `Reason`, for code that compares. Blank for a rated play."""
        return split_reason(self.unrated)[0]
