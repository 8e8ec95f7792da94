"""Cells as they stand in a file, before anything is known about them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, zip_longest

from palmares.formats.limits import check_cells
from palmares.formats.sheets.load.column import Column
from palmares.formats.values.typed import cell_text
from palmares.language import _

TOP = 60
"""How far down a header is looked for."""
_BATCH = 50_000
_ORDINARY_WIDTH = 50


@dataclass(frozen=True, eq=False)
class Grid:
    name: str
    columns: Sequence[Column]
    top: Sequence[Sequence[str]]
    """The first rows, each as long as it was written."""
    decimal: str | None = "."
    """The decimal mark to assume for 1.234, or None where the file gives no clue."""
    first_row: int = 1
    merged: Mapping[int, Sequence[int]] = field(default_factory=dict)
    """Per column, the numbers of the rows whose cell is merged with the one above."""


def rows_of(name: str) -> str:
    """The words before a row number in a message. Rows count from 1, as in a spreadsheet."""
    return _("{file}, row", file=name)


def grid_of_records(name: str, records: Sequence[Mapping[str, object]], max_cells: int) -> Grid:
    """The keys make a header, which is not counted as a row."""
    keys = list(dict.fromkeys(chain.from_iterable(records)))
    check_cells(name, len(records), len(keys), max_cells)
    rows = ([cell_text(record.get(key)) for key in keys] for record in records)
    return Grid(name, columns_of(name, chain([keys], rows), max_cells), [keys], first_row=0)


def grid_of_rows(name: str, rows: Sequence[Sequence[object]], max_cells: int) -> Grid:
    texts = [list(map(cell_text, row)) for row in rows]
    return Grid(name, columns_of(name, texts, max_cells), texts[:TOP])


def columns_of(name: str, rows: Iterable[Sequence[str]], max_cells: int) -> list[Column]:
    """Rows of any lengths as columns, a batch at a time."""
    rows, batches, height = map(_trimmed, rows), [], 0
    while batch := list(islice(rows, _BATCH)):
        height += len(batch)
        check_cells(name, height, max(map(len, batch)), max_cells)
        columns = [Column.of(cells) for cells in zip_longest(*batch, fillvalue="")]
        batches.append(columns or [Column.blank(len(batch))])
    check_cells(name, height, max(map(len, batches), default=0), max_cells)
    return stack_batches(batches)


def _trimmed(row: Sequence[str]) -> Sequence[str]:
    """A row that was formatted to its end is saved with thousands of empty cells."""
    end = len(row)
    while end > _ORDINARY_WIDTH and not row[end - 1]:
        end -= 1
    return row[:end]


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
