"""What methods such as `Ranking.plot` need from the packages that depend on their own.

This module only declares the functions. `palmares/__init__.py` supplies them.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from palmares.charts.plot import Plot
    from palmares.plays.log import Log

read_frame: "Callable[..., Log]"
filter_log: "Callable[..., Log]"
plot: "Callable[..., Plot]"
to_frame: Callable[..., Any]
history_frame: Callable[..., Any]
as_text: Callable[[Any], str]
as_html: Callable[[Any], str]
