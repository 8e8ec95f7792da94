"""The rules lab: the club's own history under the present rules and under others."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from palmares.rules.rule_set import RuleSet
from palmares.standings.filters import needs_grades
from palmares.web.boards.queries.board_view import BoardView
from palmares.web.boards.services.boards import adopt_rules
from palmares.web.boards.services.purposes import AVERAGE_GRADES
from palmares.web.boards.views.board_form import sealed, unsealed
from palmares.web.boards.views.lab_outcome import Trial, evidence, period_words, tables, tuned
from palmares.web.boards.views.rules_form import RulesForm, rules_options
from palmares.web.core.access import Request
from palmares.web.core.changes import Conflict
from palmares.web.core.pages import errors_on, posted
from palmares.web.core.words import _
from palmares.web.models import Board


def lab(request: Request, slug: str) -> HttpResponse:
    """The form is posted, and a comparison has an address of its own."""
    view, board = BoardView.of(request, slug), Board.objects.get(slug=slug)
    data = posted(request) or (request.GET if "do" in request.GET else None)
    form = RulesForm.of(data, (data or request.GET).get("preset"), board.rules())
    season = (data or request.GET).get("season", "")
    opening = period_words(view.calendar.default(view.club.log))
    context = {
        "view": view,
        "rules": form,
        "options": rules_options(form.choice, purposes_in_view=False),
        "opening": _("As it opens: {period}", period=opening),
        "seasons": [("all", _("All time")), *((str(k), v) for k, v in view.seasons.items())],
        "season": season,
    }
    if data and form.is_valid():
        with errors_on(form):
            if request.method == "POST":
                return _answer(request, board, form, season)
            trial = Trial.of(view, board, form.rules(), season)
            if data["do"] == "tune":
                return _go(request, tuned(request, view.club, trial), form.choice, season)
            context |= tables(request, view.club, trial) | evidence(request, view.club, trial)
            context["closed"] = view.calendar.closed_around(trial.seasons[0])
            context["compared"] = sealed({"seen": board.settings(), "rules": _stated(form.rules())})
    return render(request, "organise/lab.html", context)


def _stated(rules: RuleSet) -> list[Any]:
    return [rules.preset, rules.values()]


def _go(
    request: Request, rules: RuleSet, choice: str, season: str, do: str = "compare"
) -> HttpResponse:
    query = {"preset": choice, "season": season, "do": do} | RulesForm(None, rules).query()
    # A message stands at the top of the page, and must be seen.
    anchor = "main" if messages.get_messages(request) else "outcome"
    return redirect(f"{request.path}?{urlencode(query)}#{anchor}")


def _answer(request: Request, board: Board, form: RulesForm, season: str) -> HttpResponse:
    rules, do = form.rules(), request.POST.get("do")
    if do == "adopt" and _adopted(request, board, rules):
        messages.success(request, _("The new rules are adopted. The history can undo it."))
        return redirect("board", board.slug)
    if do == "average" and needs_grades(rules):
        rules = rules.updated({"ungraded": AVERAGE_GRADES})
    return _go(request, rules, form.choice, season, "tune" if do == "tune" else "compare")


def _adopted(request: Request, board: Board, rules: RuleSet) -> bool:
    """Only rules that were compared with the board as it is now, and are still in the fields."""
    compared = unsealed(request.POST.get("compared"))
    if not compared or compared["rules"] != _stated(rules):
        reason = _("Nothing was adopted, because you changed the rules after comparing them.")
    else:
        try:
            adopt_rules(request.actor, board.id, rules, compared["seen"])
        except Conflict:
            reason = _("Nothing was adopted, because this leaderboard was changed meanwhile.")
        else:
            return True
    messages.warning(request, f"{reason} " + _("Check this new comparison, and adopt again."))
    return False
