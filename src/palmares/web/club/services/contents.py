"""A whole club as plain data: what club.zip carries, so that another site can become that club."""

import json
from base64 import b64encode
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Field, Model

from palmares.web.boards.queries.freezing import board_when_closed
from palmares.web.hosting.transactions import consistent_reading
from palmares.web.imports.queries.sources import known_sources, packed
from palmares.web.imports.queries.stored import corrected_plays, with_facts
from palmares.web.models import (
    Board,
    Change,
    ChatService,
    ChatUndo,
    ChatUser,
    ClosedSeason,
    Club,
    Delivery,
    Destination,
    Display,
    Entrant,
    Entry,
    ErasedName,
    Event,
    Facts,
    Kind,
    Leaders,
    Link,
    Member,
    Message,
    Pairing,
    PendingImport,
    Play,
    Player,
    Reading,
    StartRating,
    Title,
    Token,
)
from palmares.web.models.facts import current_version
from palmares.web.models.reviews import Review

CLUB_FILE, PLAYS_FILE = "club.json", "plays.jsonl"

LEFT_OUT: dict[type[Model] | tuple[type[Model], str], str] = {
    **dict.fromkeys((Member, Link, Token), "An export holds no accounts and no secrets."),
    **dict.fromkeys(
        (ChatService, ChatUser, ChatUndo, Display), "They hold secrets or name accounts."
    ),
    Change: "The history names accounts. A backup keeps it.",
    **dict.fromkeys(
        (Destination, Message, Delivery, Leaders), "A copy of a club must not announce anything."
    ),
    PendingImport: "Not imported yet.",
    (Club, "public"): "No file may publish a club.",
    (Club, "access_set_aside"): "It is about accounts and secrets.",
    (Club, "generation"): "It only tells a site's processes to read again.",
    (Play, "review"): "It names accounts. A play says only why it is `on_hold`.",
    (Play, "request"): "It belongs to an account or a token.",
    (Play, "replaces"): "Only hidden rows have it.",
    **dict.fromkeys([(Play, "added"), (Reading, "change")], "The import takes their place."),
    **dict.fromkeys([(Player, "key"), (Title, "key")], "It follows from the name."),
    **dict.fromkeys(
        [(Entry, "play"), (Entry, "position"), (StartRating, "board")]
        + [(model, name) for model in (Entrant, Pairing) for name in ("event", "position")],
        "These rows are written inside the row that they belong to.",
    ),
}

_BEYOND_FACTS: dict[type[Model], tuple[str, ...]] = {
    Club: ("digest_key", "revision"),
    Player: ("id", "dropped", "erased"),
    Title: ("id", "dropped", "minutes", "bgg_id"),
    ErasedName: ("of", "digest", "player_id"),
    Board: ("id", "slug"),
    StartRating: ("player_id", *StartRating.FIGURES),
    ClosedSeason: (
        *("first", "last", "due", "preset", *ClosedSeason.LARGE_FIELDS),
        *("lowest_play", "highest_play", "closed_at"),
    ),
    Play: ("id", "revision", "origin", "global_id"),
    Entry: (),
    Event: ("finished",),
    Entrant: (),
    Pairing: (),
    Reading: ("source", "file", "digest", "options", "rows"),
}
CARRIED = {
    model: [name for name in (*getattr(model, "FACTS", ()), *more) if (model, name) not in LEFT_OUT]
    for model, more in _BEYOND_FACTS.items()
}
"""Players, titles and plays keep their ids, as closed seasons and links refer to them."""


@dataclass
class Contents:
    """Each row holds its model's `CARRIED` fields."""

    club: Facts = field(default_factory=dict)
    players: list[Facts] = field(default_factory=list)
    titles: list[Facts] = field(default_factory=list)
    erased_names: list[Facts] = field(default_factory=list)
    boards: list[Facts] = field(default_factory=list)
    """With their `titles` and `start`, as in `Board.facts`."""
    seasons: list[Facts] = field(default_factory=list)
    """With `board`, its leaderboard's facts when it was closed."""
    events: list[Facts] = field(default_factory=list)
    """With their `entrants` and `pairings`, as in `Event.facts`."""
    sources: list[Facts] = field(default_factory=list)
    corrected: list[int] = field(default_factory=list)
    """The plays that no file may change."""
    written: str = ""
    """The time of the latest export that was imported."""
    plays: list[Facts] = field(default_factory=list)
    """With their `entries` and `on_hold`. They have a file of their own, with one on each line."""


def fields_of(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    found = {each.attname: each for each in model._meta.concrete_fields}
    return {name: found[name] for name in CARRIED[model]}


def _carried(row: Model) -> Facts:
    return {name: getattr(row, name) for name in CARRIED[type(row)]}


def club_files() -> dict[str, str]:
    with consistent_reading():
        closed = ClosedSeason.objects.filter(reopened=False).order_by("id")
        events = Event.objects.filter(removed=False).order_by("id")
        imports = Change.objects.filter(kind=Kind.IMPORT).values_list("after", flat=True)
        contents = Contents(
            club=_carried(Club.objects.get()),
            players=list(map(_carried, Player.objects.order_by("id"))),
            titles=list(map(_carried, Title.objects.order_by("id"))),
            erased_names=list(map(_carried, ErasedName.objects.order_by("id"))),
            boards=[_carried(board) | board.facts() for board in Board.objects.order_by("id")],
            seasons=[_carried(row) | {"board": board_when_closed(row)} for row in closed],
            events=[_carried(row) | row.facts() for row in events],
            sources=[
                {"source": key, "file": files[-1], "rows": packed(rows)}
                | {"digest": digest, "options": options}
                for key, files, rows, digest, options in known_sources()
            ],
            corrected=sorted(corrected_plays()),
            written=max((facts["written"] for facts in imports), default=""),
        )
        about = {name: value for name, value in vars(contents).items() if name != "plays"}
        return {
            CLUB_FILE: _as_json({"version": current_version(), **about}),
            PLAYS_FILE: "".join(f"{_as_json(play)}\n" for play in _plays()),
        }


def _plays() -> Iterator[Facts]:
    for row, facts in with_facts(Play.objects.order_by("id").values_list("id", flat=True)):
        on_hold = {"on_hold": Review.of(row.review).on_hold}
        entries = [_filled(entry.items()) for entry in facts["entries"]]
        yield _filled((_carried(row) | on_hold).items()) | {"entries": entries}


def _filled(facts: Iterable[tuple[str, Any]]) -> Facts:
    """Most of a play's fields are blank."""
    return {name: fact for name, fact in facts if fact not in (None, "")}


def _as_json(value: object) -> str:
    def as_text(item: object) -> str:
        return b64encode(item).decode() if isinstance(item, bytes | memoryview) else str(item)

    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=as_text)
