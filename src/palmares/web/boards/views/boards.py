"""Remove and reorder leaderboards, and close their seasons."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from palmares.plays.reasons import Reason
from palmares.web.boards.queries.tables import Scope, count_on_hold, count_set_aside, ranking
from palmares.web.boards.services import boards
from palmares.web.core.access import Request
from palmares.web.core.snapshot import snapshot
from palmares.web.core.words import _
from palmares.web.models import Board


def _board(slug: str) -> Board:
    return Board.objects.get(slug=slug, removed=False)


def remove(request: Request, slug: str) -> HttpResponse:
    boards.remove_board(request.actor, _board(slug).id)
    messages.success(request, _("The leaderboard is removed. The history can bring it back."))
    return redirect("organise")


def put_first(request: Request, slug: str) -> HttpResponse:
    boards.put_first(request.actor, _board(slug).id)
    return redirect("organise")


def close_season(request: Request, slug: str, season: int) -> HttpResponse:
    board = _board(slug)
    club = snapshot(request.club)
    # A published table must lack nothing, so this waits even for a slow fit.
    table = ranking(
        club, Scope.of(board), season, current=False, timeout=3600, not_before=club.revision
    )
    boards.close_season(request.actor, board, season, table)
    messages.success(request, _("The season is closed, and its table is kept as it stands."))
    if waiting := count_set_aside(table.unrated, Reason.UNGRADED):
        text = _(
            "Plays left out for want of grades: {n}. To count them, reopen the season, "
            "grade their titles and close it again.",
            n=waiting,
        )
        messages.warning(request, text)
    if held := count_on_hold(table.unrated):
        text = _(
            "Disputed or unconfirmed plays left out: {n}. To count them, reopen the season, "
            "settle them and close it again.",
            n=held,
        )
        messages.warning(request, text)
    return redirect("edit-board", slug)


def reopen_season(request: Request, slug: str, season: int) -> HttpResponse:
    boards.reopen_season(request.actor, _board(slug), season)
    messages.success(request, _("The season is open again."))
    return redirect("edit-board", slug)
