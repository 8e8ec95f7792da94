"""Find the table in a file, and decide the role of each column."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from palmares.errors import InputError
from palmares.formats.layout import Layout
from palmares.formats.parts import abbreviate, no_plays
from palmares.formats.sheets.detect.details import with_details
from palmares.formats.sheets.detect.recognising import recognise
from palmares.formats.sheets.detect.roles import Roles, Shape
from palmares.formats.sheets.detect.sheet import Sheet, cut, find_header, loose_key
from palmares.formats.sheets.detect.spanning import with_spanning_headers
from palmares.formats.sheets.load.grid import Grid
from palmares.formats.sheets.vocabulary import is_header
from palmares.language import _
from palmares.remedies import Code, advise, joined

_DUELS = (Shape.TWO_SIDES, Shape.WINNER_LOSER)


class Located(NamedTuple):
    sheet: Sheet
    roles: Roles
    shape: Shape | None
    error: InputError | None = None
    """Why there is no shape."""


def locate(grid: Grid, layout: Layout, *, among_others: bool = False) -> Located:
    """`among_others` lets a sheet with none of the given headers be recognised by its own."""
    named = [name for names in layout.columns.values() for name in names if isinstance(name, str)]
    keys = {loose_key(name) for name in named if not name.isdecimal()}

    def weight(cell: str) -> int:
        return 2 if loose_key(cell) in keys else is_header(cell)

    header = find_header(grid, weight) if layout.header else None
    sheet = cut(grid, header)
    foreign = among_others and keys and all(sheet.find(name) is None for name in named)
    if foreign and (own := assign_roles(sheet, Layout())).shape:
        return own
    found = _with_spans(sheet, layout) or assign_roles(sheet, layout)
    if header and not found.shape:
        # The row may be the subheadings of the one above.
        return _with_spans(cut(grid, header - 1), layout) or found
    return found


def _with_spans(sheet: Sheet, layout: Layout) -> Located | None:
    spanned = with_spanning_headers(sheet)
    found = None if spanned is sheet else assign_roles(spanned, layout)
    return found if found and found.shape in _DUELS else None


def assign_roles(sheet: Sheet, layout: Layout) -> Located:
    try:
        given = {role: list(_find(sheet, names)) for role, names in layout.columns.items()}
        roles, shape = recognise(sheet, given, first_place=0 if layout.places_from_zero else 1)
    except InputError as error:
        return Located(sheet, {}, None, error)
    if not len(sheet) and (shape or sum(map(is_header, sheet.headers)) > 1):
        return Located(sheet, roles, None, no_plays(sheet.name))
    if shape is None:
        return Located(sheet, roles, None, _unknown_shape(sheet, roles))
    if unused := [role for role, columns in given.items() if columns and role not in roles]:
        message = _(
            "{file} has {shape}, where the role {role} has no use. Leave it out.",
            file=sheet.name,
            shape=_(shape.words),
            role=unused[0],
        )
        return Located(sheet, roles, None, InputError(message))
    if shape not in (Shape.PER_PLACE, Shape.PER_PLAYER) and _header_is_a_play(sheet, given):
        message = _("{file} starts with a play, not a header.", file=sheet.name)
        return Located(sheet, roles, None, InputError(joined(message, advise(Code.NO_HEADER))))
    return Located(sheet, with_details(sheet, roles, shape, given), shape)


def _find(sheet: Sheet, names: Sequence[str | int]) -> Iterator[int]:
    for name in names:
        if (column := sheet.find(name)) is None:
            raise sheet.missing(name)
        yield column


def _header_is_a_play(sheet: Sheet, given: Roles) -> bool:
    """Whether a column that was asked for is headed by a number, or by one of the players."""
    if any(map(is_header, sheet.headers)):
        return False
    asked = [at for columns in given.values() for at in columns if sheet.headers[at]]
    below = {cell for at in asked for cell in sheet.columns[at].sample}
    headers = [sheet.headers[at] for at in asked]
    return any(header in below or not any(map(str.isalpha, header)) for header in headers)


def describe(sheet: Sheet, roles: Roles) -> str:
    """The roles, written like "winner=Home loser=Away"."""
    return " ".join(
        f"{role}={abbreviate(sheet.labels(columns), ',')}" for role, columns in roles.items()
    )


def _unknown_shape(sheet: Sheet, roles: Roles) -> InputError:
    lines = [
        _("{file}: the headers do not say who played and who won.", file=sheet.name),
        _("Columns found: {columns}", columns=sheet.listing()),
    ]
    if roles:
        lines.append(_("Recognised: {roles}", roles=describe(sheet, roles)))
    if "player" in roles and "play" not in roles:
        telling = sheet.labels([*roles.get("date", ()), *roles.get("game", ())])
        lines.append(advise(Code.NAME_PLAY_COLUMNS, columns={"play": telling or ["date", "game"]}))
    width = max(len(_(shape.words)) for shape in Shape)
    shapes = [f"  {_(one.words):{width}}  {one.example:29}  {one.options}" for one in Shape]
    lines.append(advise(Code.NAME_COLUMNS, shapes="\n".join(shapes)))
    return InputError(joined(*lines, separator="\n"))
