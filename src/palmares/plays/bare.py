"""A Log made straight from numbers that are already checked."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, cast

import numpy as np

from palmares.arrays import Bools, Ints, constant
from palmares.plays.dates import Precision
from palmares.plays.fields import DETAILS, Level
from palmares.plays.log import Log
from palmares.plays.texts import Texts
from palmares.plays.titles import Title


def bare_log(
    players: Sequence[Any],
    guests: Bools,
    titles: Sequence[Title],
    sides: Ints,
    entries: Ints,
    dated: bool,
    **columns: Any,
) -> Log:
    """`columns` has `moment`, `game`, `place` and `player`, and any details.

    `players` and `titles` are not copied, so the time does not grow with their number.
    """
    blanks = _blanks(len(sides) - 1, len(entries) - 1, int(entries[-1]), dated)
    return Log(
        players=cast(tuple[str, ...], players),
        guests=guests,
        titles=cast(tuple[Title, ...], titles),
        sides=sides,
        entries=entries,
        **blanks | columns,
    )


@lru_cache(64)
def _blanks(plays: int, sides: int, entries: int, dated: bool) -> dict[str, Any]:
    lengths = {Level.PLAY: plays, Level.SIDE: sides, Level.ENTRY: entries}
    nothing, one = Texts.same("", plays), constant(1, plays, np.int32)
    return {name: f.kind.for_log(None, lengths[f.level]) for name, f in DETAILS.items()} | {
        "precision": constant(Precision.DAY if dated else Precision.NONE, plays, np.int8),
        "reason": nothing,
        "reason_text": nothing,
        "by_score": constant(False, plays, np.bool_),
        "label": one,
        "source": Texts.same("play", plays),
        "row": one,
        "team": Texts.same("", sides),
    }
