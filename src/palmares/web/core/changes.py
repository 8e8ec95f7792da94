"""What every change shares: the write lock, and its line in the history."""

import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F

from palmares.errors import InputError
from palmares.web.core.actors import Actor
from palmares.web.core.outbox import post_change
from palmares.web.core.words import _
from palmares.web.models import Action, Change, Club, Facts, Kind, Role, Tracked


class Conflict(InputError):
    """What was asked for clashes with a change that came first."""


def already_undone() -> InputError:
    return InputError(_("This change cannot be undone, or has been already."))


# SQLite makes a waiting writer sleep and retry. Our own threads wait here, which is quicker.
_thread_lock = threading.RLock()
_writers, _writers_changed = 0, threading.Condition()


@contextmanager
def write_lock() -> Iterator[None]:
    """A transaction during which no other process writes."""
    with _counted_as_writer(), _thread_lock, transaction.atomic():
        Club.objects.select_for_update().get()
        yield


@contextmanager
def _counted_as_writer() -> Iterator[None]:
    global _writers
    with _writers_changed:
        _writers += 1
    try:
        yield
    finally:
        with _writers_changed:
            _writers -= 1
            _writers_changed.notify_all()


def wait_for_writers(seconds: float) -> None:
    """Until no thread of this process writes or waits to."""
    with _writers_changed:
        _writers_changed.wait_for(lambda: not _writers, seconds)


@contextmanager
def changing(actor: Actor, needs: Role = Role.ORGANISER) -> Iterator[int]:
    """A transaction that tables depend on, if the actor may. Yields the club's new revision."""
    actor.require(needs)
    with write_lock():
        Club.objects.update(revision=F("revision") + 1)
        yield Club.objects.get().revision


def forget_cached_plays() -> None:
    """Make every process read all the plays again, and drop its results."""
    Club.objects.update(generation=uuid.uuid4())


def kind_of(model: type[Tracked]) -> Kind:
    return Kind(model.__name__.lower())


def note(actor: Actor, kind: Kind, action: str, **details: object) -> Change:
    change = Change.objects.create(
        member=actor.member, token=actor.token, kind=kind, action=action, **details
    )
    post_change(change)
    return change


def note_added(actor: Actor, row: Tracked) -> None:
    note(actor, kind_of(type(row)), Action.ADD, subject=row.id, after=row.facts())


def revise(
    actor: Actor, action: Action, row: Tracked, facts: Facts, **related: Change | None
) -> Change | None:
    """Change some of a row's facts. Nothing is noted if they are the same already."""
    before = row.facts()
    if (after := before | facts) != before:
        row.set_facts(after)
        kind = kind_of(type(row))
        return note(actor, kind, action, subject=row.id, before=before, after=after, **related)
    return None
