"""Plays that another column says do not count: by a flag, a status or a short remark."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

import numpy as np

from palmares.arrays import Bools
from palmares.formats.sheets.detect.flags import read_flag_column
from palmares.formats.sheets.detect.remark_columns import (
    are_only_notes,
    remark_columns,
    said_to_mean,
)
from palmares.formats.sheets.detect.roles import Question
from palmares.formats.sheets.load.column import Column
from palmares.formats.sheets.shapes.cells import Cells
from palmares.formats.values import statuses
from palmares.language import N_, _
from palmares.plays.draft import Draft
from palmares.plays.reasons import Reason
from palmares.plays.texts import Texts
from palmares.remedies import Code, Options, advise, joined

_MOST_REMARKS = 50_000
_MOST_WORDS_OFFERED = 8
_TOLD = {
    Reason.FORFEIT: N_('Not rated, as "{header}" says that they were not played: rows {rows}.'),
    Reason.UNFINISHED: N_(
        'Not rated, as "{header}" says that they were not finished: rows {rows}.'
    ),
}
_TOLD_OTHERWISE = N_('Not rated, as "{header}" says that they do not count: rows {rows}.')


class Status(NamedTuple):
    at: int
    rows: Bools
    reason: Reason | None
    """None where the user must say whether these plays count."""
    in_any_row: bool = False
    """Where a play has several rows, a flag in only some of them is about those players."""
    stated: bool = False


def find_statuses(cells: Cells, *, of_duels: bool) -> list[Status]:
    """A duel that does not count needs no result, so its rows are marked before they are read."""
    if cells.sheet.is_plain_form:
        return []
    remarks = remark_columns(cells.sheet, cells.roles)
    found = [
        Status(at, said_to_mean("unplayed", column, cells.layout), Reason.IGNORED, True, True)
        for at, column in (remarks if cells.layout.values else {}).items()
    ]
    if "unrated" not in {*cells.roles, *cells.layout.columns}:
        found += _by_any_column(cells, of_duels=of_duels)
        for at, column in remarks.items():
            if not are_only_notes(at, cells.roles, cells.layout):
                found += _by_remarks(at, column)
    found = [status for status in found if status.rows.any()]
    for status in found if of_duels else ():
        if status.reason:
            cells.leave_unplayed(status.rows)
    return found


def with_statuses(cells: Cells, draft: Draft, found: Sequence[Status], *, of_duels: bool) -> Draft:
    told = np.zeros(len(cells.sheet), np.bool_)
    for status in sorted(found, key=lambda status: status.reason is None):
        plays = _plays_of(cells, draft, status)
        reasons = draft.unrated or Texts.same("", len(plays))
        if not (of_duels and status.reason):
            plays &= ~reasons.filled()
        rows = status.rows & ~told
        rows &= cells.rows_of(plays, draft) | (of_duels and bool(status.reason))
        if not rows.any():
            continue
        told |= rows
        if status.reason is None:
            cells.question = cells.question or _do_they_count(cells, status.at, rows)
            continue
        draft = replace(draft, unrated=reasons.with_text(plays, status.reason.words))
        remark = _(
            _TOLD.get(status.reason, _TOLD_OTHERWISE),
            header=cells.sheet.label(status.at),
            rows=cells.listed(rows),
        )
        cells.remarks.append(remark if status.stated else joined(remark, _count(cells, status.at)))
        cells.consulted.add(status.at)
    return draft


def _plays_of(cells: Cells, draft: Draft, status: Status) -> Bools:
    marked = cells.of_entries(status.rows, draft)
    some, others = (np.bincount(draft.play, each, len(draft.row)) > 0 for each in (marked, ~marked))
    return some if status.in_any_row else some & ~others


def _by_any_column(cells: Cells, *, of_duels: bool) -> Iterator[Status]:
    for at, column in cells.unused().items():
        # Where most rows have the flag, it means something else.
        flag = read_flag_column(cells.sheet.headers[at], column)
        if flag and 2 * flag.rows.sum() < len(column):
            yield Status(at, flag.rows, flag.reason)
        elif of_duels:
            yield from _not_played(cells, at, column)
    for at in cells.roles.get("play", ()):
        # A play's number is struck out with a word.
        if "play" not in cells.layout.columns and not _is_id(column := cells.sheet.columns[at]):
            yield Status(at, _saying(statuses.VOID, column), Reason.IGNORED)


def _not_played(cells: Cells, at: int, column: Column) -> Iterator[Status]:
    if _is_id(column) or not (rows := _saying(statuses.NOT_PLAYED, column)).any():
        return
    yield Status(at, void := _saying(statuses.VOID, column), Reason.IGNORED)
    # Where both sides scored, a remark of several words may tell of something within the play.
    within = (_saying(r"\s", column) & _both_scored(cells)) | void
    yield Status(at, rows & ~within & ~_saying(statuses.PLAYED_AFTER_ALL, column), Reason.FORFEIT)


def _by_remarks(at: int, column: Column) -> Iterator[Status]:
    if _is_id(column):
        return
    yield Status(at, _saying(statuses.VOID, column), Reason.IGNORED)
    if (unfinished := _saying(statuses.UNFINISHED, column)).any():
        yield Status(at, unfinished & ~_saying(statuses.DECIDED_ANYWAY, column), Reason.UNFINISHED)
    doubtful = _saying(f"{statuses.IN_DOUBT}|{statuses.VOID}", column)
    if 2 * doubtful.sum() < len(column):
        yield Status(at, doubtful, None, in_any_row=True)


def _saying(pattern: str, column: Column) -> Bools:
    return column.where(column.values.str.contains(pattern))


def _is_id(column: Column) -> bool:
    """Links and ids differ in every row. They are no remarks, and take long to search."""
    return len(column.values) > max(_MOST_REMARKS, 0.9 * len(column))


def _both_scored(cells: Cells) -> Bools:
    def rows_with(role: str, pattern: str) -> Bools:
        found = (_saying(pattern, column) for column in cells.columns(role))
        return reduce(np.logical_or, found, np.zeros(len(cells.sheet), np.bool_))

    in_one_cell = rows_with("result", r"\b[1-9]\d* ?[-–:] ?[1-9]")
    return in_one_cell | (rows_with("score1", "^[1-9]") & rows_with("score2", "^[1-9]"))


def _count(cells: Cells, at: int) -> str:
    is_id = at in cells.roles.get("play", ())
    role, columns = ("play", cells.roles["play"]) if is_id else (cells.role_for_notes, [at])
    return advise(Code.COUNT_THEM, options=Options({role: cells.sheet.labels(columns)}))


def _do_they_count(cells: Cells, at: int, rows: Bools) -> Question:
    column, label = cells.sheet.columns[at], cells.sheet.label(at)
    cause = _(
        '{file}: "{header}" has "{text}" in rows {rows}. Should those plays be left unrated?',
        file=cells.sheet.name,
        header=label,
        text=column[int(rows.argmax())][:60],
        rows=cells.listed(rows),
    )
    if read_flag_column(cells.sheet.headers[at], column):
        options = Options({"unrated": [label]})
    else:
        texts = column.take(rows).used_values()
        found = texts.str.extract(f"{statuses.IN_DOUBT}|{statuses.VOID}", 0).str.to_lowercase()
        said = sorted({re.sub(r"\W+$", "", text) for text in found})[:_MOST_WORDS_OFFERED]
        options = Options(values=dict.fromkeys(said, "unplayed"))
    return Question(joined(cause, advise(Code.GIVE_OPTIONS, options=options), _count(cells, at)))
