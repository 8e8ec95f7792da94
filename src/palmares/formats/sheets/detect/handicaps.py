"""Beside a score and a handicap, the column that holds the two together decides."""

from itertools import permutations

import numpy as np

from palmares.formats.sheets.detect.contents import Contents, Kind
from palmares.formats.sheets.vocabulary import english_words
from palmares.formats.values.words import words

_FEWEST_ROWS = 4
_NEAR = 2
_BARE, _ADJUSTED = words("gross, scratch, raw, brut, brutto"), words("net, netto, total, adjusted")


def adjusted_scores(contents: Contents) -> list[int]:
    """For each column of handicaps, the one of two neighbours that includes it."""
    numbers = [at for at in range(contents.width) if contents.kind(at) is Kind.NUMBERS]
    found = []
    for at in (at for at in numbers if "handicap" in english_words(contents.headers[at])):
        handicap = np.abs(contents.numbers(at))
        rows = handicap > 0
        near = [n for n in numbers if 0 < abs(n - at) <= _NEAR]
        for bare, adjusted in permutations(near if rows.sum() >= _FEWEST_ROWS else (), 2):
            gap = np.abs(contents.numbers(adjusted) - contents.numbers(bare))
            in_order = _order(contents, bare) < _order(contents, adjusted)
            if in_order and np.isclose(gap, handicap)[rows].mean() >= 0.9:
                found.append(adjusted)
    return found


def _order(contents: Contents, at: int) -> tuple[int, int]:
    """The bare score comes first: by its header, or else by its position."""
    said = set(english_words(contents.headers[at]))
    return bool(said & _ADJUSTED) - bool(said & _BARE), at
