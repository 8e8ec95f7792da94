"""Players who are listed, and did not play."""

import re

import numpy as np

from palmares.arrays import Bools
from palmares.formats.layout import Layout
from palmares.formats.parts import list_rows
from palmares.formats.sheets.detect.flags import flag_name, holds_counts
from palmares.formats.sheets.detect.remark_columns import (
    are_only_notes,
    in_column,
    remark_columns,
    said_to_mean,
    to_count_them,
    unused_columns,
)
from palmares.formats.sheets.detect.roles import DUELS, OUTCOMES, Question, Roles, Shape
from palmares.formats.sheets.detect.sheet import Sheet
from palmares.formats.sheets.detect.summaries import sum_up_a_play
from palmares.formats.values import statuses
from palmares.formats.values.numbers import sign
from palmares.formats.values.words import BLANK, NO, YES, words
from palmares.language import _
from palmares.plays.fields import PLAY_DETAILS
from palmares.remedies import Code, Options, advise, joined

_THE_MONEY = r"(?i)^(pot|prize pool|rake|cagnotte)$"
_OF_THE_PLAY = ("play", "date", "game", *(field.name for field in PLAY_DETAILS))
_PRESENT = words("played, present, attended")


def words_for_absent(sheet: Sheet, roles: Roles, shape: Shape, layout: Layout) -> dict[str, str]:
    """Such as DNS, in place of a result. Unlike DNF, it is no last place."""
    if shape in DUELS or sheet.is_plain_form:
        return {}
    results = [roles[role] for role in ("place", "score") if role in roles]
    if shape is Shape.PARTICIPANTS:
        results = [columns for columns in results if len(columns) == 1]  # Not one round of several.
    known = set(map(sign, layout.values))
    if shape in (Shape.PER_PLAYER, Shape.PER_NIGHT):
        known |= BLANK  # There a blank is an absence already.
    found = set[str]()
    for column in (sheet.columns[at] for columns in results for at in columns):
        rows = column.matching(statuses.ABSENT)
        if shape is not Shape.PARTICIPANTS or (without_a_result(rows, sheet, roles) == rows).all():
            found.update(column.take(rows).used_values())
    return {text: "absent" for text in sorted(found) if sign(text) not in known}


def without_absentees(sheet: Sheet, roles: Roles, layout: Layout) -> tuple[Sheet, dict[int, str]]:
    """Where each row is a participant. Also a remark for each column that says who did not play."""
    name = sheet.columns[roles["player"][0]]
    nobody = sum_up_a_play(name) | name.matching(statuses.NAMED_AS_ABSENT)
    nobody |= without_a_result(name.matching(_THE_MONEY), sheet, roles)
    for rows in said_to_mean("absent", sheet, roles, layout).values():
        nobody |= rows
    sheet, remarks = without_players(sheet, roles, nobody, mention=True), dict[int, str]()
    notes = remark_columns(sheet, roles)
    for at in sorted(notes.keys() | unused_columns(sheet, roles).keys()):
        if are_only_notes(at, roles, layout):
            continue
        rows = without_a_result(_say_absent(sheet, at, is_note=at in notes), sheet, roles)
        if 0 < 2 * rows.sum() < len(rows):
            _require_a_sign(sheet, roles, at, rows)
            remark = _(
                'Left out, as "{header}" says that they did not play: rows {rows}.',
                header=sheet.label(at),
                rows=list_rows(sheet.rows[rows]),
            )
            remarks[at] = joined(remark, to_count_them(sheet, roles, at))
            sheet = without_players(sheet, roles, rows, mention=False)
    return sheet, remarks


def without_players(sheet: Sheet, roles: Roles, rows: Bools, *, mention: bool) -> Sheet:
    """An id, a date or the like that is written once, in one of these rows, moves to the next."""
    if not rows.any():
        return sheet
    index = np.arange(len(sheet), dtype=np.int32)
    last_kept = np.append(-1, np.maximum.accumulate(np.where(rows, -1, index))[:-1])
    for at in {at for role in _OF_THE_PLAY for at in roles.get(role, ())}:
        if at not in roles.get("place", ()):
            written = np.maximum.accumulate(np.where(sheet.columns[at].filled(), index, -1))
            source = np.where(written > last_kept, written, index)
            sheet = sheet.with_column(at, sheet.columns[at].take(source))
    return sheet.keep(~rows, mention=mention)


def _require_a_sign(sheet: Sheet, roles: Roles, at: int, rows: Bools) -> None:
    """Where only winners are marked, a no under "played" may be a loser's first time."""
    if flag_name(sheet.headers[at]) != "played" or roles.keys() & {"place", "score"}:
        return
    texts = sheet.columns[at].take(rows).used_values().unique().sort()
    named = [in_column(sheet, at, text) for text in texts]
    cause = _('Does "{text}" mean that the player was absent?', text=named[0])
    absent = advise(Code.GIVE_OPTIONS, options=Options(values=dict.fromkeys(named, "absent")))
    raise Question(joined(f"{sheet.name}: {cause}", absent, to_count_them(sheet, roles, at)))


def _say_absent(sheet: Sheet, at: int, *, is_note: bool) -> Bools:
    column, said = sheet.columns[at], flag_name(sheet.headers[at])
    if is_note:
        return column.matching(statuses.SAID_TO_BE_ABSENT)
    if (said in _PRESENT or re.search(statuses.ABSENT, said)) and not holds_counts(column):
        return column.among(NO - BLANK if said in _PRESENT else YES)
    return np.zeros(len(sheet), np.bool_)


def without_a_result(rows: Bools, sheet: Sheet, roles: Roles) -> Bools:
    """Whoever has a place or a score was there, whatever else is written."""
    for at in (at for role in OUTCOMES for at in roles.get(role, ())) if rows.any() else ():
        rows = rows & (sheet.columns[at].among(NO) | sheet.columns[at].matching(statuses.ABSENT))
    return rows
