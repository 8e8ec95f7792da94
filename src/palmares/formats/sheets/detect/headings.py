"""Dates that head blocks of rows, such as "Round 2, 29.04.2024", in a sheet that has no others."""

import re
from collections.abc import Collection

import numpy as np
import polars as pl

from palmares.formats.sheets.detect.sheet import Sheet
from palmares.formats.sheets.load.column import Column
from palmares.formats.values.dates import is_full_date

_DATE = re.compile(
    r"\d{1,4}[./-]\d\d?[./-]\d{2,4}|\d\d?\w{0,2}\.? [^\W\d]{3,},? \d{4}"
    r"|[^\W\d]{3,}\.? \d\d?\w{0,2},? \d{4}"
)
_MOST_ROWS = 50_000
_FEWEST_COLUMNS = 2


def with_dates_of_headings(sheet: Sheet, stated: Collection[str]) -> Sheet:
    """The headings give way to a column of dates. `stated` are the roles that the user gave."""
    if "date" in stated or len(sheet) > _MOST_ROWS or len(sheet.columns) < _FEWEST_COLUMNS:
        return sheet
    alone = np.count_nonzero([column.filled() for column in sheet.columns], axis=0) == 1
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
