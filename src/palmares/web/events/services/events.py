"""Make an event, change its settings, end it or remove it."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from palmares.errors import InputError
from palmares.events.checks import check_event, format_named
from palmares.web.core.actors import Actor
from palmares.web.core.changes import Conflict, changing, note_added, revise
from palmares.web.core.snapshot import Snapshot, snapshot
from palmares.web.core.words import _
from palmares.web.events.queries.seeding import Seeds
from palmares.web.events.queries.state import EventState, events
from palmares.web.events.queries.stored import as_event, blank_facts
from palmares.web.events.services import progress
from palmares.web.events.services.entrant_facts import NewEntrant, with_entrants
from palmares.web.models import Action, Club, Event, Facts, Role, Title
from palmares.web.names.services.names import checked_name, rows_for

OPEN_TO_CHANGE = ("name", "rounds", "points", "tie_breaks", "drawn")
"""The settings that may change once there are pairings."""


class Editing(NamedTuple):
    """An event under the club's lock."""

    actor: Actor
    state: EventState
    club: Snapshot

    def store(self, changes: Facts) -> EventState:
        state = progress.store(self.actor, Action.EDIT, self.state, changes, self.club)
        return progress.go_on(self.actor, state, self.club, self.state if state.started else None)


@contextmanager
def editing(actor: Actor, number: int, needs: Role = Role.ORGANISER) -> Iterator[Editing]:
    with changing(actor, needs):
        club = snapshot()
        yield Editing(actor, EventState.of(number, events().get(id=number).facts(), club), club)


@contextmanager
def running(actor: Actor, number: int, needs: Role = Role.ORGANISER) -> Iterator[Editing]:
    """The same, for a change that only an event that is run here can take."""
    with editing(actor, number, needs) as edit:
        if edit.state.facts["imported"]:
            raise InputError(_("This event was imported. Correct its plays, or import it again."))
        yield edit


def create(
    actor: Actor,
    name: str,
    system: str,
    entrants: Sequence[NewEntrant] = (),
    game: str = "",
    **settings: Any,
) -> Event:
    """`settings` are other facts of `Event`. New players and a new title are added."""
    actor.require(Role.ORGANISER)
    facts = blank_facts() | {"seed": secrets.randbelow(2**31)} | settings
    facts |= {"name": checked_name(name), "system": str(format_named(system))}
    seeds = Seeds.of(facts["board_id"])
    with changing(actor):
        facts = with_entrants(facts | _title(game), entrants, seeds)
        facts["date"] = facts["date"] or str(Club.objects.get().today())
        club = snapshot()
        progress.require_free_name(facts["name"], club)
        check_event(as_event(facts, club.players))
        row = Event()
        row.set_facts(facts)
        note_added(actor, row)
        return row


def _title(game: str) -> Facts:
    return {"title_id": rows_for(Title, [game])[0][game] if game.strip() else None}


def configure(actor: Actor, number: int, **settings: Any) -> None:
    """`settings` are facts of `Event`."""
    with editing(actor, number) as edit:
        state = edit.state
        changes: Facts = {key: new for key, new in settings.items() if new != state.facts[key]}
        if "name" in changes:
            changes["name"] = checked_name(changes["name"])
        if state.started and not state.derived and not changes.keys() <= set(OPEN_TO_CHANGE):
            raise Conflict(_("The event has begun. To change its system, take back round 1."))
        planned = changes.get("rounds", state.event.planned_rounds) or 0
        if not state.pairs_itself and planned < state.event.last_round:
            message = _("Round {round} is paired already.", round=state.event.last_round)
            raise InputError(message)
        edit.store(changes)


def end(actor: Actor, number: int, *, ended: bool = True) -> None:
    """The table as it stands is final, or with `ended` false no longer is."""
    with running(actor, number) as edit:
        if not edit.state.started:
            raise InputError(_("This event has no pairings yet."))
        edit.store({"ended": ended})


def remove(actor: Actor, number: int) -> None:
    """Its plays stay, and the history can bring it back."""
    with changing(actor):
        revise(actor, Action.REMOVE, events().get(id=number), Event.ABSENT)
