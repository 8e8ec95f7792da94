"""The kinds of value that a field can hold. Each kind knows its column, and what is wrong in it."""

from dataclasses import dataclass
from math import isnan, nan
from typing import Any

import numpy as np
from numpy.typing import NDArray

from palmares.arrays import Bools, constant
from palmares.plays.cells import to_floats, to_texts
from palmares.plays.texts import Texts


@dataclass(frozen=True)
class Number:
    """A blank is NaN in a draft, `blank` in a log, and None in a `Play` or an `Entry`."""

    lowest: float
    highest: float
    remedy: str
    whole: bool = False
    blank: float = nan

    @property
    def json_type(self) -> Any:
        return int | None if self.whole else float | None

    def from_values(self, name: str, values: Any) -> NDArray[Any]:
        """A draft's column, from Python values."""
        return to_floats(name, values)

    def for_log(self, column: NDArray[Any] | None, length: int) -> NDArray[Any]:
        dtype = np.int32 if self.whole else np.float64
        if column is None:
            return constant(self.blank, length, dtype)
        if column.dtype.kind == "f":
            column = np.where(np.isnan(column), self.blank, column)
        return column.astype(dtype, copy=False)

    def wrong(self, column: NDArray[Any]) -> Bools:
        wrong: Bools = column < self.lowest
        if float(np.fmax.reduce(column, initial=0)) > self.highest:
            wrong |= column > self.highest
        if self.whole and column.dtype.kind == "f":
            wrong |= column > np.floor(column)
        return wrong

    def filled(self, column: NDArray[Any]) -> Bools:
        """The cells of a log's column that are not blank."""
        filled: Bools = (column != self.blank) & ~np.isnan(column)
        return filled

    def value(self, cell: Any) -> float | None:
        """A cell of a log or of the database, as a `Play` or an `Entry` holds it."""
        if cell is None or cell == self.blank or isnan(cell):
            return None
        return int(cell) if self.whole else float(cell)

    def cell(self, value: float | None) -> float | None:
        """The reverse of `value`, for the database."""
        return value


class Text:
    """Any text. A blank is the empty string. The methods are those of `Number`."""

    remedy = ""
    json_type: Any = str

    def from_values(self, name: str, values: Any) -> Texts:
        return to_texts(values)

    def for_log(self, column: Texts | None, length: int) -> Texts:
        if column is None or not any(column.values):
            return Texts.same("", length)
        return Texts(column.codes, [self.cell(text) for text in column.values])

    def wrong(self, column: Texts) -> Bools:
        if all(self.accepts(text) for text in column.values if text):
            return constant(False, len(column), np.bool_)
        return column.map(lambda text: bool(text) and not self.accepts(text), np.bool_)

    def filled(self, column: Texts) -> Bools:
        return column.filled()

    def value(self, cell: str) -> Any:
        return cell

    def cell(self, value: Any) -> str:
        return "" if value is None else str(value)

    def accepts(self, text: str) -> bool:
        return True


Kind = Number | Text
