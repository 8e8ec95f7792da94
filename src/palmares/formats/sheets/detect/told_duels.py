"""A column whose cells each tell a whole duel: "Ana beat Bo", or "Ana 3 - 1 Bo"."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from palmares.arrays import Bools
from palmares.errors import Problem
from palmares.formats.sheets.detect.contents import Contents, Kind
from palmares.formats.sheets.detect.hints import hint
from palmares.formats.sheets.detect.sheet import Sheet
from palmares.formats.sheets.load.column import Column
from palmares.formats.sheets.load.duel_lines import FORMS, WITH_A_VERB, parts_told
from palmares.language import _

_FEWEST_DUELS = 3
_MOST = 0.8


def with_a_column_each(sheet: Sheet) -> Sheet | None:
    """With columns for the two sides and the result, in place of that one. None without one."""
    contents = Contents(sheet, {})
    for at in contents.of_kind(Kind.NAMES, Kind.RESULTS, Kind.OTHER):
        cells = list(filter(None, contents.cells(at)))
        for form in (*FORMS, WITH_A_VERB):
            told = [found for cell in cells if (found := parts_told(form, cell))]
            names = {found[side] for found in told for side in ("one", "two")}
            enough = max(_FEWEST_DUELS, 0.6 * len(cells), len(contents) / 2)
            if len(told) >= enough and len(names) < 2 * len(told):
                return _spread(sheet, at, form)
    return None


def _spread(sheet: Sheet, at: int, form: re.Pattern[str]) -> Sheet:
    """A cell of another form is wrong, as is one that differs from columns that name its sides."""
    sheet = sheet.keep(sheet.columns[at].filled(), mention=True)
    cells = sheet.columns[at].series().to_list()
    told = [parts_told(form, cell) for cell in cells]
    sides = [np.array([found.get(side, "") for found in told], object) for side in ("one", "two")]
    fits = np.array(list(map(bool, told))) & ~_have_remarks(sides)
    again = [_columns_of(sheet, names) for names in sides]
    again = again if all(again) else [[], []]
    for names, columns in zip(sides, again, strict=True):
        for column in (sheet.columns[other] for other in columns):
            fits &= (column.series().to_numpy() == names) | ~column.filled()
    context = {
        sheet.headers[other] or f"({other + 1})": column
        for other, column in enumerate(sheet.columns)
        if column.sample and other not in (at, *again[0], *again[1])
    }
    faults = {}
    for row in np.flatnonzero(~fits).tolist():
        told[row] = {"one": cells[row], "two": "…"}
        cause = _('"{text}" does not name the two sides as the other rows do', text=cells[row][:60])
        remedy = _('Write it like "{example}".', example=cells[int(fits.argmax())])
        faults[int(sheet.rows[row])] = Problem(sheet.where(row), cause, remedy)
    parts = {"date": "date", "player 1": "one", "player 2": "two", "result": "result"}
    if form is WITH_A_VERB:
        told = list(map(_winner_first, told))
        parts = {"winner": "one", "loser": "two", "result": "result", "draw": "draw"}
    own = {header: Column.of([one.get(parts[header], "") for one in told]) for header in parts}
    filled = {header: column for header, column in own.items() if column.sample}
    spread = sheet.rearranged(context | filled, np.arange(len(sheet)))
    return replace(spread, faults=faults)


def _winner_first(told: dict[str, str]) -> dict[str, str]:
    if told.get("lost"):
        return told | {"one": told["two"], "two": told["one"]}
    return told | {"draw": "yes"} if told.get("draw") else told


def _columns_of(sheet: Sheet, names: NDArray[Any]) -> list[int]:
    """Those that name this side again, as "Home" does. A winner is only mostly the same."""
    return [
        at
        for at, column in enumerate(sheet.columns)
        if np.mean((column.series().to_numpy() == names) & column.filled()) >= _MOST
        and hint(sheet.headers[at]) not in ("winner", "other")
    ]


def _have_remarks(sides: list[NDArray[Any]]) -> Bools:
    """In "Ana narrowly beat Bo" and "Ana beat Bo by KO", small words follow a name."""
    known = {name for names in sides for name in names} - {""}

    def has_remark(name: str) -> bool:
        start, _space, last = name.rpartition(" ")
        is_added = last[0].islower() and (start in known or start[:1].isupper())
        return is_added or " by " in name

    longer = set(filter(has_remark, known))
    return np.array([not longer.isdisjoint(pair) for pair in zip(*sides, strict=True)], np.bool_)
