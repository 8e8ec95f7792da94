"""The list of titles, and each one's page."""

from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
from django.http import Http404, HttpResponse
from django.shortcuts import render

from palmares.analysis.audit.findings import seat_words
from palmares.analysis.audit.seats import SeatAdvantage, seat_advantage
from palmares.errors import InputError
from palmares.plays.log import Log
from palmares.plays.reasons import Reason
from palmares.plays.titles import GRADE_WORDS
from palmares.standings.filters import needs_grades
from palmares.standings.sheet import play_by_play
from palmares.web.boards.queries.board_view import BoardView
from palmares.web.boards.queries.rows import pairs_context, table_context
from palmares.web.boards.queries.tables import boards, count_set_aside, lists_of
from palmares.web.core import jobs
from palmares.web.core.access import Request
from palmares.web.core.jobs import NotReady, result_of
from palmares.web.core.pages import ROWS_PER_PAGE, page_of, redirect_keeping_query
from palmares.web.core.snapshot import Snapshot, snapshot
from palmares.web.core.wording import for_the_site
from palmares.web.models import Scoring, Title
from palmares.web.names.queries.scoring import LABELS, scoring_of
from palmares.web.names.views.grades import SCALES

_PLAYS_PER_SHEET = 25


class Listed(NamedTuple):
    title: Title
    plays: int
    waiting: bool


def _plays_by_title(log: Log) -> dict[str, int]:
    counts = np.bincount(log.game, minlength=len(log.titles)).tolist()
    return {title.name: count for title, count in zip(log.titles, counts, strict=True)}


def titles(request: Request) -> HttpResponse:
    log = snapshot(request.club).log
    plays = _plays_by_title(log)
    # Grades would change nothing for a title that is only played solo or together.
    needed = any(needs_grades(board.rules()) for board in boards())
    rated = {log.titles[game].name for game in np.unique(log.game[log.rated & needed]).tolist()}
    listed = [
        Listed(row, plays.get(row.name, 0), row.name in rated and row.graded().grades is None)
        for row in Title.objects.filter(same_as=None).exclude(id__in=Title.unused_ids())
    ]
    listed.sort(key=lambda row: (not row.waiting, -row.plays, row.title.key))
    context = {"page": page_of(request, listed, ROWS_PER_PAGE), "untitled": "" in rated}
    return render(request, "titles.html", context)


def title(request: Request, number: int) -> HttpResponse:
    view = BoardView.of(request).of_title(number)
    names, closed = view.club.titles, view.table.closed
    if number not in names.main:
        raise Http404
    also = names.also_among(number, closed.titles if closed else {})
    if names.main[number] != number and number not in dict(also):
        return redirect_keeping_query(request, "title", names.main[number])
    row = Title.objects.get(id=names.main[number])
    kept = closed and closed.graded(view.table.title_name(number))
    grades = [
        (label, grade, None if grade is None else GRADE_WORDS[scale][grade])
        for scale, label in SCALES.items()
        for grade in [getattr(kept or row, scale)]
    ]
    context: dict[str, Any] = {"view": view, "title": row, "grades": grades, "also": also}
    if not (kept or row.graded()).grades:
        context["fallback"] = view.table.rules.values().get("ungraded")
    if kept:
        context |= {"as_closed": True, "scoring": kept.lowest_wins and LABELS[Scoring.LOWEST]}
    elif scoring := scoring_of(view.club, row):
        context["scoring"] = LABELS[scoring]
    if view.table.is_about(view.game):
        context |= _results(request, view)
    if _plays_by_title(view.club.log).get(row.name):
        context |= _seats(view.club, row.name)
    return render(request, "title.html", context)


def _results(request: Request, view: BoardView) -> dict[str, Any]:
    try:
        ranking = view.ranking(explained=True)
    except InputError as error:
        return {"refusal": for_the_site(error)}
    page = page_of(request, ranking.counted[::-1], _PLAYS_PER_SHEET, "sheet")
    return {
        **table_context(request, view, lists_of(ranking), ranking),
        **pairs_context(request, view, ranking),
        "plays": ranking.plays,
        "waiting": count_set_aside(ranking.unrated, Reason.UNGRADED),
        "sheet": play_by_play(ranking, np.asarray(page.object_list)),
        "sheet_page": page,
    }


def _seats(club: Snapshot, name: str) -> dict[str, Any]:
    def fitted(club: Snapshot) -> SeatAdvantage | None:
        return seat_advantage(club.log.select(club.log.game == club.log.find_title(name)))

    with suppress(NotReady):
        seat = result_of("seats", name, club, fitted, timeout=jobs.SECTION_TIMEOUT_SECONDS)
        return {"seat": seat and seat_words(seat), "suggested": seat and seat.handicap}
    return {"seat_pending": True}
