"""Insert many plays, a batch at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

import numpy as np
from django.db import connection

from palmares.arrays import Ints
from palmares.web.imports.services import staging
from palmares.web.models import Change, Entry, Facts, Play
from palmares.web.plays.services.storing import Storing

Item = TypeVar("Item")
_PlayWithEntries = tuple[Play, list[Facts]]


def add_plays(
    storing: Storing,
    origins: Sequence[str],
    change: Change,
    revision: int,
    batches: staging.Batches,
) -> Ints:
    """Returns their ids."""
    ids: list[int] = []
    for batch in batched(_plays(storing, origins, change, revision), lambda play: 1 + len(play[1])):
        with batches.transaction():
            Play.objects.bulk_create(play for play, _entries in batch)
            insert_entries(batch)
        ids += (play.id for play, _entries in batch)
    return np.array(ids, np.int64)


def _plays(
    storing: Storing, origins: Sequence[str], change: Change, revision: int
) -> Iterator[_PlayWithEntries]:
    for facts, origin, global_id in zip(storing, origins, storing.log.global_ids, strict=True):
        fields = {name: facts[name] for name in Play.FACTS}
        play = Play(**fields, revision=revision, added=change, origin=origin, global_id=global_id)
        yield play, facts["entries"]


def batched(items: Iterable[Item], rows: Callable[[Item], int]) -> Iterator[list[Item]]:
    """By the number of rows, as a play may have thousands of entries."""
    batch, size = [], 0
    for item in items:
        batch.append(item)
        size += rows(item)
        if size >= staging.BATCH_ROWS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def insert_entries(plays: list[_PlayWithEntries]) -> None:
    """In plain SQL: `bulk_create` would hold the write lock several times as long."""
    quote, names = connection.ops.quote_name, ("play_id", "position", *Entry.FACTS)
    columns, marks = ", ".join(map(quote, names)), ", ".join(["%s"] * len(names))
    rows = [
        (play.id, position, *(entry[name] for name in Entry.FACTS))
        for play, entries in plays
        for position, entry in enumerate(entries)
    ]
    with connection.cursor() as cursor:
        table = quote(Entry._meta.db_table)
        cursor.executemany(f"INSERT INTO {table} ({columns}) VALUES ({marks})", rows)
