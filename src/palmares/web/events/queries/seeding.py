"""The order of a leaderboard, by which entrants are seeded, and what to suggest for an event."""

from collections.abc import Sequence
from math import isnan
from statistics import fmean
from typing import NamedTuple

import numpy as np

from palmares.plays.names import name_key
from palmares.web.boards.queries.calendar import Calendar
from palmares.web.boards.queries.tables import Scope, lists_of, ranking
from palmares.web.core.snapshot import Snapshot, snapshot
from palmares.web.models import Board

_TIMEOUT_SECONDS = 60
_ON_ELO_SCALE = ("elo", "fide", "glicko", "glicko2", "whole-history", "edo", "chessmetrics")


class Seeds(NamedTuple):
    """By the key of a player's name."""

    places: dict[str, int]
    ratings: dict[str, float]
    """Empty unless the leaderboard is on Elo's scale."""

    @classmethod
    def of(cls, board: int | None) -> "Seeds":
        """Call it before taking the club's lock: it may wait for a replay."""
        if not (row := Board.objects.filter(id=board).first()):
            return cls({}, {})
        club, scope = snapshot(), Scope.of(row)
        season = Calendar.of(scope).default(club.log)
        table = ranking(club, scope, season, timeout=_TIMEOUT_SECONDS)
        # The inactive and the provisional have no rank, but their figures still seed them.
        rows = [each for own in lists_of(table) for each in own if not isnan(each.value)]
        rows.sort(key=lambda each: -scope.rules.system.abilities.sign * each.value)
        places = {name_key(each.player): at for at, each in enumerate(rows)}
        rated = rows if scope.rules.system_name in _ON_ELO_SCALE else []
        return cls(places, {name_key(each.player): round(each.value) for each in rated})

    def place(self, players: Sequence[str]) -> float:
        """Lower is better. A newcomer is behind everyone."""
        return fmean(self.places.get(name_key(name), len(self.places)) for name in players)

    def rating(self, players: Sequence[str]) -> float | None:
        known = [self.ratings[key] for key in map(name_key, players) if key in self.ratings]
        return fmean(known) if known else None


def usual_sides(club: Snapshot, game: str) -> int:
    """How many sides most plays of a title have. Two for a new title."""
    sizes = np.diff(club.log.sides)[club.plays_of(game) & club.log.rated]
    return int(np.bincount(sizes).argmax()) if len(sizes) else 2
