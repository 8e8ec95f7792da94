"""The honours of one player."""

from typing import NamedTuple

from palmares.standings.honours.lines import Group, won_by
from palmares.standings.seasons import Season
from palmares.web.boards.queries.tables import Scope
from palmares.web.core import jobs
from palmares.web.core.jobs import NotReady
from palmares.web.core.snapshot import Snapshot
from palmares.web.honours.queries.roll import HonouredSeason, board_roll

_QUICK_PLAYS = 5000
"""In a larger club, a player's page never waits for its honours. They are filled in later."""


class Won(NamedTuple):
    season: Season | None
    groups: list[Group]


def honours_of(club: Snapshot, scope: Scope, player: int) -> list[Won] | None:
    """Newest first. None while they are still being counted."""
    timeout = jobs.SECTION_TIMEOUT_SECONDS if len(club.log) <= _QUICK_PLAYS else 0
    try:
        # An older roll would mark the whole page as out of date.
        roll = board_roll(club, scope, timeout, not_before=club.revision)
    except NotReady:
        return None
    return [
        Won(season.honours.season, groups)
        for season in roll.seasons
        if (groups := won_by(season.honours, _names_in(season, club, player)))
    ]


def _names_in(season: HonouredSeason, club: Snapshot, player: int) -> set[str]:
    """Players who were merged after a season was closed still have their own names in it."""
    if season.closed is None:
        return {club.players.name(player)}
    same = club.players.group(player)
    return {season.closed.players[row] for row in same if row in season.closed.players}
