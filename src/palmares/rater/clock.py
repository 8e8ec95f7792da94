"""When a match is, as a log would place it."""

import datetime
import time
from functools import lru_cache

from palmares.errors import InputError
from palmares.language import _
from palmares.plays.dates import DAY, Clock, Precision, moment_text, next_clock, parse_zoned
from palmares.rater.book import Book
from palmares.systems.state import State

Date = datetime.date | str | None
_LONGEST_PAUSE = 20 * 365 * DAY
# Many matches in a row have the same date.
_parse_text = lru_cache(16)(parse_zoned)


def next_moment(date: Date, book: Book, state: State, rules: str) -> tuple[int, bool, Clock | None]:
    """The moment of the next match, whether there are dates then, and the book's next clock."""
    last, clock, precision = book.moment, book.clock, 0
    if date is not None:
        moment, precision, offset = _parse_text(date) if type(date) is str else parse_zoned(date)
    if not precision:
        return 0 if last is None else last if state.dated else last + DAY, state.dated, clock
    if offset is not None:
        moment, _offset = clock = next_clock(clock, moment, offset)
    if last is not None and state.dated and moment < last:
        message = _(
            "This match, of {date}, is earlier than the last one, of {last}. Record matches "
            "in order, or start again from the whole log.",
            date=moment_text(moment, Precision.TIME if moment % DAY else precision),
            last=moment_text(last, Precision.TIME if last % DAY else Precision.DAY),
        )
        raise InputError(message)
    if last is not None and moment - last > _LONGEST_PAUSE and state.dated and moment > time.time():
        message = _(
            "This match, of {date}, is in the future, and decades after the last one. No match "
            "could follow it, so check its year.",
            date=moment_text(moment, Precision.DAY),
        )
        raise InputError(message)
    if state.plays and state.timed and not state.dated:
        message = _(
            "The earlier matches have no date, and {rules} would have rated them otherwise "
            "with one. Give dates from the first match on, or give none.",
            rules=rules,
        )
        raise InputError(message)
    return moment, True, clock
