"""Any table of numbers can pass for a column per player. These show that it holds measures."""

import re
from collections import Counter
from itertools import combinations

import numpy as np

from palmares.arrays import Floats
from palmares.formats.sheets.detect.contents import RATINGS
from palmares.formats.sheets.detect.counted_things import COUNTED
from palmares.formats.sheets.detect.hints import hint
from palmares.formats.sheets.detect.stakes import add_up_to_nothing
from palmares.formats.sheets.vocabulary import (
    english_words,
    is_remark,
    name_and_measure,
    written_words,
)
from palmares.formats.values.words import words

_PLAYS_TO_COMPARE = 8
_PLAYS_TO_WIN_ONE = 50
_MOST_COLUMNS = 20
_OF_A_PROGRAM = re.compile(r"[^\W_]_[^\W_]|^[a-z]+[A-Z]")
_UNIT = re.compile(r"%|\([a-z]{1,2}[A-Z]?\)$")
_OF_SIDES = words("opponent, home, away, red, blue, play, game")


def are_measures(headers: list[str], table: Floats) -> bool:
    """The table has a row for each play. Players come and go, so with absences it takes more."""
    if add_up_to_nothing(table):
        return False
    values = table[~np.isnan(table)]
    are_computed = 2 * np.count_nonzero(~np.isclose(values, values.round(3), 0)) > len(values)
    if are_computed or _are_ratings(table) or _keep_their_order(table[:, :_MOST_COLUMNS]):
        return True
    if sum(bool(_UNIT.search(header)) for header in headers) > 1:
        return True
    names = [name_and_measure(header)[0] for header in headers]
    uses = Counter(each for name in names for each in set(written_words(name)))
    odd = sum(_is_a_measure(name, uses) for name in names) / len(names)
    came_and_went = np.count_nonzero(np.isnan(table).any(axis=0)) > len(names) / 2
    return odd > (0.7 if came_and_went else 0.5)


def _is_a_measure(name: str, uses: Counter[str]) -> bool:
    """`uses` counts the words of all the headers. A program's share words, and handles do not."""
    said = english_words(name)
    if len(name) > 2 and (hint(name) or is_remark(name) or not COUNTED.isdisjoint(said)):
        return True
    shares = any(uses[each] > 1 for each in written_words(name) if not each.isdecimal())
    return len(said) > 1 and bool(
        len(said) > 3 or _OF_SIDES.intersection(said) or (shares and _OF_A_PROGRAM.search(name))
    )


def _are_ratings(table: Floats) -> bool:
    """All are near their usual start, and have decimals or began alike."""
    values = table[~np.isnan(table)]
    if not len(values) or not RATINGS[0] <= values.min() <= values.max() <= RATINGS[1]:
        return False
    return bool((values % 0.5).any() or (table[0] == table[0, 0]).all())


def _keep_their_order(table: Floats) -> bool:
    """Of most two columns, the same one is always the higher. Or one is of another size."""
    fixed, apart = [], False
    for own, other in combinations(table.T, 2):
        both = ~np.isnan(own + other)
        if both.sum() >= _PLAYS_TO_COMPARE:
            own, other = own[both], other[both]
            fixed.append(max(np.mean(own > other), np.mean(own < other)) >= 0.95)
            wins = sorted(map(np.count_nonzero, (own > other, own < other)))
            never_wins = not wins[0] and wins[1] >= _PLAYS_TO_WIN_ONE
            other_size = own.max() < other.min() or other.max() < own.min()
            apart |= bool(both.all() and (other_size or (never_wins and table.shape[1] == 2)))
    # One of two or three friends may win every time.
    in_order = 2 * sum(fixed) > len(fixed) > 3 and len(table) >= 2 * _PLAYS_TO_COMPARE
    return in_order or (apart and not np.isnan(table).any())
