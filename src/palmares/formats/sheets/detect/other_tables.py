"""A table of standings that shares a sheet with the plays: beside them, or below."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from palmares.formats.sheets.detect.roles import holds_names, holds_numbers
from palmares.formats.sheets.detect.sheet import Sheet
from palmares.formats.sheets.load.column import SAMPLE, Column
from palmares.formats.sheets.vocabulary import is_header, kind_of
from palmares.formats.values.dates import is_full_date

_FEWEST_PLAYERS = 3
_MOST_BLOCKS = 50


def without_standings(sheet: Sheet, stated: Collection[int]) -> Sheet:
    """The columns keep their numbers. A table stays if the user named one of its columns."""
    return _without_below(_without_beside(sheet, stated))


def _without_beside(sheet: Sheet, stated: Collection[int]) -> Sheet:
    """An empty column parts the two, and they end in different rows."""
    used = [at for at, column in enumerate(sheet.columns) if sheet.headers[at] or column.sample]
    blocks = [block.tolist() for block in np.split(used, np.flatnonzero(np.diff(used) > 1) + 1)]
    if len(blocks) < 2:
        return sheet
    ends = [max(_end(sheet.columns[at]) for at in block) for block in blocks]
    tables = [
        block
        for block in blocks
        if _lists_players([sheet.columns[at] for at in block], sheet.headers[block[0]])
    ]
    of_plays = [end for block, end in zip(blocks, ends, strict=True) if block not in tables]
    blank = {
        at
        for block in tables
        if of_plays and ends[blocks.index(block)] not in of_plays and set(stated).isdisjoint(block)
        for at in block
    }
    if not blank:
        return sheet
    for at in blank:
        sheet = sheet.with_column(at, Column.blank(len(sheet)))
    headers = ["" if at in blank else header for at, header in enumerate(sheet.headers)]
    return replace(sheet, headers=headers).keep(np.arange(len(sheet)) < max(of_plays))


def _without_below(sheet: Sheet) -> Sheet:
    """After an empty row come other headers, and each player once."""
    starts = np.flatnonzero(np.diff(sheet.rows) > 1) + 1
    if not 0 < len(starts) <= _MOST_BLOCKS:
        return sheet
    keep = np.ones(len(sheet), np.bool_)
    for start, end in zip(starts.tolist(), [*starts[1:].tolist(), len(sheet)], strict=True):
        top = {column[start] for column in sheet.columns} - set(sheet.headers)
        below = [column.take(slice(start + 1, end)) for column in sheet.columns]
        has_headers = any(map(is_header, top)) and not any(map(str.isdigit, "".join(top)))
        keep[start:end] = not (has_headers and len(top) > 1 and _lists_players(below))
    return sheet.keep(keep, mention=True)


def _end(column: Column) -> int:
    return int(np.flatnonzero(column.filled()).max(initial=-1)) + 1


def _lists_players(columns: list[Column], first_header: str = "") -> bool:
    """One column of names, none of them twice. After a rank, their countries may follow."""
    names = [
        column.sample
        for column in columns
        if holds_names(column) and not column.mostly(is_full_date)
    ]
    if kind_of(first_header) == "place" and holds_numbers(columns[0]):
        names = names[:1]
    return len(names) == 1 and _FEWEST_PLAYERS <= len(names[0]) == len(set(names[0])) < SAMPLE
