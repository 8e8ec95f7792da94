"""Seasons: a year of plays, known by the year in which it starts."""

from datetime import date

import numpy as np

from palmares.errors import InputError
from palmares.language import _
from palmares.plays.dates import day_date, day_number
from palmares.plays.log import Log


def season_days(season: int, start_month: int) -> tuple[int, int]:
    """The first and the last day."""
    if not isinstance(season, int | np.integer) or not 1 <= season <= 9998:
        raise InputError(_("{season} is not a season. Give its year, such as 2025.", season=season))
    first, next_first = (day_number(date(year, start_month, 1)) for year in (season, season + 1))
    return first, next_first - 1


def season_of(day: int, start_month: int) -> int:
    when = day_date(day)
    return when.year - (when.month < start_month)


def seasons(log: Log, start_month: int = 1) -> list[int]:
    """The seasons that have plays, oldest first."""
    days = np.unique(log.day).tolist() if log.dated else ()
    return sorted({season_of(day, start_month) for day in days})


def season_name(season: int, start_month: int) -> str:
    return str(season) if start_month == 1 else f"{season}/{(season + 1) % 100:02}"
