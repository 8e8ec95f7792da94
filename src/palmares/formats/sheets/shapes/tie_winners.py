"""A column without a role that names a winner or a loser, only where the top scores are level."""

import re

import numpy as np

from palmares.arrays import Bools
from palmares.formats.sheets.detect.hints import hint
from palmares.formats.sheets.load.column import Column
from palmares.formats.sheets.shapes.cells import Cells
from palmares.formats.sheets.vocabulary import english_words
from palmares.formats.values.words import words
from palmares.plays.draft import Draft
from palmares.plays.names import name_key

_MOST_ROWS = 50_000
SAYS_WON = re.compile(r"(?i) (wins?|won)(\W*| (on|in|by|after|via) .*)$")
_DECIDERS = words("tiebreak, tiebreaker, overtime, ot, extra, shootout, penalties, playoff, sudden")


def tie_winners(cells: Cells, draft: Draft) -> tuple[int, str, Column] | None:
    """The column, its role and its names. Only where each row is a play that the scores decide."""
    score = draft.details.get("score")
    decided = draft.won is not None or {"winner", "loser", "place"} & cells.roles.keys()
    if score is None or decided or draft.entry_row is not None or len(cells.sheet) > _MOST_ROWS:
        return None
    roles = {at: role for at in cells.unused() if (role := _role(cells, at))}
    if not roles or not (level := _level_plays(draft)).any():
        return None
    for at, role in roles.items():
        named = entries_named(cells, draft, names := without_won(cells.sheet.columns[at]))
        has_played = np.bincount(draft.play, named, len(level)) > 0
        if has_played.any() and level[has_played].all() and have_most(draft)[named].all():
            return at, role, names.only(np.isin(cells.sheet.rows, draft.row[has_played]))
    return None


def _role(cells: Cells, at: int) -> str:
    """By its header or by its remarks. Any other name may be the dealer's."""
    header, column = cells.sheet.headers[at], cells.sheet.columns[at]
    said = set(english_words(header))
    if "loser" in said:
        return "loser" if "side1" in cells.roles else ""
    by_header = hint(header) == "winner" or said & _DECIDERS
    return "winner" if by_header or any(map(SAYS_WON.search, set(column.sample))) else ""


def without_won(column: Column) -> Column:
    """The name in a remark such as "Ana won on cards"."""
    return Column(column.codes, column.values.str.replace(SAYS_WON.pattern, ""))


def entries_named(cells: Cells, draft: Draft, names: Column) -> Bools:
    """Per entry, whether this column has its player's name in the first row of its play."""
    numbers = {name_key(name): at for at, name in enumerate(draft.player.values) if name}
    keys = np.array([numbers.get(name_key(name), -1) for name in draft.player.values])
    named = names.texts().map(lambda name: numbers.get(name_key(name), -2), np.int64)
    found: Bools = keys[draft.player.codes] == cells.of_plays(named, draft)[draft.play]
    return found


def have_most(draft: Draft, sign: int = 1) -> Bools:
    """Per entry, whether nobody in its play has a higher score; or a lower one, with -1."""
    score, highest = sign * draft.details["score"], np.full(len(draft.row), -np.inf)
    np.fmax.at(highest, draft.play, score)
    found: Bools = score == highest[draft.play]
    return found


def _level_plays(draft: Draft) -> Bools:
    """Those in which the highest score is more than one side's."""
    leading, plays = have_most(draft), len(draft.row)
    leaders, players = (np.bincount(draft.play, each, plays) for each in (leading, None))
    level: Bools = leaders > 1 if draft.team is None else leaders == players
    return level
