"""An app's own log, in which a later row revises a play or takes it back."""

import numpy as np
import polars as pl

from palmares.arrays import Bools, Ints
from palmares.formats.parts import list_rows
from palmares.formats.sheets.detect.remark_columns import to_count_them, unused_columns
from palmares.formats.sheets.detect.roles import Roles, Shape, name_columns
from palmares.formats.sheets.detect.sheet import Sheet
from palmares.formats.values.words import word, words
from palmares.language import _
from palmares.remedies import joined

_REVISIONS = words("rev, revision, version")
_KINDS = words("type, action, kind, op, event")
_TAKEN_BACK = r"(?i)^(undo|undone|delete|deleted|void|revert)$"


def without_revised(sheet: Sheet, roles: Roles, shape: Shape) -> tuple[Sheet, dict[int, str]]:
    """Also a remark for the column that shows it."""
    for at in _headed(_REVISIONS, sheet, roles):
        # A version may also be the game's or a deck's, and ids may start again under it.
        is_version = word(sheet.headers[at]) == "version"
        if is_version and "date" not in roles:
            continue
        by_id = not is_version and shape is not Shape.PARTICIPANTS
        key = roles["play"] + roles.get("date", [])
        rows = _revised(sheet, at, key, [] if by_id else name_columns(roles, shape))
        if 0 < 2 * rows.sum() < len(rows):
            remark = _(
                'Left out, as "{header}" shows that a later row replaces them: rows {rows}.',
                header=sheet.label(at),
                rows=list_rows(sheet.rows[rows]),
            )
            return sheet.keep(~rows), {at: joined(remark, to_count_them(sheet, roles, at))}
    return sheet, {}


def taken_back(sheet: Sheet, roles: Roles, shape: Shape) -> dict[int, Ints]:
    """By the column that says "undo", the numbers of the rows that it undoes."""
    return {
        at: sheet.rows[_undone(sheet, at, roles, name_columns(roles, shape))]
        for at in _headed(_KINDS, sheet, roles)
    }


def _headed(headers: frozenset[str], sheet: Sheet, roles: Roles) -> list[int]:
    if len(roles.get("play", ())) != 1 or sheet.is_plain_form:
        return []
    return [at for at in unused_columns(sheet, roles) if word(sheet.headers[at]) in headers]


def _revised(sheet: Sheet, at: int, key: list[int], names: list[int]) -> Bools:
    """The rows whose id, date and players come again with a higher number."""
    table = pl.DataFrame({str(each): sheet.columns[each].series() for each in {at, *key, *names}})
    same = [pl.col(str(each)) for each in set(key)]
    same += [pl.concat_list(map(str, names)).list.sort().list.join("\t")] if names else []
    number = pl.col(str(at)).cast(pl.Float64, strict=False)
    is_old = (number < number.max().over(same)) & (pl.col(str(key[0])) != "")
    return table.select(is_old.fill_null(False)).to_series().to_numpy()


def _undone(sheet: Sheet, at: int, roles: Roles, names: list[int]) -> Bools:
    """A row without players gives the id in a column that only such rows fill, or as its own."""
    if not (undoing := sheet.columns[at].matching(_TAKEN_BACK)).any():
        return undoing
    has_play = np.logical_or.reduce([sheet.columns[each].filled() for each in names])
    ids, undoing = sheet.columns[roles["play"][0]], undoing & ~has_play
    unused = unused_columns(sheet, roles).values()
    given = [ids, *(one for one in unused if np.array_equal(one.filled(), undoing))]
    # A play may be entered again under its id, after it was undone.
    undone_at = {column[row]: row for row in np.flatnonzero(undoing).tolist() for column in given}
    until = ids.texts().map(lambda text: undone_at.get(text, -1) if text else -1, np.int64)
    found: Bools = has_play & (np.arange(len(sheet)) < until)
    return found
