"""The latest tables' states, so that a play added at the end is rated without a replay."""

from collections.abc import Hashable
from functools import lru_cache

from palmares.standings.resuming import Resumer

# Each holds its plays' numbers, so only those of the tables in most use are kept.
MOST_KEPT = 12


@lru_cache(MOST_KEPT)
def resumer(table: Hashable, *, explain: bool) -> Resumer:
    """The same one each time for the same `table`."""
    return Resumer(explain=explain)
