"""Hand a file to the reader of its kind. Polars is imported only for files that hold a table."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from palmares.formats.layout import Layout
from palmares.formats.parts import Part
from palmares.formats.sources import Kind, Source, Upload, load

if TYPE_CHECKING:
    from palmares.formats.sheets.load.grid import Grid


class Grids(NamedTuple):
    """A file's sheets, each read when it is asked for. Only a workbook's have names."""

    names: list[str]
    wanted: list[str]
    open: Callable[[str], "Grid"]


def open_source(source: Source, layout: Layout, max_bytes: int) -> Part | Grids:
    """An export's plays, or the cells of a file whose layout is still to be found."""
    file, kind = load(source, max_bytes)
    match kind:
        case Kind.DELIMITED:
            from palmares.formats.sheets.load.delimited import read_delimited

            return _single_grid(read_delimited(file, max_bytes))
        case Kind.WORKBOOK:
            from palmares.formats.sheets.load.workbook import Workbook

            book = Workbook(file, max_bytes)
            wanted = list(dict.fromkeys(map(book.find, layout.sheet)))
            return Grids(book.visible or book.sheets, wanted, book.grid)
        case Kind.JSON:
            return _open_json(file, layout, max_bytes)
        case Kind.XML:
            from palmares.formats.apps.boardgamegeek import read_boardgamegeek

            return read_boardgamegeek(file, layout)
        case Kind.PGN:
            from palmares.formats.apps.pgn import read_pgn

            return read_pgn(file, layout)
        case Kind.TRF:
            from palmares.formats.apps.trf import read_trf

            return read_trf(file, layout)


def _single_grid(grid: "Grid") -> Grids:
    return Grids([""], [], lambda _name: grid)


def _open_json(file: Upload, layout: Layout, max_bytes: int) -> Part | Grids:
    from palmares.formats.apps.bgstats import is_bgstats, read_bgstats
    from palmares.formats.json_files import parse_json, rows_in

    document = parse_json(file)
    if is_bgstats(document):
        return read_bgstats(file.name, document, layout)
    from palmares.formats.sheets.load.grid import grid_of_records

    return _single_grid(grid_of_records(file.name, rows_in(file.name, document), max_bytes // 4))
