"""Entrants from names, and an event from a list of them."""

from collections.abc import Sequence
from typing import Any

from palmares.errors import InputError, did_you_mean
from palmares.events.checks import check_event, check_size, format_named
from palmares.events.facts import Entrant, Event
from palmares.language import _
from palmares.plays.names import name_key, tidy

Named = Entrant | str | Sequence[str]
"""A name, a team's names, or an entrant in full."""


def entrant_named(named: Named) -> Entrant:
    if isinstance(named, Entrant):
        return named
    players = [tidy(name) for name in ([named] if isinstance(named, str) else named)]
    return Entrant(" & ".join(players), tuple(players) if len(players) > 1 else ())


def entrant_key(entrant: Entrant) -> frozenset[str]:
    return frozenset(entrant.players)


def new_event(entrants: Sequence[Named], system: str, **options: Any) -> Event:
    """An event that has not begun. Entrants come best first. `options` are fields of `Event`."""
    check_size(len(entrants), 0)
    field = [entrant_named(each) for each in entrants]
    seen = set()
    for player in (player for entrant in field for player in entrant.players):
        if player and name_key(player) in seen:
            raise InputError(_("{player} is named twice. Name each player once.", player=player))
        seen.add(name_key(player))
    event = Event(field, format_named(system), **options)
    check_event(event)
    return event


def find_entrant(event: Event, name: str) -> int:
    """By the entrant's name, or that of one of its players."""
    for key in (tidy, name_key):
        for at, entrant in enumerate(event.entrants):
            if key(name) in map(key, (entrant.name, *entrant.members)):
                return at
    message = _('The event has no entrant called "{name}".', name=name)
    raise InputError(message + did_you_mean(name, (each.name for each in event.entrants)))
