"""Tonight's players and tables, which a cookie keeps so that they stay the same all evening."""

from datetime import timedelta
from typing import NamedTuple

from django.core import signing
from django.http import HttpResponse

from palmares.web.core.access import Request
from palmares.web.core.names import Names

COOKIE = "tonight"
_KEPT_FOR = timedelta(hours=12)

Tables = tuple[tuple[tuple[int, ...], ...], ...]
"""For each table, each side's players, by their position among those present."""


class Evening(NamedTuple):
    players: tuple[str, ...]
    game: str | None
    split: str
    groups: int
    tables: Tables = ()
    """Empty until the players have been arranged."""

    def asks_the_same(self, other: "Evening") -> bool:
        own, theirs = (
            (sorted(each.players), each.game, each.split, each.groups) for each in (self, other)
        )
        return own == theirs


def remember(request: Request, response: HttpResponse, evening: Evening, names: Names) -> None:
    """Known players are kept by id, which is short and follows a renaming or an erasing."""
    players = [names.find(name) or name for name in evening.players]
    response.set_cookie(
        COOKIE,
        signing.dumps([players, *evening[1:]], salt=COOKIE, compress=True),
        max_age=_KEPT_FOR,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )


def remembered(request: Request, names: Names) -> Evening | None:
    try:
        kept = signing.loads(request.COOKIES.get(COOKIE, ""), salt=COOKIE, max_age=_KEPT_FOR)
    except signing.BadSignature:
        return None
    present, game, split, groups, tables = kept
    players = tuple(names.name(p) if isinstance(p, int) else names.current(p) for p in present)
    if len(set(players) - {""}) < len(players):
        return None  # Two of them have been merged, or one is gone.
    return Evening(players, game, split, groups, tuple(tuple(map(tuple, each)) for each in tables))
