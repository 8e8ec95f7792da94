"""What is known of an event. An entrant is referred to by its index in `Event.entrants`."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Literal, NamedTuple

from palmares.language import N_


class Format(StrEnum):
    """An event's system. The site stores these codes, so changing one needs a migration."""

    SWISS = "swiss"
    ROUND_ROBIN = "round-robin"
    DOUBLE_ROUND_ROBIN = "double-round-robin"
    KNOCKOUT = "knockout"
    DOUBLE_KNOCKOUT = "double-knockout"
    TABLES = "tables"

    @property
    def words(self) -> str:
        """Translate it to show it."""
        return _FORMAT_WORDS[self]


_FORMAT_WORDS = {
    Format.SWISS: N_("Swiss"),
    Format.ROUND_ROBIN: N_("Round-robin"),
    Format.DOUBLE_ROUND_ROBIN: N_("Double round-robin"),
    Format.KNOCKOUT: N_("Knock-out"),
    Format.DOUBLE_KNOCKOUT: N_("Double knock-out"),
    Format.TABLES: N_("Tables of three or more"),
}
ROUND_ROBINS = (Format.ROUND_ROBIN, Format.DOUBLE_ROUND_ROBIN)
KNOCKOUTS = (Format.KNOCKOUT, Format.DOUBLE_KNOCKOUT)


class Entrant(NamedTuple):
    """A player, or a fixed team."""

    name: str
    members: Sequence[str] = ()
    """A team's players. Empty for a player."""
    rating: float | None = None
    """On Elo's scale. Performance ratings use it, and the tie-breaks that rest on ratings."""
    withdrawn: bool = False
    """Is paired no more, and forfeits each pairing that has no result."""
    player_id: str = ""
    birth_year: int | None = None

    @property
    def players(self) -> list[str]:
        return list(self.members or [self.name])


class Result(NamedTuple):
    """How a pairing ended. Each field follows the order of the pairing's sides."""

    places: Sequence[int]
    """Written 1, 1, 3, so a draw is (1, 1). 0 is unplaced: behind all who have a place."""
    scores: Sequence[float | None] = ()
    sets: Sequence[Sequence[float]] = ()
    """Each side's points in each set."""
    rated: bool = True
    """False for a game that counts in the event, and not for ratings."""
    awarded: Sequence[float] = ()
    """Only where an arbiter gave a duel less than a whole point, such as (0.5, 0)."""


class Pairing(NamedTuple):
    round: int
    """From 1."""
    sides: tuple[int, ...]
    """Entrants in the order of their seats: the first is white, or starts."""
    result: Result | None = None
    absent: tuple[int, ...] = ()
    """The entrants who forfeit. Both sides of a duel make a double forfeit."""
    match: str = ""
    """In a knock-out, its `Match.key`. Keep it as `next_pairings` gave it."""
    through: int | None = None
    """Who goes on from a drawn knock-out game, if the organiser says: on penalties, say."""
    date: datetime.date | None = None

    @property
    def present(self) -> list[int]:
        return [side for side in self.sides if side not in self.absent]

    @property
    def played(self) -> bool:
        return self.result is not None and len(self.present) > 1

    @property
    def open(self) -> bool:
        """It waits for a result."""
        return self.result is None and len(self.present) > 1


class ByeKind(StrEnum):
    GIVEN = "given"
    """By the pairing. It earns `Points.bye` in a Swiss, and nothing in other systems."""
    FULL = "full"
    HALF = "half"
    ZERO = "zero"


class Bye(NamedTuple):
    """A round without an opponent. One that is asked for may name a round still to come."""

    round: int
    entrant: int
    kind: ByeKind = ByeKind.GIVEN


class Points(NamedTuple):
    """At tables, first place earns `win`, last earns `loss`, and the others are evenly between."""

    win: float = 1.0
    draw: float = 0.5
    loss: float = 0.0
    bye: float | None = None
    """For the bye that a Swiss pairing gives. None is as much as a win."""

    def for_bye(self, kind: ByeKind) -> float:
        if kind == ByeKind.GIVEN and self.bye is not None:
            return self.bye
        return {ByeKind.HALF: self.draw, ByeKind.ZERO: 0.0}.get(kind, self.win)


class State(StrEnum):
    READY = "ready"
    """There are new pairings."""
    WAIT = "wait"
    """Results are missing."""
    TIED = "tied"
    """No tie-break says who leaves a group. The organiser must add to `Event.settled`."""
    NO_LEGAL_ROUND = "no_legal_round"
    """The organiser must pair by hand, or end the event."""
    FINISHED = "finished"


class Next(NamedTuple):
    """What to add to an event. It may be several rounds, or more pairings for a round."""

    state: State
    pairings: Sequence[Pairing] = ()
    """By round, and within it by table."""
    byes: Sequence[Bye] = ()
    """Only those that the pairing gives."""
    notices: Sequence[str] = ()
    """Sentences for the organiser, such as why there are no pairings."""
    repeats: int = 0
    """At tables: how many times two entrants meet again, over the whole event."""
    tied: Sequence[int] = ()


@dataclass(frozen=True)
class Event:
    entrants: Sequence[Entrant]
    """Best first. A late entry is one more entrant: ask `check_late_entry` first."""
    system: Format = Format.SWISS
    name: str = ""
    rounds: int | None = None
    """How many a Swiss or `tables` has. None takes the usual number for the entrants."""
    pairings: Sequence[Pairing] = ()
    """All that have been made, in the order of their making. They are never made again."""
    byes: Sequence[Bye] = ()
    """Given and asked for."""
    points: Points = Points()  # noqa: RUF009
    tie_breaks: Sequence[str] | None = None
    """Codes of `tie_breaks.NAMES`. None takes the system's own."""
    forbidden: Sequence[tuple[int, int]] = ()
    """Entrants who should not meet."""
    settled: Sequence[int] = ()
    """The organiser's order, best first, for entrants whom no tie-break parts.

    A mention that says who leaves a group counts only there. A second one is for the final table.
    """
    ended: bool = False
    """Nothing more is paired, whatever the system would ask for. An imported event has ended."""
    top_seed_starts: bool = True
    """Swiss: the first seed has seat 1 in round 1."""
    groups: int = 1
    """Round-robins: how many groups the entrants are dealt into."""
    qualifiers: int = 0
    """Round-robins: how many of each group go on to a knock-out."""
    third_place: bool = False
    drawn: Literal["replay", "seed"] = "replay"
    """A drawn knock-out game is played again with seats swapped, or the better seed goes on."""
    table_size: int = 4
    by_standing: bool = False
    """Tables: seat each round by the standings, and not all of them beforehand."""
    seed: int = 0
    """Of the draw for tables."""
    lowest_wins: bool = False
    """The title is won by the lowest score."""
    game: str = ""
    location: str = ""

    @cached_property
    def standing_pairings(self) -> tuple[Pairing, ...]:
        """`pairings`, with those who have withdrawn absent from each that has no result."""
        gone = {at for at, entrant in enumerate(self.entrants) if entrant.withdrawn}
        return tuple(
            each._replace(
                absent=tuple(side for side in each.sides if side in gone or side in each.absent)
            )
            if each.open and not gone.isdisjoint(each.sides)
            else each
            for each in self.pairings
        )

    @cached_property
    def last_round(self) -> int:
        """The last that has been paired, or 0."""
        return max((pairing.round for pairing in self.pairings), default=0)

    @property
    def active(self) -> list[int]:
        return [at for at, entrant in enumerate(self.entrants) if not entrant.withdrawn]

    @cached_property
    def ratings(self) -> list[float]:
        """An entrant who has none counts at the mean of the others', or else at 1500."""
        known = [each.rating for each in self.entrants if each.rating is not None]
        usual = sum(known) / len(known) if known else 1500.0
        return [usual if each.rating is None else each.rating for each in self.entrants]

    @property
    def waiting(self) -> bool:
        return any(pairing.open for pairing in self.standing_pairings)

    @property
    def planned_rounds(self) -> int:
        """Of a Swiss or `tables`."""
        return self.rounds or usual_rounds(self.system, len(self.entrants))

    @property
    def has_bracket(self) -> bool:
        return self.system in KNOCKOUTS or (self.system in ROUND_ROBINS and self.qualifiers > 0)

    def present_in(self, round: int) -> list[int]:
        """Who can be paired in a round to come."""
        resting = {bye.entrant for bye in self.byes if bye.round == round}
        return [at for at in self.active if at not in resting]

    def names(self, entrants: Sequence[int]) -> str:
        return ", ".join(self.entrants[at].name for at in entrants)

    def extended(self, new: Next) -> "Event":
        return replace(self, pairings=(*self.pairings, *new.pairings), byes=(*self.byes, *new.byes))

    def with_result(self, index: int, result: Result | None, absent: Sequence[int] = ()) -> "Event":
        """With the result of `pairings[index]` entered, corrected or taken away."""
        pairings = list(self.pairings)
        pairings[index] = pairings[index]._replace(result=result, absent=tuple(absent))
        return replace(self, pairings=tuple(pairings))


def usual_rounds(system: Format, entrants: int) -> int:
    """A Swiss has one more than a knock-out would, but few enough that nobody need meet twice."""
    if system == Format.TABLES:
        return 3
    knockout = max(entrants - 1, 1).bit_length()
    return max(knockout, min(knockout + 1, entrants // 2))
