"""From a file's sheets to drafts, with a notice of how each was read."""

import numpy as np

from palmares.formats.dispatch import Grids
from palmares.formats.layout import Layout
from palmares.formats.parts import Part, abbreviate, no_plays
from palmares.formats.sheets.detect.locating import Located, describe, locate
from palmares.formats.sheets.detect.roles import Roles, Shape
from palmares.formats.sheets.detect.sheet import Sheet
from palmares.formats.sheets.shapes.cells import Cells
from palmares.formats.sheets.shapes.lineup import to_draft
from palmares.formats.sheets.shapes.many_sides import read_numbered, read_per_place, read_per_player
from palmares.formats.sheets.shapes.participants import read_participants
from palmares.formats.sheets.shapes.two_sides import read_two_sides, read_winner_loser
from palmares.formats.sheets.shapes.wrapped import second_rows, with_partners
from palmares.formats.values.words import DRAWN
from palmares.language import _, ngettext
from palmares.plays.fields import PLAY_DETAILS
from palmares.remedies import Code, advise, joined

_READERS = {
    Shape.PARTICIPANTS: read_participants,
    Shape.TWO_SIDES: read_two_sides,
    Shape.WINNER_LOSER: read_winner_loser,
    Shape.PER_PLACE: read_per_place,
    Shape.PER_PLAYER: read_per_player,
    Shape.NUMBERED: read_numbered,
}
_CONTEXT = (
    "play",
    "date",
    "game",
    "seat",
    "team",
    "player_id",
    *(field.name for field in PLAY_DETAILS),
)
# What a formula that was filled down gives for an empty row.
_FROM_FORMULAS = ["", "0", "0-0", "0:0", "-", "false", "#n/a", *DRAWN]


def choose_sheets(grids: Grids, layout: Layout, among_others: bool = False) -> dict[str, Located]:
    """The sheets that were asked for; or else those with plays; or else the longest one."""
    found = {
        name: locate(grids.open(name), layout, among_others=among_others)
        for name in grids.wanted or grids.names
    }
    if grids.wanted:
        return found
    # Any table of numbers can look like a column per player, so that shape comes last.
    readable = [name for name in found if found[name].shape]
    readable.sort(key=lambda name: found[name].shape is Shape.PER_PLAYER)
    names = readable or [max(found, key=lambda name: len(found[name].sheet))]
    return {name: found[name] for name in names}


def read_sheets(grids: Grids, layout: Layout, among_others: bool = False) -> list[Part]:
    found = choose_sheets(grids, layout, among_others)
    if grids.wanted:
        return [read_sheet(located, layout) for located in found.values()]
    first, *others = found
    part = read_sheet(found[first], layout)
    if others:
        notice = _(
            "{file}: other sheets seem to hold plays too, and were not read: {sheets}.",
            file=found[first].sheet.name,
            sheets=", ".join(others),
        )
        part.notices.append(joined(notice, advise(Code.CHOOSE_SHEETS)))
    return [part]


def read_sheet(located: Located, layout: Layout) -> Part:
    sheet, roles, shape, error = located
    if shape is None:
        assert error
        raise error
    sheet = _with_players(sheet, roles)
    summary = _describe_sheet(sheet, roles, shape)
    if shape is Shape.TWO_SIDES and (wrapped := second_rows(sheet, roles)).any():
        sheet, roles = with_partners(sheet, roles, wrapped)
        summary.append(_("Rows with nothing but two names were read as partners of those above."))
    cells = Cells(sheet, roles, layout)
    draft = to_draft(cells, _READERS[shape](cells))
    return Part(sheet.name, draft, [" ".join([*summary, *cells.remarks])])


def _with_players(sheet: Sheet, roles: Roles) -> Sheet:
    """Drop rows with no player or result: headings, ids typed in advance, other tables."""
    has_play = np.zeros(len(sheet), np.bool_)
    names = ("player", "side1", "side2", *(("winner", "loser") if "loser" in roles else ()))
    for role, columns in roles.items():
        for column in (sheet.columns[at] for at in columns if role not in _CONTEXT):
            if has_play.all():
                return sheet
            is_name = role in names or len(columns) > 1
            empty_cell = column.values.str.to_lowercase().is_in([""] if is_name else _FROM_FORMULAS)
            has_play |= column.where(~empty_cell)
    if not has_play.any():
        raise no_plays(sheet.name)
    return sheet.keep(has_play, mention=True)


def _describe_sheet(sheet: Sheet, roles: Roles, shape: Shape) -> list[str]:
    sentences = [
        _(
            "{file}: read as {shape}, with {roles}.",
            file=sheet.name,
            shape=_(shape.words),
            roles=describe(sheet, roles),
        )
    ]
    used = {at for columns in roles.values() for at in columns}
    if unused := [header for at, header in enumerate(sheet.headers) if header and at not in used]:
        sentences.append(_("Not used: {columns}.", columns=abbreviate(unused)))
    if sheet.left_out:
        sentences.append(
            ngettext(
                "{n} row holds no play and was passed over: {rows}.",
                "{n} rows hold no play and were passed over: {rows}.",
                len(sheet.left_out),
                rows=abbreviate(sorted(sheet.left_out)),
            )
        )
    return sentences
