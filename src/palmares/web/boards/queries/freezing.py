"""Work out everything that a season needs to keep when it is closed."""

from collections.abc import Iterator
from dataclasses import replace
from math import isclose
from typing import NamedTuple

import numpy as np

from palmares.standings.ranking import Ranking
from palmares.standings.seasons import Season
from palmares.web.boards.queries.archives import OVERALL, Json, rows_of
from palmares.web.boards.queries.packing import pack, table_with_ids
from palmares.web.boards.queries.tables import Scope, rate_scope
from palmares.web.core.snapshot import Snapshot
from palmares.web.models import Board, Change, ClosedSeason, Facts, Kind


class Frozen(NamedTuple):
    """The fields of a `ClosedSeason` that follow from the plays."""

    table: Json
    archive: bytes
    lowest_play: int
    highest_play: int


def freeze(club: Snapshot, scope: Scope, season: Season) -> Frozen:
    """This does not use the database, so it can run as a job."""
    overall, log = rate_scope(club, scope, season, current=False), scope.log(club)
    log = log.select(log.day <= season.last_day)

    def tables() -> Iterator[tuple[int, Ranking]]:
        yield OVERALL, overall
        own = np.unique(log.game[log.day >= season.first_day]).tolist()
        for name in (log.titles[game].name for game in own):
            if number := club.titles.find(name):
                yield number, overall.for_title(name)

    ids = log.row[log.day >= season.first_day].tolist() or [0]
    archive = pack(club, log, scope.start(club), tables())
    return Frozen(table_with_ids(overall, club), archive, min(ids), max(ids))


def same_table(one: Json, other: Json) -> bool:
    """Whether two tables give each player the same rank, plays and value."""

    def rows(table: Json) -> dict[int, Json]:
        return {row["player"]: row for row in rows_of(table)}

    def same(a: float | None, b: float | None) -> bool:
        return a == b or (a is not None and b is not None and isclose(a, b, abs_tol=1e-6))

    first, second = rows(one), rows(other)
    return (one["plays"], first.keys()) == (other["plays"], second.keys()) and all(
        same(row[key], second[player][key])
        for player, row in first.items()
        for key in ("rank", "plays", "value", "deviation")
    )


def board_when_closed(closed: ClosedSeason) -> Facts:
    """The choice of plays comes from the history, where erasing a name reaches its words."""
    changes = Change.objects.order_by("id")
    closing = changes.filter(kind=Kind.SEASON, subject=closed.id).values("id")[:1]
    edit = changes.filter(kind=Kind.BOARD, subject=closed.board_id, id__lt=closing).last()
    return edit.after if edit else closed.board.facts()


def scope_when_closed(closed: ClosedSeason) -> Scope:
    facts = board_when_closed(closed)
    board = Board(id=closed.board_id, **{name: facts[name] for name in Board.FACTS})
    return replace(Scope.of(board, closed.rules()), titles=tuple(facts["titles"]))


def refreeze(club: Snapshot, scope: Scope, season: Season, table: Json) -> Frozen | None:
    """For a season of which only the table was kept: the rest, if these plays still give it."""
    matches = same_table(
        table, table_with_ids(rate_scope(club, scope, season, current=False), club)
    )
    return freeze(club, scope, season) if matches else None


def without_plays(club: Snapshot, ids: list[int]) -> Snapshot:
    return replace(club, log=club.log.select(~np.isin(club.log.row, ids)))
