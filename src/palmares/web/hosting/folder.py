"""The club's folder: who owns its files, its locks, and its secret."""

import os
import secrets
import shutil
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from pathlib import Path

DATABASE, SECRET, BACKUPS = "club.sqlite3", "secret", "backups"
_LOCK, _IN_USE, _IMPORT_LOCK = "lock", "in-use", "import-lock"
_UNFINISHED = ".unfinished"
_SIDE_FILES = ("-wal", "-shm", "-journal")

_threads = threading.RLock()
_locked: set[Path] = set()


def create_private(path: Path, folder: Path) -> None:
    """Create an empty file that only its owner can read, unless it exists."""
    try:
        os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
    except FileExistsError:
        return
    _give_to_owner(path, folder)


def backups_folder(folder: Path) -> Path:
    path = folder / BACKUPS
    path.mkdir(mode=0o700, exist_ok=True)
    _give_to_owner(path, folder)
    return path


def _give_to_owner(path: Path, folder: Path) -> None:
    """Under sudo, a file left to root would be closed to the club's own server."""
    if hasattr(os, "geteuid") and os.geteuid() == 0 and path.is_relative_to(folder):
        owner = folder.stat()
        if path.lstat().st_uid != owner.st_uid:
            os.lchown(path, owner.st_uid, owner.st_gid)


def with_side_files(database: Path) -> list[Path]:
    """A SQLite file, and those that SQLite may keep beside it."""
    return [database, *(Path(f"{database}{ending}") for ending in _SIDE_FILES)]


def is_own_file(path: Path, folder: Path) -> bool:
    names = (SECRET, _LOCK, _IN_USE, _IMPORT_LOCK)
    return path in (*with_side_files(folder / DATABASE), *(folder / name for name in names))


def read_secret(folder: Path) -> str:
    path = folder / SECRET
    create_private(path, folder)
    if not path.read_bytes().strip():
        path.write_text(secrets.token_urlsafe(48), "ascii")
    return path.read_text("ascii").strip()


def _lock_file(path: Path, seconds: float) -> sqlite3.Connection:
    """SQLite's locks work on every platform, and end with the process. Nothing is written."""
    create_private(path, path.parent)
    lock = sqlite3.connect(path, seconds, isolation_level=None, check_same_thread=False)
    lock.execute("PRAGMA journal_mode=MEMORY")
    return lock


@contextmanager
def folder_lock(folder: Path) -> Iterator[None]:
    """One process at a time starts, backs up or restores. The holder may take it again."""
    with _threads:
        if folder in _locked:
            yield
            return
        with closing(_lock_file(folder / _LOCK, 600)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            _locked.add(folder)
            try:
                yield
            finally:
                _locked.remove(folder)


@contextmanager
def import_lock(folder: Path) -> Iterator[None]:
    """One thread of one process at a time. It waits a second at a time, so that Ctrl+C works."""
    with ExitStack() as stack:
        while True:
            try:
                lock = stack.enter_context(closing(_lock_file(folder / _IMPORT_LOCK, 1)))
                lock.execute("BEGIN EXCLUSIVE")
                break
            except sqlite3.OperationalError as error:
                stack.close()
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
        yield


@cache
def mark_in_use(folder: Path) -> sqlite3.Connection:
    """Hold a shared lock until this process ends. The cache keeps it open."""
    lock = _lock_file(folder / _IN_USE, 600)
    lock.execute("BEGIN")
    lock.execute("SELECT * FROM sqlite_master").fetchall()
    return lock


def is_in_use(folder: Path) -> bool:
    with closing(_lock_file(folder / _IN_USE, 2)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            return True
    return False


@contextmanager
def unfinished_file(path: Path, folder: Path) -> Iterator[Path]:
    """An empty private file beside `path`. It is deleted at the end, unless it was moved."""
    unfinished = path.with_name(f".{path.name}{_UNFINISHED}")

    def delete() -> None:
        for each in with_side_files(unfinished):
            each.unlink(missing_ok=True)

    delete()
    create_private(unfinished, folder)
    try:
        yield unfinished
    finally:
        delete()


def move_into_place(unfinished: Path, path: Path) -> None:
    """The new name must survive a power cut, since older files may be deleted next."""
    unfinished.replace(path)
    if os.name == "posix":
        directory = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(directory)
        finally:
            os.close(directory)


def delete_leftovers(folder: Path) -> None:
    """What a killed backup or restore left. Call it under the folder's lock."""
    for place in (folder, folder / BACKUPS):
        for path in place.glob(f".*{_UNFINISHED}*"):
            path.unlink()
        # 0.1.0 worked in temporary folders, on a file with one of these names.
        for name in ("copy", "partial"):
            for path in list(place.glob(f"tmp????????/{name}")):
                if set(path.parent.iterdir()) <= set(with_side_files(path)):
                    shutil.rmtree(path.parent, ignore_errors=True)
