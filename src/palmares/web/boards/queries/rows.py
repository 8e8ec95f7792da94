"""A table's rows, as the templates show them."""

from typing import Any, NamedTuple

from django.core.paginator import Page

from palmares.standings.lists import Lists, Standing
from palmares.web.accounts.queries.links import own_player
from palmares.web.boards.queries.board_view import digits_for
from palmares.web.core.access import Request
from palmares.web.core.pages import ROWS_PER_PAGE, page_of
from palmares.web.core.snapshot import Snapshot


class Row(NamedTuple):
    standing: Standing
    player: int | None
    moved: int | None
    """Places gained since the previous day of play."""
    new: bool
    own: bool
    """Whether this is the signed-in member."""

    @property
    def fallen(self) -> int:
        return -(self.moved or 0)


def table_context(
    request: Request, club: Snapshot, lists: Lists, earlier: dict[str, int | None] | None = None
) -> dict[str, Any]:
    """One page of a table, in its three lists."""
    named = [(name, row) for name, rows in lists._asdict().items() for row in rows]
    page: Page[tuple[str, Standing]] = page_of(request, named, ROWS_PER_PAGE)
    shown: dict[str, list[Row]] = {name: [] for name in Lists._fields}
    own = own_player(request.member, club.players)
    for name, standing in page:
        was = earlier.get(standing.player) if earlier else None
        moved = was - standing.rank if was and standing.rank else None
        new = bool(earlier and standing.rank and not was)
        player = club.players.find(standing.player)
        shown[name].append(Row(standing, player, moved, new, own is not None and player == own))
    moving = any(row.moved or row.new for row in shown["standings"])
    return {**shown, "page": page, "digits": digits_for(lists), "moving": moving}
