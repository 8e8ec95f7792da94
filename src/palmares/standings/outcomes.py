"""Wins, draws and losses: one definition for every table and page.

A side wins if it is first, alone or not, and ahead of at least one other. A play in which every
side is first is a draw. Any other finish is a loss, and so is being unplaced. Each member of a
team has the team's outcome.
"""

from collections.abc import Iterable
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from palmares.arrays import Ints, reduce_runs
from palmares.language import N_, _
from palmares.plays.log import Log

_WORDS = (N_("win"), N_("draw"), N_("loss"))


class Outcome(IntEnum):
    WIN = 0
    DRAW = 1
    LOSS = 2

    @property
    def word(self) -> str:
        return _(_WORDS[self])

    @property
    def letter(self) -> str:
        """The word's initial, for a row of recent results."""
        return _("W D L").split()[self]


_WIN, _DRAW, _LOSS = map(int, Outcome)
_BOTH = 0x0101


def outcomes(log: Log) -> NDArray[np.int8]:
    """Per entry, its `Outcome`."""
    first = log.place == 1
    outcome: NDArray[np.int8] = (~first).view(np.int8) * np.int8(Outcome.LOSS)
    if len(first) == 2 * len(log):
        # Both sides' flags are read at once, as one number of two bytes.
        outcome.view(np.int16)[:] += (first.view(np.int16) == _BOTH) * np.int16(_BOTH)
    elif (drawn := reduce_runs(np.logical_and, first, log.sides)).any():
        outcome += np.repeat(drawn, np.diff(log.sides))
    return outcome[log.entry_side] if log.has_teams else outcome


def play_outcomes(place: list[int]) -> list[int]:
    """`outcomes` for the sides of one play."""
    first = _DRAW if place.count(1) == len(place) else _WIN
    return [first if own == 1 else _LOSS for own in place]


def count_outcomes(group: Ints, outcome: Ints, groups: int) -> NDArray[Any]:
    """A row for each group, such as a player or a title: its wins, draws and losses."""
    # In batches, which stay in the processor's cache.
    counts, batch = np.zeros(3 * groups, np.int64), max(3 * groups, 1 << 17)
    for start in range(0, len(group), batch):
        code = group[start : start + batch] * np.int32(3)
        code += outcome[start : start + batch]
        counts += np.bincount(code, minlength=3 * groups)
    return counts.reshape(groups, 3)


def form_text(form: Iterable[Outcome]) -> str:
    return "".join(outcome.letter for outcome in form)
