"""A performance rating: the opponents' mean rating, plus the gap that the score stands for."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from palmares.events.facts import Event
from palmares.events.outcomes import Cell
from palmares.language import _, number
from palmares.systems.catalogue.fide.tables import gap_of_score


class Performance(NamedTuple):
    opposition: int
    gap: int
    score: float
    games: int

    @property
    def value(self) -> int:
        return self.opposition + self.gap

    @property
    def working(self) -> str:
        return _(
            "The opponents' mean rating is {mean}, and a score of {score} out of {games} is worth "
            "{gap}.",
            mean=self.opposition,
            score=number(self.score, 2, trim=True),
            games=self.games,
            gap=number(self.gap, 0, sign=True),
        )


def performance(event: Event, cells: Sequence[Cell]) -> Performance | None:
    """From the games that were played. A table counts as one game, scored by the share beaten."""
    played = [cell for cell in cells if cell.played and cell.pairing is not None]
    if not played:
        return None
    opposition = 0.0
    for cell in played:
        absent = event.pairings[cell.pairing or 0].absent
        ratings = [event.ratings[other] for other in cell.opponents if other not in absent]
        opposition += sum(ratings) / len(ratings)
    score, games = sum(cell.share for cell in played), len(played)
    gap = gap_of_score(games, round(100 * score, 6))
    return Performance(math.floor(opposition / games + 0.5), int(gap), score, games)
