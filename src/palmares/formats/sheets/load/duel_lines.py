"""Lines that all tell a duel in the same way, such as `Ana vs Bo: 3-1` or `Ana 3 - 1 Bo`."""

import re

from palmares.formats.sheets.load.grid import TOP
from palmares.plays.names import tidy

_LONGEST = 200
_FEWEST_LINES = 3
_START = r"(?:\d+[.)] +|[-*•] *)?(?:\[?(?P<date>\d{1,4}[-./]\d\d?[-./]\d{2,4})\]?[ :,-]+)?"
_NAMES = r"[^\W\d][\w.'’-]*(?:(?: ?[&+/] ?|,? )[^\W\d][\w.'’-]*)*?"
_POINTS = r"(?:\d+|½|1/2|0[.,]5)"
_PAIR = rf"{_POINTS} ?[-–:] ?{_POINTS}"
_RESULT = rf"(?P<result>{_PAIR}(?:[ ,]+{_PAIR})*)"
FORMS = [
    re.compile(_START + form)
    for form in (
        rf"(?P<one>{_NAMES}) (?:[-–]|(?i:vs?\.?)) (?P<two>{_NAMES})[:,]? +\(?{_RESULT}\)?",
        rf"(?P<one>{_NAMES}) {_RESULT} (?P<two>{_NAMES})",
    )
]
WITH_A_VERB = re.compile(
    rf"(?P<one>{_NAMES}) (?:beats?|def\.?|defeated|(?P<lost>lost to)|(?P<draw>(?:drew|tied) with)) "
    rf"(?P<two>{_NAMES})(?:[:,]? +\(?{_RESULT}\)?)?"
)
"""For a table's column only. In lines of text, such sentences come among others."""


def as_table(text: str) -> str | None:
    """With tabs between the parts, and as many lines. None unless nearly all have one form."""
    start = [line.strip() for line in text[: TOP * _LONGEST].splitlines()[:TOP] if line.strip()]
    for form in FORMS:
        found = [match for line in start if (match := parts_told(form, line))]
        if len(found) >= max(_FEWEST_LINES, 0.8 * len(start)):
            parts = ("date",) * any(match["date"] for match in found) + ("one", "two", "result")
            return "".join(f"{_row(form, line.strip(), parts)}\n" for line in text.splitlines())
    return None


def parts_told(form: re.Pattern[str], line: str) -> dict[str, str]:
    """Empty if the line has another form."""
    found = form.fullmatch(tidy(line)) if len(line) < _LONGEST else None
    return found.groupdict("") if found else {}


def _row(form: re.Pattern[str], line: str, parts: tuple[str, ...]) -> str:
    """A line of another form goes where a name would, so that it is pointed out."""
    if match := parts_told(form, line):
        return "\t".join(match[part] for part in parts)
    return "\t" * parts.index("one") + line
