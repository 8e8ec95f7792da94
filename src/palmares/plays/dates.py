"""When a play took place: a moment in seconds since 1970, and how much of it is known."""

import re
from datetime import date, datetime, timedelta
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from palmares.arrays import Floats, Ints, any_set
from palmares.errors import InputError, is_missing
from palmares.language import _

DAY = 86_400
_EPOCH = datetime(1970, 1, 1)
_EPOCH_DAY = _EPOCH.toordinal()
_PARTIAL = re.compile(r"(\d{4})(?:-(\d\d|\?\?)(?:-\?\?)?)?")


class Precision(IntEnum):
    NONE = 0
    YEAR = 1
    MONTH = 2
    DAY = 3
    TIME = 4


def precision_of(moments: Ints) -> Ints:
    """A moment at midnight is taken as a day without a time."""
    return np.where(moments % DAY, np.int8(Precision.TIME), np.int8(Precision.DAY))


class Clock(NamedTuple):
    """The latest time that came with a zone: its moment, and that clock's seconds ahead of UTC."""

    moment: int
    offset: int


def parse_moment(value: date | str | None) -> tuple[int, Precision]:
    """Read a date, a datetime or ISO text. `2025` and `2025-03-??` count as their first day."""
    return parse_zoned(value)[:2]


def parse_zoned(value: date | str | None) -> tuple[int, Precision, int | None]:
    """`parse_moment`, which gives the time on the wall, and that clock's seconds ahead of UTC."""
    is_plain = type(value) in (date, datetime)
    if not is_plain and (is_missing(value) or (isinstance(value, str) and not value)):
        return 0, Precision.NONE, None
    if isinstance(value, datetime):
        seconds, offset = 3600 * value.hour + 60 * value.minute + value.second, value.utcoffset()
        return (
            day_number(value) * DAY + seconds,
            Precision.TIME if seconds else Precision.DAY,
            None if offset is None else int(offset.total_seconds()),
        )
    if isinstance(value, date):
        return day_number(value) * DAY, Precision.DAY, None
    text = str(value).strip()
    try:
        if partial := _PARTIAL.fullmatch(text):
            monthly = partial[2] not in (None, "??")
            first = date(int(partial[1]), int(partial[2]) if monthly else 1, 1)
            return day_number(first) * DAY, Precision.MONTH if monthly else Precision.YEAR, None
        return parse_zoned(datetime.fromisoformat(text))
    except ValueError:
        message = _('"{text}" is not a date. Write it like 2025-01-31.', text=text[:60])
        raise InputError(message) from None


def next_clock(last: Clock | None, wall: int, offset: int) -> Clock:
    """Where a time with a zone goes, so that moments are in the order of the instants.

    The wall clock decides which evening a play belongs to. But where it would put the play too
    early, as when clocks go back, the time is read on the clock of the play before.
    """
    if last is None or (wall > last.moment and wall - offset > last.moment - last.offset):
        return Clock(wall, offset)
    return Clock(wall - offset + last.offset, last.offset)


def on_one_clock(wall: Ints, zone: Floats) -> tuple[Ints, Floats]:
    """`next_clock` for times in any order: their moments, and the zones that those are in.

    A zone is seconds ahead of UTC. A time whose zone is NaN has none, and stays as it is.
    """
    zoned = np.flatnonzero(~np.isnan(zone))
    if (zone[zoned] == zone[zoned[:1]]).all():
        return wall, zone
    order = zoned[np.argsort((wall - zone)[zoned], kind="stable")]
    clocks: list[Clock] = []
    for time in zip(wall[order].tolist(), zone[order].astype(np.int64).tolist(), strict=True):
        clocks.append(next_clock(clocks[-1] if clocks else None, *time))
    moment, zone = wall.copy(), zone.copy()
    moment[order], zone[order] = np.array(clocks).T
    return moment, zone


def moment_text(moment: int, precision: int) -> str:
    """ISO text that `parse_moment` reads back; empty for an undated play."""
    if precision == Precision.NONE:
        return ""
    text = (_EPOCH + timedelta(seconds=int(moment))).isoformat(" ")
    if precision == Precision.YEAR:
        return f"{text[:4]}-??-??"
    if precision == Precision.MONTH:
        return f"{text[:7]}-??"
    return text if precision == Precision.TIME else text[:10]


def day_number(day: date) -> int:
    return day.toordinal() - _EPOCH_DAY


def day_date(day: int) -> date:
    return date.fromordinal(int(day) + _EPOCH_DAY)


def month_numbers(days: Ints) -> Ints:
    """Months since January 1970."""
    return days.astype("datetime64[D]").astype("datetime64[M]").astype(np.int32)


def place_undated(moment: Ints, precision: Ints) -> Ints:
    """An undated play follows the one before it. With no dates at all, each play is a day."""
    if not any_set(precision):
        return np.arange(0, len(moment) * DAY, DAY, dtype=np.int64)
    dated = precision != int(Precision.NONE)
    if dated.all():
        return moment
    previous = np.maximum.accumulate(np.where(dated, np.arange(len(moment)), -1))
    return np.where(previous >= 0, moment[previous], moment[dated].min())
