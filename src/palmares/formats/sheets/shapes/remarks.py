"""Free text is not read. A rare remark may well say that its play does not count."""

import numpy as np

from palmares.formats.sheets.detect.remark_columns import in_column, remark_columns
from palmares.formats.sheets.detect.roles import holds_names
from palmares.formats.sheets.shapes.absentees import without_a_result
from palmares.formats.sheets.shapes.cells import Cells
from palmares.formats.values.words import NO, YES, word
from palmares.language import _
from palmares.plays.draft import Draft
from palmares.remedies import Code, Options, advise, joined

_MOST_STATUSES = 6


def point_out_remarks(cells: Cells, draft: Draft) -> Draft:
    for at, column in remark_columns(cells.sheet, cells.roles).items():
        if not holds_names(column) or column.mostly(lambda cell: word(cell) in YES | NO):
            continue
        rows = column.filled()
        if rows.all() and len(column.values) <= _MOST_STATUSES:
            rows = column.codes != np.bincount(column.codes).argmax()  # All but the usual status.
        rows = rows & ~cells.followed.get(at, np.False_)
        if draft.unrated and rows.any():
            rows = rows & cells.rows_of(~draft.unrated.filled(), draft)
        if 0 < rows.sum() <= len(rows) / 4:
            text = column[int(rows.argmax())]
            remark = _(
                'Remarks such as "{text}" change no result, so check them: rows {rows}.',
                text=text[:60],
                rows=cells.listed(rows),
            )
            cells.remarks.append(joined(remark, _what_it_may_mean(cells, draft, at, text)))
    return draft


def _what_it_may_mean(cells: Cells, draft: Draft, at: int, text: str) -> str:
    """Beside one player who has no result, it is more likely about them than about the play."""
    column = cells.sheet.columns[at]
    rows = column.where(column.values == text)
    is_own = draft.entry_row is not None and not cells.roles.keys().isdisjoint(("place", "score"))
    if is_own and np.array_equal(without_a_result(rows, cells.sheet, cells.roles), rows):
        question = _('Does "{text}" mean that the player was absent?', text=text[:60])
        meant = "absent"
    else:
        question = _('Should plays with "{text}" be left unrated?', text=text[:60])
        meant = "unplayed"
    options = Options(values={in_column(cells.sheet, at, text): meant})
    return joined(question, advise(Code.GIVE_OPTIONS, options=options))
