"""Titles that are won or lost by everyone together, in a sheet that marks its winners."""

from dataclasses import replace

import numpy as np

from palmares.arrays import Bools
from palmares.formats.parts import abbreviate
from palmares.formats.sheets.shapes.cells import Cells
from palmares.formats.values.words import DRAWN
from palmares.language import _
from palmares.plays.draft import Draft
from palmares.plays.reasons import Reason
from palmares.remedies import Code, Options, advise, joined


def with_cooperative_titles(cells: Cells, draft: Draft) -> Draft:
    """One shared win of two players may be a draw. Several, and never a loser, are not."""
    if draft.won is None or draft.game is None:
        return draft
    if cells.layout.meaning_of("shared") or "unrated" in cells.roles:
        return draft
    plays, title, titles = len(draft.row), draft.game.codes, len(draft.game.values)
    winners, players = (np.bincount(draft.play, each, plays) for each in (draft.won, None))
    shared = (winners == players) & (players > 1)
    if not shared.any():
        return draft
    has_opponents = ((winners > 0) & (winners < players)) | said_to_be_drawn(cells, draft)
    contested = np.bincount(title, has_opponents, titles) > 0
    evidence = np.bincount(title, shared * players + (winners == 0), titles)
    found = shared & (~contested & (evidence > 2))[title] & draft.game.filled()
    if not found.any():
        return draft
    names = sorted({draft.game.values[at] for at in set(title[found].tolist())})
    remark = _(
        "Not rated, as everyone wins together: {titles}. Were these plays draws?",
        titles=abbreviate(names),
    )
    remedy = advise(Code.GIVE_OPTIONS, options=Options(values={"shared": "draw"}))
    cells.remarks.append(joined(remark, remedy))
    unrated = draft.reasons
    found &= ~unrated.filled()
    return replace(draft, unrated=unrated.with_text(found, Reason.COOPERATIVE.words))


def said_to_be_drawn(cells: Cells, draft: Draft) -> Bools:
    """The plays in which a winner or a result is a word such as "draw"."""
    rows = np.zeros(len(cells.sheet), np.bool_)
    for column in cells.columns("winner") + cells.columns("result"):
        rows |= column.among(DRAWN)
    found: Bools = np.bincount(draft.play, cells.of_entries(rows, draft), len(draft.row)) > 0
    return found
