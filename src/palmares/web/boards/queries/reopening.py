"""What would move if a closed season were reopened."""

from dataclasses import replace
from math import isclose, isnan
from typing import NamedTuple

import numpy as np

from palmares.standings.honours.season import leaders_of
from palmares.standings.lists import Lists, Standing
from palmares.standings.seasons import Season
from palmares.web.boards.queries.board_view import digits_for
from palmares.web.boards.queries.calendar import Calendar
from palmares.web.boards.queries.closed import Closed, read_closed
from palmares.web.boards.queries.differences import Difference, rules_differences
from palmares.web.boards.queries.season_table import SeasonTable
from palmares.web.core.snapshot import Snapshot
from palmares.web.models import Play


class Move(NamedTuple):
    player: str
    published: Standing | None
    reopened: Standing | None

    @property
    def moved(self) -> bool:
        old, new = self.published, self.reopened
        if old is None or new is None:
            return True
        same = isclose(old.value, new.value, abs_tol=1e-6) or (
            isnan(old.value) and isnan(new.value)
        )
        return not same or (old.rank, old.plays) != (new.rank, new.plays)


class Reopening(NamedTuple):
    seasons: list[Season]
    """Those that its days would be in."""
    moves: list[Move]
    """Only the rows that would differ."""
    digits: int
    leaders: tuple[list[str], list[str]]
    """Who is first as published, and who would be."""
    new_rules: list[Difference]
    regraded: list[str]
    """Its titles whose grades have changed, if the rules use grades."""
    new_choice: bool
    plays: list[int]
    """The ids of its plays that were added, corrected or taken out since it was closed."""


def seasons_after(calendar: Calendar, season: Season) -> list[Season]:
    others = {days: row for days, row in calendar.closed.items() if days != season}
    after, found, day = replace(calendar, closed=others), [], season.first_day
    while day <= season.last_day:
        found.append(after.holding(day))
        day = found[-1].last_day + 1
    return found


def reopening(club: Snapshot, calendar: Calendar, season: Season) -> Reopening:
    """If its days would be in several seasons, the same days are compared."""
    closed, seasons = read_closed(club, calendar.closed[season]), seasons_after(calendar, season)
    days = seasons[0] if len(seasons) == 1 else season
    old, new = closed.lists(), SeasonTable(club, calendar.scope, days, None).lists()
    was, now = _by_player(old), _by_player(new)
    moves = [Move(name, was.get(name), now.get(name)) for name in was | now]
    then, today = closed.scope, calendar.scope
    return Reopening(
        seasons=seasons,
        moves=[move for move in moves if move.moved],
        digits=max(map(digits_for, (old, new))),
        leaders=(leaders_of(old.standings), leaders_of(new.standings)),
        new_rules=rules_differences(then.rules, today.rules),
        regraded=_regraded(club, closed) if "ungraded" in today.rules.fields else [],
        new_choice=replace(then, rules=today.rules) != today,
        plays=_changed_plays(club, closed),
    )


def _regraded(club: Snapshot, closed: Closed) -> list[str]:
    today = {title.name: title.grades for title in club.log.titles}
    return [
        game
        for game in closed.games()
        if (kept := closed.graded(game))
        and today.get(club.titles.current(game), kept.grades) != kept.grades
    ]


def _by_player(lists: Lists) -> dict[str, Standing]:
    return {row.player: row for rows in lists for row in rows}


def _changed_plays(club: Snapshot, closed: Closed) -> list[int]:
    if closed.archive is None:
        return []
    season = closed.season
    then, now = (
        log.row[(log.day >= season.first_day) & (log.day <= season.last_day)]
        for log in (closed.log(), closed.scope.log(club))
    )
    edited = Play.objects.filter(revision__gt=closed.archive.revision).values_list("id", flat=True)
    changed: list[int] = np.union1d(
        np.setxor1d(then, now), then[np.isin(then, list(edited))]
    ).tolist()
    return changed
