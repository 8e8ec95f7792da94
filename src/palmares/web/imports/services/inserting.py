"""Insert many plays, a batch at a time."""

from collections.abc import Iterable, Iterator

from django.db import connection

from palmares.plays.fingerprints import fingerprints
from palmares.web.imports.services import staging
from palmares.web.models import Change, Entry, Facts, Play
from palmares.web.plays.services.storing import Storing

_PlayWithEntries = tuple[Play, list[Facts]]


def add_plays(storing: Storing, change: Change, revision: int, batches: staging.Batches) -> None:
    for batch in _batched(_plays(storing, change, revision)):
        with batches.transaction():
            Play.objects.bulk_create(play for play, _entries in batch)
            _insert_entries(batch)


def _plays(storing: Storing, change: Change, revision: int) -> Iterator[_PlayWithEntries]:
    log = storing.log
    for facts, origin, global_id in zip(storing, fingerprints(log), log.global_ids, strict=True):
        fields = {name: facts[name] for name in Play.FACTS}
        play = Play(**fields, revision=revision, added=change, origin=origin, global_id=global_id)
        yield play, facts["entries"]


def _batched(plays: Iterable[_PlayWithEntries]) -> Iterator[list[_PlayWithEntries]]:
    """By the number of rows, as a play may have thousands of entries."""
    batch, size = [], 0
    for play, entries in plays:
        batch.append((play, entries))
        size += 1 + len(entries)
        if size >= staging.BATCH_ROWS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _insert_entries(plays: list[_PlayWithEntries]) -> None:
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
