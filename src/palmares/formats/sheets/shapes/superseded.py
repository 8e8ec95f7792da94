"""An app's own log, in which a later row revises a play or takes it back."""

import numpy as np
import polars as pl

from palmares.arrays import Bools
from palmares.formats.parts import abbreviate
from palmares.formats.sheets.detect.roles import Roles, holds_numbers
from palmares.formats.sheets.detect.sheet import Sheet
from palmares.formats.sheets.vocabulary import written_words
from palmares.language import _
from palmares.remedies import Code, Options, advise, joined

_REVISIONS = (("rev",), ("revision",), ("version",))
_KINDS = (("type",), ("action",), ("kind",), ("op",), ("event",))
_TAKEN_BACK = r"(?i)^(undo|undone|delete|deleted|void|revert)$"


def without_superseded(sheet: Sheet, roles: Roles, names: list[int]) -> tuple[Sheet, str]:
    """The sheet, and a remark. `names` are the columns that a row with a play fills."""
    if len(roles.get("play", ())) != 1 or sheet.is_plain_form:
        return sheet, ""
    used = set[int]().union(*roles.values())
    unused = [at for at in range(len(sheet.columns)) if at not in used]
    for at in unused:
        said = written_words(sheet.headers[at])
        if said in _REVISIONS and holds_numbers(sheet.columns[at]):
            rows = _revised(sheet, roles["play"][0], at)
        elif said in _KINDS and names:
            rows = _taken_back(sheet, roles["play"][0], at, unused, names[0])
        else:
            continue
        if 0 < 2 * rows.sum() < len(rows):
            remark = _(
                'Left out, as "{header}" shows that a later row replaces them: rows {rows}.',
                header=sheet.label(at),
                rows=abbreviate(sheet.rows[rows][:20].tolist()),
            )
            remedy = advise(Code.COUNT_THEM, options=Options({"play_note": [sheet.label(at)]}))
            return sheet.keep(~rows), joined(remark, remedy)
    return sheet, ""


def _revised(sheet: Sheet, play: int, at: int) -> Bools:
    """Ids that start again under a new version of the game are no revisions: those lie apart."""
    number = sheet.columns[at].series().cast(pl.Float64, strict=False)
    table = pl.DataFrame({"id": sheet.columns[play].series(), "number": number})
    is_old = (pl.col("number") < pl.max("number").over("id")) & (pl.col("id") != "")
    rows: Bools = table.select(is_old.fill_null(False)).to_series().to_numpy()
    starts_again = (number.drop_nulls().diff() >= 0).all()
    return np.zeros_like(rows) if starts_again and rows.sum() > 1 else rows


def _taken_back(sheet: Sheet, play: int, kind: int, unused: list[int], name: int) -> Bools:
    """A row without players gives the id in a column that only such rows fill, or as its own."""
    column, ids = sheet.columns[kind], sheet.columns[play]
    has_play = sheet.columns[name].filled()
    undoing = column.where(column.values.str.contains(_TAKEN_BACK)) & ~has_play
    if not undoing.any():
        return undoing
    own = [at for at in unused if np.array_equal(sheet.columns[at].filled(), undoing)]
    rows = np.zeros(len(sheet), np.bool_)
    for at in (*own, play):
        rows |= ids.where(ids.values.is_in(sheet.columns[at].take(undoing).series().implode()))
    return rows & has_play & ids.filled()
