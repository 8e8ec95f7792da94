"""What rankings, back-tests and comparisons have in common."""

from typing import Any

from palmares import supplied


class Tabular:
    """A result that shows as a table, in a terminal or a notebook, and gives a data frame."""

    def to_frame(self, library: str = "polars") -> Any:
        """The table as a Polars data frame, or with "pandas" as a pandas one."""
        return supplied.to_frame(self, library)

    def __repr__(self) -> str:
        return supplied.as_text(self)

    def _repr_html_(self) -> str:
        return supplied.as_html(self)
