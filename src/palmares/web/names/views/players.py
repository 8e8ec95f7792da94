"""The list of players, and each one's page."""

from typing import Any, NamedTuple

import numpy as np
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from palmares.charts.curves import curve_chart
from palmares.errors import InputError
from palmares.formats.lookalikes import lookalike_members
from palmares.plays.log import Log
from palmares.plays.mentions import plain_words
from palmares.plays.names import name_key
from palmares.standings.figures import title_figures
from palmares.standings.head_to_head import head_to_head
from palmares.standings.outcomes import Outcome
from palmares.standings.ranking import Ranking
from palmares.web.accounts.queries.links import own_player
from palmares.web.boards.queries.board_view import BoardView, digits_for, lists_of, standing_of
from palmares.web.boards.queries.published import published_lists
from palmares.web.core.access import Request
from palmares.web.core.pages import ROWS_PER_PAGE, page_of
from palmares.web.core.snapshot import Snapshot, snapshot
from palmares.web.core.wording import for_the_site
from palmares.web.core.words import _

_CHANGES_PER_PAGE = 20


class Listed(NamedTuple):
    id: int | None
    name: str
    plays: int
    last: str


def players(request: Request) -> HttpResponse:
    club = snapshot(request.club)
    wanted = request.GET.get("q", "")
    plain = plain_words(wanted)
    found = [row for row in club.people if not plain or plain in plain_words(row[1])]
    page = page_of(request, sorted(found, key=lambda row: row[0] in club.left), ROWS_PER_PAGE)
    context = {
        "page": page,
        "players": _listed(club.log, list(page)),
        "wanted": wanted,
        "left": club.left,
    }
    if request.organises:
        pairs = [pair for pair in lookalike_members(club.log) if _are_people(club, pair)]
        context["lookalikes"] = [(club.players.find(one), one, other) for one, other in pairs[:10]]
    return render(request, "players.html", context)


def _are_people(club: Snapshot, names: tuple[str, str]) -> bool:
    return all(club.players.find(name) not in (None, *club.erased) for name in names)


def _listed(log: Log, rows: list[tuple[int, str]]) -> list[Listed]:
    plays = np.bincount(log.player, minlength=len(log.players))
    last = np.zeros(len(log.players), np.int64)
    np.maximum.at(last, log.player, log.entry_play)
    listed = []
    for number, name in rows:
        at = log.player_numbers.get(name_key(name))
        if at is None or not plays[at]:
            listed.append(Listed(number, name, 0, ""))
        else:
            listed.append(Listed(number, name, int(plays[at]), log.date(last[at])))
    return listed


def player(request: Request, number: int) -> HttpResponse:
    view = BoardView.of(request)
    club = view.club
    if number not in club.players.main:
        raise Http404
    if (main := club.players.main[number]) != number:
        return redirect("player", main)
    name = club.players.name(number)
    context: dict[str, Any] = {"view": view, "number": number, "name": name}
    context |= {"own": own_player(request.member, club.players) == number}
    context |= {"left": number in club.left}
    try:
        ranking = view.ranking(explained=True)
    except InputError as error:
        return render(request, "player.html", context | {"refusal": for_the_site(error)})
    if name_key(name) in ranking.log.player_numbers:
        lists = published_lists(view.closed, club) if view.closed else lists_of(ranking)
        context |= {"standing": standing_of(lists, name), "digits": digits_for(lists)}
        context |= _record(request, club, ranking, name)
    return render(request, "player.html", context)


def _record(request: Request, club: Snapshot, ranking: Ranking, name: str) -> dict[str, Any]:
    log, entries = ranking.log, ranking.entries_of(name)
    page = page_of(request, entries[::-1], _CHANGES_PER_PAGE)
    titles = [
        (club.titles.find(row.game), row.game, row.plays, row.wins, row.change)
        for row in title_figures(ranking, name)
    ]
    rivals = head_to_head(ranking, name)
    label = _("{player} over time", player=name)
    return {
        "wins": int(np.count_nonzero(ranking.outcomes[entries] == Outcome.WIN)),
        "page": page,
        "changes": ranking.explain_entries(np.asarray(page.object_list)),
        "chart": curve_chart({name: ranking.curve(name)}, label, dated=log.dated, height=240),
        "titles": titles,
        "rivals": [(club.players.find(rival.opponent), rival) for rival in rivals],
    }
