"""A column whose cells each tell a whole duel: "Ana beat Bo", or "Ana 3 - 1 Bo"."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from palmares.arrays import Bools
from palmares.errors import Problem
from palmares.formats.sheets.detect.contents import Contents, Kind
from palmares.formats.sheets.detect.sheet import Sheet
from palmares.formats.sheets.load.column import Column
from palmares.formats.sheets.load.duel_lines import FORMS, WITH_A_VERB, parts_told
from palmares.language import _

_FEWEST_DUELS = 3
_MOST = 0.8
_AFTER_A_NAME = re.compile(r"^[A-ZÀ-Þ].* (?!(van|von|der|den|d[aeiu]|del|la|le|and|et|und) )[a-z]")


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
    context, fits = {}, np.array(list(map(bool, told))) & ~_have_remarks(*sides)
    for other, column in enumerate(sheet.columns):
        written = column.series().to_numpy()
        agrees = max((written == names for names in sides), key=np.count_nonzero)
        if np.mean(agrees & column.filled()) >= _MOST:
            fits &= agrees | ~column.filled()
        elif other != at and column.sample:
            context[sheet.headers[other] or f"({other + 1})"] = column
    faults = {}
    for row in np.flatnonzero(~fits).tolist():
        told[row] = {"one": cells[row], "two": "…"}
        cause = _('"{text}" does not name the two sides as the other rows do', text=cells[row][:60])
        remedy = _('Write it like "{example}".', example=cells[int(fits.argmax())])
        faults[int(sheet.rows[row])] = Problem(sheet.where(row), cause, remedy)
    parts = {"player 1": "one", "player 2": "two", "result": "result"}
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


def _have_remarks(first: NDArray[Any], second: NDArray[Any]) -> Bools:
    """In "Ana beat Bo w/o" and "Ana beat Bo at darts", words follow the second name."""
    known = {*first, *second} - {""}
    longer = {
        name
        for name in set(second) - set(first)
        if _AFTER_A_NAME.search(name) or name.rpartition(" ")[0] in known
    }
    return np.array([name in longer for name in second], np.bool_)
