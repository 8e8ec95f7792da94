"""Open a club: its folder, its secret and its database, brought up to date."""

import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from palmares.errors import InputError
from palmares.web.hosting.backups import back_up, require_known_schema
from palmares.web.hosting.purging import purge_first_release
from palmares.web.hosting.settings import django_settings

_MIGRATION_LOCK = 0x70616C6D


def open_club(
    folder: Path, database_url: str | None = None, *, url: str = "", any_host: bool = False
) -> Path | None:
    """Set Django up. Returns the backup that was taken, if the database had to be migrated."""
    folder = folder.resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with _alone_in(folder):
            if not database_url:
                _create_private(folder / "club.sqlite3")
            secret = _secret(folder)
            settings.configure(**django_settings(folder, secret, database_url, url, any_host))
            django.setup()
            return migrate()
    except OSError as error:
        message = f"{folder} cannot hold the club: {error.strerror}. Give --data another folder."
        raise InputError(message) from None
    except ImproperlyConfigured as error:
        raise InputError(f'{error}. Run `pip install "palmares[postgres]"`.') from None
    except (DatabaseError, sqlite3.Error) as error:
        raise InputError(f"The club's database cannot be opened: {error}") from None


def _create_private(path: Path) -> None:
    os.close(os.open(path, os.O_CREAT | os.O_RDONLY, 0o600))


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    """Wait for any other process that is starting. SQLite's lock works on every platform."""
    _create_private(folder / "lock")
    with closing(sqlite3.connect(folder / "lock", timeout=600, isolation_level=None)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield


def _secret(folder: Path) -> str:
    path = folder / "secret"
    _create_private(path)
    if not path.read_bytes().strip():
        path.write_text(secrets.token_urlsafe(48), "ascii")
    return path.read_text("ascii").strip()


def migrate() -> Path | None:
    from palmares.web.models import Club

    if connection.vendor == "postgresql":
        # Other machines may be starting too. Closing the connection releases the lock.
        connection.cursor().execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
    try:
        executor = MigrationExecutor(connection)
        used = require_known_schema(executor.loader, "This club")
        targets = executor.loader.graph.leaf_nodes()
        backup = None
        if executor.migration_plan(targets):
            purge_first_release(connection)
            backup = back_up(occasion="before-upgrade") if used else None
            executor.migrate(targets)
        Club.objects.get_or_create(id=1)
        return backup
    finally:
        connection.close()
