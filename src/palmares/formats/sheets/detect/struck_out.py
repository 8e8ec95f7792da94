"""Plays that have a word such as VOID in place of their number."""

import numpy as np
import polars as pl

from palmares.arrays import Bools, Ints
from palmares.formats.sheets.detect.sheet import Sheet
from palmares.formats.sheets.load.column import Column
from palmares.formats.sheets.vocabulary import is_bare_id, kind_of
from palmares.formats.values.statuses import STRUCK_OUT

_MOST_IDS = 50_000


def with_void_plays_apart(sheet: Sheet) -> Sheet:
    """The second such play becomes "VOID 2", so that it has an id of its own."""
    for at, (header, column) in enumerate(zip(sheet.headers, sheet.columns, strict=False)):
        is_id = kind_of(header) in ("play", "game") or is_bare_id(header)
        if not is_id or len(column.values) > _MOST_IDS or sheet.is_plain_form:
            continue
        void = column.matching(STRUCK_OUT)
        # A column headed "game" may hold titles instead.
        if void.sum() > 1 and 2 * column.matching(r"^\d").sum() > (column.filled() & ~void).sum():
            ids = pl.DataFrame({"id": column.series(), "play": _numbered(sheet, void)})
            renamed = pl.when(pl.col("play") > 1).then(pl.format("{} {}", "id", "play"))
            sheet = sheet.with_column(at, Column.split(ids.select(renamed.otherwise("id")))[0])
    return sheet


def _numbered(sheet: Sheet, void: Bools) -> Ints:
    """From 1. Among neighbouring rows, a new date or a player who comes again begins a play."""
    kinds = list(map(kind_of, sheet.headers))
    dates, players = (
        [sheet.columns[kinds.index(kind)]] if kind in kinds else [] for kind in ("date", "player")
    )
    numbers, count, seen = np.zeros(len(sheet), np.int32), 0, set[str]()
    for row in np.flatnonzero(void).tolist():
        names = {column[row] for column in players}
        goes_on = row > 0 and void[row - 1] and seen.isdisjoint(names)
        if not (goes_on and all(column[row] in ("", column[row - 1]) for column in dates)):
            count, seen = count + 1, set()
        numbers[row] = count
        seen |= names
    return numbers
