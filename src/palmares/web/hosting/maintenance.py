"""What the server does by itself: the daily backup, and deleting what has expired."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from axes.handlers.database import AxesDatabaseHandler
from django.conf import settings
from django.db import connection

from palmares.errors import InputError
from palmares.web.hosting import daily_backups, folder
from palmares.web.hosting.sessions import SessionStore
from palmares.web.hosting.sqlite_files import checkpoint
from palmares.web.models import Member, PendingImport, Play

_PAUSE_SECONDS = 5
_RETRY_SECONDS = 900

log = logging.getLogger(__name__)


@dataclass
class Task:
    name: str
    work: Callable[[], object]
    every_seconds: float
    next_run: float = 0
    failed: bool = False

    def run(self) -> None:
        try:
            self.work()
            self.failed = False
        except Exception as error:
            self.failed = True
            log.error("%s failed: %s", self.name, error, exc_info=not isinstance(error, InputError))
        finally:
            connection.close()
        self.next_run = time.monotonic() + (_RETRY_SECONDS if self.failed else self.every_seconds)


def _back_up() -> None:
    # An empty club must not use up the day's backup, or push out older ones.
    if daily_backups.is_due() and (Play.objects.exists() or Member.objects.exists()):
        daily_backups.back_up_if_due()


def delete_expired() -> None:
    SessionStore.clear_expired()
    AxesDatabaseHandler().clean_expired_user_attempts()
    PendingImport.objects.exclude(PendingImport.waiting()).delete()


def _checkpoint(seconds: float = 0) -> bool:
    return connection.vendor != "sqlite" or checkpoint(
        settings.DATA_FOLDER / folder.DATABASE, seconds
    )


DAILY_BACKUP = Task("The daily backup", _back_up, _PAUSE_SECONDS)
_TASKS = (
    DAILY_BACKUP,
    Task("Deleting expired sessions and uploads", delete_expired, 3600),
    # So that even after a crash, club.sqlite3 alone lacks little.
    Task("The checkpoint", _checkpoint, 60),
)


@contextmanager
def running(*more: Task) -> Iterator[None]:
    """Run the tasks on a thread. At the end, leave the whole club in its one file."""
    stopped = threading.Event()

    def run_tasks() -> None:
        while not stopped.is_set():
            for task in (*_TASKS, *more):
                if task.next_run <= time.monotonic():
                    task.run()
            stopped.wait(_PAUSE_SECONDS)

    thread = threading.Thread(target=run_tasks, name="maintenance", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join(10)
        if not _checkpoint(seconds=10):
            log.warning("The last changes are still in club.sqlite3-wal. Keep that file too.")
