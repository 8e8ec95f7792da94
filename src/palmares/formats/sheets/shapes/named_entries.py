"""Which players of a draft a column without a role names, as in "Ana won on cards"."""

import re

import numpy as np

from palmares.arrays import Bools, Floats
from palmares.formats.sheets.load.column import Column
from palmares.formats.sheets.shapes.cells import Cells
from palmares.plays.draft import Draft
from palmares.plays.names import name_key

SAYS_WON = re.compile(r"(?i)\s(wins?|won)(\W*|\s(on|in|by|after|via)\s.*)$")


def without_won(column: Column) -> Column:
    """The name alone."""
    return Column(column.codes, column.values.str.replace(SAYS_WON.pattern, ""))


def entries_named(cells: Cells, draft: Draft, names: Column) -> Bools:
    """Per entry, whether this column has its player's name in its row, or in its play's first."""
    numbers = {name_key(name): at for at, name in enumerate(draft.player.values) if name}
    keys = np.array([numbers.get(name_key(name), -1) for name in draft.player.values])
    named = names.texts().map(lambda name: numbers.get(name_key(name), -2), np.int64)
    own = keys[draft.player.codes]
    in_first_row = own == cells.of_plays(named, draft)[draft.play]
    found: Bools = in_first_row | (own == cells.of_entries(named, draft))
    return found


def are_first(keys: Floats, draft: Draft) -> Bools:
    """Per entry, whether nobody in its play has a lower key."""
    lowest = np.full(len(draft.row), np.inf)
    np.fmin.at(lowest, draft.play, keys)
    found: Bools = keys == lowest[draft.play]
    return found
