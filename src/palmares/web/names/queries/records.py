"""A player's figures in one table, as their page shows them."""

from typing import Any

import numpy as np

from palmares.charts.curves import curve_chart
from palmares.plays.names import name_key
from palmares.standings.figures import recent_form, title_figures
from palmares.standings.head_to_head import head_to_head
from palmares.web.boards.queries.board_view import BoardView, digits_for, standing_of
from palmares.web.boards.queries.rows import pairs_context
from palmares.web.core.access import Request
from palmares.web.core.pages import page_of
from palmares.web.core.words import _

_CHANGES_PER_PAGE = 20
_LISTED_PER_PAGE = 30


def standing_context(view: BoardView, name: str) -> dict[str, Any]:
    lists = view.table.lists(view.game, explained=True)
    return {"standing": standing_of(lists, name), "digits": digits_for(lists)}


def record_context(request: Request, view: BoardView, name: str) -> dict[str, Any]:
    ranking, club = view.ranking(explained=True), view.club
    if name_key(name) not in ranking.log.player_numbers:
        return {}
    page = page_of(request, ranking.entries_of(name)[::-1], _CHANGES_PER_PAGE)
    by_title = [] if view.game else title_figures(ranking, name)
    titles = page_of(request, by_title, _LISTED_PER_PAGE, "titles")
    rivals = page_of(request, head_to_head(ranking, name), _LISTED_PER_PAGE, "rivals")
    label, dated = _("{player} over time", player=name), ranking.log.dated
    return pairs_context(request, view, ranking, name) | {
        "page": page,
        "form": recent_form(ranking, [name])[name],
        "changes": ranking.explain_entries(np.asarray(page.object_list)),
        "chart": curve_chart({name: ranking.curve(name)}, label, dated=dated, height=240),
        "titles": [(club.titles.row(row.game), row) for row in titles],
        "titles_page": titles,
        "rivals": [(club.players.row(rival.opponent), rival) for rival in rivals],
        "rivals_page": rivals,
    }
