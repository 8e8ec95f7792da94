"""The kinds of value that a field can hold. Each kind knows its column, and what is wrong in it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from math import isnan, nan
from typing import Any

import numpy as np
from numpy.typing import NDArray

from palmares.arrays import Bools, constant
from palmares.language import N_
from palmares.plays.cells import to_floats, to_list, to_texts
from palmares.plays.texts import Texts

MOST_SETS = 99
_POINTS = re.compile(r"-?[0-9]{1,9}(\.[0-9]{1,4})?")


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
        if (
            column.dtype.kind == "f"
            and not np.isnan(self.blank)
            and (blank := np.isnan(column)).any()
        ):
            column = np.where(blank, self.blank, column)
        return column.astype(dtype, copy=False)

    def wrong(self, column: NDArray[Any]) -> Bools:
        wrong: Bools = column < self.lowest
        if float(np.fmax.reduce(column, initial=0)) > self.highest:
            wrong |= column > self.highest
        if self.whole and column.dtype.kind == "f":
            wrong |= column > np.floor(column)
        return wrong

    def accepts(self, text: str) -> bool:
        """Whether a sheet's cell could be such a number."""
        return bool(_POINTS.fullmatch(text)) and self.lowest <= float(text) <= self.highest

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


class OneOf(Text):
    """One of a few words, in any letter case."""

    def __init__(self, words: tuple[str, ...], remedy: str) -> None:
        self.words, self.remedy = words, remedy

    def cell(self, value: Any) -> str:
        return super().cell(value).strip().lower()

    def accepts(self, text: str) -> bool:
        return self.cell(text) in self.words


class Points(Text):
    """A list of numbers: text such as "11 9 11" in a column, and a tuple in an `Entry`."""

    remedy = N_("Write this side's points in each set, such as 11 9 11.")
    json_type = tuple[int | float, ...]

    def from_values(self, name: str, values: Any) -> Texts:
        return Texts.of([self.cell(value) for value in to_list(values)])

    def value(self, cell: str) -> tuple[float, ...]:
        return read_points(cell)

    def cell(self, value: Any) -> str:
        """Text that is no list of numbers stays as it is, for the checks to report."""
        if value is None or (isinstance(value, tuple) and not value):
            return ""
        is_list = isinstance(value, Iterable) and not isinstance(value, str)
        text = " ".join(map(str, value)) if is_list else str(value)
        return " ".join(map(str, read_points(text))) or text.strip()

    def accepts(self, text: str) -> bool:
        return bool(read_points(text))


def read_points(text: str) -> tuple[float, ...]:
    """Whole numbers as integers. Empty if the text is anything but a short list of numbers."""
    words = text.split()
    if len(words) > MOST_SETS or not all(map(_POINTS.fullmatch, words)):
        return ()
    return tuple(int(each) if each.is_integer() else each for each in map(float, words))


Kind = Number | Text
