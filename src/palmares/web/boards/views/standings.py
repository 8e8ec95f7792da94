"""A leaderboard, and its report."""

from contextlib import suppress
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.html import format_html

from palmares.charts.curves import curve_chart
from palmares.errors import InputError
from palmares.plays.reasons import Reason
from palmares.report.page import report
from palmares.web.boards.queries.board_view import BoardView, lists_of
from palmares.web.boards.queries.published import published_lists
from palmares.web.boards.queries.rows import table_context
from palmares.web.boards.queries.tables import count_on_hold, count_set_aside, earlier_ranks
from palmares.web.core.access import Request
from palmares.web.core.jobs import NotReady, result_of
from palmares.web.core.pages import download, whole_number
from palmares.web.core.wording import for_the_site
from palmares.web.core.words import _
from palmares.web.plays.queries.summaries import summary_at

_LEADERS = 5
_LATEST = 4
_REPORT_TIMEOUT_SECONDS = 30


def leaderboard(request: Request, slug: str | None = None) -> HttpResponse:
    view = BoardView.of(request, slug)
    club = view.club
    titles = sorted((t.name for t in club.log.titles if t.name), key=str.casefold)
    game = club.titles.name(whole_number(request.GET.get("title")))
    context = {
        "view": view,
        "titles": [(club.titles.find(name), name) for name in titles],
        "game": game,
    }
    if view.closed and not game:
        context |= table_context(request, club, published_lists(view.closed, club))
        context |= {"published": True, "plays": view.closed.table["plays"]}
    elif not game or game in titles:
        context |= _live(request, view, game or None)
    return render(request, "leaderboard.html", context)


def _live(request: Request, view: BoardView, game: str | None) -> dict[str, Any]:
    try:
        ranking, earlier = view.ranking(game, explained=True), None
    except InputError as error:
        return {"refusal": for_the_site(error)}
    with suppress(NotReady, InputError):
        earlier = earlier_ranks(view.club, view.scope, ranking, view.season, game)
    curves = {row.player: ranking.curve(row.player) for row in ranking.standings[:_LEADERS]}
    latest = ranking.counted[::-1][:_LATEST].tolist()
    return table_context(request, view.club, lists_of(ranking), earlier) | {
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
    scope, season = view.scope, view.season
    page = result_of(
        ("report", scope.rules.system_name),
        (scope, season, title),
        view.club,
        lambda club: report(
            scope.log(club), scope.rules, title=title, season=season, start=scope.start(club)
        ),
        timeout=_REPORT_TIMEOUT_SECONDS,
    )
    if request.freshness.outdated:
        note = _("These figures lack the latest changes, which are still being counted.")
        page = page.replace("<main>", format_html('<main><p role="status">{}</p>', note), 1)
    return download(f"{slug}.html", page, "text/html; charset=utf-8")
