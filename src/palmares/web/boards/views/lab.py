"""The rules lab: the club's own history under the present rules and under others."""

from dataclasses import replace
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from palmares.analysis.audit.audit import audit
from palmares.analysis.audit.findings import seat_words
from palmares.analysis.backtest.backtest import backtest
from palmares.analysis.backtest.tune import tune
from palmares.analysis.compare import side_by_side
from palmares.errors import InputError
from palmares.rules.rule_set import RuleSet
from palmares.standings.filters import set_aside_unrateable
from palmares.web.boards.queries.board_view import BoardView, digits_for, lists_of
from palmares.web.boards.queries.tables import Scope, ranking
from palmares.web.boards.services.boards import adopt_rules
from palmares.web.boards.views.rules_form import RulesForm, chosen_rules, preset_choices
from palmares.web.core import jobs
from palmares.web.core.access import Request
from palmares.web.core.jobs import NotReady, result_of
from palmares.web.core.pages import as_typed, errors_on, page_of
from palmares.web.core.snapshot import Snapshot
from palmares.web.core.wording import for_the_site
from palmares.web.core.words import _
from palmares.web.models import Board
from palmares.web.names.services.titles import find_title

# Few, so that the back-test and the audit below the tables are found.
_ROWS_PER_PAGE = 20


class Trial(NamedTuple):
    present: Scope
    proposed: Scope
    season: int | None


def lab(request: Request, slug: str) -> HttpResponse:
    view, board = BoardView.of(request, slug), Board.objects.get(slug=slug)
    start = chosen_rules(request.GET.get("preset"), board.rules())
    form = RulesForm(request.GET if "do" in request.GET else None, start)
    # The lab opens on the whole history, whatever season the board opens on.
    season = view.season if request.GET.get("season") else None
    context = {
        "view": view,
        "rules": form,
        "presets": preset_choices(board.preset),
        "season": season,
    }
    if form.is_valid():
        with errors_on(form):
            present = Scope.of(board, replace(board.rules(), name=_("Present rules")))
            trial = Trial(
                present, Scope.of(board, replace(form.rules(), name=_("New rules"))), season
            )
            if request.GET["do"] == "tune":
                return _tuned(request, view.club, trial)
            if request.method == "POST":
                adopt_rules(request.actor, board.id, form.rules())
                messages.success(request, _("The new rules are adopted. The history can undo it."))
                return redirect("board", slug)
            context |= _compared(request, view.club, trial) | _evidence(request, view.club, trial)
    return render(request, "organise/lab.html", context)


def _tuned(request: Request, club: Snapshot, trial: Trial) -> HttpResponse:
    scope = trial.proposed
    rules: RuleSet = result_of(
        ("tuning", scope.rules.system_name),
        scope,
        club,
        lambda club: tune(scope.log(club), scope.rules, start=scope.start(club)),
    )
    if request.freshness.outdated:
        messages.warning(request, _("The tuning did not count the latest changes."))
    query: dict[str, Any] = {"preset": rules.preset, "season": trial.season or "", "do": "compare"}
    query |= RulesForm(None, rules).query()
    return redirect(f"{request.path}?{urlencode(query)}#outcome")


def _compared(request: Request, club: Snapshot, trial: Trial) -> dict[str, Any]:
    rankings = [ranking(club, scope, trial.season) for scope in (trial.present, trial.proposed)]
    rows = side_by_side(rankings).standings
    old, new = trial.present.rules, trial.proposed.rules
    before = as_typed(old.values()) if old.preset == new.preset else {}
    changed = [
        (key, before[key], v)
        for key, v in as_typed(new.values()).items()
        if before.get(key, v) != v
    ]
    return {
        "page": page_of(request, rows, _ROWS_PER_PAGE),
        "digits": [digits_for(lists_of(each)) for each in rankings],
        "movers": sum(bool(row.gains[1]) for row in rows),
        "changed": changed if before else [("preset", old.preset, new.preset)],
        "compared": True,
    }


def _evidence(request: Request, club: Snapshot, trial: Trial) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, work in (("backtest", _backtest), ("audits", _audits)):
        try:
            found[name] = result_of(
                (name, trial.present.rules.system_name, trial.proposed.rules.system_name),
                trial,
                club,
                lambda club, work=work: work(club, trial),  # type: ignore[misc]
                timeout=jobs.SECTION_TIMEOUT_SECONDS,
            )
        except NotReady:
            found[f"{name}_pending"] = True
        except InputError as error:
            found[f"{name}_refused"] = for_the_site(error)
    games = found["audits"][0].games if "audits" in found else []
    found["handicaps"] = [
        (find_title(game.title.name, club.titles), seat_words(game.seat), game.handicap)
        for game in games
        if game.title.name and game.handicap != 1
    ]
    return found


def _backtest(club: Snapshot, trial: Trial) -> dict[str, Any]:
    """On the plays that both rule sets can rate, and from starting ratings if both take them."""
    log = set_aside_unrateable(trial.present.log(club), trial.proposed.rules)
    start = trial.present.start(club) and trial.proposed.start(club)
    found = backtest(log, [trial.present.rules, trial.proposed.rules], start=start)
    rows = [(result, found.verdict(result)) for result in found.results]
    return {"rows": [*rows, (found.coin, "")], "words": found.recommendation}


def _audits(club: Snapshot, trial: Trial) -> list[Any]:
    scopes = (trial.present, trial.proposed)
    return [
        audit(scope.log(club), scope.rules, season=trial.season, start=scope.start(club))
        for scope in scopes
    ]
