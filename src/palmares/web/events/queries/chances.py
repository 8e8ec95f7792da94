"""Each entrant's chance of winning an event. No page waits for it."""

from dataclasses import replace
from typing import NamedTuple

from palmares.errors import InputError
from palmares.events.chances import winning_chances
from palmares.rules.loading import preset
from palmares.web.boards.queries.calendar import Calendar
from palmares.web.boards.queries.tables import Scope, boards
from palmares.web.core.jobs import NotReady, result_of
from palmares.web.core.snapshot import Snapshot
from palmares.web.core.wording import for_the_site
from palmares.web.events.queries.state import EventState

_SMALLEST_SHOWN = 0.005


class Chances(NamedTuple):
    board: str
    """The leaderboard whose plays are used, or blank for the whole club."""
    rows: tuple[tuple[str, float], ...] = ()
    """The likeliest first."""
    others: int = 0
    """How many entrants have a chance too small to show."""
    pending: bool = False
    refusal: str = ""


def _forecasting(scope: Scope, club: Snapshot) -> Scope:
    """Elo's ratings spread out slowly, and points measure no skill: both underrate favourites.

    Starting ratings already have their spread, on the scale of the board's own rules.
    """
    if scope.rules.system.abilities.deviation or scope.start(club):
        return scope
    return replace(scope, rules=preset("glicko2"))


def chances_of(state: EventState, club: Snapshot) -> Chances:
    """`club` must be no newer than the state."""
    known = boards()
    board = next((each for each in known if each.id == state.facts["board_id"]), None)
    board = board or next(iter(known), None)
    scope, name = (Scope.of(board), board.name) if board else (Scope(preset("glicko2")), "")
    scope, event = _forecasting(scope, club), state.event
    season = Calendar.of(scope).default(club.log)

    def simulate(club: Snapshot) -> list[tuple[str, float]]:
        log = scope.current_log(club, season)
        found = winning_chances(event, log, scope.rules, start=scope.start(club))
        return list(zip((each.name for each in event.entrants), found, strict=True))

    try:
        # One job for each event, so that results in quick succession start no more of them.
        group, key = ("event", scope.rules.system_name), (scope, state.id)
        rows = result_of(group, key, club, simulate, timeout=0, not_before=club.revision)
    except NotReady:
        return Chances(name, pending=True)
    except InputError as error:
        return Chances(name, refusal=for_the_site(error))
    shown = sorted((row for row in rows if row[1] >= _SMALLEST_SHOWN), key=lambda row: -row[1])
    return Chances(name, tuple(shown), len(rows) - len(shown))
