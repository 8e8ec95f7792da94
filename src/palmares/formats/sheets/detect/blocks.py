"""Rows that go together: a play's, or a player's two lines in a crosstable."""

from dataclasses import replace
from itertools import groupby
from operator import itemgetter

import numpy as np

from palmares.arrays import Bools
from palmares.formats.sheets.detect.contents import Contents
from palmares.formats.sheets.detect.context import context_roles
from palmares.formats.sheets.detect.headers import Headers
from palmares.formats.sheets.detect.roles import Roles
from palmares.formats.sheets.detect.running_totals import are_standings
from palmares.formats.sheets.detect.runs import runs_of
from palmares.formats.sheets.detect.sheet import Sheet
from palmares.formats.sheets.load.column import Column
from palmares.formats.sheets.vocabulary import kind_of


def with_block_numbers(sheet: Sheet) -> Sheet | None:
    """With a last column that numbers the blocks. None unless most have several rows."""
    opens = np.diff(sheet.rows, prepend=-1) > 1
    titles = [at for at, header in enumerate(sheet.headers) if kind_of(header) == "game"]
    if opens.sum() < 2 and titles:
        opens = sheet.columns[titles[0]].filled()  # A title is written on each play's first row.
    if not 1 < opens.sum() <= len(sheet) / 2:
        opens = _rematches_by_headers(sheet)
    if not 1 < opens.sum() <= len(sheet) / 2:
        return None
    return sheet.with_columns([Column.of(list(map(str, np.cumsum(opens))))])[0]


def _rematches_by_headers(sheet: Sheet) -> Bools:
    headers = Headers(sheet, {})
    context, player = context_roles(headers), headers.naming(headers.best("player"))
    if len(player) != 1 or not context["date"] or context["play"]:
        return np.zeros(len(sheet), np.bool_)
    return rematches(sheet, context["date"] + context["game"], player[0])


def rematches(sheet: Sheet, day: list[int], player: int) -> Bools:
    """The first rows of plays, if each day's players of a title come again as a whole."""
    opens, names = np.zeros(len(sheet), np.bool_), sheet.columns[player].series().to_list()
    days = zip(*(sheet.columns[at].series() for at in day), strict=True)
    for _day, group in groupby(enumerate(days), key=itemgetter(1)):
        rows = [row for row, _key in group]
        table = {names[row] for row in rows}
        starts = rows[:: len(table)]
        whole = all(set(names[at : min(at + len(table), rows[-1] + 1)]) == table for at in starts)
        if not whole or len(table) < 2:
            return np.zeros_like(opens)
        opens[starts] = True
    return opens


def are_plays(sheet: Sheet, roles: Roles) -> bool:
    """Not if each block is a group's table, with other names, or the standings after a round."""
    if not roles.keys() >= {"play", "player"}:
        return False
    contents = Contents(sheet, {})
    names, runs = contents.cells(roles["player"][0]), runs_of(contents, roles["play"])
    once_each = np.mean([len({names[row] for row in run}) == len(run) for run in runs]) >= 0.9
    return bool(once_each and len(set(names)) <= 0.8 * len(names)) and not are_standings(
        contents, roles
    )


def with_one_line_each(sheet: Sheet) -> Sheet | None:
    """The numbered rows, if each has another line below. That may give the colour of each round."""
    if not sheet.columns:
        return None
    first = sheet.columns[0]
    numbered = first.matching(r"^\d+\.?$")
    rows = np.flatnonzero(numbered)
    if len(rows) < 2 or (np.diff(rows) < 2).any():
        return None
    below, columns = np.minimum(rows + 1, len(sheet) - 1), []
    for column in sheet.columns:
        cells = zip(column.take(rows).series(), column.take(below).series(), strict=True)
        joined = [
            own + under if under in ("W", "B") and own[-1:].isdecimal() else own
            for own, under in cells
        ]
        columns.append(Column.of(joined))
    return replace(sheet, columns=columns, rows=sheet.rows[rows])
