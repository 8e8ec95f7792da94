"""Names of months and weekdays, whole or cut short. They come from Babel."""

from functools import cache
from typing import NamedTuple

from palmares.formats.values.words import fold

# Each is loaded only when those before it do not know a word. Austria has its own January.
_LOCALES = ("en", "fr", "de", "ru", "de_AT", "es", "it", "pt", "nl")
_OTHER_SPELLINGS = {"maerz": 3, "mrz": 3}


class _Names(NamedTuple):
    months: dict[str, int]
    weekdays: list[str]


def month_named(word: str) -> int | None:
    """The month whose name begins with this folded word, of three letters or more."""
    if len(word) < 3:
        return None
    for names in map(_names, _LOCALES):
        months = {month for name, month in names.months.items() if name.startswith(word)}
        if months or any(day.startswith(word) for day in names.weekdays):
            return months.pop() if len(months) == 1 else None
    return None


def is_weekday(word: str) -> bool:
    """Whether a weekday's name begins with this folded word, of two letters or more."""
    days = (day for locale in _LOCALES for day in _names(locale).weekdays)
    return len(word) >= 2 and any(day.startswith(word) for day in days)


@cache
def _names(code: str) -> _Names:
    from babel import Locale

    locale = Locale.parse(code)
    # In Russian, a month has one form inside a date and another on its own.
    months = {
        fold(name): month
        for form in ("format", "stand-alone")
        for month, name in locale.months[form]["wide"].items()
    }
    days = [locale.days["format"][width] for width in ("wide", "abbreviated")]
    return _Names(months | _OTHER_SPELLINGS, [fold(day) for each in days for day in each.values()])
