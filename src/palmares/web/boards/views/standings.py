"""A leaderboard, and its report."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.html import format_html
from django.utils.text import slugify

from palmares.charts.curves import curve_chart
from palmares.errors import InputError
from palmares.plays.reasons import Reason
from palmares.report.page import report_of
from palmares.web.boards.queries.board_view import BoardView
from palmares.web.boards.queries.rows import pairs_context, table_context
from palmares.web.boards.queries.tables import count_on_hold, count_set_aside, lists_of
from palmares.web.core.access import Request
from palmares.web.core.jobs import NotReady, result_of
from palmares.web.core.pages import download
from palmares.web.core.wording import for_the_site
from palmares.web.core.words import _
from palmares.web.plays.queries.summaries import summary_at

_LEADERS = 5
_LATEST = 4
_REPORT_TIMEOUT_SECONDS = 30


def leaderboard(request: Request, slug: str | None = None) -> HttpResponse:
    view = BoardView.of(request, slug)
    context: dict[str, Any] = {"view": view}
    try:
        if view.table.is_about(view.game):
            context |= _figures(request, view)
    except InputError as error:
        context["refusal"] = for_the_site(error)
        if (published := view.table.published) and not view.game:
            context |= table_context(request, view, published.lists(), None)
            context["plays"] = published.table["plays"]
    return render(request, "leaderboard.html", context)


def _figures(request: Request, view: BoardView) -> dict[str, Any]:
    ranking, earlier = view.ranking(explained=True), None
    with suppress(NotReady, InputError):
        earlier = view.table.earlier_ranks(ranking)
    curves = {row.player: ranking.curve(row.player) for row in ranking.standings[:_LEADERS]}
    latest = ranking.counted[::-1][:_LATEST].tolist()
    return {
        **table_context(request, view, lists_of(ranking), ranking, earlier),
        **pairs_context(request, view, ranking),
        "plays": ranking.plays,
        "notices": [for_the_site(notice) for notice in ranking.notices],
        "waiting": count_set_aside(ranking.unrated, Reason.UNGRADED),
        "on_hold": count_on_hold(ranking.unrated),
        "not_duels": count_set_aside(ranking.unrated, Reason.NOT_A_DUEL),
        "chart": curve_chart(
            curves, _("The leaders over time"), dated=ranking.log.dated, height=200
        ),
        "latest": [summary_at(ranking.log, at) for at in latest],
    }


def download_report(request: Request, slug: str) -> HttpResponse:
    view, title = BoardView.of(request, slug), request.club.name
    if view.problem:
        raise InputError(view.problem)
    table, game = view.table, view.game
    page = result_of(
        ("report", table.rules.system_name),
        (table.key, game, title),
        view.club,
        lambda club: report_of(
            replace(table, club=club).rate(game), title, closed=bool(table.published)
        ),
        timeout=_REPORT_TIMEOUT_SECONDS,
    )
    if request.freshness.outdated:
        note = _("These figures lack the latest changes, which are still being counted.")
        page = page.replace("<main>", format_html('<main><p role="status">{}</p>', note), 1)
    days = view.season.key.replace("..", "_") if view.season else ""
    name = "-".join(filter(None, [slug, slugify(game or "", allow_unicode=True), days]))
    return download(f"{name}.html", page, "text/html; charset=utf-8")
