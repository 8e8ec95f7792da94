"""A member's own plays, and their answers to what others recorded."""

from collections.abc import Iterable

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from palmares.web.core.access import Request
from palmares.web.core.pages import page_of, whole_number
from palmares.web.core.snapshot import Snapshot, find_play, snapshot
from palmares.web.core.words import _
from palmares.web.models import Play
from palmares.web.plays.queries.reviews import recorded_by_others, to_answer
from palmares.web.plays.queries.summaries import Summary, summary_at
from palmares.web.plays.services import reviews

_PLAYS_PER_PAGE = 30


def my_plays(request: Request) -> HttpResponse:
    assert request.member
    club = snapshot(request.club)
    page = page_of(request, recorded_by_others(request.member, club.players), _PLAYS_PER_PAGE)
    context = {
        "to_answer": _summaries(to_answer(request.actor), club),
        "plays": _summaries(page, club),
        "page": page,
    }
    return render(request, "my_plays.html", context)


def _summaries(rows: Iterable[Play], club: Snapshot) -> list[Summary]:
    found = (find_play(club.log, row.id) for row in rows)
    return [summary_at(club.log, at) for at in found if at is not None]


def review(request: Request, number: int) -> HttpResponse:
    actor, seen = request.actor, whole_number(request.POST.get("revision")) or 0
    match request.POST.get("do"):
        case "dispute":
            reviews.dispute(actor, number, request.POST.get("reason", ""))
        case "withdraw":
            reviews.withdraw(actor, number)
        case "confirm":
            reviews.confirm(actor, number, seen)
        case "settle":
            reviews.settle(actor, number, seen)
        case _other:
            raise Http404
    messages.success(request, _("Saved."))
    return redirect("play", number)
