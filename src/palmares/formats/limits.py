"""How much a file may hold. docs/input.md states these figures."""

from palmares.errors import InputError
from palmares.language import _

MEBIBYTE = 1 << 20
MAX_BYTES = 4096 * MEBIBYTE
MAX_TREE_BYTES = 512 * MEBIBYTE
"""JSON, XML and workbooks take several times their size in memory."""
MAX_DEPTH = 64
MAX_COLUMNS = 4096
MAX_NAMES_PER_SIDE = 100
"""In one row of a sheet. Teams written a row per participant can be larger."""
MAX_WRONG_CELLS = 100_000


def check_bytes(name: str, size: int, limit: int) -> None:
    if size > limit:
        message = _(
            "{file} holds more than {limit} MB once unpacked, which is the limit. "
            "Split it into several files.",
            file=name,
            limit=f"{limit / MEBIBYTE:g}",
        )
        raise InputError(message)


def check_cells(name: str, rows: int, columns: int, limit: int) -> None:
    """Empty cells count too: a small file can describe a huge, almost empty table."""
    if columns > MAX_COLUMNS or rows * columns > limit:
        message = _(
            "{file} spans {rows} rows and {columns} columns; the limits are {cells} cells and "
            "{width} columns. Delete any stray cell far from the table, or split the file.",
            file=name,
            rows=rows,
            columns=columns,
            cells=limit,
            width=MAX_COLUMNS,
        )
        raise InputError(message)


def check_depth(name: str, depth: int) -> None:
    if depth > MAX_DEPTH:
        message = _(
            "{file} is nested more than {limit} levels deep, which no export is. Export it again.",
            file=name,
            limit=MAX_DEPTH,
        )
        raise InputError(message)


def check_side(name: str, names: int) -> None:
    if names > MAX_NAMES_PER_SIDE:
        message = _(
            "{file} has {count} names for one side in a row, and the limit is {limit}. "
            "Write a row per participant.",
            file=name,
            count=names,
            limit=MAX_NAMES_PER_SIDE,
        )
        raise InputError(message)
