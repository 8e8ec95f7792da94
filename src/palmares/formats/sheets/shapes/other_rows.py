"""Rows that belong to no play: headings, examples, and fixtures that were called off."""

import numpy as np

from palmares.arrays import Bools
from palmares.formats.parts import no_plays
from palmares.formats.sheets.detect.headings import NUMBERED_HEADING
from palmares.formats.sheets.detect.roles import OUTCOMES, PLAYERS, Roles, Shape
from palmares.formats.sheets.detect.sheet import Sheet
from palmares.formats.values.words import DRAWN

_OF_AN_ENTRY = ("unrated", "guest", "handicap", "experience", "note", "by_score")
# What a formula that was filled down gives for an empty row.
_FROM_FORMULAS = ["", "0", "0.0", "0-0", "0:0", "-", "false", "#n/a", *DRAWN]
_EXAMPLE = r"(?i)^(e\.g\.|z\. ?b\.|p\. ?ex\.|например,?) |^(test|example) ?\d?$"
_NO_PLAY = r"(?i)^no (games?|match(es)?|play)( this week| today)?$"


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
        examples = [one.matching(f"{_EXAMPLE}|^$") for one in columns]
        rows |= np.logical_and.reduce(examples) & columns[0].filled()
        for column in columns:
            rows |= column.matching(_NO_PLAY)
    return rows if 2 * rows.sum() < len(rows) else np.zeros_like(rows)
