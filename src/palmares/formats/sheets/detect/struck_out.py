"""Plays that have a word such as VOID in place of their number."""

import re
from itertools import groupby

from palmares.formats.sheets.detect.sheet import Sheet
from palmares.formats.sheets.load.column import Column
from palmares.formats.sheets.vocabulary import is_bare_id, kind_of
from palmares.formats.values.statuses import STRUCK_OUT

_MOST_IDS = 50_000


def with_void_plays_numbered(sheet: Sheet) -> Sheet:
    """Between plays 4 and 6 stands "VOID 5". It keeps that id when others are struck out."""
    kinds = list(map(kind_of, sheet.headers))
    days = [sheet.columns[kinds.index("date")]] if "date" in kinds else []
    for at, column in enumerate(sheet.columns[: len(kinds)]):
        is_id = kinds[at] in ("play", "game") or is_bare_id(sheet.headers[at])
        if not is_id or len(column.values) > _MOST_IDS or sheet.is_plain_form:
            continue
        void = column.matching(STRUCK_OUT)
        # A column headed "game" may hold titles instead.
        if void.any() and 2 * column.matching(r"^\d").sum() > (column.filled() & ~void).sum():
            bare = (void & ~column.matching(r"\d")).tolist()
            ids = _numbered(column.series().to_list(), bare, days)
            sheet = sheet.with_column(at, Column.of(ids))
    return sheet


def _numbered(ids: list[str], void: list[bool], days: list[Column]) -> list[str]:
    """Rows that stand for several plays, and cannot be parted, become "VOID 5-6"."""
    written = [row for row in range(len(ids)) if ids[row]]
    others = [ids[row] for row in written if not void[row]]
    has_runs = 2 * len([*groupby(others)]) <= len(others)
    runs = [(is_void, [*rows]) for is_void, rows in groupby(written, void.__getitem__)]
    for at, (is_void, rows) in enumerate(runs):
        if not is_void:
            continue
        before = _number(ids[runs[at - 1][1][-1]]) if at else 0
        after = _number(ids[runs[at + 1][1][0]]) if runs[at + 1 :] else before
        plays = [[*own] for _day, own in groupby(rows, lambda row: [day[row] for day in days])]
        plays = plays if has_runs else [[row] for row in rows]
        is_unclear = has_runs and len(plays) < after - before - 1 <= len(rows) / 2
        for number, own in enumerate(plays, before + 1):
            for row in own:
                ids[row] += f" {before + 1}-{after - 1}" if is_unclear else f" {number}"
    return ids


def _number(text: str) -> int:
    """The whole number that it ends with, or 0."""
    found = re.search(r"(\d{1,9})(\.0)?$", text)
    return int(found[1]) if found else 0
