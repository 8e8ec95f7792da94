"""The roll of honour: every season's champions, and one season in full."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from palmares.standings.honours.lines import Group, Line, groups, records_group, top_line
from palmares.web.boards.queries.board_view import BoardView
from palmares.web.core.access import Request
from palmares.web.core.pages import page_of
from palmares.web.core.words import _
from palmares.web.events.queries.listing import finished_events, summaries
from palmares.web.honours.queries.roll import board_roll

_SEASONS_PER_PAGE = 12
_EVENTS_PER_PAGE = 10


def roll_of_honour(request: Request) -> HttpResponse:
    view = BoardView.of(request)
    roll = board_roll(view.club, view.scope)
    page = page_of(request, roll.seasons, _SEASONS_PER_PAGE)
    context: dict[str, Any] = {
        "view": view,
        "page": page,
        "seasons": [
            (each.honours, top_line(each.honours), _people(view, top_line(each.honours)))
            for each in page
        ],
    }
    if roll.seasons:
        asked = (each for each in roll.seasons if each.honours.season == view.season)
        shown = next(asked, roll.seasons[0])
        context |= {"shown": shown, "groups": [_linked(view, g) for g in groups(shown.honours)]}
    if len(roll.seasons) > 1 and roll.records:
        context["records"] = _linked(view, records_group(roll.records, _("Records of all time")))
    events = page_of(request, finished_events(), _EVENTS_PER_PAGE, "events")
    context |= {"events": summaries(events), "events_page": events}
    return render(request, "honours/roll.html", context)


def _people(view: BoardView, line: Line) -> list[tuple[int | None, str]]:
    return [(view.club.players.find(name), name) for name in line.players]


def _linked(view: BoardView, group: Group) -> dict[str, Any]:
    return group._asdict() | {"lines": [(line, _people(view, line)) for line in group.lines]}
