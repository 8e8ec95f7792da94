"""The site's own words, with the same calls as the library's and catalogues of their own."""

import gettext
import io
from datetime import date
from functools import cache
from pathlib import Path

from babel.dates import format_date
from django.utils.functional import lazy

from palmares.language import compile_catalogue, current_language
from palmares.plays.dates import DAY, Precision, day_date, parse_moment

CATALOGUES = Path(__file__).parent / "locale"


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    return gettext.GNUTranslations(io.BytesIO(compile_catalogue(CATALOGUES / f"{language}.po")))


def _(text: str, /, **values: object) -> str:
    """Translate, then fill in the {fields}."""
    translated = _catalogue(current_language()).gettext(text) if text else text
    return translated.format(**values) if values else translated


lazy_ = lazy(_, str)
"""For a form's labels, which are declared once and shown in every language."""


def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
    return _catalogue(current_language()).ngettext(one, many, n).format(n=n, **values)


def day_text(day: date, pattern: str = "d MMM y") -> str:
    return format_date(day, pattern, locale=current_language())


def date_text(written: date | str | None) -> str:
    """A play's date, as far as it is known."""
    moment, precision = parse_moment(written)
    if precision == Precision.NONE:
        return _("undated")
    patterns = {Precision.YEAR: "y", Precision.MONTH: "LLL y"}
    return day_text(day_date(moment // DAY), patterns.get(precision, "d MMM y"))
