"""A table's rows, as the templates show them."""

from typing import Any, NamedTuple

from django.core.paginator import Page

from palmares.standings.doubles import Pairs
from palmares.standings.figures import recent_form
from palmares.standings.lists import Lists, Standing
from palmares.standings.outcomes import Outcome
from palmares.standings.ranking import Ranking
from palmares.web.accounts.queries.links import own_player
from palmares.web.boards.queries.board_view import BoardView, digits_for
from palmares.web.core.access import Request
from palmares.web.core.pages import ROWS_PER_PAGE, page_of

_PAIRS_PER_PAGE = 15


class Row(NamedTuple):
    standing: Standing
    player: int
    moved: int | None
    """Places gained since the previous day of play."""
    new: bool
    own: bool
    """Whether this is the signed-in member."""
    form: list[Outcome]

    @property
    def fallen(self) -> int:
        return -(self.moved or 0)


def table_context(
    request: Request,
    view: BoardView,
    lists: Lists,
    ranking: Ranking | None,
    earlier: dict[str, int | None] | None = None,
) -> dict[str, Any]:
    """One page of a table, in its lists. Only a season closed by 0.1.0 may lack a `ranking`."""
    named = [(name, row) for name, rows in lists._asdict().items() for row in rows]
    page: Page[tuple[str, Standing]] = page_of(request, named, ROWS_PER_PAGE)
    form = recent_form(ranking, [row.player for _name, row in page]) if ranking else {}
    shown: dict[str, list[Row]] = {name: [] for name in (*Lists._fields, "provisional")}
    apart = view.table.rules.policy.provisional_apart
    players = view.club.players
    own = own_player(request.member, players)
    for name, standing in page:
        was = earlier.get(standing.player) if earlier else None
        moved = was - standing.rank if was and standing.rank else None
        new = bool(earlier and standing.rank and not was)
        player = players.row(standing.player)
        is_own = players.main.get(player, 0) == own
        row = Row(standing, player, moved, new, is_own, form.get(standing.player, []))
        provisional = apart and name == "unranked" and standing.provisional
        shown["provisional" if provisional else name].append(row)
    moving = any(row.moved or row.new for row in shown["standings"])
    return {
        **shown,
        "page": page,
        "digits": digits_for(lists),
        "moving": moving,
        "results": ranking is not None,
        "columns": 4 + moving + 2 * (ranking is not None),
    }


def pairs_context(
    request: Request, view: BoardView, ranking: Ranking, player: str | None = None
) -> dict[str, Any]:
    """One page of the pairs of doubles, each with its players' ids."""
    page = page_of(request, Pairs(ranking, player), _PAIRS_PER_PAGE, "pairs")
    rows = [(pair, [(view.club.players.row(n), n) for n in pair.players]) for pair in page]
    return {"pairs": rows, "pairs_page": page}
