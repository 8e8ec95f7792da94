"""A leaderboard's seasons. The closed keep their days, and the open ones fill the gaps."""

from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np

from palmares.plays.dates import day_date
from palmares.plays.log import Log
from palmares.rules.policy import Policy
from palmares.standings.seasons import Season, find_season, season_of
from palmares.web.boards.queries.tables import Scope
from palmares.web.models import ClosedSeason

_ONE_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Calendar:
    scope: Scope
    closed: dict[Season, ClosedSeason]
    """In the order in which they were closed, and without their large fields."""

    @classmethod
    def of(cls, scope: Scope) -> "Calendar":
        rows = ClosedSeason.objects.filter(board=scope.board or 0, reopened=False).order_by("id")
        return cls(scope, {row.days: row for row in rows.defer(*ClosedSeason.LARGE_FIELDS)})

    @property
    def _policy(self) -> Policy:
        return self.scope.rules.policy

    def holding(self, day: int) -> Season:
        """The one season that this day, counted from 1970, is in."""
        if closed := next((season for season in self.closed if season.holds(day)), None):
            return closed
        usual = season_of(day, self._policy)
        first = max([usual.first, *(s.last + _ONE_DAY for s in self.closed if s.last_day < day)])
        last = min([usual.last, *(s.first - _ONE_DAY for s in self.closed if s.first_day > day)])
        whole = (first, last) == (usual.first, usual.last)
        return usual if whole and not self._closed_as(usual.key) else Season.between(first, last)

    def seasons(self, log: Log) -> list[Season]:
        """Those that are closed or have plays, newest first."""
        found, play = set(self.closed), 0
        while log.dated and play < len(log):
            found.add(season := self.holding(int(log.day[play])))
            play = int(np.searchsorted(log.day, np.int32(season.last_day), "right"))
        return sorted(found, key=lambda season: (season.first, season.last), reverse=True)

    def default(self, log: Log) -> Season | None:
        """What is shown unless another is chosen: the latest season, or all time."""
        return next(iter(self.seasons(log)), None) if self.scope.seasonal else None

    def find(self, key: Season | int | str) -> Season:
        """The season, or any other span of days, that has this key. Raises InputError."""
        asked = find_season(key, self._policy)
        if not isinstance(key, Season) and (closed := self._closed_as(asked.key)):
            return closed
        season = self.holding(asked.first_day)
        if (season.first, season.last) == (asked.first, asked.last):
            return season
        if asked == season_of(asked.first_day, self._policy):
            return self._open_part(asked) or asked
        return asked

    def between(self, first: date | None, last: date | None, log: Log) -> Season | None:
        """These days. A bound that is missing is that of the log; with both missing, all time."""
        if not (given := first or last):
            return None
        days = [day_date(log.day[0]), day_date(log.day[-1])] if log.dated else []
        first, last = first or min([given, *days]), last or max([given, *days])
        return self.find(Season.between(first, last))

    def closed_around(self, season: Season | None) -> ClosedSeason | None:
        """The closed season that holds every one of these days."""
        if season is None:
            return None
        around = (
            row
            for s, row in self.closed.items()
            if s.first <= season.first <= season.last <= s.last
        )
        return self.closed.get(season) or next(around, None)

    def is_season(self, days: Season) -> bool:
        """Whether these days are one of the leaderboard's own seasons, and not just any span."""
        return days in self.closed or days == self.holding(days.first_day)

    def _closed_as(self, key: str) -> Season | None:
        return next((season for season in self.closed if season.key == key), None)

    def _open_part(self, usual: Season) -> Season | None:
        """The first part of a season that the closed ones have left."""
        day = usual.first_day
        while day <= usual.last_day:
            if (season := self.holding(day)) not in self.closed:
                return season
            day = season.last_day + 1
        return None
