"""A sheet's cells read by role, as arrays. What is wrong is collected, to be listed at once."""

import math
import re
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from palmares.arrays import Bools, Floats, Ints, any_set, constant
from palmares.errors import InputError, Problem
from palmares.formats.layout import DAY_FIRST, MONTH_FIRST, YEAR_FIRST, Layout
from palmares.formats.limits import MAX_WRONG_CELLS
from palmares.formats.parts import list_rows
from palmares.formats.sheets.detect.remark_columns import unused_columns
from palmares.formats.sheets.detect.roles import Roles
from palmares.formats.sheets.detect.sheet import Sheet
from palmares.formats.sheets.load.column import Column
from palmares.formats.values import numbers
from palmares.formats.values.dates import not_a_date, read_dates
from palmares.formats.values.words import read_flag
from palmares.language import _
from palmares.plays.columns import column_words
from palmares.plays.dates import DAY, precision_of
from palmares.plays.draft import Draft
from palmares.plays.fields import DETAILS
from palmares.plays.kinds import Number

Message = Callable[[str], tuple[str, str]]
"""From a cell's text to the cause and the remedy."""

_JOINERS = {"play": "/", "winner": " & "}
_ISO = r"^([1-9]\d{3}-\d\d-\d\d)(?:[T ](\d\d:\d\d:[0-5]\d)(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)?)?$"


class Cells:
    def __init__(self, sheet: Sheet, roles: Roles, layout: Layout) -> None:
        self.sheet, self.roles, self.layout = sheet, roles, layout
        wrong = np.flatnonzero(np.isin(sheet.rows, list(sheet.faults))) if sheet.faults else ()
        self.faults = [(int(row), sheet.faults[int(sheet.rows[row])]) for row in wrong]
        """Each with the index of its row."""
        self.remarks: list[str] = []
        """Choices made in reading, for the user to check."""
        self.consulted: set[int] = set()
        """Columns without a role that have decided plays."""
        self.followed: dict[int, Bools] = {}
        """By column, the rows whose remark has decided a play."""
        self.question: InputError | None = None
        """One that stops the reading, but does not speak against these roles."""
        self.unplayed = constant(False, len(sheet), np.bool_)
        """The rows of plays that were not played. Whatever they hold as a result is no fault."""
        for column in sheet.columns[sheet.width :]:
            self.refuse(column, column.filled(), _too_many_cells)

    def of(self, sheet: Sheet, roles: Roles) -> "Cells":
        """The same cells in another arrangement. Remarks on them go into the same list."""
        cells = Cells(sheet, roles, self.layout)
        cells.remarks = self.remarks
        if sheet.rows is self.sheet.rows:
            cells.unplayed = self.unplayed
        return cells

    @property
    def parts_plays_by_place(self) -> bool:
        """Whether the column of places is among those that tell plays apart."""
        places = self.roles.get("place", [])
        return len(places) == 1 and places[0] in self.roles.get("play", ())

    def mark_as_read(self, at: int, rows: Bools) -> None:
        """What a column without a role says in these rows has been followed."""
        self.consulted.add(at)
        self.followed[at] = self.followed.get(at, np.False_) | rows

    def leave_unplayed(self, rows: Bools) -> None:
        if any_set(rows):
            self.unplayed = self.unplayed | rows

    def listed(self, rows: Bools) -> str:
        """The numbers of these rows, for a remark."""
        return list_rows(self.sheet.rows[rows])

    def of_plays(self, per_row: NDArray[Any], draft: Draft) -> NDArray[Any]:
        """The item of each play's first row."""
        return per_row[np.searchsorted(self.sheet.rows, draft.row)]

    def of_entries(self, per_row: NDArray[Any], draft: Draft) -> NDArray[Any]:
        """The item of each player's row."""
        rows = draft.row[draft.play] if draft.entry_row is None else draft.entry_row
        return per_row[np.searchsorted(self.sheet.rows, rows)]

    def rows_of(self, plays: Bools, draft: Draft) -> Bools:
        """The rows of these plays."""
        rows = draft.row[plays] if draft.entry_row is None else draft.entry_row[plays[draft.play]]
        return np.isin(self.sheet.rows, rows)

    def columns(self, role: str) -> list[Column]:
        return [self.sheet.columns[at] for at in self.roles.get(role, ())]

    def unused(self) -> dict[int, Column]:
        """The columns that have no role."""
        return unused_columns(self.sheet, self.roles)

    def headers(self, role: str) -> list[str]:
        return [self.sheet.headers[at] for at in self.roles.get(role, ())]

    def column(self, role: str) -> Column | None:
        """The role's cells as one column; None where there are none, or all are blank."""
        columns = [column for column in self.columns(role) if column.filled().any()]
        return Column.joined(columns, _JOINERS.get(role, " ")) if columns else None

    def refuse(self, column: Column, wrong: Bools, message: Message) -> None:
        """Report the wrong rows, once each: a second problem often follows from the first."""
        if not any_set(wrong):
            return
        if message is not not_a_date:
            wrong = wrong & ~self.unplayed
        rows = np.setdiff1d(np.flatnonzero(wrong), [row for row, _problem in self.faults], True)
        for row in rows[: MAX_WRONG_CELLS + 1].tolist():
            text = column[row] if len(column[row]) <= 60 else column[row][:60] + "…"
            self.faults.append((row, Problem(self.sheet.where(row), *message(text))))
        if len(self.faults) > MAX_WRONG_CELLS:
            advice = _(
                "Over {limit} cells are wrong, which is the limit. Check the columns' roles.",
                limit=MAX_WRONG_CELLS,
            )
            raise InputError.listing([problem for _row, problem in self.faults[:5]], advice)

    def interpret(
        self, column: Column, read: Callable[[str], float | None]
    ) -> tuple[Floats, Bools]:
        """Each row's number, and the rows that `read` did not understand."""
        # Plain numbers are read in bulk, except those like 1.234, which need the column's mark.
        values = column.values.cast(pl.Float64, strict=False).to_numpy(writable=True)
        doubtful = ~np.isfinite(values) | column.values.str.contains(r"\.\d{3}$").to_numpy()
        rest = np.flatnonzero(doubtful & column.in_use())
        texts = column.values.gather(rest).to_list()
        known = {text: read(text) for text in set(texts)}
        values[rest] = [math.nan if known[text] is None else known[text] for text in texts]
        unread = np.zeros(len(values), np.bool_)
        unread[rest] = [known[text] is None for text in texts]
        return column.spread(values), column.where(pl.Series(unread))

    def numbers(self, column: Column, role: str) -> Floats:
        """Cells that must each be a number, or blank."""
        read = numbers.read_place if role in ("place", "seat") else numbers.read_number
        if role == "score":
            read = partial(numbers.read_score, decimal=self.decimal_mark(column))
        elif role in ("rating", "plays"):
            read = partial(numbers.read_number, decimal=self.decimal_mark(column))
        elif role in ("handicap", "deviation", "volatility"):
            read = _read_small_number
        values, unread = self.interpret(column, read)
        self.refuse(column, unread, partial(not_a_number, role))
        return values + 1 if role == "place" and self.layout.places_from_zero else values

    def detail(self, name: str) -> Any:
        """The draft's column for one of `fields.DETAILS`; None where the sheet has none."""
        if not (column := self.column(name)):
            return None
        is_number = isinstance(DETAILS[name].kind, Number)
        return self.numbers(column, name) if is_number else column.texts()

    def decimal_mark(self, column: Column) -> str:
        """Other numbers in the column usually show whether 1.234 is above a thousand."""
        two_ways = column.values.str.contains(numbers.TWO_WAYS)
        if not two_ways.any():
            return "."
        used = column.used_values()
        marks = {".": numbers.DECIMAL_POINT, ",": numbers.DECIMAL_COMMA}
        shown = [mark for mark, pattern in marks.items() if used.str.contains(pattern).any()]
        if len(shown) != 1 and self.sheet.decimal is None:
            self.refuse(column, column.where(two_ways), _unclear_mark)
        return shown[0] if len(shown) == 1 else "."

    def flags(
        self, column: Column, role: str, read: Callable[[str], bool | None] = read_flag
    ) -> NDArray[Any]:
        """1 for yes, 0 for no, NaN for a blank."""
        texts = column.texts()
        flags = texts.map(read, np.float64)
        self.refuse(column, np.isnan(flags), partial(_not_a_flag, role))
        return np.where(texts.filled(), flags, np.nan)

    def dates(self, column: Column) -> tuple[Ints, Ints]:
        """Each row's moment and precision."""
        # ISO dates are read in bulk: with times, there may be as many as there are rows.
        parts = column.values.str.extract_groups(_ISO).struct.unnest()
        day = pl.nth(0).str.to_date("%Y-%m-%d", strict=False).cast(pl.Int64) * DAY
        time = pl.nth(1).fill_null("00:00:00").str.to_time("%H:%M:%S", strict=False)
        iso = parts.select(day + time.cast(pl.Int64) // 10**9).to_series()
        moment = iso.fill_null(0).to_numpy(writable=True)
        precision = precision_of(moment)
        rest = np.flatnonzero(iso.is_null().to_numpy() & column.in_use())
        texts = Column(np.arange(len(rest)), column.values.gather(rest)).texts()

        def where(text: str) -> str:
            return self.sheet.where(int(column.where(column.values == text).argmax()))

        read, order = read_dates(texts.values, self.layout.dates, where)
        known = np.array([found or (0, -1) for found in read], np.int64).reshape(-1, 2)
        moment[rest], precision[rest] = known[texts.codes].T
        wrong = column.where(pl.Series(precision < 0))
        guessed = "date" in self.roles and "date" not in self.layout.columns
        # Of numbers such as 291224, a few pass for serial numbers.
        numbered = column.values.str.contains(r"^\d{5,6}$").to_numpy() & (wrong.mean() > 0.5)
        if guessed and wrong.sum() > 2 and not (precision[column.in_use() & ~numbered] > 0).any():
            precision = np.zeros_like(precision)
            remark = _(
                '"{text}" and the like are not whole dates, so the plays are undated, in the '
                "file's order.",
                text=column[int(wrong.argmax())][:60],
            )
            self.remarks.append(remark)
        else:
            self.refuse(column, wrong, not_a_date)
        if order == DAY_FIRST:
            self.remarks.append(_("Dates were read day-first."))
        elif order == MONTH_FIRST:
            self.remarks.append(_("Dates were read month-first."))
        elif order == YEAR_FIRST:
            self.remarks.append(_("Dates were read year-first."))
        return column.spread(moment), column.spread(precision.clip(0))


def _read_small_number(text: str) -> float | None:
    """Where nothing reaches a thousand, either mark is a decimal one."""
    percent = re.fullmatch(r"(.*\d)\s?%", text)
    number = numbers.read_number((percent[1] if percent else text).replace(",", "."))
    return number / 100 if percent and number else number


def not_a_number(role: str, text: str) -> tuple[str, str]:
    cause = _('the {column} "{text}" is not a number', column=column_words(role), text=text)
    return cause, _("Write a number, or leave the cell empty.")


def _too_many_cells(text: str) -> tuple[str, str]:
    cause = _('the row has more cells than the header, ending with "{text}"', text=text)
    return cause, _("Put quotation marks round a cell that holds the separator.")


def _unclear_mark(text: str) -> tuple[str, str]:
    cause = _('"{text}" could have a decimal mark or a mark for thousands', text=text)
    return cause, _("Write thousands without a mark, or add a final 0 to the decimals.")


def _not_a_flag(role: str, text: str) -> tuple[str, str]:
    cause = _('"{text}" under {column} is neither yes nor no', text=text, column=column_words(role))
    return cause, _("Write yes or no, or leave the cell empty.")
