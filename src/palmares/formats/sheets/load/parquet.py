"""Parquet, and the columns of any Polars table."""

import io

import polars as pl

from palmares.formats.limits import check_cells
from palmares.formats.sheets.load.column import Column
from palmares.formats.sheets.load.grid import Grid
from palmares.formats.sheets.load.nested.rows import grid_of_nested
from palmares.formats.sources import Upload, damaged
from palmares.formats.values.typed import cell_text

_BYTES_PER_CELL = 8


def read_parquet(file: Upload, max_bytes: int) -> Grid:
    max_cells = max_bytes // _BYTES_PER_CELL
    try:
        # The file states its size, so a small file that holds a huge table is refused unread.
        table = pl.scan_parquet(io.BytesIO(file.data))
        schema = table.collect_schema()
        check_cells(file.name, table.select(pl.len()).collect().item(), len(schema), max_cells)
        frame = table.collect()
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError):
        raise damaged(file.name) from None
    if any(kind.is_nested() for kind in schema.dtypes()):
        return grid_of_nested(file.name, frame.to_dicts(), max_cells)
    columns = [Column.stack([Column.of([each.name]), column_of(each)]) for each in frame]
    return Grid(file.name, columns, [frame.columns], first_row=0)


def column_of(cells: pl.Series) -> Column:
    if cells.dtype.is_nested() or cells.dtype in (pl.Object, pl.Binary, pl.Duration):
        return Column.of([cell_text(cell) for cell in cells.to_list()])
    column = Column.split(cells.cast(pl.String).to_frame("cells"))[0]
    if cells.dtype.is_float():
        return Column(column.codes, column.values.str.strip_suffix(".0"))
    return column
