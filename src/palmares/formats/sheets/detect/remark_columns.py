"""Columns of remarks and statuses, and the rows whose remark has a word that the user explained."""

import numpy as np
import polars as pl

from palmares.arrays import Bools
from palmares.formats.layout import Layout
from palmares.formats.sheets.detect.roles import Roles, holds_names
from palmares.formats.sheets.detect.sheet import Sheet
from palmares.formats.sheets.load.column import Column
from palmares.formats.sheets.vocabulary import english_words
from palmares.formats.values.words import words

_OF_REMARKS = words(
    "status, state, note, notes, comment, comments, remark, remarks, tag, tags, env, "
    "commentaire, commentaires, remarque, remarques, bemerkung, kommentar, opmerking, obs, "
    "observaciones, комментарий, примечание"
)


def remark_columns(sheet: Sheet, roles: Roles) -> dict[int, Column]:
    """The notes, and unused columns with such a header, or with text and no header of their own."""
    if sheet.is_plain_form:
        return {}
    notes = {*roles.get("note", ()), *roles.get("play_note", ())}
    used = set[int]().union(*roles.values())

    def holds_remarks(at: int) -> bool:
        if not (header := sheet.headers[at]):
            return any(sheet.headers) and holds_names(sheet.columns[at])
        said = set(english_words(header)) - {"play", "game"}
        return bool(said) and said <= _OF_REMARKS

    return {
        at: column
        for at, column in enumerate(sheet.columns)
        if at in notes or (at not in used and holds_remarks(at))
    }


def are_only_notes(at: int, roles: Roles, layout: Layout) -> bool:
    """Whether the user has said so of this column."""
    return any(at in roles.get(role, ()) for role in layout.columns.keys() & {"note", "play_note"})


def said_to_mean(meant: str, column: Column, layout: Layout) -> Bools:
    """A letter or a number stands for a result, and would be found in any sentence."""
    rows = np.zeros(len(column), np.bool_)
    for text in (text for text, meaning in layout.values.items() if meaning == meant):
        if sum(map(str.isalpha, text)) > 1:
            pattern = rf"(?i)(^|\W){pl.escape_regex(text)}($|\W)"
            rows |= column.where(column.values.str.contains(pattern))
    return rows
