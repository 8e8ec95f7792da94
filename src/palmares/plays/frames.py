"""The reader behind `Log.from_frame`.

A data frame is read like a sheet, by `formats`, which depends on this package. So this package
only declares what it needs, and `palmares/__init__.py` supplies it.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from palmares.plays.log import Log

read_frame: "Callable[..., Log]"
