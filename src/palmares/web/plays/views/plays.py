"""The page of one play."""

from typing import Any

from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from palmares.web.boards.queries.board_view import BoardView
from palmares.web.boards.queries.effects import effects
from palmares.web.core.access import Request
from palmares.web.core.snapshot import find_play, snapshot, snapshot_for_recording
from palmares.web.core.words import _
from palmares.web.events.queries.state import event_called
from palmares.web.events.views.warnings import ask_before_voiding
from palmares.web.history.queries.lines import history_lines, with_details
from palmares.web.models import Change, Club, Kind, Play
from palmares.web.plays.queries.reviews import review_context
from palmares.web.plays.queries.summaries import summarise, summary_at
from palmares.web.plays.services import plays
from palmares.web.plays.services.storing import as_play


def play(request: Request, number: int) -> HttpResponse:
    row = Play.objects.select_related("added").filter(id=number).first()
    # Saving a play leads here.
    club = snapshot_for_recording(Club.objects.get()) if row else snapshot()
    view = BoardView.of(request, club=club)
    found = effects(view, "season" in request.GET, number, row) if club.whole else []
    if row is None:
        if not found:
            raise Http404
        return render(request, "removed_play.html", {"number": number, "effects": found})
    at = find_play(club.log, number)
    context: dict[str, Any] = {"row": row, "view": view, "reading": not club.whole}
    if at is None:
        context["summary"] = summarise(number, as_play(row.facts(), club.players, club.titles))
    else:
        context["summary"] = summary_at(club.log, at)
    context["effects"] = found
    context["event"] = (name := context["summary"].play.event) and event_called(name)
    if request.member:
        context["may_change"] = plays.may_change(request.actor, row)
        context["may_restore"] = row.voided and plays.may_restore(request.actor, row)
        context |= review_context(request.actor, row, request.club)
        changes = Change.objects.filter(Q(kind=Kind.PLAY, subject=number) | Q(id=row.added.id))
        context["history"] = history_lines(with_details(changes), club)
    return render(request, "play.html", context)


def void(request: Request, number: int) -> HttpResponse:
    if question := ask_before_voiding(request, number):
        return question
    plays.void(request.actor, number)
    messages.success(
        request, _("The play is void, and every open table has been worked out again.")
    )
    return redirect("play", number)


def restore(request: Request, number: int) -> HttpResponse:
    plays.restore(request.actor, number)
    messages.success(request, _("The play counts again."))
    return redirect("play", number)
