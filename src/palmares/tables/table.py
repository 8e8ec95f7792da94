"""A table of results, whatever it will be written as."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

Cell = str | int | float | None


@dataclass(frozen=True)
class Table:
    """A text cell is never a formula or markup. None is an empty cell, which differs from 0."""

    columns: Sequence[str]
    rows: Iterable[Sequence[Cell]]
    title: str = ""
    digits: int = 2
    """Decimals shown for floats in a terminal or a workbook. CSV keeps them all."""
    signed: Collection[int] = ()
    """Columns whose numbers are gains and losses."""

    def records(self) -> list[dict[str, Cell]]:
        """The rows as JSON takes them."""
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]
