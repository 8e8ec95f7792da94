"""`intern` for long columns of text, in which a few names repeat many times.

Polars' own coding takes twice as long as guessing each cell's code from its hash, and then
comparing the cell with the name that was guessed. So it codes only the cells that differ.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain

import numpy as np
import polars as pl

from palmares.background import in_background
from palmares.plays.texts import Texts

# The names in this many first cells are those that can be guessed.
_SAMPLE = 1 << 16
_SLOTS_PER_NAME = 16


def intern_strings(*columns: Sequence[str | None]) -> Callable[[], Texts]:
    """None is blank. Call the result to wait for the cells, row after row."""
    first = _copy(columns[0])
    common = first.head(_SAMPLE).unique(maintain_order=True)
    guess = _guesser(common)
    # One column is guessed while the next is copied.
    copies = chain([first], map(_copy, columns[1:]))
    jobs = [in_background(partial(_run, guess(each))) for each in copies]

    def finish() -> Texts:
        kind = pl.Categorical(pl.Categories.random())
        # Polars forgets its categories once no column uses them, so these are all kept.
        kept, codes = [common.cast(kind)], np.empty((len(first), len(jobs)), np.int32)
        for at, job in enumerate(jobs):
            guessed, wrong, texts = job()
            kept.append(texts[0].cast(kind))
            codes[:, at] = guessed[0].to_numpy()
            codes[wrong[0].to_numpy(), at] = kept[-1].to_physical().to_numpy()
        count = 1 + max(column.to_physical().to_numpy().max(initial=0) for column in kept)
        names = pl.Series(np.arange(count, dtype=np.uint32)).cat.to(kind)
        return Texts(codes.ravel(), names.to_list())

    return finish


def _run(query: pl.LazyFrame) -> pl.DataFrame:
    return query.collect(engine="in-memory")


def _copy(cells: Sequence[str | None]) -> pl.Series:
    column = pl.Series("text", cells, pl.String)
    return column.fill_null("") if column.has_nulls() else column


def _guesser(names: pl.Series) -> Callable[[pl.Series], pl.LazyFrame]:
    """Makes a column's query. That gives three lists: the codes, the wrong cells and their text."""
    mask = (1 << (_SLOTS_PER_NAME * len(names)).bit_length()) - 1
    table = np.zeros(mask + 1, np.int32)
    table[(names.hash() & mask).to_numpy()] = np.arange(len(names))
    text, code, wrong = pl.col("text"), pl.col("code"), pl.col("wrong")
    return lambda column: (
        pl.LazyFrame(column)
        .with_columns(code=pl.lit(pl.Series(table)).gather(text.hash() & mask))
        .with_columns(wrong=pl.lit(names).gather(code) != text)
        .select(code.implode(), wrong.arg_true().implode(), text.filter(wrong).implode())
    )
