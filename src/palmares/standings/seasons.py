"""Seasons: a year, half a year, a quarter, a month, or any span of dates."""

import re
from dataclasses import dataclass
from datetime import date

import numpy as np

from palmares.errors import InputError
from palmares.language import _, current_language
from palmares.plays.dates import day_date, day_number, month_numbers
from palmares.plays.log import Log
from palmares.rules.policy import Policy

_MONTHS = {"year": 12, "half-year": 6, "quarter": 3, "month": 1}
_LETTERS = {6: "H", 3: "Q"}
_KEY = re.compile(r"(\d{4})(?:-?(H[12]|Q[1-4])|([/-])(\d{4}|\d\d?))?")
_SPAN = re.compile(r"(\d{4}-\d\d-\d\d)\.\.(\d{4}-\d\d-\d\d)")


@dataclass(frozen=True, order=True)
class Season:
    """The days from `first` to `last`, both included. Seasons sort by their dates."""

    first: date
    last: date
    key: str
    """For options and addresses: 2025, 2025-H1, 2025-Q2, 2025-03 or 2025-01-10..2025-03-20."""

    @classmethod
    def between(cls, first: date, last: date) -> "Season":
        """Any span of dates. Its key means the same under every policy."""
        if first > last:
            message = _(
                "The first day, {first}, is after the last, {last}.", first=first, last=last
            )
            raise InputError(message)
        return cls(first, last, f"{first}..{last}")

    def __str__(self) -> str:
        return self.key

    @property
    def first_day(self) -> int:
        """Counted from 1970, as `Log.day` is."""
        return day_number(self.first)

    @property
    def last_day(self) -> int:
        return day_number(self.last)

    def holds(self, day: int) -> bool:
        return self.first_day <= day <= self.last_day

    @property
    def name(self) -> str:
        """In the current language. It follows from the dates alone."""
        first, last = self.first, self.last
        if first.day != 1 or (last != date.max and day_date(self.last_day + 1).day != 1):
            return _("{first} to {last}", first=first, last=last)
        months = _month_of(last) - _month_of(first) + 1
        if months == 12:
            return str(first.year) if first.month == 1 else f"{first.year}/{last.year % 100:02}"
        if months == 1:
            return f"{_month_name(first)} {first.year}"
        if first.year == last.year:
            return f"{_month_name(first)}–{_month_name(last)} {last.year}"
        return f"{_month_name(first)} {first.year} – {_month_name(last)} {last.year}"


SeasonChoice = Season | int | str | None
"""A season, its key, or the year in which it starts."""


def season_of(day: int, policy: Policy) -> Season:
    """The season that holds this day, counted from 1970."""
    month, length = _month_of(day_date(day)), _MONTHS[policy.season_length]
    return _season(month - (month - policy.season_start + 1) % length, length, policy)


def seasons(log: Log, policy: Policy) -> list[Season]:
    """The seasons that have plays, oldest first."""
    if not log.dated:
        return []
    days = np.unique(log.day)
    _months, firsts = np.unique(month_numbers(days), return_index=True)
    return sorted({season_of(day, policy) for day in days[firsts].tolist()})


def find_season(written: Season | int | str, policy: Policy) -> Season:
    """The season with this key. Years, halves and quarters count from the policy's first month.

    A key of any length is understood, whatever the length of the policy's own seasons.
    """
    if isinstance(written, Season):
        return written
    text = f"{written:04}" if isinstance(written, int | np.integer) else str(written)
    try:
        return _parse(text.strip().upper(), policy)
    except InputError:
        raise
    except ValueError:
        message = _(
            '"{season}" is not a season. Write it like 2025, 2025-H1, 2025-Q2, 2025-03 or '
            "2025-01-10..2025-03-20.",
            season=written,
        )
        raise InputError(message) from None


def _parse(text: str, policy: Policy) -> Season:
    if span := _SPAN.fullmatch(text):
        return Season.between(*map(date.fromisoformat, span.groups()))
    if not (key := _KEY.fullmatch(text)) or not 1 <= (year := int(key[1])) <= 9998:
        raise ValueError(text)
    part, mark, ending = key[2], key[3], key[4]
    opening = 12 * year + policy.season_start - 1
    if part:
        length = 6 if part[0] == "H" else 3
        return _season(opening + length * (int(part[1]) - 1), length, policy)
    if not ending:
        return _season(opening, 12, policy)
    is_month = len(ending) <= 2 and 1 <= int(ending) <= 12
    is_next_year = int(ending) in (year + 1, (year + 1) % 100)
    # 2011-12 is the season 2011/12 in a club whose seasons are named so, and otherwise December.
    named_so = mark == "/" or (policy.season_start != 1 and policy.season_length != "month")
    if is_next_year and (named_so or not is_month):
        return _season(opening, 12, policy)
    if is_month:
        return _season(12 * year + int(ending) - 1, 1, policy)
    raise ValueError(text)


def _season(month: int, length: int, policy: Policy) -> Season:
    """The season of `length` months that starts in this month, counted from the year 0."""
    year, months_in = divmod(month - policy.season_start + 1, 12)
    first = _first_of(month)
    if length == 1:
        key = f"{first.year:04}-{first.month:02}"
    elif length == 12:
        key = f"{year:04}"
    else:
        key = f"{year:04}-{_LETTERS[length]}{months_in // length + 1}"
    after = month + length
    last = date.max if after // 12 > 9999 else day_date(day_number(_first_of(after)) - 1)
    return Season(first, last, key)


def _month_of(day: date) -> int:
    return 12 * day.year + day.month - 1


def _first_of(month: int) -> date:
    return date(month // 12, month % 12 + 1, 1) if month >= 12 else date.min


def _month_name(day: date) -> str:
    from babel.dates import get_month_names

    return str(get_month_names("wide", "stand-alone", current_language())[day.month])
