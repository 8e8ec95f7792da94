"""Cells as they stand in a file, before anything is known about them."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest

from palmares.formats.limits import check_cells
from palmares.formats.sheets.column import Column
from palmares.language import _

TOP = 60
"""How far down a header is looked for."""
_BATCH = 50_000


@dataclass(frozen=True, eq=False)
class Grid:
    name: str
    columns: Sequence[Column]
    top: Sequence[Sequence[str]]
    """The first rows, each as long as it was written."""
    decimal: str | None = "."
    """The decimal mark to assume for 1.234, or None where the file gives no clue."""


def rows_of(name: str) -> str:
    """How to begin saying where a row is. Rows count as a spreadsheet shows them, from 1."""
    return _("{file}, row", file=name)


def cell_text(value: object) -> str:
    """A typed cell as the text that a CSV file would hold."""
    if isinstance(value, str):
        return value
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e18:
        return str(int(value))
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return "" if value is None else str(value)


def columns_of(name: str, rows: Iterable[Sequence[str]], max_cells: int) -> list[Column]:
    """Rows of any lengths as columns, a batch at a time."""
    rows, batches, height = iter(rows), [], 0
    while batch := list(islice(rows, _BATCH)):
        height += len(batch)
        check_cells(name, height, max(map(len, batch)), max_cells)
        columns = [Column.of(cells) for cells in zip_longest(*batch, fillvalue="")]
        batches.append(columns or [Column.blank(len(batch))])
    check_cells(name, height, max(map(len, batches), default=0), max_cells)
    return stack_batches(batches)


def stack_batches(batches: list[list[Column]]) -> list[Column]:
    """Empties the batches as it goes, so that no cell is held twice."""
    heights = [len(batch[0]) for batch in batches]
    columns = []
    while any(batches):
        pairs = zip(batches, heights, strict=True)
        columns.append(
            Column.stack([batch.pop(0) if batch else Column.blank(rows) for batch, rows in pairs])
        )
    return columns
