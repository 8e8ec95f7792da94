"""Keep the server's memory flat."""

import ctypes
import gc
import platform
from functools import cache

_M_ARENA_MAX = -8


@cache
def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def release_freed_memory() -> None:
    """Each play makes the log's arrays a little longer than the holes that the old ones left."""
    if libc := _glibc():
        libc.malloc_trim(0)


def prepare_for_serving() -> None:
    """Call this once, before any thread starts."""
    if libc := _glibc():
        # By default each thread has its own pool, and keeps the large arrays that it has freed.
        # Python allocates under one lock anyway, so a single pool costs no speed.
        libc.mallopt(_M_ARENA_MAX, 1)
    # What is loaded by now stays, so later collections need not search it.
    gc.collect()
    gc.freeze()
