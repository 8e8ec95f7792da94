"""The page of one play."""

from typing import Any, NamedTuple

import numpy as np
from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect, render

from palmares.errors import InputError
from palmares.standings.explanations import Explanation
from palmares.standings.lists import Standing
from palmares.web.boards.queries import tables
from palmares.web.boards.queries.board_view import lists_of, standing_of
from palmares.web.boards.queries.published import closed_season
from palmares.web.boards.queries.tables import Scope
from palmares.web.core import jobs
from palmares.web.core.access import Request
from palmares.web.core.jobs import NotReady
from palmares.web.core.snapshot import Snapshot, find_play, snapshot
from palmares.web.core.wording import for_the_site
from palmares.web.core.words import _
from palmares.web.history.queries.lines import history_lines, with_details
from palmares.web.models import Board, Change, Kind, Play
from palmares.web.plays.queries.reviews import review_context
from palmares.web.plays.queries.summaries import summarise, summary_at
from palmares.web.plays.services import plays
from palmares.web.plays.services.storing import as_play


class Moved(NamedTuple):
    change: Explanation
    player: int | None
    standing: Standing | None


def play(request: Request, number: int) -> HttpResponse:
    row, club = Play.objects.select_related("added").get(id=number), snapshot()
    at = find_play(club.log, number)
    context: dict[str, Any] = {"row": row}
    if at is None:
        context["summary"] = summarise(number, as_play(row.facts(), club.players, club.titles))
    else:
        context["summary"] = summary_at(club.log, at)
        effects = (
            _effect(club, board, at, row.revision)
            for board in tables.boards()
            if club.log.rated[at]
        )
        context["effects"] = list(filter(None, effects))
    if request.member:
        context["may_change"] = plays.may_change(request.actor, row)
        context["may_restore"] = row.voided and plays.may_restore(request.actor, row)
        context |= review_context(request.actor, row, request.club)
        changes = Change.objects.filter(Q(kind=Kind.PLAY, subject=number) | Q(id=row.added.id))
        context["history"] = history_lines(with_details(changes), club)
    return render(request, "play.html", context)


def _effect(club: Snapshot, board: Board, at: int, revision: int) -> dict[str, Any] | None:
    """What the play did on this board; None if the board is not about it."""
    scope, number = Scope.of(board), int(club.log.row[at])
    season = scope.season_of(club.log, at)
    if closed := closed_season(board, season):
        scope = Scope.of(board, closed.rules())
    effect: dict[str, Any] = {"board": board, "season": season or "all", "closed": closed}
    try:
        ranking = tables.ranking(
            club,
            scope,
            season,
            explained=True,
            timeout=jobs.SECTION_TIMEOUT_SECONDS,
            not_before=revision,
        )
    except NotReady:
        return effect | {"pending": True}
    except InputError as error:
        return effect | {"reason": for_the_site(error).rstrip(".")}
    if (aside := find_play(ranking.unrated, number)) is not None:
        reason = ranking.unrated.unrated[aside]
        return effect | {"reason": reason}
    if (counted := find_play(ranking.log, number)) is None:
        return None
    entries = np.arange(*ranking.log.play_entries[counted : counted + 2])
    entries = entries[~ranking.log.guests[ranking.log.player[entries]]]
    changes = sorted(ranking.explain_entries(entries), key=lambda e: e.terms["place"] or np.inf)
    lists = lists_of(ranking)
    moved = [Moved(c, club.players.find(c.player), standing_of(lists, c.player)) for c in changes]
    return effect | {"moved": moved}


def void(request: Request, number: int) -> HttpResponse:
    plays.void(request.actor, number)
    messages.success(request, _("The play is void, and every table has been worked out again."))
    return redirect("play", number)


def restore(request: Request, number: int) -> HttpResponse:
    plays.restore(request.actor, number)
    messages.success(request, _("The play counts again."))
    return redirect("play", number)
