"""Rows that head a block of plays, such as "Semi-finals" or "Round 2, 29.04.2024"."""

import re
from collections.abc import Collection, Sequence

import numpy as np
import polars as pl

from palmares.arrays import Bools, Ints
from palmares.formats.sheets.detect.sheet import Sheet
from palmares.formats.sheets.load.column import Column
from palmares.formats.values.dates import is_full_date

# Each is looked for at every word, as "Round 1, 2025" would hide 2025-01-06.
_DATE = re.compile(
    r"(?<![\w./-])(?=(\d{1,4}[./-]\d\d?[./-]\d{2,4}|\d\d?\w{0,2}\.? [^\W\d]{3,},? \d{4}"
    r"|[^\W\d]{3,}\.? \d\d?\w{0,2},? \d{4}))"
)
_IN_FIGURES = r"^(\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4})$"
_PARTS = "week|round|season|day|session|semaine|tour|runde|spieltag|тур"
NUMBERED_HEADING = rf"(?i)^# |^({_PARTS}) \d+:?$"
_STAGE = rf"(?i)^({_PARTS}) \d+\b|^(group|pool) \w\b|^((semi|quarter)[ -]?)?finals?:?$"
_MOST_ROWS = 50_000
_FEWEST_COLUMNS = 2


def with_dates_of_headings(sheet: Sheet, stated: Collection[str]) -> Sheet:
    """The headings give way to a column of dates. `stated` are the roles that the user gave."""
    if "date" in stated or len(sheet) > _MOST_ROWS or len(sheet.columns) < _FEWEST_COLUMNS:
        return sheet
    cells = _filled_cells(sheet)
    dated = [column.matching(_IN_FIGURES) for column in sheet.columns]
    # The date may have a cell of its own, beside "Week 2".
    alone = (cells == 1) | ((cells == 2) & np.logical_or.reduce(dated))
    if not alone.any() or 2 * alone.sum() > len(sheet):
        return sheet
    rest = sheet.keep(~alone)
    if any(column.sample and column.mostly(is_full_date) for column in rest.columns):
        return sheet
    texts = Column.joined(sheet.keep(alone).columns, " ").series()
    found = list(map(_date_in, texts))
    # A date below the last play heads nothing.
    if not any(found[: np.count_nonzero(alone[: np.flatnonzero(~alone)[-1]])]):
        return sheet
    # A heading without a date may begin another day, so the one above does not hold for it.
    dates = Column(np.cumsum(alone, dtype=np.int32), pl.Series([_date_in(sheet.heading), *found]))
    is_heading = np.zeros(len(sheet), np.bool_)
    is_heading[alone] = list(map(bool, found))
    return sheet.with_columns([dates], ["date"])[0].keep(~is_heading)


def _date_in(text: str) -> str:
    return next((one for one in reversed(_DATE.findall(text)) if is_full_date(one)), "")


def headings_among_duels(sheet: Sheet, names: Sequence[int]) -> Bools:
    """A lone text where a name should be, which is nobody's name in any other row.

    It could be a newcomer's unfinished row. So it must be a word such as "Final", or else one of
    several that part the whole sheet into blocks.
    """
    found = np.zeros(len(sheet), np.bool_)
    if len(sheet) > _MOST_ROWS or not (alone := _filled_cells(sheet) == 1).any() or alone.all():
        return found
    lone = Column.joined([sheet.columns[at].take(alone) for at in names], "").series()
    players = pl.concat([sheet.columns[at].take(~alone).used_values() for at in names])
    is_text = (lone != "") & ~lone.str.to_lowercase().is_in(players.str.to_lowercase().implode())
    found[alone] = is_text.to_numpy()
    in_blocks = found[0] and 1 < found.sum() < len(sheet) / 2 and not found[-1]
    if not in_blocks:
        found[alone] &= lone.str.contains(_STAGE).to_numpy()
    return found


def _filled_cells(sheet: Sheet) -> Ints:
    """Per row."""
    found: Ints = np.count_nonzero([column.filled() for column in sheet.columns], axis=0)
    return found
