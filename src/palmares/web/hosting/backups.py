"""A backup is one SQLite file whatever the database, so it also moves a club between the two."""

import logging
import sqlite3
from contextlib import closing
from itertools import islice
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO, Any

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from palmares.errors import InputError
from palmares.web.hosting import folder
from palmares.web.hosting.faults import StorageFault, storage_fault
from palmares.web.hosting.purging import purge_backup
from palmares.web.hosting.sqlite_files import as_database, find_damage
from palmares.web.hosting.transactions import consistent_reading

TIME_IN_NAME = "%Y%m%d-%H%M%S-%f"
_BATCH = 2000

log = logging.getLogger(__name__)


def dated_path(occasion: str) -> Path:
    """A new name in the club's own folder of backups."""
    name = f"{timezone.now():{TIME_IN_NAME}}-{occasion}.sqlite3"
    return folder.backups_folder(settings.DATA_FOLDER) / name


def back_up(path: Path | None = None, occasion: str = "backup") -> Path:
    """Copy the club as it stands at one instant, while it goes on serving, and check the copy."""
    own_folder = path is None
    try:
        with folder.folder_lock(settings.DATA_FOLDER):
            path = path or dated_path(occasion)
            _write_backup(path)
    except (OSError, DatabaseError, sqlite3.Error) as error:
        if fault := storage_fault(error):
            raise InputError(f"No backup was made. {fault}") from None
        if not isinstance(error, OSError):
            raise InputError(f"No backup was made: {str(error).splitlines()[0]}.") from None
        remedy = "Choose another place."
        if own_folder:
            path = settings.DATA_FOLDER / folder.BACKUPS
            remedy = "It must belong to the user who runs Palmares: see `chown -R`."
        raise InputError(f"{path} cannot be written: {error.strerror}. {remedy}") from None
    log.info("Backed up to %s", path)
    return path


def temporary_backup() -> IO[bytes]:
    """A checked backup of the club as it is now, in a file that goes when it is closed."""
    home = settings.DATA_FOLDER
    with folder.folder_lock(home), folder.unfinished_file(home / "download", home) as path:
        back_up(path)
        copy = TemporaryFile(dir=home)  # noqa: SIM115
        with path.open("rb") as backup:
            copyfileobj(backup, copy)
    copy.seek(0)
    return copy


def _write_backup(path: Path) -> None:
    target = path.resolve()
    if folder.is_own_file(target, settings.DATA_FOLDER):
        raise InputError(f"{path} is part of the club itself. Give the backup another name.")
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is a folder or a device. Give the backup a file's name.")
    require_sound_club()
    with folder.unfinished_file(target, settings.DATA_FOLDER) as unfinished:
        (_copy_sqlite if connection.vendor == "sqlite" else _copy_postgresql)(unfinished)
        with as_database(unfinished) as copy:
            purge_backup(copy)
        if damage := find_damage(unfinished):
            raise InputError(f"No backup was made: the copy failed its check ({damage}).")
        folder.move_into_place(unfinished, target)


def club_damage() -> str | None:
    """What is wrong with the club's SQLite file. PostgreSQL checks its own files."""
    path = Path(connection.settings_dict["NAME"])
    return find_damage(path) if connection.vendor == "sqlite" and path.exists() else None


def require_sound_club() -> None:
    if damage := club_damage():
        raise InputError(f"{StorageFault.DAMAGED} The check found: {damage}.")


def _copy_sqlite(path: Path) -> None:
    connection.ensure_connection()
    with closing(sqlite3.connect(path)) as copy:
        connection.connection.backup(copy)


def _copy_postgresql(path: Path) -> None:
    """Before an upgrade the tables are older than the models, so the migrations describe them."""
    applied = [key for key in MigrationLoader(connection).applied_migrations if key[0] == "club"]
    with as_database(path) as copy:
        state = MigrationExecutor(copy).migrate([max(applied)])
        with consistent_reading(), transaction.atomic(copy.alias):
            copy_rows(club_tables(state.apps), DEFAULT_DB_ALIAS, copy.alias)


def club_tables(registry: Any) -> list[Any]:
    return list(registry.get_app_config("club").get_models(include_auto_created=True))


def copy_rows(tables: list[Any], source: str, target: str) -> None:
    """In any order: both databases check foreign keys when the transaction ends."""
    for model in tables:
        rows = model._base_manager.using(source).iterator(_BATCH)
        while batch := list(islice(rows, _BATCH)):
            model._base_manager.using(target).bulk_create(batch)
