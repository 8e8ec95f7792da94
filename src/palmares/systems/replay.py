"""What goes into a replay, and what comes out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from palmares.arrays import Floats, Ints
from palmares.plays.start import StartRating

Progress = Callable[[str, int, int], None]
"""Called with the task's name, the number of steps done, and the most steps that it may take."""


def quiet(task: str, done: int, total: int) -> None:
    """The library shows no progress unless it is asked to."""


@dataclass(frozen=True, kw_only=True)
class Setting:
    """What a system needs to know besides the log and its own parameters."""

    players: int
    end_day: int
    """The day of the table, up to which time without plays counts. Never before the last play."""
    start: Mapping[int, StartRating] = field(default_factory=dict)
    first: int = 0
    """The play that opens the season. Points count from there."""
    game: int | None = None
    """For a system that rates per title, the title whose table is wanted."""
    explain: bool = False
    """Whether the Working is needed. It takes more memory than the log."""
    progress: Progress = quiet

    def starting(self, column: str, default: float) -> Floats:
        """A new array with each player's figure of that name in their `StartRating`."""
        values = np.full(self.players, float(default))
        for player, start in self.start.items():
            if (value := getattr(start, column)) is not None:
                values[player] = value
        return values


@dataclass(frozen=True, kw_only=True)
class Working:
    """Per entry, the arithmetic of its change. A player's `before` is their previous `after`."""

    before: Floats
    after: Floats
    deviation_before: Floats | None = None
    deviation_after: Floats | None = None
    terms: Mapping[str, NDArray[Any]] = field(default_factory=dict)
    lowest_is_best: bool = False

    def changes(self, entries: Ints | slice) -> Floats:
        """Gains are above 0. It is 0 where the player had no rating before, or has none after."""
        before, after = self.before[entries], self.after[entries]
        return np.nan_to_num(before - after if self.lowest_is_best else after - before)


def join_workings(parts: Sequence[Working]) -> Working:
    """The working of one log, from those of its parts in order."""
    first = parts[0]
    if len(parts) == 1:
        return first
    columns: dict[str, Any] = {
        name: np.concatenate([getattr(part, name) for part in parts])
        for name, column in vars(first).items()
        if isinstance(column, np.ndarray)
    }
    terms = {key: np.concatenate([part.terms[key] for part in parts]) for key in first.terms}
    return replace(first, terms=terms, **columns)


class Curves(NamedTuple):
    """Ratings through time. Player p has the points offsets[p]:offsets[p + 1]."""

    offsets: Ints
    day: Ints
    value: Floats
    deviation: Floats | None


@dataclass(frozen=True, kw_only=True)
class Replay:
    value: Floats
    """Per player; NaN for someone who has no rating yet."""
    deviation: Floats | None = None
    extras: Mapping[str, Floats] = field(default_factory=dict)
    """Other figures per player, such as Glicko-2's volatility."""
    working: Working | None = None
    """Required if the setting says `explain`."""
    curves: Curves | None = None
    """Needed only if a player's curve is not their `Working.after` values, as after a fit."""
    converged: bool | None = None
    """None unless the system is an iterative fit."""
    notices: tuple[str, ...] = ()


def nan_to_none(figure: Any) -> Any:
    """None for NaN, which arrays use for a missing figure and JSON does not allow."""
    return None if figure != figure else figure


class Forecast(NamedTuple):
    score: Floats
    """Per pair, the first side's expected score: a win counts 1 and a draw a half."""
    draw: Floats | None = None
    """The chance of a draw, where the system models it."""
