"""Hand a file to the reader of its kind. Each reader is imported only when it is needed."""

from typing import TYPE_CHECKING

from palmares.formats.layout import Layout
from palmares.formats.parts import Part
from palmares.formats.sources import Source, load

if TYPE_CHECKING:
    from palmares.formats.sheets.locating import Grids


def open_source(source: Source, layout: Layout, max_bytes: int) -> "Part | Grids":
    """An export's plays, or the cells of a file whose layout is still to be found."""
    file, kind = load(source, max_bytes)
    from palmares.formats.sheets.locating import grids_of

    return grids_of(file, kind, layout, max_bytes)
