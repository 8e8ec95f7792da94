"""A result that someone types, on the site's form or in a chat. It is understood, or refused.

A sheet's column shows what its cells mean. Here there is one value, and its author can be asked.
"""

import re
from typing import NamedTuple

from palmares.errors import InputError
from palmares.formats.values.numbers import TWO_WAYS, read_number, read_sum
from palmares.formats.values.words import fold
from palmares.language import _, number
from palmares.plays.kinds import MOST_SETS

NO_SCORE = "–"
"""What to type for a side that has no score, and so finishes behind those that have one."""

# A lone 5-3 ends a best of nine, and a lone 6-4 is one set of tennis.
_MOST_SETS_WON = 5
_POINTS = r"(\d{1,9}(?:\.\d{1,4})?)"
# The loser's points in a tie-break may follow, as in 7-6(5).
_SET = re.compile(rf"{_POINTS} ?[-:/] ?{_POINTS}(?: ?\(\d+\))?(?:[ ,;]+|$)")
_HALF = re.compile(r"(-?)(?:(\d{1,9}) )?1[/⁄]2")


class Sets(NamedTuple):
    """Each field holds the first side's figures, and then the second's."""

    won: tuple[int, int]
    points: tuple[tuple[float, ...], tuple[float, ...]] = ((), ())
    """Empty where only the sets won were given."""

    @property
    def text(self) -> str:
        """What `read_sets` reads back."""
        pairs = list(zip(*self.points, strict=True)) or [self.won]
        return " ".join(f"{own}-{other}" for own, other in pairs)


def read_sets(text: str) -> Sets:
    """`11-7 9-11 11-5`, or the sets won alone, `2-1`. A tied set goes to nobody."""
    written, at = fold(text), 0
    pairs: list[tuple[float, float]] = []
    while len(pairs) < MOST_SETS and (pair := _SET.match(written, at)):
        pairs.append((_points(pair[1]), _points(pair[2])))
        at = pair.end()
    if not pairs or at < len(written):
        message = _(
            "“{text}” cannot be read as sets. Write 11-7 9-11 11-5, or the sets won, 2-1.",
            text=text.strip()[:40],
        )
        raise InputError(message)
    first, second = zip(*pairs, strict=True)
    if len(pairs) == 1 and all(each in range(_MOST_SETS_WON + 1) for each in pairs[0]):
        return Sets((int(first[0]), int(second[0])))
    won = sum(own > other for own, other in pairs), sum(own < other for own, other in pairs)
    return Sets(won, (first, second))


def _points(text: str) -> float:
    return float(text) if "." in text else int(text)


def read_typed_score(text: str) -> float | None:
    """`12`, `-3`, `6,5`, `1/2`, `3½` or `12+5`. None for a blank or a dash."""
    written = fold(text)
    if written in ("", "-"):
        return None
    if half := _HALF.fullmatch(written):
        return float(f"{half[1]}{half[2] or 0}.5")
    if re.match(TWO_WAYS, written):
        message = _(
            "“{text}” can be read in two ways. Write {whole} or {fraction}.",
            text=text.strip(),
            whole=re.sub("[.,]", "", written),
            fraction=re.sub(r"[.,]\d{3}", r"\g<0>0", written),
        )
        raise InputError(message)
    if (score := _plain_score(written)) is None:
        message = _(
            "“{text}” is not one score. Write a number, such as 12 or {decimal}.",
            text=text.strip()[:40],
            decimal=number(6.5, 1),
        )
        raise InputError(message)
    return score


def _plain_score(written: str) -> float | None:
    """A sheet may hold `7-` or `(7)` for -7. Typed, they are more likely unfinished."""
    if not re.fullmatch(r"[+-]?[.,]?\d(.*\d)?", written):
        return None
    score = read_number(written)
    if score is None and re.fullmatch(r"-?[\d.,]+( ?\+ ?[\d.,]+)+", written):
        return read_sum(written)
    return score


def score_text(score: float) -> str:
    """What `read_typed_score` reads back exactly."""
    text = repr(float(score)).removesuffix(".0")
    return f"{text}0" if re.match(TWO_WAYS, text) else text
