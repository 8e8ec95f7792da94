"""The pace of a chess game, from its time control or its event's name."""

import re

from palmares.formats.values.words import fold

_WORDS = {
    "bullet": re.compile(r"bullet|\bпуля"),
    "blitz": re.compile(r"\bblitz|blitz\b|блиц"),
    "rapid": re.compile(r"\brapid|schnellschach|рапид|быстры"),
    "classical": re.compile(r"\bclassical\b|\bclassique\b|\bstandard\b|классик"),
}
_NUMBER = r"\d{1,6}(?:[.,]\d{1,3})?"
_MINUTES = r"(?:m\b|min|mn|мин|'(?!')|’)"
_SECONDS = r"(?:s\b|sec|sek|сек|\"|''|”)"
_CONTROL = re.compile(
    rf"(?:(?P<moves>\d{{1,3}})/|g/?)?(?P<base>{_NUMBER}) ?"
    rf"(?:(?P<minutes>{_MINUTES})|(?P<seconds>{_SECONDS})|(?P<hours>h|ч))?"
)
_INCREMENT = re.compile(rf"(?:\+|inc\w*) ?(\d{{1,3}})(?![\d/])(?! ?{_MINUTES})")
_A_DAY = 86400
# A bare number is seconds in the PGN standard, but people also type minutes, as in 90+30.
_MOST_TYPED_MINUTES = 150


def pace_named(text: str) -> str:
    """Blank unless the text names exactly one pace."""
    named = [pace for pace, pattern in _WORDS.items() if pattern.search(fold(text))]
    return named[0] if len(named) == 1 else ""


def pace_timed(control: str, site: str = "") -> str:
    """By the time for 60 moves, as FIDE's Laws have it, or by the rule of the online site.

    Blank for correspondence games, and where the text is not understood.
    """
    text = fold(control)
    if not (first := _CONTROL.match(text)):
        return ""
    base = float(first["base"].replace(",", "."))
    typed = not (site or first["seconds"]) and base <= _MOST_TYPED_MINUTES
    base *= 3600 if first["hours"] else 60 if first["minutes"] or typed else 1
    if not 0 < base < _A_DAY:
        return ""
    increment = int(added[1]) if (added := _INCREMENT.search(text)) else 0
    if site == "lichess.org":
        return _by_bounds(base + 40 * increment, 180, 480, 1500)
    if site == "Chess.com":
        return _by_bounds(base + 40 * increment, 180, 600, _A_DAY)
    return _by_bounds(base + 60 * increment, 180, 601, 3600)


def _by_bounds(seconds: float, blitz: int, rapid: int, classical: int) -> str:
    """Each bound is the least time of its pace."""
    passed = (seconds >= blitz) + (seconds >= rapid) + (seconds >= classical)
    return ("bullet", "blitz", "rapid", "classical")[passed]
