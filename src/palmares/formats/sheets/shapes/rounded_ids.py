"""A spreadsheet writes a long id as 7.65612E+16, which many players then share."""

from palmares.errors import InputError
from palmares.formats.sheets.detect.roles import Shape, name_columns
from palmares.formats.sheets.shapes.cells import Cells
from palmares.plays.names import ROUNDED_ID, lost_digits


def require_whole_ids(cells: Cells, shape: Shape) -> None:
    if shape is Shape.PER_PLAYER or cells.sheet.is_plain_form:
        return
    for column in (cells.sheet.columns[at] for at in name_columns(cells.roles, shape)):
        if (rounded := column.matching(f"^{ROUNDED_ID}$")).any():
            row = int(rounded.argmax())
            cells.question = InputError(f"{cells.sheet.where(row)}: {lost_digits(column[row])}")
            return
