"""What one play did in each table, closed or open."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from palmares.errors import InputError
from palmares.plays.log import Log
from palmares.standings.explanations import Explanation
from palmares.standings.lists import Standing
from palmares.standings.ranking import Ranking
from palmares.web.boards.queries.board_view import BoardView, standing_of
from palmares.web.boards.queries.calendar import Calendar
from palmares.web.boards.queries.closed import Closed
from palmares.web.boards.queries.tables import Scope, lists_of
from palmares.web.core import jobs
from palmares.web.core.jobs import NotReady
from palmares.web.core.snapshot import find_play
from palmares.web.core.wording import for_the_site
from palmares.web.models import Play
from palmares.web.plays.queries.summaries import summary_at


class Moved(NamedTuple):
    change: Explanation
    player: int
    standing: Standing | None


@dataclass(frozen=True)
class Effect:
    view: BoardView
    moved: list[Moved] = field(default_factory=list)
    reason: str = ""
    """Why the play is not rated there."""
    refusal: str = ""
    """Why the table cannot be shown."""
    pending: bool = False
    too_late: bool = False
    """Whether the season was closed without this play."""
    as_it_was: str = ""
    """The play as a closed season counts it, if it has changed since."""
    title: int | None = None
    """The play's title, if that has a table of its own to link to."""


def effects(chosen: BoardView, asked: bool, number: int, row: Play | None) -> list[Effect]:
    """If a table was `asked` for, that one comes first. `row` is None for a play that is gone."""
    found: list[Effect] = []
    for board in sorted(chosen.boards, key=lambda board: board != chosen.board):
        own = board == chosen.board
        calendar = chosen.calendar if own else Calendar.of(Scope.of(board))
        view = BoardView(chosen.club, chosen.boards, board, calendar, None)
        found += _on_board(view, chosen if own and asked else None, number, row)
    return found


def _on_board(
    view: BoardView, chosen: BoardView | None, number: int, row: Play | None
) -> Iterator[Effect]:
    log, calendar = view.club.log, view.calendar
    at = find_play(log, number)
    rated = at is not None and bool(log.rated[at])
    season = calendar.holding(int(log.day[at])) if at is not None and log.dated else None
    first = chosen and (rated or chosen.table.closed) and _effect(chosen, number, row)
    if first:
        yield first
    # A play whose date was corrected still counts in the season that was closed with it.
    closed = [
        first
        if first and (first.view.season, first.view.title) == (days, None)
        else _effect(replace(view, season=days), number, row)
        for days, kept in calendar.closed.items()
        if days == season or kept.lowest_play <= number <= kept.highest_play
    ]
    yield from (effect for effect in closed if effect and effect is not first)
    if not rated or (first and not first.view.title and not first.view.table.closed):
        return
    if view.scope.seasonal and season in calendar.closed:
        return
    if any(e and e.view.season == season and e.moved and not e.as_it_was for e in closed):
        return
    usual = replace(view, season=season if view.scope.seasonal else None)
    if effect := _effect(usual, number, row):
        yield effect


def _effect(view: BoardView, number: int, row: Play | None) -> Effect | None:
    """None if the table is not about this play."""
    closed, revision = view.table.closed, row.revision if row else 0
    try:
        ranking = view.table.ranking(
            view.game, explained=True, timeout=jobs.SECTION_TIMEOUT_SECONDS, not_before=revision
        )
    except NotReady:
        return Effect(view, pending=True)
    except InputError as error:
        about = not closed or _would_count(view, closed, number)
        return Effect(view, refusal=for_the_site(error)) if about else None
    if (at := find_play(ranking.unrated, number)) is not None:
        was, live = _as_it_was(view, ranking.unrated, at, row), find_play(view.club.log, number)
        if not was and live is not None and not view.club.log.rated[live]:
            return None  # The page says already that it is rated nowhere.
        return Effect(view, reason=ranking.unrated.unrated[at], as_it_was=was)
    if (at := find_play(ranking.log, number)) is None or at not in ranking.counted:
        too_late = closed and not view.title and _would_count(view, closed, number)
        return Effect(view, too_late=True) if too_late else None
    game = ranking.log.titles[ranking.log.game[at]].name
    title = view.club.titles.row(game) if game and len(view.table.games()) > 1 else None
    was = _as_it_was(view, ranking.log, at, row)
    return Effect(view, _moved(view, ranking, at), as_it_was=was, title=title)


def _as_it_was(view: BoardView, kept: Log, at: int, row: Play | None) -> str:
    """The play as a closed season holds it. Blank if it is the same today."""
    closed, log = view.table.closed, view.club.log
    if not (closed and closed.archive):
        return ""
    live = find_play(log, int(kept.row[at]))
    if row and row.revision <= closed.archive.revision and live is not None:
        # A title's scoring can turn the places round without any change to the play.
        then, now = ([entry.place for entry in p.entries] for p in (kept.play(at), log.play(live)))
        if then == now:
            return ""
    return summary_at(kept, at).text


def _would_count(view: BoardView, closed: Closed, number: int) -> bool:
    """Whether the play, as it is today, is among those that the closed season was about."""
    log = view.club.log
    if (at := find_play(log, number)) is None or not closed.season.holds(log.day[at]):
        return False
    alone = log.take(np.array([at]))
    return len(closed.scope.filters(view.club).apply(alone, closed.scope.rules)) > 0


def explained_play(ranking: Ranking, play: int) -> list[Explanation]:
    """Each player's change, the winners first. Guests are left out."""
    entries = np.arange(*ranking.log.play_entries[play : play + 2])
    entries = entries[~ranking.log.guests[ranking.log.player[entries]]]
    return sorted(ranking.explain_entries(entries), key=lambda e: e.terms["place"] or np.inf)


def _moved(view: BoardView, ranking: Ranking, play: int) -> list[Moved]:
    changes = explained_play(ranking, play)
    lists, players = lists_of(ranking), view.club.players
    return [Moved(c, players.row(c.player), standing_of(lists, c.player)) for c in changes]
