"""Add and edit leaderboards, and close their seasons."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from palmares.formats.side_tables import read_start
from palmares.plays.reasons import Reason
from palmares.web.boards.queries.board_view import BoardView
from palmares.web.boards.queries.tables import Scope, count_on_hold, count_set_aside, ranking
from palmares.web.boards.services import boards
from palmares.web.boards.views.rules_form import RulesForm, chosen_rules, preset_choices
from palmares.web.core.access import Request
from palmares.web.core.pages import errors_on, form_page, posted
from palmares.web.core.snapshot import Snapshot, snapshot
from palmares.web.core.uploads import MOST_UNPACKED_BYTES, UploadForm
from palmares.web.core.words import _, lazy_
from palmares.web.models import Board


class BoardForm(forms.Form):
    name = forms.CharField(label=lazy_("Name"))
    sides = forms.ChoiceField(
        label=lazy_("Plays that count"),
        choices=[
            (Board.Sides.ANY.value, lazy_("Singles and teams")),
            (Board.Sides.SINGLES.value, lazy_("Singles only")),
            (Board.Sides.TEAMS.value, lazy_("Doubles and teams only")),
        ],
    )

    def __init__(self, data: Any, board: Board | None, club: Snapshot) -> None:
        initial = board.facts() if board else {}
        initial["titles"] = [club.titles.main[number] for number in initial.get("titles", ())]
        super().__init__(data, initial=initial)
        self.fields["titles"] = forms.TypedMultipleChoiceField(
            choices=club.titles.listed(),
            coerce=int,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )


def _board(slug: str) -> Board:
    return Board.objects.get(slug=slug, removed=False)


def edit(request: Request, slug: str | None = None) -> HttpResponse:
    board, club = _board(slug) if slug else None, snapshot(request.club)
    start = chosen_rules(request.GET.get("preset"), board.rules() if board else None)
    form, rules = BoardForm(posted(request), board, club), RulesForm(posted(request), start)
    if form.is_valid() and rules.is_valid():
        with errors_on(form):
            if board:
                boards.edit_board(request.actor, board.id, rules=rules.rules(), **form.cleaned_data)
            else:
                board = boards.add_board(request.actor, rules=rules.rules(), **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("board", board.slug)
    context: dict[str, Any] = {
        "board": board,
        "form": form,
        "rules": rules,
        "presets": preset_choices(board.preset if board else ""),
    }
    if board:
        view = BoardView.of(request, slug)
        seasons = [(*season, view.closed_seasons.get(season[0])) for season in view.seasons.items()]
        context |= {"seasons": seasons, "start": club.starting.get(board.id, [])}
    return render(request, "organise/board.html", context)


def starting_ratings(request: Request, slug: str) -> HttpResponse:
    board, form = _board(slug), UploadForm(posted(request), request.FILES or None)
    if (clearing := "clear" in request.POST) or form.is_valid():
        with errors_on(form):
            file = None if clearing else form.cleaned_data["file"]
            ratings = read_start(file, max_bytes=MOST_UNPACKED_BYTES) if file else []
            boards.set_start(request.actor, board.id, ratings)
            messages.success(request, _("Saved."))
            return redirect("board", slug)
    text = _(
        "A table with the columns player and rating. "
        "It may also have deviation, volatility, plays, born and peak."
    )
    return form_page(request, form, _("Starting ratings"), _("Import"), text)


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
