"""A pandas or Polars table, read through the same shapes as a file."""

from typing import Any

import numpy as np
import polars as pl

from palmares.errors import InputError
from palmares.formats.arguments import Games
from palmares.formats.layout import Layout, layout_from
from palmares.formats.parts import Part
from palmares.formats.read import combine
from palmares.formats.sheets.detect.sheet import Sheet, cleaned
from palmares.formats.sheets.drafting import read_sheet
from palmares.formats.sheets.load.column import Column
from palmares.formats.sheets.load.parquet import column_of
from palmares.formats.sheets.weighing.locating import assign_roles
from palmares.formats.values.typed import cell_text
from palmares.language import _
from palmares.plays.log import Log


def read_frame(
    frame: Any, *, games: Games = None, skip_invalid: bool = False, **options: Any
) -> Log:
    """Takes the options of `read`. In messages, rows count from 1."""
    layout = layout_from(**options)
    return combine([frame_part(frame, layout)], layout, games, skip_invalid)


def frame_part(frame: Any, layout: Layout) -> Part:
    return read_sheet(assign_roles(frame_sheet(frame, header=layout.header), layout), layout)


def frame_sheet(frame: Any, *, header: bool = True) -> Sheet:
    if isinstance(frame, pl.LazyFrame):
        frame = frame.collect()
    if isinstance(frame, pl.DataFrame):
        columns = [column_of(column) for column in frame.iter_columns()]
    elif hasattr(frame, "iloc") and hasattr(frame, "columns"):
        if all(frame.index.names) and not set(frame.index.names) & set(frame.columns):
            frame = frame.reset_index()
        columns = [_from_pandas(column) for _header, column in frame.items()]
    else:
        message = _("Give a pandas or Polars table, not a {type}.", type=type(frame).__name__)
        raise InputError(message)
    headers = [str(name).strip() if header else "" for name in frame.columns]
    rows = np.arange(1, len(frame) + 1, dtype=np.int32)
    return cleaned(Sheet(_("table"), headers, columns, rows, len(columns)))


def _from_pandas(cells: Any) -> Column:
    """Through codes rather than `from_pandas`, which needs pyarrow. In pandas, NaN is a blank."""
    codes, distinct = cells.factorize()
    if isinstance(distinct.dtype, np.dtype) and distinct.dtype.kind in "iufM":
        values = distinct.to_numpy()
        values = values.astype("datetime64[ms]") if values.dtype.kind == "M" else values
        known = column_of(pl.Series(values))
    else:
        known = Column.of([cell_text(value) for value in distinct.tolist()])
    # A blank has the code -1, which picks the cell added here.
    return Column.stack([known, Column.blank(1)]).take(codes)
