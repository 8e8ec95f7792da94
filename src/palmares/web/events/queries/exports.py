"""Every event's table and pairings, for spreadsheets."""

from typing import Any

from palmares.tables.table import Table
from palmares.web.events.queries.listing import readable_states
from palmares.web.events.queries.rounds import rounds_of
from palmares.web.events.queries.state import events

_STANDINGS = (
    "event",
    "system",
    "game",
    "date",
    "finished",
    "rank",
    "player",
    "points",
    "tie_breaks",
)
_PAIRINGS = ("event", "round", "table", "seat", "player", "play", "status")


def event_tables() -> list[Table]:
    standings: list[tuple[Any, ...]] = []
    pairings: list[tuple[Any, ...]] = []
    for state in readable_states(events().order_by("id")):
        name, event = state.name, state.event
        about = (name, str(event.system), event.game, state.facts["date"])
        for row in state.table.standings:
            ties = " ".join(f"{each.code}={each.value:g}" for each in row.tie_breaks)
            finished = "yes" if state.finished else "no"
            standings.append((*about, finished, row.rank, row.name, row.points, ties))
        pairings += [
            (name, each.round, each.table, at, seat.name, each.play, "absent" * seat.absent)
            for played in rounds_of(state)
            for each in played.fixtures
            for at, seat in enumerate(each.seats, 1)
        ]
        pairings += [
            (name, bye.round, None, None, event.entrants[bye.entrant].name, None, f"{bye.kind} bye")
            for bye in event.byes
        ]
    if not standings:
        return []
    return [Table(_STANDINGS, standings, "events"), Table(_PAIRINGS, pairings, "pairings")]
