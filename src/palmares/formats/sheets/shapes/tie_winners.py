"""A column without a role that names a winner or a loser, only where the best scores are level."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from palmares.arrays import Bools
from palmares.formats.sheets.detect.hints import hint
from palmares.formats.sheets.detect.remark_columns import are_only_notes, remark_columns
from palmares.formats.sheets.shapes.cells import Cells
from palmares.formats.sheets.shapes.named_entries import (
    SAYS_WON,
    are_first,
    entries_named,
    without_won,
)
from palmares.formats.sheets.shapes.tie_breaks import (
    DECIDERS,
    finishing_keys,
    level_scores_remark,
)
from palmares.formats.sheets.vocabulary import english_words, written_words
from palmares.plays.draft import Draft

_MOST_ROWS = 50_000
_OWN_WIN = r"(?i)^(wins?|won|winner) ((on|by|via|after) |(the )?tie)|^tie.?break(er)? win"
_OWN_LOSS = r"(?i)^(lost|loses) (on|by|the) (the )?tie"


def with_tie_winners(cells: Cells, draft: Draft) -> Draft:
    decided = draft.won is not None or {"winner", "loser", "place"} & cells.roles.keys()
    if "score" not in draft.details or decided or len(cells.sheet) > _MOST_ROWS:
        return draft
    plays = len(draft.row)
    for at, named, has_won in _named(cells, draft):
        if not named.any():
            continue
        leading = are_first(finishing_keys(cells, draft), draft)
        is_named = np.bincount(draft.play, named, plays) > 0
        own_side = _with_team_mates(named, draft)
        others = leading & ~own_side
        level = np.bincount(draft.play, others, plays) > 0
        if leading[named].all() and level[is_named].all():
            cells.mark_as_read(at, cells.rows_of(is_named, draft))
            cells.remarks.append(level_scores_remark(cells, at))
            return replace(draft, won=own_side if has_won else others & is_named[draft.play])
    return draft


def _named(cells: Cells, draft: Draft) -> Iterator[tuple[int, Bools, bool]]:
    """A column, the entries that it names, and whether they won. Other names may be dealers'."""
    remarks = remark_columns(cells.sheet, cells.roles)
    for at, column in (cells.unused() | remarks).items():
        header = cells.sheet.headers[at]
        if are_only_notes(at, cells.roles, cells.layout):
            continue
        if "loser" in english_words(header):
            if "side1" in cells.roles:
                yield at, entries_named(cells, draft, column), False
        elif (
            hint(header) == "winner"
            or DECIDERS & {*english_words(header), *written_words(header)}
            or any(map(SAYS_WON.search, set(column.sample)))
        ):
            yield at, entries_named(cells, draft, without_won(column)), True
        elif at in remarks and draft.entry_row is not None:
            yield at, cells.of_entries(column.matching(_OWN_WIN), draft), True
            yield at, cells.of_entries(column.matching(_OWN_LOSS), draft), False


def _with_team_mates(named: Bools, draft: Draft) -> Bools:
    if draft.team is None:
        return named
    side = draft.play.astype(np.int64) * len(draft.team.values) + draft.team.codes
    found: Bools = named | (draft.team.filled() & np.isin(side, side[named]))
    return found
