"""Lists of events, and their winners."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from django.db.models import QuerySet

from palmares.errors import InputError
from palmares.web.events.queries.state import EventState, events, state_of
from palmares.web.models import Event


def readable_states(rows: Iterable[Event]) -> Iterator[EventState]:
    """Corrections may have left an imported event's plays without a table. Its page says why."""
    for row in rows:
        with suppress(InputError):
            state = state_of(row.id)
            if state.table:
                yield state


def finished_events() -> QuerySet[Event]:
    """Newest first."""
    return events().filter(finished=True).order_by("-date", "-id")


def open_events() -> QuerySet[Event]:
    return events().filter(finished=False).order_by("-date", "-id")


class Summary(NamedTuple):
    row: Event
    state: EventState | None
    """None for an imported event that has no table."""

    @property
    def winners(self) -> str:
        return ", ".join(row.name for row in self.state.table.winners) if self.state else ""


def summaries(rows: Iterable[Event]) -> list[Summary]:
    rows = list(rows)
    states = {state.id: state for state in readable_states(rows)}
    return [Summary(row, states.get(row.id)) for row in rows]
