"""Tell a full or damaged disk from a fault in the program. This module does not need Django."""

import errno
import sqlite3
from enum import StrEnum

_POSTGRESQL_FULL, _POSTGRESQL_DAMAGED = "53100", ("XX001", "XX002")


class StorageFault(StrEnum):
    FULL = "The disk is full. Free some space, and try again."
    # SQLite reports a quota, and some full disks, as a plain input or output error.
    FAILING = "The disk is full or failing (disk I/O error). Free some space, and try again."
    DAMAGED = "The club's database is damaged. Restore a backup with `palmares club restore`."


def storage_fault(error: BaseException | None) -> StorageFault | None:
    """Looks at the causes too: libraries wrap errors, and a rollback can fail in its turn."""
    while error:
        sqlite_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        state = getattr(error, "sqlstate", None)
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            return StorageFault.FULL
        if sqlite_code == sqlite3.SQLITE_FULL or state == _POSTGRESQL_FULL:
            return StorageFault.FULL
        if sqlite_code == sqlite3.SQLITE_IOERR:
            return StorageFault.FAILING
        if sqlite_code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return StorageFault.DAMAGED
        if state in _POSTGRESQL_DAMAGED:
            return StorageFault.DAMAGED
        error = error.__cause__ or error.__context__
    return None
