"""Seeded plays among invented players, as the plain lists and files that a user would have."""

from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

PLAYERS = 10_000


@dataclass(frozen=True)
class Plays:
    seated: NDArray[Any]
    """A row per play, holding player numbers."""
    place: NDArray[Any]
    day: NDArray[Any]

    def names(self, seat: int | None = None) -> list[str]:
        """One seat's, or all. Each is a string of its own, as when read from a file."""
        numbers = self.seated.ravel() if seat is None else self.seated[:, seat]
        return [f"player{number}" for number in numbers.tolist()]

    def results(self) -> list[float]:
        return [float(place == 1) for place in self.place[:, 0].tolist()]

    def dates(self) -> list[date]:
        days = [date(2015, 1, 1) + timedelta(day) for day in range(int(self.day[-1]) + 1)]
        return [days[day] for day in self.day.tolist()]

    def write_duels(self, path: Path, titles: int = 0) -> Path:
        columns = {
            "date": (pl.Series(self.day) + 16_436).cast(pl.Date),
            "player1": "player" + pl.Series(self.seated[:, 0]).cast(pl.String),
            "player2": "player" + pl.Series(self.seated[:, 1]).cast(pl.String),
            "result": pl.Series(["1-0", "0-1"]).gather(self.place[:, 0] - 1),
        }
        if titles:
            game = np.random.default_rng(1).integers(titles, size=len(self.day))
            columns["game"] = "title" + pl.Series(game).cast(pl.String)
        pl.DataFrame(columns).write_csv(path)
        return path


def invent(count: int, sides: int = 2, players: int = PLAYERS, days: int = 1000) -> Plays:
    """Each play's finishing order follows skill plus luck, with no ties."""
    rng = np.random.default_rng(0)
    steps = rng.integers(1, players // sides, (count, sides))
    steps[:, 0] = rng.integers(players, size=count)
    seated = steps.cumsum(axis=1) % players
    form = rng.normal(size=players)[seated] + rng.normal(size=seated.shape)
    return Plays(
        seated, (-form).argsort(axis=1).argsort(axis=1) + 1, np.arange(count) * days // count
    )
