"""Leave the plays with a status unrated and say so, or ask whether they count."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from palmares.arrays import Bools, Ints
from palmares.errors import InputError
from palmares.formats.sheets.detect.remark_columns import (
    ANY_TEXT,
    as_notes,
    in_column,
    remark_columns,
)
from palmares.formats.sheets.detect.roles import Question
from palmares.formats.sheets.shapes.cells import Cells
from palmares.formats.sheets.shapes.statuses import Status
from palmares.formats.values.statuses import STRUCK_OUT
from palmares.language import N_, _
from palmares.plays.draft import Draft
from palmares.plays.reasons import Reason
from palmares.remedies import Code, Options, advise, joined

_MOST_SHOWN, _MOST_NAMED = 8, 40
_TOLD = {
    Reason.FORFEIT: N_('Not rated, as "{header}" says that they were not played: rows {rows}.'),
    Reason.UNFINISHED: N_(
        'Not rated, as "{header}" says that they were not finished: rows {rows}.'
    ),
}
_TOLD_OTHERWISE = N_('Not rated, as "{header}" says that they do not count: rows {rows}.')
_ONE_PLAYER = N_(
    '{where}: "{text}" stands for one player only. Write it in all rows of the play, or in none.'
)
_SEVERAL_PLAYS = N_(
    '{where}: "{text}" seems to stand for several plays. Keep their numbers, as in "{text} 2".'
)


def with_statuses(cells: Cells, draft: Draft, found: Sequence[Status], *, of_duels: bool) -> Draft:
    """A play takes the first reason that it is given."""
    told = np.zeros(len(cells.sheet), np.bool_)
    for status, reason in ((one, one.reason) for one in found if one.reason):
        reasons = draft.reasons
        plays = _plays_of(cells, draft, status._replace(rows=status.rows & ~told))
        plays &= of_duels | ~reasons.filled()
        if (rows := status.rows & ~told & (of_duels | cells.rows_of(plays, draft))).any():
            told |= rows
            draft = replace(draft, unrated=reasons.with_text(plays, reason.words))
            _tell(cells, status._replace(rows=rows), reason)
    for status in (one for one in found if not one.reason):
        rated = ~draft.reasons.filled()
        rows = status.rows & cells.rows_of(_plays_of(cells, draft, status) & rated, draft)
        if rows.any() and not cells.question:
            cells.question = _do_they_count(cells, status.at, rows)
    return draft


def require_whole_void_plays(cells: Cells, play: Ints) -> None:
    """Where each row is a participant. To set such rows aside would leave the plays wrong."""
    for column in cells.columns("play") if not cells.sheet.is_plain_form else ():
        if not (void := column.matching(STRUCK_OUT)).any():
            continue
        alone, several = void & (np.bincount(play)[play] == 1), void & column.matching("-")
        for rows, cause in ((alone, _ONE_PLAYER), (several, _SEVERAL_PLAYS)):
            if rows.any():
                row = int(rows.argmax())
                said = column[row].split()[0]
                cells.question = InputError(_(cause, where=cells.sheet.where(row), text=said))


def _plays_of(cells: Cells, draft: Draft, status: Status) -> Bools:
    marked = cells.of_entries(status.rows, draft)
    some, others = (np.bincount(draft.play, each, len(draft.row)) > 0 for each in (marked, ~marked))
    return some if status.in_any_row else some & ~others


def _tell(cells: Cells, status: Status, reason: Reason) -> None:
    remark = _(
        _TOLD.get(reason, _TOLD_OTHERWISE),
        header=cells.sheet.label(status.at),
        rows=cells.listed(status.rows),
    )
    if not status.stated:
        named = _naming(cells, status.at, status.rows, _texts(cells, status.at, status.rows))
        options = _meaning(cells, status.at, named, "played")
        if len(named) > _MOST_NAMED:
            options = as_notes(cells.sheet, cells.roles, status.at)
        remark = joined(remark, advise(Code.COUNT_THEM, options=options))
    cells.remarks.append(remark)
    cells.mark_as_read(status.at, status.rows)


def _do_they_count(cells: Cells, at: int, rows: Bools) -> Question:
    """Of many remarks, it asks about the first few, and then about the next."""
    column, texts = cells.sheet.columns[at], _texts(cells, at, rows)
    named, texts = _naming(cells, at, rows, texts), texts[:_MOST_SHOWN]
    if named != [ANY_TEXT]:
        named, rows = texts, rows & column.where(column.values.is_in(texts))
    cause = _(
        '{file}: "{header}" has "{text}" in rows {rows}. Should those plays be left unrated?',
        file=cells.sheet.name,
        header=cells.sheet.label(at),
        text=" / ".join(text[:60] or _("(blank)") for text in texts),
        rows=cells.listed(rows),
    )
    leave = advise(Code.GIVE_OPTIONS, options=_meaning(cells, at, named, "unplayed"))
    count = advise(Code.COUNT_THEM, options=_meaning(cells, at, named, "played"))
    return Question(joined(cause, leave, count))


def _naming(cells: Cells, at: int, rows: Bools, texts: list[str]) -> list[str]:
    """Their texts; or any text, in a column of times or names that only these rows fill.

    Among remarks that would be unsafe: the answer is remembered, and the next may be harmless.
    """
    are_all = len(texts) > _MOST_SHOWN and np.array_equal(rows, cells.sheet.columns[at].filled())
    is_of_remarks = at in remark_columns(cells.sheet, cells.roles)
    return [ANY_TEXT] if are_all and not is_of_remarks else texts


def _texts(cells: Cells, at: int, rows: Bools) -> list[str]:
    return cells.sheet.columns[at].take(rows).series().unique(maintain_order=True).to_list()


def _meaning(cells: Cells, at: int, texts: list[str], meant: str) -> Options:
    return Options(values={in_column(cells.sheet, at, text): meant for text in texts})
