"""The honours of one player."""

from typing import NamedTuple

from palmares.standings.honours.lines import Group, won_by
from palmares.standings.seasons import Season
from palmares.web.boards.queries.tables import Scope
from palmares.web.core.jobs import NotReady
from palmares.web.core.snapshot import Snapshot
from palmares.web.honours.queries.roll import HonouredSeason, board_roll

# The rest of a player's page should not wait long for every season to be replayed.
_TIMEOUT_SECONDS = 1.5


class Won(NamedTuple):
    season: Season | None
    groups: list[Group]


def honours_of(club: Snapshot, scope: Scope, player: int) -> list[Won] | None:
    """Newest first. None while they are still being counted."""
    try:
        roll = board_roll(club, scope, _TIMEOUT_SECONDS)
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
