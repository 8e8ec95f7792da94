"""What the user has said that words in the cells mean."""

import re

import numpy as np

from palmares.formats.layout import RULES_OF_A_GAME, Layout
from palmares.formats.sheets.detect.remark_columns import ANY_TEXT, holds_ids
from palmares.formats.sheets.detect.roles import (
    DUELS,
    OUTCOMES,
    Roles,
    Shape,
    holds_numbers,
    name_columns,
)
from palmares.formats.sheets.detect.sheet import Sheet
from palmares.formats.sheets.shapes.absentees import without_players
from palmares.formats.values.numbers import read_number
from palmares.formats.values.statuses import ABSENT
from palmares.formats.values.words import word


def with_stated_words(sheet: Sheet, roles: Roles, shape: Shape, layout: Layout) -> Sheet:
    """With the words of `values` replaced by what they mean."""
    if not layout.values:
        return sheet
    names = name_columns(roles, shape) if shape is not Shape.PER_PLAYER else []
    results = [at for role in OUTCOMES for at in roles.get(role, ()) if at not in names]
    # A player may be called "W" or "2", so among names only a word for nobody counts.
    for_nobody = {
        text: meant
        for text, meant in layout.values.items()
        if meant in ("absent", "unplayed") and read_number(text) is None
    }
    # A duel that one side missed was not played.
    sheet = sheet.reworded(for_nobody, names, absent="")
    meanings: dict[str, str] = dict(layout.values)
    if shape not in DUELS and any(holds_numbers(sheet.columns[at]) for at in results):
        # Among places or scores, a loss is to be unplaced.
        lost = (text for text, meant in layout.values.items() if meant == "loss")
        meanings |= {text: "DNF" for text in lost if re.search(ABSENT, text)}
    after = sheet.reworded(meanings, results, absent="unplayed" if shape in DUELS else "")
    absent = {at: sheet.columns[at].filled() & ~after.columns[at].filled() for at in results}
    if shape is Shape.PARTICIPANTS:
        return without_players(after, roles, np.logical_or.reduce([*absent.values()]), mention=True)
    if shape is Shape.NUMBERED:
        for role in ("place", "score"):
            for player, at in zip(names, roles.get(role, ()), strict=False):
                if at in absent:
                    after = after.with_column(player, after.columns[player].only(~absent[at]))
    return after


def words_not_found(sheet: Sheet, layout: Layout) -> set[str]:
    """Those of `values` that no cell holds, as after a slip of the keyboard.

    A number has many spellings, so it is not looked for.
    """
    wanted = {
        text: _bare(text.removesuffix(ANY_TEXT)).removeprefix("lowest:").split(":", 1)
        for text in layout.values
        if text.lower() not in RULES_OF_A_GAME and not re.fullmatch(r"[-+\d.,:/ ]+", text)
    }
    if not wanted:
        return set()
    cells = (cell for one in sheet.columns if not holds_ids(one) for cell in one.values)
    written = _bare("\0".join([*cells, *sheet.headers, layout.title or ""]))
    return {
        text
        for text, parts in wanted.items()
        if any(part.strip() not in written and not part.isdecimal() for part in parts)
    }


def _bare(text: str) -> str:
    return word(text.replace(",", ""))
