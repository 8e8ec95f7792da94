"""The sheets of an xlsx, xls or ods workbook."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from palmares.errors import InputError, did_you_mean
from palmares.formats.limits import MAX_TREE_BYTES, check_bytes, check_cells
from palmares.formats.parts import no_plays
from palmares.formats.sheets.load.grid import TOP, Grid, columns_of
from palmares.formats.sources import Upload, damaged, unknown_kind
from palmares.formats.values.typed import cell_text
from palmares.language import _
from palmares.plays.names import name_key

# Cells that only carry a style close themselves, and take no room when read.
_FILLED_CELL = rb'<(?:\w+:)?c (?=[^<>]*?\br="%s")[^<>]*[^/<>]>'
_BYTES_PER_CELL = 16
_DAMAGE = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    RuntimeError,
    OSError,
    ValueError,
)


class Workbook:
    def __init__(self, file: Upload, max_bytes: int) -> None:
        self.name = file.name
        max_bytes = min(max_bytes, MAX_TREE_BYTES)
        self._max_cells = max_bytes // _BYTES_PER_CELL
        with self._reading():
            zipped = file.data.startswith(b"PK")
            data = self._prepared(file.data, max_bytes) if zipped else file.data
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [tab for tab in self._book.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet]
        self.visible = [tab.name for tab in sheets if tab.visible == SheetVisibleEnum.Visible]
        self.sheets = [tab.name for tab in sheets]
        if not sheets:
            raise no_plays(self.name)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except PasswordError:
            message = _("{file} needs a password. Save a copy without one.", file=self.name)
            raise InputError(message) from None
        except InputError:
            raise
        except BaseException as error:
            # A panic in Calamine's Rust code arrives as a class that cannot be imported.
            if isinstance(error, _DAMAGE) or type(error).__name__ == "PanicException":
                raise damaged(self.name) from None
            raise

    def _prepared(self, data: bytes, max_bytes: int) -> bytes:
        """Calamine makes room for the whole rectangle at once, so it is measured beforehand."""
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if not any(
                name.startswith("xl/") or name == "content.xml" for name in archive.namelist()
            ):
                raise unknown_kind(self.name)
            check_bytes(self.name, sum(part.file_size for part in archive.infolist()), max_bytes)
            # Reading also proves the stated sizes, and that each part is whole.
            parts = {part.filename: archive.read(part) for part in archive.infolist()}
        sheets = {name: xml for name, xml in parts.items() if name.startswith("xl/worksheets/")}
        for xml in sheets.values():
            check_cells(self.name, *_extent(xml), self._max_cells)
        if not any(b' t="e"' in xml for xml in sheets.values()):
            return data
        # Calamine gives #DIV/0! as a blank, which would pass for "unplaced". As text, it is seen.
        parts |= {name: xml.replace(b' t="e"', b' t="str"') for name, xml in sheets.items()}
        with zipfile.ZipFile(rewritten := io.BytesIO(), "w") as archive:
            for name, content in parts.items():
                archive.writestr(name, content)
        return rewritten.getvalue()

    def find(self, wanted: str) -> str:
        """A sheet by its name, or by its number from 1."""
        known = {str(at): sheet for at, sheet in enumerate(self.sheets, 1)}
        known |= {name_key(sheet): sheet for sheet in self.sheets}
        if name_key(wanted) not in known:
            message = _(
                '{file} has no sheet called "{name}". Its sheets are: {sheets}.',
                file=self.name,
                name=wanted,
                sheets=", ".join(self.sheets),
            )
            raise InputError(message + did_you_mean(wanted, self.sheets))
        return known[name_key(wanted)]

    def grid(self, sheet: str) -> Grid:
        name = self.name
        if len(self.sheets) > 1:
            name = _('{file}, sheet "{sheet}"', file=name, sheet=sheet)
        with self._reading():
            cells = self._book.get_sheet_by_name(sheet)
            last_row, last_column = cells.end or (0, 0)
            check_cells(name, last_row + 1, last_column + 1, self._max_cells)
            rows = [list(map(cell_text, row)) for row in cells.to_python(skip_empty_area=False)]
        # A cell merged downwards, such as a play's date beside its players, holds for each row.
        merged: dict[int, list[int]] = {}
        for (top, column), (bottom, right) in cells.merged_cell_ranges or ():
            if column == right <= last_column:
                for at in range(top + 1, min(bottom + 1, len(rows))):
                    rows[at][column] = rows[top][column]
                    merged.setdefault(column, []).append(at + 1)
        return Grid(name, columns_of(name, rows, self._max_cells), rows[:TOP], merged=merged)


def _extent(sheet: bytes) -> tuple[int, int]:
    letters = set(re.findall(_FILLED_CELL % rb"([A-Z]{1,7})\d+", sheet))
    rows = set(re.findall(_FILLED_CELL % rb"[A-Z]+(\d{1,10})", sheet))
    widths = (sum((char - 64) * 26**at for at, char in enumerate(name[::-1])) for name in letters)
    return max(map(int, rows), default=0), max(widths, default=0)
