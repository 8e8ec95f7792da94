"""An event that was run elsewhere: from its plays alone, or as a TRF file states it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from palmares.errors import InputError
from palmares.events import facts as library
from palmares.events.checks import check_size
from palmares.events.sources import Sourced, event_from_plays, event_names
from palmares.events.trf_reading import event_from_trf
from palmares.formats.layout import Layout
from palmares.formats.sources import Source
from palmares.plays.log import Log
from palmares.plays.names import name_key
from palmares.plays.records import Play
from palmares.standings.filters import Filters
from palmares.web.core.names import Names
from palmares.web.events.queries.stored import blank_facts, bye_facts, only_paired, pairing_facts
from palmares.web.models import Event, Facts

_LONGEST_WITHOUT_ROUNDS = 7
"""In days."""


def from_plays(facts: Facts, plays: Sequence[Play], *, lowest_wins: bool = False) -> Sourced:
    """As `palmares crosstable` reads them. It holds only tuples, so that it can be a key."""
    found = event_from_plays(
        plays,
        system=library.Format(facts["system"]) if facts["system"] else None,
        name=facts["name"],
        points=library.Points(*facts["points"]),
        tie_breaks=None if facts["tie_breaks"] is None else tuple(facts["tie_breaks"]),
        lowest_wins=lowest_wins,
    )
    lists = {name: tuple(getattr(found.event, name)) for name in ("entrants", "pairings", "byes")}
    return found._replace(event=replace(found.event, **lists))  # type: ignore[arg-type]


def with_listed_ratings(event: library.Event, plays: Iterable[Play]) -> library.Event:
    """Only the plays hold a file's ratings, so that erasing a player reaches them."""
    ratings = {entry.player: entry.listed_rating for play in plays for entry in play.entries}
    rated = (each._replace(rating=ratings.get(each.name)) for each in event.entrants)
    return replace(event, entrants=tuple(rated))


def is_tournament(log: Log) -> bool:
    """For the plays of one event. Chess sites also call "Rated blitz game" an event."""
    if log.round.filled().any():
        return True
    in_all = set.intersection(*({entry.player for entry in play.entries} for play in log))
    return not in_all and log.day[-1] - log.day[0] < _LONGEST_WITHOUT_ROUNDS


def events_in(log: Log, stated: Iterable[library.Event], known: Collection[str]) -> Iterator[str]:
    """The names of the events that importing these plays makes. `known` holds keys to leave out."""
    with_facts = {name_key(each.name) for each in stated}
    for name in event_names(log):
        if name_key(name) in with_facts.difference(known):
            yield name
        elif name_key(name) not in known:
            own = log.select(Filters(event=(name,)).passing(log))
            with suppress(InputError):
                check_size(0, len(own))
                if is_tournament(own):
                    event_from_plays(list(own))
                    yield name


def stated_events(file: Source, encoding: str | None) -> list[library.Event]:
    """None unless it is a TRF file. Unlike its plays, that holds the byes and the tie-breaks."""
    with suppress(InputError):
        return [event_from_trf(file, layout=Layout(encoding=encoding)).event]
    return []


def stated_facts(event: library.Event, player: Callable[[str], str], players: Names) -> Facts:
    """Empty if someone who played was not imported."""
    facts = blank_facts() | {name: getattr(event, name) for name in Event.OPTIONS}
    facts |= {
        "system": str(event.system),
        "points": list(event.points),
        "tie_breaks": event.tie_breaks and list(event.tie_breaks),
        "byes": bye_facts(event.byes),
        # The plays say who was absent, so that it can be corrected.
        "pairings": [pairing_facts(each._replace(absent=())) for each in event.pairings],
        "entrants": [
            {"players": [players.find(player(each.name))], "team": ""}
            | {"rating": None, "withdrawn": each.withdrawn}
            for each in event.entrants
        ],
    }
    facts = only_paired(facts)
    ids = [each["players"][0] for each in facts["entrants"]]
    return facts if len(set(ids) - {None}) == len(ids) else {}
