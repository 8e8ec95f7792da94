"""The site's own words, with the same calls as the library's and catalogues of their own."""

from datetime import date
from pathlib import Path

from babel.dates import format_date
from django.utils.functional import lazy

from palmares.language import Catalogues, current_language
from palmares.plays.dates import DAY, Precision, day_date, parse_moment

CATALOGUES = Catalogues(Path(__file__).parents[1] / "locale")
_ = CATALOGUES.gettext
ngettext = CATALOGUES.ngettext
lazy_ = lazy(_, str)
"""For a form's labels, which are declared once and shown in every language."""


def day_text(day: date, pattern: str = "d MMM y") -> str:
    return format_date(day, pattern, locale=current_language())


def date_text(written: date | str | None) -> str:
    """A play's date, as far as it is known."""
    moment, precision = parse_moment(written)
    if precision == Precision.NONE:
        return _("undated")
    patterns = {Precision.YEAR: "y", Precision.MONTH: "LLL y"}
    return day_text(day_date(moment // DAY), patterns.get(precision, "d MMM y"))
