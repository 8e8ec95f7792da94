"""Python sequences of any type as columns of text or of numbers."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from palmares.arrays import Floats
from palmares.errors import InputError, Problem, is_missing, wrong_type
from palmares.language import _
from palmares.plays.names import lost_digits
from palmares.plays.texts import Texts, intern

# Polars converts a list twice as fast as a dict or NumPy does, but takes a moment to load.
_WORTH_POLARS = 200_000
_PROCESS = os.getpid()


def check_column(column: Any, name: str = "column") -> None:
    is_flat = getattr(column, "ndim", 1) == 1
    if isinstance(column, str | bytes) or not hasattr(column, "__iter__") or not is_flat:
        raise wrong_type(name, column, '[...], frame["..."]')


def to_list(column: Any) -> Sequence[Any]:
    """Any sequence as plain Python values. In pandas, NaN is how a blank is written."""
    check_column(column)
    if hasattr(column, "isna"):
        column = np.where(column.isna(), None, np.asarray(column.astype(object)))  # type: ignore[call-overload]
    if isinstance(column, np.ndarray) and column.dtype.kind == "M":
        column = column.astype("datetime64[s]")
    if hasattr(column, "to_list"):
        column = column.to_list()
    elif hasattr(column, "tolist"):
        column = column.tolist()
    return column if isinstance(column, list | tuple) else list(column)


def _text(value: object) -> str:
    """One blank turns a column of ids into floats, so 7.0 is the id 7."""
    if isinstance(value, float | np.floating) and float(value).is_integer():
        if abs(float(value)) > 2**53:
            raise InputError(lost_digits(repr(float(value))))
        return str(int(value))
    if isinstance(value, tuple | frozenset):
        raise wrong_type("column", [value], '["Ana", "Bo"]')
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    return "" if is_missing(value) else str(value)


def to_texts(column: Any) -> Texts:
    return start_texts(to_list(column))()


def start_texts(*columns: Sequence[Any]) -> Callable[[], Texts]:
    """Columns of one length as one, row after row. Other work can be done before the last call."""
    # Polars hangs in a process that was forked after it had started its threads.
    if (
        len(columns[0]) >= _WORTH_POLARS
        and os.getpid() == _PROCESS
        and isinstance(columns[0][0], str)
    ):
        from palmares.plays.long_texts import intern_strings

        with suppress(TypeError, ValueError):  # Not every cell is text.
            return intern_strings(*columns)
    try:
        codes, values = intern(*columns)
    except TypeError:
        raise wrong_type("column", columns[0], '["Ana", "Bo"]') from None
    texts = [value if type(value) is str else _text(value) for value in values]
    return lambda: Texts(np.column_stack(codes).ravel(), texts)


def to_floats(name: str, column: Any, *, allow_nan: bool = False) -> Floats:
    """None is blank. NaN is refused, as it is more often a fault upstream than a blank."""
    check_column(column, name)
    numeric = type(column) is np.ndarray and column.dtype.kind in "biuf"
    cells = column if numeric else to_list(column)
    try:
        values = np.array(cells, float) if numeric else _floats(cells)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(_("{name} must hold numbers: {error}.", name=name, error=error)) from None
    for item in () if allow_nan else np.flatnonzero(np.isnan(values)).tolist():
        if cells[item] is not None:
            where = f"{_('item')} {item + 1}"
            cause = _("the {name} is NaN", name=name)
            raise InputError.listing([Problem(where, cause, _("Use None for a blank."))])
    return values


def _floats(cells: Any) -> Floats:
    if len(cells) >= _WORTH_POLARS and type(cells[0]) in (int, float):
        import polars as pl

        with suppress(TypeError, ValueError, OverflowError):  # Not every cell is a number.
            return pl.Series(cells, dtype=pl.Float64).to_numpy(writable=True)
    return np.fromiter(cells, float, len(cells))
