"""A column of text held as integer codes, so that each distinct value is handled once."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from palmares.arrays import Bools, Ints, constant, is_constant, take


def intern(*columns: Sequence[Hashable]) -> tuple[list[Ints], list[Any]]:
    """Each column as codes into one list of distinct values, in order of first appearance."""
    codes: defaultdict[Hashable, int] = defaultdict(count().__next__)
    coded: list[Ints] = [
        np.fromiter(map(codes.__getitem__, column), np.int32, len(column)) for column in columns
    ]
    return coded, list(codes)


@dataclass(frozen=True, eq=False)
class Texts:
    """Cell i is values[codes[i]]. A blank cell is the empty string; values may repeat."""

    codes: Ints
    values: Sequence[str]

    @classmethod
    def of(cls, cells: Sequence[str]) -> "Texts":
        (codes,), values = intern(cells)
        return cls(codes, values)

    @classmethod
    def same(cls, text: str, length: int) -> "Texts":
        return cls(constant(0, length, np.int32), (text,))

    @classmethod
    def join(cls, parts: Iterable["Texts"]) -> "Texts":
        parts = list(parts)
        if not any(any(part.values) for part in parts):
            return cls.same("", sum(map(len, parts)))
        codes: list[Ints] = []
        values: list[str] = []
        for part in parts:
            codes.append(part.codes + len(values))
            values.extend(part.values)
        return cls(np.concatenate(codes), values)

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, cell: int) -> str:
        return self.values[int(self.codes[cell])]

    def take(self, index: Ints) -> "Texts":
        return Texts(take(self.codes, index), self.values)

    def map(self, read: Callable[[str], object], dtype: Any) -> NDArray[Any]:
        """read(cell) for every cell."""
        results = np.array([read(value) for value in self.values], dtype)
        if is_constant(self.codes):
            return np.repeat(results[self.codes[:1]], len(self), axis=0)
        return results[self.codes]

    def filled(self) -> Bools:
        return self.map(bool, np.bool_)

    def with_text(self, cells: Bools, text: str) -> "Texts":
        if not cells.any():
            return self
        return Texts(np.where(cells, np.int32(len(self.values)), self.codes), [*self.values, text])


def take_column(column: Any, index: Ints) -> Any:
    """These cells of a column of text or of numbers."""
    return column.take(index) if isinstance(column, Texts) else take(column, index)
