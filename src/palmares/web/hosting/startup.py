"""Open a club: its folder, its secret and its database, brought up to date."""

import atexit
import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from palmares.errors import InputError
from palmares.web.hosting import folder
from palmares.web.hosting.backups import back_up, require_sound_club
from palmares.web.hosting.faults import storage_fault
from palmares.web.hosting.purging import purge_first_release
from palmares.web.hosting.settings import django_settings
from palmares.web.hosting.sqlite_files import checkpoint

_MIGRATION_LOCK = 0x70616C6D

log = logging.getLogger(__name__)


def open_club(
    home: Path,
    database_url: str | None = None,
    *,
    url: str = "",
    any_host: bool = False,
    create: bool = True,
) -> Path | None:
    """Set Django up. Returns the backup that was taken, if the database had to be migrated."""
    with starting(home, database_url, url=url, any_host=any_host, create=create):
        folder.mark_in_use(settings.DATA_FOLDER)
        return migrate()


@contextmanager
def starting(
    home: Path,
    database_url: str | None,
    *,
    url: str = "",
    any_host: bool = False,
    create: bool = True,
) -> Iterator[None]:
    """Set Django up and hold the folder's lock. The database is neither checked nor migrated."""
    home = home.resolve()
    try:
        # The secret comes later: nothing is written until we know that a club is wanted here.
        settings.configure(**django_settings(home, "", database_url, url, any_host))
        django.setup()
        if not create:
            _require_club(home)
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        with folder.folder_lock(home):
            folder.delete_leftovers(home)
            settings.SECRET_KEY = folder.read_secret(home)
            if not database_url:
                folder.create_private(home / folder.DATABASE, home)
                atexit.register(checkpoint, home / folder.DATABASE, seconds=1)
            yield
    except ImproperlyConfigured as error:
        raise InputError(f'{error}. Run `pip install "palmares[postgres]"`.') from None
    except (OSError, DatabaseError, sqlite3.Error) as error:
        if fault := storage_fault(error):
            raise InputError(fault) from None
        if isinstance(error, OSError):
            message = f"{home} cannot hold the club: {error.strerror}. Give --data another folder."
            raise InputError(message) from None
        raise InputError(f"The club's database cannot be opened: {error}") from None


def _require_club(home: Path) -> None:
    if connection.vendor == "sqlite":
        file = home / folder.DATABASE
        if not file.is_file() or not file.stat().st_size:
            raise InputError(f"No club here: {home}. Give the club's folder with --data.")
    elif not holds_club(MigrationLoader(connection), "This club"):
        raise InputError("No club here: the database of DATABASE_URL is empty. Check its name.")


def holds_club(loader: MigrationLoader, what: str) -> bool:
    """Whether the database holds a club. One from a later release is refused."""
    applied = {key for key in loader.applied_migrations if key[0] == "club"}
    if applied - loader.disk_migrations.keys():
        raise InputError(f"{what} comes from a newer Palmares. Upgrade Palmares first.")
    return bool(applied)


def migrate() -> Path | None:
    from palmares.web.models import Club

    if connection.vendor == "postgresql":
        # Other machines may be starting too. Closing the connection releases the lock.
        connection.cursor().execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
    try:
        executor = MigrationExecutor(connection)
        used = holds_club(executor.loader, "This club")
        targets = executor.loader.graph.leaf_nodes()
        backup = None
        if plan := executor.migration_plan(targets):
            if used:
                require_sound_club()
                purge_first_release(connection)
                backup = back_up(occasion="before-upgrade")
                log.info("Migrating the database: %s", ", ".join(str(step) for step, _ in plan))
            executor.migrate(targets)
            log.info("Migrated the database" if used else "Created the database")
        Club.objects.get_or_create(id=1)
        return backup
    finally:
        connection.close()
