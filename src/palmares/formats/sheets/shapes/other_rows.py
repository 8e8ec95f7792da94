"""Rows that belong to no play: headings, examples, and players who were not there."""

import numpy as np

from palmares.arrays import Bools
from palmares.formats.layout import Layout
from palmares.formats.parts import abbreviate, no_plays
from palmares.formats.sheets.detect.flags import rows_among
from palmares.formats.sheets.detect.headings import NUMBERED_HEADING
from palmares.formats.sheets.detect.remark_columns import (
    are_only_notes,
    remark_columns,
    said_to_mean,
)
from palmares.formats.sheets.detect.roles import DUELS, OUTCOMES, PLAYERS, Roles, Shape
from palmares.formats.sheets.detect.sheet import Sheet
from palmares.formats.sheets.vocabulary import written_words
from palmares.formats.values import statuses
from palmares.formats.values.numbers import sign
from palmares.formats.values.words import BLANK, DRAWN, NO, YES, words
from palmares.language import _
from palmares.remedies import Code, Options, advise, joined

_OF_AN_ENTRY = ("unrated", "guest", "handicap", "experience", "note", "by_score")
# What a formula that was filled down gives for an empty row.
_FROM_FORMULAS = ["", "0", "0.0", "0-0", "0:0", "-", "false", "#n/a", *DRAWN]
_EXAMPLE = r"(?i)^(e\.g\.|z\. ?b\.|p\. ?ex\.|например,?) |^(test|example) ?\d?$"
_NO_PLAY = r"(?i)^no (games?|match(es)?|play)( this week| today)?$"
_THE_MONEY = r"(?i)^(pot|prize pool|rake|cagnotte)$"
_ABSENT_IF = {
    **dict.fromkeys(words("spectator, observer, absent, dns, dnp, no show"), YES),
    **dict.fromkeys(words("played, present, attended"), NO - BLANK),
}


def with_plays(sheet: Sheet, roles: Roles, shape: Shape) -> Sheet:
    """Drop rows with no player or result: headings, ids typed in advance, other tables."""
    has_play = np.zeros(len(sheet), np.bool_)
    names = PLAYERS | {"winner"} if shape is Shape.WINNER_LOSER else PLAYERS
    for role in (*sorted(PLAYERS), *OUTCOMES, *_OF_AN_ENTRY):
        for column in (sheet.columns[at] for at in roles.get(role, ())):
            if has_play.all():
                return sheet
            is_name = role in names or len(roles[role]) > 1
            empty_cell = column.values.str.contains(f"^$|{NUMBERED_HEADING}")
            if not is_name:
                empty_cell |= column.values.str.to_lowercase().is_in(_FROM_FORMULAS)
            has_play |= column.where(~empty_cell)
    if not has_play.any():
        raise no_plays(sheet.name)
    return sheet.keep(has_play, mention=True)


def called_off(sheet: Sheet, roles: Roles) -> Bools:
    """Rows such as "rained off, 0, , 0": text for one side, nothing for the other, no score."""
    first, second = (
        np.logical_or.reduce([sheet.columns[at].filled() for at in roles[role]])
        for role in ("side1", "side2")
    )
    rows: Bools = (first != second) & ("score2" in roles)
    for at in (*roles.get("score1", ()), *roles.get("score2", ())) if rows.any() else ():
        rows &= sheet.columns[at].where(sheet.columns[at].values.is_in(["0", "0.0"]))
    return rows & ~rows.all()


def made_up(sheet: Sheet, names: list[int]) -> Bools:
    """Rows such as "e.g. Ana" against "e.g. Bo", or "Test" against "Test 2", and "no games"."""
    rows = np.zeros(len(sheet), np.bool_)
    columns = [sheet.columns[at] for at in names]
    if any(column.values.str.contains(f"{_EXAMPLE}|{_NO_PLAY}").any() for column in columns):
        examples = [one.where(one.values.str.contains(f"{_EXAMPLE}|^$")) for one in columns]
        rows |= np.logical_and.reduce(examples) & columns[0].filled()
        for column in columns:
            rows |= column.where(column.values.str.contains(_NO_PLAY))
    return rows if 2 * rows.sum() < len(rows) else np.zeros_like(rows)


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
    found = {
        text
        for column in (sheet.columns[at] for columns in results for at in columns)
        if column.values.str.contains(statuses.ABSENT).any()
        for text in column.used_values().str.extract(statuses.ABSENT, 0).drop_nulls().unique()
    }
    return {text: "absent" for text in sorted(found) if sign(text) not in known}


def without_absentees(sheet: Sheet, roles: Roles, layout: Layout) -> tuple[Sheet, list[str]]:
    """Where each row is a participant. Also a remark for each column that says who did not play."""
    name = sheet.columns[roles["player"][0]]
    is_nobody = name.where(name.values.str.contains(_THE_MONEY))
    for at in (at for role in OUTCOMES for at in roles.get(role, ())) if is_nobody.any() else ():
        is_nobody = is_nobody & ~sheet.columns[at].filled()
    is_nobody = is_nobody | name.where(name.values.str.contains(statuses.NAMED_AS_ABSENT))
    sheet, remarks = sheet.keep(~is_nobody, mention=True), []
    used, notes = set[int]().union(*roles.values()), remark_columns(sheet, roles)
    for at in range(len(sheet.columns)):
        column = sheet.columns[at]
        if at in notes:
            sheet = sheet.keep(~said_to_mean("absent", column, layout), mention=True)
            if are_only_notes(at, roles, layout):
                continue
            column = sheet.columns[at]
            rows = column.where(column.values.str.contains(statuses.SAID_TO_BE_ABSENT))
        elif at not in used and (marks := _ABSENT_IF.get(_said(sheet.headers[at]))):
            rows = rows_among(column, marks)
        else:
            continue
        if 0 < 2 * rows.sum() < len(rows):
            remarks.append(_did_not_play(sheet, at, rows))
            sheet = sheet.keep(~rows)
    return sheet, remarks


def _said(header: str) -> str:
    return " ".join(each for each in written_words(header) if each != "is")


def _did_not_play(sheet: Sheet, at: int, rows: Bools) -> str:
    remark = _(
        'Left out, as "{header}" says that they did not play: rows {rows}.',
        header=sheet.label(at),
        rows=abbreviate(sheet.rows[rows][:20].tolist()),
    )
    return joined(remark, advise(Code.COUNT_THEM, options=Options({"note": [sheet.label(at)]})))
