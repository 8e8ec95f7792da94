"""Tables as CSV and as workbooks."""

import csv
import io
import re
from collections.abc import Iterable
from typing import IO, Any

from palmares.errors import InputError
from palmares.language import _
from palmares.numbering import first_free
from palmares.tables.formulas import protect
from palmares.tables.table import Table

_SHEET_ROWS, _SHEET_COLUMNS, _CELL_LENGTH = 1_048_576, 16_384, 32_767


def write_csv(table: Table, file: IO[str]) -> None:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(map(protect, table.columns))
    writer.writerows(
        [protect(cell) if isinstance(cell, str) else cell for cell in row] for row in table.rows
    )


def write_workbook(tables: Iterable[Table], file: IO[bytes]) -> None:
    """One sheet per table."""
    from tempfile import TemporaryDirectory

    from xlsxwriter import Workbook

    # Packed in memory: on a full disk, xlsxwriter leaves its archive open and its sheets behind.
    packed = io.BytesIO()
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        Workbook(packed, {"constant_memory": True, "tmpdir": scratch}) as book,
    ):
        taken = {"history"}  # Excel keeps this name for itself.
        for table in tables:
            _fill(book, book.add_worksheet(_sheet_name(table.title, taken)), table)
    file.write(packed.getvalue())


def _sheet_name(title: str, taken: set[str]) -> str:
    """In Excel, a sheet's name is unique, has at most 31 characters, and has none of []:*?/."""
    stem = " ".join(re.sub(r"[\[\]:*?/\\\x00-\x1f]", " ", title).split())
    stem = stem[:31].strip("' ") or "Palmares"
    name = first_free(stem, lambda name: name.lower() in taken, "{name:.24} ({number})")
    taken.add(name.lower())
    return name


def _fill(book: Any, sheet: Any, table: Table) -> None:
    bold = book.add_format({"bold": True})
    decimals = book.add_format({"num_format": f"{0:.{table.digits}f}"})
    too_large = InputError(_("This table is too large for a workbook. Write it as CSV."))
    if len(table.columns) > _SHEET_COLUMNS:
        raise too_large
    widths = [len(column) for column in table.columns]
    sheet.freeze_panes(1, 0)
    for at, column in enumerate(table.columns):
        sheet.write_string(0, at, column, bold)
    for line, row in enumerate(table.rows, 1):
        if line >= _SHEET_ROWS:
            raise too_large
        for at, cell in enumerate(row):
            if isinstance(cell, str) and cell:
                if len(cell) > _CELL_LENGTH:
                    raise too_large
                sheet.write_string(line, at, cell)
                widths[at] = max(widths[at], len(cell))
            elif isinstance(cell, int | float):
                sheet.write_number(line, at, cell, decimals if cell % 1 else None)
    for at, width in enumerate(widths):
        sheet.set_column(at, at, min(max(width, 8) + 2, 60))
