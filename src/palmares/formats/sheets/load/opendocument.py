"""What Calamine does not tell of an ods workbook: each sheet's size, and its merged cells."""

from dataclasses import dataclass, field
from xml.sax import ContentHandler
from xml.sax.xmlreader import AttributesImpl

from defusedxml import sax

Merge = tuple[tuple[int, int], tuple[int, int]]
"""The row and column of the first cell and of the last, from 0."""

_CELLS = ("table:table-cell", "table:covered-table-cell")


@dataclass
class SheetOutline:
    rows: int = 0
    columns: int = 0
    """Both count as far as the last cell that holds a value."""
    merges: list[Merge] = field(default_factory=list)


def sheet_outlines(content: bytes) -> dict[str, SheetOutline]:
    """By sheet name, from the workbook's content.xml."""
    sax.parseString(content, reader := _OutlineReader())
    return reader.sheets


class _OutlineReader(ContentHandler):
    """A cell does not state its position. It follows from the rows and cells before it."""

    def __init__(self) -> None:
        super().__init__()
        self.sheets: dict[str, SheetOutline] = {}
        self._sheet = SheetOutline()
        self._row = self._next_row = self._next_column = 0

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        if name in _CELLS:
            self._add_cell(attrs)
        elif name == "table:table-row":
            self._row, self._next_column = self._next_row, 0
            self._next_row += _count(attrs, "rows-repeated")
        elif name == "table:table":
            self._sheet = self.sheets.setdefault(attrs.get("table:name", ""), SheetOutline())
            self._next_row = 0

    def _add_cell(self, attrs: AttributesImpl) -> None:
        sheet, row, column = self._sheet, self._row, self._next_column
        self._next_column += _count(attrs, "columns-repeated")
        if "office:value-type" in attrs:
            sheet.rows, sheet.columns = self._next_row, max(sheet.columns, self._next_column)
        height, width = _count(attrs, "rows-spanned"), _count(attrs, "columns-spanned")
        if height * width > 1:
            sheet.merges.append(((row, column), (row + height - 1, column + width - 1)))


def _count(attrs: AttributesImpl, what: str) -> int:
    count = int(attrs.get(f"table:number-{what}", "1"))
    if count < 1:
        raise ValueError(what)
    return count
