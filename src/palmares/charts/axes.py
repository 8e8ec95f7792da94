"""Where an axis has its marks, and what they say."""

import math
from datetime import date

from palmares.language import number
from palmares.plays.dates import day_date, day_number

Ticks = list[tuple[float, str]]


def _round_step(rough: float) -> float:
    power = 10.0 ** math.floor(math.log10(rough))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough)


def value_ticks(low: float, high: float, most: int = 5) -> Ticks:
    """Round values from `low` to `high`."""
    step = _round_step((high - low) / most)
    digits = max(0, -math.floor(math.log10(step)))
    marks = range(math.ceil(low / step), math.floor(high / step) + 1)
    return [(mark * step, number(mark * step, digits)) for mark in marks]


def play_ticks(first: int, last: int) -> Ticks:
    """For a log without dates, whose days are plays counted from 0."""
    step = max(1, int(_round_step(max(last - first, 1) / 4)))
    return [(play - 1, str(play)) for play in range(-(-(first + 1) // step) * step, last + 2, step)]


def date_ticks(first: int, last: int) -> Ticks:
    """Few enough to fit a phone: years, months or days."""
    start, end = day_date(first), day_date(last)
    if last - first > 730:
        step = max(1, int(_round_step((last - first) / 365 / 5)))
        days = [date(year, 1, 1) for year in range(start.year, end.year + 1) if year % step == 0]
        letters = 4
    elif last - first > 62:
        step = next(months for months in (1, 2, 3, 6) if months * 31 * 4 >= last - first)
        months = range(12 * start.year, 12 * end.year + 12, step)
        days, letters = [date(month // 12, month % 12 + 1, 1) for month in months], 7
    else:
        days, letters = [start, end][: 1 + (last > first)], 10
    return [(day_number(day), day.isoformat()[:letters]) for day in days if start <= day <= end]
