"""A backup is one SQLite file whatever the database, so it also moves a club between the two."""

import shutil
import sqlite3
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from palmares.errors import InputError
from palmares.web.hosting.purging import purge_first_release
from palmares.web.hosting.settings import sqlite_database
from palmares.web.hosting.transactions import consistent_reading

_BATCH = 2000


def back_up(path: Path | None = None, occasion: str = "backup") -> Path:
    """Copy the club as it stands at one instant, while it goes on serving."""
    if path is None:
        path = settings.DATA_FOLDER / "backups" / f"{timezone.now():%Y%m%d-%H%M%S-%f}-{occasion}"
        path.parent.mkdir(mode=0o700, exist_ok=True)
        path = path.with_suffix(".sqlite3")
    if path.resolve().parent == settings.DATA_FOLDER and path.name.startswith("club.sqlite3"):
        raise InputError(f"{path} is the club itself. Give the backup another name.")
    try:
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            partial = Path(scratch) / "partial"
            partial.touch(0o600)
            (_copy_sqlite if connection.vendor == "sqlite" else _copy_postgresql)(partial)
            partial.replace(path)
    except OSError as error:
        message = f"{path} cannot be written: {error.strerror}. Choose another place."
        raise InputError(message) from None
    return path


def _copy_sqlite(path: Path) -> None:
    connection.ensure_connection()
    with closing(sqlite3.connect(path)) as copy:
        connection.connection.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")


def _copy_postgresql(path: Path) -> None:
    """Before an upgrade the tables are older than the models, so the migrations describe them."""
    latest = max(key for key in MigrationLoader(connection).applied_migrations if key[0] == "club")
    with _archive(path) as archive:
        state = MigrationExecutor(archive).migrate([latest])
        with consistent_reading(), transaction.atomic(archive.alias):
            _copy_rows(_tables(state.apps), DEFAULT_DB_ALIAS, archive.alias)


def restore(path: Path) -> Path:
    """Replace the club with a backup, all or nothing. Returns a backup of what was replaced."""
    with tempfile.TemporaryDirectory(dir=settings.DATA_FOLDER) as scratch:
        try:
            with _archive(Path(shutil.copyfile(path, Path(scratch) / "copy"))) as archive:
                executor = MigrationExecutor(archive)
                if not require_known_schema(executor.loader, str(path)):
                    raise DatabaseError("it holds no club")
                purge_first_release(archive)
                executor.migrate(executor.loader.graph.leaf_nodes("club"))
                replaced = back_up(occasion="before-restore")
                _replace_club(archive.alias)
        except (OSError, DatabaseError) as error:
            cause = getattr(error, "strerror", error)
            message = f"{path} cannot be restored: {cause}. Give a file made by `club backup`."
            raise InputError(message) from None
    return replaced


def _replace_club(source: str) -> None:
    tables, club = _tables(apps), apps.get_model("club.Club")
    with transaction.atomic(), connection.cursor() as cursor:
        club.objects.select_for_update().get()
        for model in (*tables, apps.get_model("sessions.Session")):
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")
        _copy_rows(tables, source, DEFAULT_DB_ALIAS)
        for statement in connection.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)
        if not club.objects.update(generation=uuid.uuid4()):
            raise DatabaseError("it holds no club")


def require_known_schema(loader: MigrationLoader, what: str) -> bool:
    """Whether the database holds a club at all."""
    applied = {key for key in loader.applied_migrations if key[0] == "club"}
    if applied - loader.disk_migrations.keys():
        raise InputError(f"{what} comes from a newer Palmares. Upgrade Palmares first.")
    return bool(applied)


@contextmanager
def _archive(path: Path) -> Iterator[DatabaseWrapper]:
    options = connections.configure_settings({DEFAULT_DB_ALIAS: sqlite_database(path)})
    alias = f"archive-{uuid.uuid4()}"
    connections[alias] = archive = DatabaseWrapper(options[DEFAULT_DB_ALIAS], alias)
    try:
        yield archive
    finally:
        archive.close()
        del connections[alias]


def _tables(registry: Any) -> list[Any]:
    return list(registry.get_app_config("club").get_models(include_auto_created=True))


def _copy_rows(tables: list[Any], source: str, target: str) -> None:
    """In any order: both databases check foreign keys when the transaction ends."""
    for model in tables:
        rows = model._base_manager.using(source).iterator(_BATCH)
        while batch := list(islice(rows, _BATCH)):
            model._base_manager.using(target).bulk_create(batch)
