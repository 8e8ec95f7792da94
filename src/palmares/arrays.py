"""Array types, and arithmetic on runs: consecutive items delimited by offsets."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.signedinteger[Any]]
Bools = NDArray[np.bool_]
Array = TypeVar("Array", bound=NDArray[Any])


def constant(value: object, length: int, dtype: Any) -> NDArray[Any]:
    """A column that holds one value and takes no memory."""
    return np.broadcast_to(np.array(value, dtype), length)


def is_constant(column: NDArray[Any]) -> bool:
    return len(column) > 0 and column.strides == (0,)


def any_set(column: NDArray[Any]) -> bool:
    """column.any(), at once if the column is constant."""
    return bool(column[0] if is_constant(column) else column.any())


def take(column: NDArray[Any], index: Ints) -> NDArray[Any]:
    """column[index]. If the column is constant, the result takes no memory either."""
    if is_constant(column):
        return constant(column[0], len(index), column.dtype)
    return column[index]


def tally(codes: Ints, size: int) -> Ints:
    """How often each code occurs. In batches, since bincount first copies its input to 64 bits."""
    counts, batch = np.zeros(size, np.int64), max(size, 1 << 17)
    for start in range(0, len(codes), batch):
        counts += np.bincount(codes[start : start + batch], minlength=size)
    return counts


def codes_in_use(codes: Ints, size: int) -> Ints:
    """Those that occur, in order. Most often, the start of a long column holds them all."""
    counts = tally(codes[: max(16 * size, 1 << 17)], size)
    return np.flatnonzero(counts if counts.all() else tally(codes, size))


def offsets_of(sizes: Ints) -> Ints:
    offsets = np.zeros(len(sizes) + 1, np.int32)
    np.cumsum(sizes, out=offsets[1:])
    return offsets


def run_offsets(*columns: Ints) -> Ints:
    """Offsets of the runs over which none of these columns changes."""
    edges = np.ones(len(columns[0]) + 1, np.bool_)
    edges[1:-1] = np.logical_or.reduce([column[1:] != column[:-1] for column in columns])
    return np.flatnonzero(edges).astype(np.int32)


def owners(offsets: Ints) -> Ints:
    """For each item, the run that holds it."""
    return np.repeat(np.arange(len(offsets) - 1, dtype=np.int32), np.diff(offsets))


def owner_offsets(owner: Ints, runs: int) -> Ints:
    """The inverse of `owners`, which must be sorted. A run may be empty."""
    size = len(owner) // max(runs, 1)
    # Most logs have plays of one size, which is far quicker to check than to count.
    if size and size * runs == len(owner):
        last = owner[size - 1 :: size]
        if np.array_equal(owner[::size], last) and (last[1:] > last[:-1]).all():
            return np.arange(0, len(owner) + 1, size, dtype=np.int32)
    return offsets_of(np.bincount(owner, minlength=runs))


def take_runs(offsets: Ints, runs: Ints) -> tuple[Ints, Ints]:
    """Select these runs. Returns their new offsets, and the old index of each of their items."""
    starts = offsets[runs]
    sizes = offsets[runs + 1] - starts
    taken = offsets_of(sizes)
    items = np.repeat(starts - taken[:-1], sizes)
    items += np.arange(len(items), dtype=np.int32)
    return taken, items


def reduce_runs(operation: np.ufunc, values: Array, offsets: Ints) -> Array:
    """Reduce each run to one value, such as its sum. No run may be empty."""
    if len(values) == len(offsets) - 1:
        return values
    folded: Array = operation.reduceat(values, offsets[:-1])  # type: ignore[assignment]
    return folded


def is_sorted(values: NDArray[Any]) -> bool:
    return bool((values[1:] >= values[:-1]).all())
