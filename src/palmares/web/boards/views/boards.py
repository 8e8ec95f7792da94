"""Remove and reorder leaderboards."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from palmares.web.boards.services import boards
from palmares.web.core.access import Request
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
