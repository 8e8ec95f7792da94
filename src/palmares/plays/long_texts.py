"""`intern` for long columns of text, in which a few names repeat many times.

Polars' own coding takes twice as long as guessing each cell's code from its hash, and then
comparing the cell with the name that was guessed. So it codes only the cells that differ.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import polars as pl

from palmares.arrays import Ints

# The names in this many first cells are those that can be guessed.
_SAMPLE = 1 << 17
_SLOTS_PER_NAME = 16


def intern_strings(*columns: Sequence[str | None]) -> Callable[[], tuple[list[Ints], list[str]]]:
    """None is blank. Call the result to wait for the codes and the texts."""
    first = _copy(columns[0])
    common = first.head(_SAMPLE).unique(maintain_order=True)
    guess = _guess(common)
    # One column is guessed while the next is copied.
    worker = ThreadPoolExecutor(1)
    try:
        jobs = [worker.submit(guess(first).collect, engine="in-memory")]
        jobs += [worker.submit(guess(_copy(c)).collect, engine="in-memory") for c in columns[1:]]
    finally:
        worker.shutdown(wait=False)

    def finish() -> tuple[list[Ints], list[str]]:
        kind = pl.Categorical(pl.Categories.random())
        # Polars forgets its categories once no column uses them, so these are all kept.
        kept, coded = [common.cast(kind)], []
        for job in jobs:
            text, code, is_wrong = job.result()
            kept.append(text.filter(is_wrong).cast(kind))
            codes = code.to_numpy(writable=True)
            codes[is_wrong.to_numpy()] = kept[-1].to_physical().to_numpy()
            coded.append(codes)
        count = 1 + max(column.to_physical().to_numpy().max(initial=0) for column in kept)
        return coded, pl.Series(np.arange(count, dtype=np.uint32)).cat.to(kind).to_list()

    return finish


def _copy(cells: Sequence[str | None]) -> pl.Series:
    column = pl.Series("text", cells, pl.String)
    return column.fill_null("") if column.has_nulls() else column


def _guess(names: pl.Series) -> Callable[[pl.Series], pl.LazyFrame]:
    """Makes the query for a column: its cells, their guessed codes, and which are wrong."""
    mask = (1 << (_SLOTS_PER_NAME * len(names)).bit_length() - 1) - 1
    table = np.zeros(mask + 1, np.int32)
    table[(names.hash() & mask).to_numpy()] = np.arange(len(names))
    code = pl.lit(pl.Series(table)).gather(pl.col("text").hash() & mask)
    wrong = pl.lit(names).gather(pl.col("code")) != pl.col("text")
    return lambda column: column.to_frame().lazy().with_columns(code=code).with_columns(wrong=wrong)
