"""A closed season's stored table, with the players' current names."""

from math import nan
from typing import Any

from palmares.standings.lists import Lists, Standing
from palmares.web.core.snapshot import Snapshot
from palmares.web.models import Board, ClosedSeason


def closed_season(board: Board, season: int | None) -> ClosedSeason | None:
    return ClosedSeason.objects.filter(board=board, season=season, reopened=False).first()


def published_json(closed: ClosedSeason, club: Snapshot) -> dict[str, Any]:
    lists = {
        name: [row | {"player": club.players.name(row["player"])} for row in rows]
        for name, rows in closed.table.items()
        if name in Lists._fields
    }
    return {**closed.table, **lists, "skipped": [], "closed": True}


def published_lists(closed: ClosedSeason, club: Snapshot) -> Lists:
    def standing(row: dict[str, Any]) -> Standing:
        found = Standing(**{name: row[name] for name in Standing._fields if name in row})
        return found._replace(value=nan) if row["value"] is None else found

    table = published_json(closed, club)
    return Lists(*([standing(row) for row in table[name]] for name in Lists._fields))
