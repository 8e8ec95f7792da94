"""Keep the server's memory flat."""

import ctypes
import gc
import platform

_M_ARENA_MAX = -8


def prepare_for_serving() -> None:
    """Call this once, before any thread starts."""
    if platform.libc_ver()[0] == "glibc":
        # By default each thread has its own pool, and keeps the large arrays that it has freed.
        # Python allocates under one lock anyway, so a single pool costs no speed.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
    # What is loaded by now stays, so later collections need not search it.
    gc.collect()
    gc.freeze()
