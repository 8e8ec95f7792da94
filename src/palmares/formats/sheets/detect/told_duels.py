"""A column whose cells each tell a whole duel: "Ana beat Bo", or "Ana 3 - 1 Bo"."""

import re

import numpy as np

from palmares.formats.sheets.detect.contents import Contents, Kind
from palmares.formats.sheets.detect.sheet import Sheet
from palmares.formats.sheets.load.column import Column
from palmares.formats.sheets.load.duel_lines import FORMS, WITH_A_VERB, parts_told

_FEWEST_DUELS = 3
_MOST = 0.8


def with_a_column_each(sheet: Sheet) -> Sheet | None:
    """With columns for the two sides and the result, in place of that one. None without one."""
    contents = Contents(sheet, {})
    for at in contents.of_kind(Kind.NAMES, Kind.OTHER):
        cells = list(filter(None, contents.cells(at)))
        for form in (*FORMS, WITH_A_VERB):
            told = [found for cell in cells if (found := parts_told(form, cell))]
            names = {found[side] for found in told for side in ("one", "two")}
            enough = max(_FEWEST_DUELS, _MOST * len(cells), len(contents) / 2)
            if len(told) >= enough and len(names) < 2 * len(told):
                return _spread(sheet, at, form)
    return None


def _spread(sheet: Sheet, at: int, form: re.Pattern[str]) -> Sheet:
    """A cell of another form goes where a name would, so that it is pointed out.

    So does one that differs from other columns that name its sides.
    """
    sheet = sheet.keep(sheet.columns[at].filled(), mention=True)
    cells = sheet.columns[at].series().to_list()
    told = [parts_told(form, cell) for cell in cells]
    sides = [{"", found.get("one"), found.get("two")} for found in told]
    context, fits = {}, np.array(list(map(bool, told)))
    for other, column in enumerate(sheet.columns):
        agrees = np.array(list(map(set.__contains__, sides, column.series())))
        if np.mean(agrees & column.filled()) >= _MOST:
            fits &= agrees
        elif other != at and column.sample:
            context[sheet.headers[other] or f"({other + 1})"] = column
    told = [own if fit else {"one": cell} for own, cell, fit in zip(told, cells, fits, strict=True)]
    headers = ("winner", "loser") if form is WITH_A_VERB else ("player 1", "player 2")
    parts = dict(zip((*headers, "result"), ("one", "two", "result"), strict=True))
    own = {header: Column.of([one.get(parts[header], "") for one in told]) for header in parts}
    filled = {header: column for header, column in own.items() if column.sample}
    return sheet.rearranged(context | filled, np.arange(len(sheet)))
