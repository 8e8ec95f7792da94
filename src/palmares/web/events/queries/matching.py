"""Which play is the result of which pairing.

Nothing stores that. A play belongs to the pairing that has its event, its round and its players,
so the event follows every correction, void, merge and undo, and an export says the same.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from palmares.arrays import Ints
from palmares.events.facts import Event, Pairing
from palmares.events.sources import result_of
from palmares.plays.names import name_key
from palmares.plays.reasons import Reason
from palmares.plays.records import Entry, Play
from palmares.plays.sentences import in_sides
from palmares.web.core.names import Names
from palmares.web.core.snapshot import Snapshot

_NO_RESULT = (Reason.UNFINISHED, Reason.COOPERATIVE, Reason.DELETED)
ON_HOLD = (Reason.DISPUTED, Reason.UNCONFIRMED)

_by_event: WeakKeyDictionary[Snapshot, dict[str, Ints]] = WeakKeyDictionary()


def plays_by_event(club: Snapshot) -> dict[str, Ints]:
    """For the key of each event's name, where its plays are in the log, as they were recorded."""
    if club not in _by_event:
        log, numbers = club.log, {"": 0}
        keys = log.event.map(
            lambda name: numbers.setdefault(name_key(name), len(numbers)), np.int32
        )
        named = np.flatnonzero(keys)
        order = named[np.lexsort((log.row[named], keys[named]))]
        parts = np.split(order, np.searchsorted(keys[order], np.arange(2, len(numbers))))
        found = zip(list(numbers)[1:], parts, strict=False)
        _by_event[club] = {key: plays for key, plays in found if len(plays)}
    return _by_event[club]


def plays_of(club: Snapshot, name: str) -> list[Play]:
    """Each has its number as its id."""
    return [club.log.play(at) for at in plays_by_event(club).get(name_key(name), ())]


class Matched(NamedTuple):
    pairings: tuple[Pairing, ...]
    """With their results, also those that are on hold."""
    plays: dict[int, Play]
    """By the pairing's index."""
    strays: list[Play]
    """They name the event, and are the result of no pairing."""
    doubled: dict[int, list[str]]
    """For each pairing that has more than one result, the ids of its plays."""


class Sides:
    """Finds the entrant that a side of a play is."""

    def __init__(self, event: Event, players: Names) -> None:
        self._current = cache(players.current)
        # Of two entrants who have been merged, a play's round tells which one it has.
        self.entrants: defaultdict[frozenset[str], set[int]] = defaultdict(set)
        for at, entrant in enumerate(event.entrants):
            self.entrants[self._key(entrant.players)].add(at)

    def _key(self, names: Iterable[str]) -> frozenset[str]:
        return frozenset(map(self._current, names))

    def of(self, side: Sequence[Entry]) -> set[int]:
        return self.entrants.get(self._key(entry.player for entry in side), set())

    def seated(self, play: Play, pairing: Pairing) -> dict[int, list[Entry]]:
        """Each entrant's side, if the play has two or more of the pairing and nobody else."""
        sides, present = in_sides(play.entries), set(pairing.present)
        found = {at: list(side) for side in sides for at in self.of(side) & present}
        return found if len(found) == len(sides) > 1 else {}


def with_play(pairing: Pairing, play: Play, seated: dict[int, list[Entry]]) -> Pairing:
    """Whoever the play lacks was absent."""
    places = {at: int(side[0].place or 0) for at, side in seated.items()}
    if play.reason == Reason.FORFEIT:
        best = [at for at, place in places.items() if place == 1]
        came = best if len(best) == 1 else []
        return pairing._replace(absent=tuple(at for at in pairing.sides if at not in came))
    sides = [seated.get(at, [Entry("")]) for at in pairing.sides]
    result = result_of(sides, not play.unrated or play.reason in ON_HOLD)
    absent = tuple(at for at in pairing.sides if at not in seated)
    return pairing._replace(result=result, absent=absent)


def has_result(play: Play) -> bool:
    placed = any(entry.place for entry in play.entries) and play.reason not in _NO_RESULT
    return placed or play.reason == Reason.FORFEIT


def match_plays(event: Event, plays: Iterable[Play], players: Names) -> Matched:
    """A drawn knock-out game and its replay take their plays in the order of recording."""
    sides, pairings = Sides(event, players), list(event.pairings)
    seats = defaultdict(list)
    for index, pairing in enumerate(pairings):
        for side in pairing.sides:
            seats[str(pairing.round), side].append(index)
    found = Matched((), {}, [], {})
    for play in plays:
        first = sides.of(in_sides(play.entries)[0]) if has_result(play) else ()
        indexes = sorted(index for side in first for index in seats[play.round, side])
        fits = {at: own for at in indexes if (own := sides.seated(play, event.pairings[at]))}
        if (free := next((at for at in fits if at not in found.plays), None)) is not None:
            pairings[free] = with_play(pairings[free], play, fits[free])
            found.plays[free] = play
            continue
        found.strays.append(play)
        for at in fits:
            found.doubled.setdefault(at, [found.plays[at].id]).append(play.id)
    return found._replace(pairings=tuple(pairings))
