"""Work out each message's changes and new leaders once, soon after it was written.

This is not done in the change's own transaction, because recording must not wait for a table.
"""

import logging
from contextlib import suppress

from django.db import DatabaseError

from palmares.errors import InputError
from palmares.standings.honours.season import leaders_of
from palmares.web.boards.queries.calendar import Calendar
from palmares.web.boards.queries.play_changes import play_changes, shown_boards
from palmares.web.boards.queries.season_table import SeasonTable
from palmares.web.boards.queries.tables import Scope
from palmares.web.core.changes import write_lock
from palmares.web.core.jobs import NotReady
from palmares.web.core.snapshot import Snapshot, snapshot
from palmares.web.models import Change, Facts, Leaders, Message, Topic

PATIENCE_SECONDS = 10
"""After this, a message leaves without the leaderboards that are still being worked out."""
_MOVES_TABLES = tuple(topic for topic in Topic if topic.startswith(("play.", "import.")))

log = logging.getLogger(__name__)


def add_figures() -> None:
    """To every message that lacks them. If two processes do this, the first to finish counts."""
    club = snapshot()
    waiting = Message.objects.filter(figures__isnull=True, revision__lte=club.revision).order_by(
        "id"
    )
    messages = list(waiting)
    # The tables hold all these changes, so a new leader is told with the last of them.
    moving = [message for message in messages if message.topic in _MOVES_TABLES]
    figures: dict[int, Facts] = {message.id: {} for message in messages}
    leaders: dict[int, list[int]] = {}
    try:
        for play, number in _last_about_each_play(messages).items():
            figures[number] = _changes(play, club) if play else {}
        leaders = current_leaders(club) if moving else {}
    except DatabaseError:
        raise
    except Exception:
        log.exception("Messages leave without their figures")
    keys = {message.key for message in messages}
    with write_lock():
        # `all` asks again: another process may have been quicker, or a backup restored.
        for message in (each for each in waiting.all() if each.key in keys):
            if moving and message == moving[-1]:
                figures[message.id]["leaders"] = keep_leaders(leaders, club)
            Message.objects.filter(id=message.id).update(figures=figures[message.id])


def _last_about_each_play(messages: list[Message]) -> dict[int | None, int]:
    """The tables hold only a play's latest version, so only its last message can have figures."""
    return {
        change.subject: message.id
        for message in messages
        for change in Change.objects.filter(id=message.about.get("change", 0)).only("subject")
    }


def _changes(play: int, club: Snapshot) -> Facts:
    found = play_changes(play, club, patience=PATIENCE_SECONDS)
    changes = [
        each.as_json()
        | {"board": each.board.id, "player": club.players.row(each.player), "digits": each.digits}
        for each in found.changes
    ]
    return {"changes": changes, "pending": [board.id for board in found.pending]}


def current_leaders(club: Snapshot) -> dict[int, list[int]]:
    """By the leaderboard's id, in the table that its page opens on."""
    leaders = {}
    for board in shown_boards():
        calendar = Calendar.of(Scope.of(board))
        table = SeasonTable.of(club, calendar, calendar.default(club.log))
        with suppress(NotReady, InputError):
            ranking = table.ranking(
                explained=True, timeout=PATIENCE_SECONDS, not_before=club.revision
            )
            leaders[board.id] = list(map(club.players.row, leaders_of(ranking.standings)))
    return leaders


def keep_leaders(leaders: dict[int, list[int]], club: Snapshot) -> list[Facts]:
    """Inside the write lock. Returns those that are new. A new leaderboard's first are not."""
    known, new = dict(Leaders.objects.values_list("board", "players")), []
    for board, players in leaders.items():
        if known.get(board) != players:
            Leaders.objects.update_or_create(board=board, defaults={"players": players})
            earlier = set(map(club.players.main.get, known.get(board, players)))
            if players and set(map(club.players.main.get, players)) != earlier:
                new.append({"board": board, "players": players})
    return new
