"""A column of cells held as codes, so that each distinct value is interpreted once."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from palmares.arrays import Bools, Ints, constant, take, tally
from palmares.formats.values.words import word
from palmares.plays.texts import Texts

SAMPLE = 500
_ROWS_TO_TEST_FOR_RUNS = 20_000


@dataclass(frozen=True, eq=False)
class Column:
    """Cell i is values[codes[i]], stripped of spaces. Values may repeat, or be out of use.

    Unlike `Texts`, the values stay in Polars: ids and times can be as many as the rows.
    """

    codes: Ints
    values: pl.Series

    @classmethod
    def split(cls, cells: pl.DataFrame) -> list["Column"]:
        """The columns of a frame of strings."""
        start = cells.head(_ROWS_TO_TEST_FOR_RUNS)
        # Ids and dates come in order, so their runs are their distinct values, without hashing.
        in_runs = [
            column.name for column in start if column.rle_id()[-1:].sum() < 1.01 * column.n_unique()
        ]
        coded = cells.select(
            pl.col(name).rle_id() if name in in_runs else pl.col(name).cast(own_categories())
            for name in cells.columns
        )
        return [cls._coded(cells[name], coded[name]) for name in cells.columns]

    @classmethod
    def _coded(cls, cells: pl.Series, coded: pl.Series) -> "Column":
        """Code 0 is the blank."""
        numbers = coded.to_physical().cast(pl.Int32)
        codes = (numbers.fill_null(-1) if numbers.has_nulls() else numbers).to_numpy() + 1
        every = pl.int_range(int(codes.max(initial=0)), dtype=pl.UInt32, eager=True)
        if isinstance(coded.dtype, pl.Categorical):
            values = every.cat.to(coded.dtype).cast(pl.String)
        else:
            values = cells.gather(coded.search_sorted(every))
        # Adding "" makes a copy. A gathered series would keep the whole column in memory.
        return cls(codes, pl.concat([pl.Series([""]), values.fill_null("").str.strip_chars() + ""]))

    @classmethod
    def of(cls, cells: Sequence[str]) -> "Column":
        texts = Texts.of(cells)
        return cls(texts.codes, pl.Series(texts.values, dtype=pl.String).str.strip_chars())

    @classmethod
    def blank(cls, length: int) -> "Column":
        return cls(constant(0, length, np.int32), pl.Series([""]))

    @classmethod
    def stack(cls, parts: Sequence["Column"]) -> "Column":
        """The parts as one column, each below the one before."""
        if len(parts) == 1:
            return parts[0]
        codes = np.empty(sum(map(len, parts)), np.int32)
        row = known = 0
        for part in parts:
            np.add(part.codes, known, out=codes[row : row + len(part)])
            row, known = row + len(part), known + len(part.values)
        return cls(codes, pl.concat([part.values for part in parts], rechunk=True))

    @classmethod
    def joined(cls, parts: Sequence["Column"], separator: str) -> "Column":
        """Each row's cells joined into one, which is blank if they all are."""
        if len(parts) == 1:
            return parts[0]
        cells = pl.DataFrame({str(at): part.series() for at, part in enumerate(parts)})
        text = pl.concat_str(pl.all(), separator=separator)
        return cls.split(cells.select(pl.when(pl.any_horizontal(pl.all() != "")).then(text)))[0]

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, row: int) -> str:
        return str(self.values[int(self.codes[row])])

    def series(self) -> pl.Series:
        return self.values.gather(self.codes.astype(np.uint32))

    def take(self, rows: Ints | Bools | slice) -> "Column":
        return Column(self.codes[rows], self.values)

    def only(self, rows: Bools) -> "Column":
        """The same column, blank except in these rows."""
        codes = np.where(rows, self.codes, np.int32(len(self.values)))
        return Column(codes, self.values.extend_constant("", 1))

    def spread(self, per_value: NDArray[Any]) -> NDArray[Any]:
        """From one item per value to one per row."""
        return take(per_value, self.codes)

    def where(self, per_value: pl.Series) -> Bools:
        """The rows whose value passes a test."""
        passes = per_value.to_numpy()
        return passes.take(self.codes) if passes.any() else constant(False, len(self), np.bool_)

    def matching(self, pattern: str) -> Bools:
        """The rows that have this regular expression, in which a space is one of any kind."""
        return self.where(self.values.str.contains(pattern.replace(" ", r"\s")))

    def among(self, listed: Collection[str]) -> Bools:
        """The rows with one of these words, as `word` writes them."""
        return self.texts().map(lambda text: word(text) in listed, np.bool_)

    def filled(self) -> Bools:
        return self.where(self.values != "")

    def in_use(self) -> Bools:
        """For each value, whether a row has it."""
        return tally(self.codes, len(self.values)) > 0

    def used_values(self) -> pl.Series:
        return self.values.filter(self.in_use())

    def texts(self) -> Texts:
        """With each value in use listed once, in an order that does not depend on threads."""
        distinct = self.used_values().unique().sort()
        codes = self.values.cast(pl.Enum(distinct), strict=False).to_physical().fill_null(0)
        return Texts(self.spread(codes.to_numpy().astype(np.int32)), distinct.to_list())

    @cached_property
    def sample(self) -> list[str]:
        """The first filled cells, enough to tell what kind of column this is."""
        start = self.take(slice(20 * SAMPLE))
        return start.take(np.flatnonzero(start.filled())[:SAMPLE]).series().to_list()

    @cached_property
    def _passed(self) -> dict[Callable[[str], object], bool]:
        """Each reading that is weighed asks the same of a column."""
        return {}

    def mostly(self, test: Callable[[str], object]) -> bool:
        """Whether more than half of the sample passes. It stops once that is settled."""
        if test not in self._passed:
            half, passed, failed = len(self.sample) / 2, 0, 0
            for cell, times in Counter(self.sample).items():
                passed, failed = (
                    (passed + times, failed) if test(cell) else (passed, failed + times)
                )
                if passed > half or failed >= half:
                    break
            self._passed[test] = passed > half
        return self._passed[test]


def distinct_rows(columns: Sequence[Column]) -> tuple[Ints, Ints]:
    """One row for each combination of these columns' values, and each row's index among them."""
    codes, count = np.zeros(len(columns[0]), np.int64), 1
    for column in columns:
        if count * len(column.values) > len(codes):
            codes, count = _renumbered(codes, count)
        codes, count = codes * len(column.values) + column.codes, count * len(column.values)
    codes, count = _renumbered(codes, count)
    rows = np.zeros(count, np.int32)
    rows[codes] = np.arange(len(codes), dtype=np.int32)
    return rows, codes.astype(np.int32)


def _renumbered(codes: Ints, count: int) -> tuple[Ints, int]:
    """Without the unused numbers below `count`. If those are few, no sorting is needed."""
    if count > 16 * len(codes):
        used, codes = np.unique(codes, return_inverse=True)
        return codes, len(used)
    taken = np.zeros(count, np.bool_)
    taken[codes] = True
    return (np.cumsum(taken, dtype=np.int32) - 1)[codes].astype(np.int64), int(taken.sum())


def own_categories() -> pl.Categorical:
    """Polars would otherwise share codes between all columns, and keep them."""
    return pl.Categorical(pl.Categories.random())
