"""Write and delete an import's rows in short transactions, while readers cannot see them.

Other writers get their turn between two batches. A play is hidden while its import is unfinished
or undone, and a name while its key begins with HIDDEN. So one short transaction shows or hides a
whole import, and a crash leaves only hidden rows, which the next import deletes.
"""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.conf import settings
from django.db import connection
from django.db.models import QuerySet
from django.db.models.functions import Substr

from palmares.plays.names import name_key, tidy
from palmares.web.core.changes import write_lock
from palmares.web.hosting import folder
from palmares.web.models import Change, Club, Entry, Kind, Named, Play, Player, Reading, Title
from palmares.web.models.history import UNFINISHED, hidden_imports
from palmares.web.models.names import HIDDEN
from palmares.web.names.services.names import checked_name

BATCH_ROWS = 5000
# A writer in another process tries SQLite's lock every 0.1 s, so it must stay free for longer.
PAUSE_SECONDS = 0.11
_ADVISORY_LOCK = 0x696D706F


class OutOfDate(Exception):
    """The club has changed in a way that the hidden rows do not allow for."""


@contextmanager
def import_lock() -> Iterator[None]:
    """Wait until no other import runs, in any process. Take this before the write lock."""
    # A PostgreSQL club may be served from several machines, each with a folder of its own.
    shared = connection.vendor == "postgresql"
    with _advisory_lock() if shared else folder.import_lock(settings.DATA_FOLDER):
        _delete_hidden_rows()
        try:
            yield
        finally:
            _delete_hidden_rows()


@contextmanager
def _advisory_lock() -> Iterator[None]:
    connection.cursor().execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
    try:
        yield
    finally:
        connection.cursor().execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK])


class Batches:
    """A series of short transactions, which stops if a backup is restored meanwhile."""

    def __init__(self) -> None:
        self.generation = Club.objects.get().generation
        self.resume_at = 0.0
        self.replaced_names = False

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if not connection.in_atomic_block:
            time.sleep(max(self.resume_at - time.monotonic(), 0))
        began = time.monotonic()
        with write_lock():
            if Club.objects.get().generation != self.generation:
                raise OutOfDate
            yield
        ended = time.monotonic()
        self.resume_at = ended + min(PAUSE_SECONDS, ended - began)

    def of(self, rows: QuerySet[Any]) -> Iterator[QuerySet[Any]]:
        """These rows, a batch at a time."""
        ids = list(rows.order_by("id").values_list("id", flat=True))
        for at in range(0, len(ids), BATCH_ROWS):
            yield rows.model._base_manager.filter(id__in=ids[at : at + BATCH_ROWS])

    def update(self, rows: QuerySet[Any], **values: object) -> None:
        for batch in self.of(rows):
            with self.transaction():
                batch.update(**values)

    def delete(self, rows: QuerySet[Any]) -> None:
        for batch in self.of(rows):
            with self.transaction():
                batch.delete()

    def rows_for(
        self, model: type[Named], names: Iterable[str]
    ) -> tuple[dict[str, int], list[int]]:
        """The id for each spelling, and those that had to be added. New rows are hidden."""
        keys = {name: name_key(checked_name(name)) for name in names}
        stored = model.with_hidden.values_list("key", "id")
        ids = {key.removeprefix(HIDDEN): number for key, number in stored}
        missing = {key: name for name, key in keys.items() if key not in ids}
        new = [model(name=tidy(name), key=HIDDEN + key) for key, name in missing.items()]
        for at in range(0, len(new), BATCH_ROWS):
            with self.transaction():
                model.with_hidden.bulk_create(new[at : at + BATCH_ROWS])
        ids |= {key: row.id for key, row in zip(missing, new, strict=True)}
        return {name: ids[key] for name, key in keys.items()}, [row.id for row in new]

    def use_names_added_meanwhile(self) -> None:
        """A play that was recorded during the import may have brought one of its new names."""
        for model, users, column in ((Player, Entry, "player"), (Title, Play, "title")):
            hidden = dict(_hidden(model).values_list(Substr("key", 2), "id"))
            for key, number in list(model.objects.values_list("key", "id")):
                if key in hidden:
                    self.replaced_names = True
                    rows = users._base_manager.filter(**{column: hidden[key]})
                    self.update(rows, **{column: number})
                    self.delete(model.with_hidden.filter(id=hidden[key]))


def show_names(model: type[Named]) -> list[int]:
    """Returns the rows that were hidden."""
    ids = list(_hidden(model).order_by("id").values_list("id", flat=True))
    _hidden(model).update(key=Substr("key", 2))
    return ids


def _hidden(model: type[Named]) -> QuerySet[Any]:
    rows: QuerySet[Any] = model.with_hidden.filter(key__startswith=HIDDEN)
    return rows


def _delete_hidden_rows() -> None:
    batches, plays = Batches(), Play.with_hidden.filter(added__in=hidden_imports())
    with suppress(OutOfDate):
        # Entries go first, because one batch of plays may hold any number of them.
        batches.delete(Entry.objects.filter(play__in=plays))
        batches.delete(plays)
        for model in (Player, Title):
            batches.update(_hidden(model).exclude(same_as=None), same_as=None)
            batches.delete(_hidden(model))
        batches.delete(Reading.objects.filter(change__in=hidden_imports()))
        batches.delete(Change.with_hidden.filter(kind=Kind.PLAY, action=UNFINISHED))
        batches.delete(Change.with_hidden.filter(id__in=hidden_imports(), action=UNFINISHED))
