"""From a file's sheets to drafts, with a notice of how each was read."""

from dataclasses import replace

from palmares.errors import InputError
from palmares.formats.dispatch import Grids, unused_options
from palmares.formats.layout import Layout
from palmares.formats.parts import Part, abbreviate
from palmares.formats.sheets.choosing import (
    choose_sheets,
    other_sheets,
    require_one_list,
    sheets_to_read,
)
from palmares.formats.sheets.detect.context import possible_dates
from palmares.formats.sheets.detect.evidence import Reading
from palmares.formats.sheets.detect.roles import (
    Shape,
    holds_numbers,
    name_columns,
)
from palmares.formats.sheets.detect.sheet import Sheet
from palmares.formats.sheets.roster import name_players, with_their_dates
from palmares.formats.sheets.shapes.cells import Cells
from palmares.formats.sheets.shapes.reading import read_plays
from palmares.formats.sheets.shapes.repeated import one_row_per_duel
from palmares.formats.sheets.shapes.repeated_ids import with_distinct_ids
from palmares.formats.sheets.shapes.stated_words import words_not_found
from palmares.formats.sheets.vocabulary import meaning
from palmares.formats.sheets.weighing.locating import Located
from palmares.formats.values.dates import order_shown
from palmares.language import _, ngettext
from palmares.plays.draft import Draft
from palmares.remedies import Code, Options, advise, joined


def read_sheets(grids: Grids, layout: Layout, among_others: bool = False) -> list[Part]:
    found = choose_sheets(grids, layout, among_others)
    names = sheets_to_read(found, grids, layout)
    require_one_list(found, grids, layout, names)
    others = other_sheets(found, grids, layout, names)
    if (error := found[names[0]].error) and others and not grids.wanted:
        message = joined(error.message, others, separator="\n")
        raise InputError(message, error.problems, error.advice)
    layouts = _with_date_orders([found[name] for name in names], layout)
    parts = [
        _with_other_tables(found[name], grids, own)
        for name, own in zip(names, layouts, strict=True)
    ]
    parts[-1].notices += filter(None, [others])
    return parts


def _with_date_orders(sheets: list[Located], layout: Layout) -> list[Layout]:
    """One sheet's 25/01/2025 shows what another's 02/03/2025 means. Dots show it by themselves."""
    if layout.dates or len(sheets) < 2:
        return [layout] * len(sheets)
    written = list(map(_undotted_dates, sheets))
    ordered = layout.model_copy(update={"dates": order_shown(sorted(set().union(*written)))})
    return [ordered if own else layout for own in written]


def _undotted_dates(located: Located) -> set[str]:
    columns = (located.sheet.columns[at] for at in located.roles.get("date", ())[:1])
    found = (one.used_values().str.extract(r"^(\d\d?[/-]\d\d?[/-]\d+)") for one in columns)
    return {text for texts in found for text in texts.drop_nulls().unique()}


def _with_other_tables(located: Located, grids: Grids, layout: Layout) -> Part:
    """Other sheets may have the plays' dates and the players' names."""
    stated = "date" in layout.columns
    part = read_sheet(located if stated else with_their_dates(located, grids), layout)
    assert located.shape
    columns = name_columns(located.roles, located.shape)
    name_players(part, grids, [located.sheet.headers[at] for at in columns])
    return part


def read_sheet(located: Located, layout: Layout) -> Part:
    if located.reading is None:
        assert located.error
        raise located.error
    sheet, roles, of_rows = located.sheet, located.reading.roles, ""
    if located.shape is Shape.TWO_SIDES:
        sheet, of_rows = one_row_per_duel(sheet, located.roles)
    elif located.shape is Shape.PARTICIPANTS:
        sheet, roles, of_rows = with_distinct_ids(sheet, roles, layout)
    draft, cells, literal = read_plays(sheet, located.reading._replace(roles=roles), layout)
    if cells.question:
        raise cells.question
    summary, remarks = _describe(located.sheet, located.reading, cells), cells.remarks
    if "date" not in {*located.roles, *layout.columns} and "date" in located.reading.shape.roles:
        summary += _unused_dates(located)
    notice = joined(*summary, of_rows, *remarks)
    part = Part(located.sheet.name, draft, [notice], give_examples=True)
    if layout.played_by and not located.sheet.completed:
        part.notices += unused_options(part.name, ["played_by"])
    part.is_plain_form = located.sheet.is_plain_form
    part.words_not_found = words_not_found(located.sheet, layout)
    written = _as_written(literal, located.sheet, located.reading)
    part.as_written = None if written is draft else written
    return part


def _unused_dates(located: Located) -> list[str]:
    sheet, used = located.sheet, {at for columns in located.roles.values() for at in columns}
    found = [sheet.label(at) for at in possible_dates(sheet) if at not in used]
    return [
        joined(
            _('The plays are undated. Does "{name}" say when they were played?', name=label),
            advise(Code.GIVE_OPTIONS, options=Options({"date": [label]})),
        )
        for label in found[:1]
    ]


def _as_written(draft: Draft, sheet: Sheet, reading: Reading) -> Draft:
    """Without what 0.1.0 did not read, if that is part of a play's fingerprint."""
    roles, written = reading.roles, draft
    if reading.shape is Shape.WINNER_LOSER and "score" in draft.details and "score2" not in roles:
        details = {name: draft.details[name] for name in draft.details.keys() - {"sets", "score"}}
        written = replace(written, details=details)
    for at in roles.get("date", ())[:1]:
        # Under an unknown header, it took only the one column of dates that were written out.
        if "date" not in sheet.in_the_file(roles):
            was_read = False
        elif found := meaning(sheet.headers[at]):
            was_read = found.kind != "time"
        else:
            was_read = possible_dates(sheet) == [at] and not holds_numbers(sheet.columns[at])
        if not was_read:
            written = replace(written, moment=None, precision=None)
    return written


def _describe(sheet: Sheet, reading: Reading, cells: Cells) -> list[str]:
    roles = " ".join(
        f"{role}={abbreviate(sheet.labels(columns), ',')}"
        for role, columns in sheet.in_the_file(reading.roles).items()
    )
    sentences = [
        _(
            "{file}: read as {shape}, with {roles}.",
            file=sheet.name,
            shape=_(reading.shape.words),
            roles=roles,
        )
    ]
    used = cells.consulted.union(*reading.roles.values())
    columns = enumerate(zip(sheet.headers, sheet.columns, strict=False))
    unused = [
        header or str(at + 1)
        for at, (header, column) in columns
        if at not in used and (header or column.sample)
    ]
    if unused:
        sentences.append(_("Not used: {columns}.", columns=abbreviate(unused)))
    if left_out := cells.sheet.left_out:
        sentences.append(
            ngettext(
                "{n} row holds no play and was passed over: {rows}.",
                "{n} rows hold no play and were passed over: {rows}.",
                len(left_out),
                rows=abbreviate(sorted(left_out)),
            )
        )
    return sentences
