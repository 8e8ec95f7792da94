"""Golf cards, where the lowest total wins and no column says so."""

from dataclasses import replace

import numpy as np

from palmares.formats.sheets.detect.roles import holds_numbers
from palmares.formats.sheets.shapes.cells import Cells
from palmares.formats.sheets.vocabulary import english_words, is_points
from palmares.formats.values.words import word, words
from palmares.language import _
from palmares.plays.draft import Draft
from palmares.remedies import Code, Options, advise, joined

_OF_GOLF = words("par, strokes, putts, schläge")
_HOLE = words("h, hole, trou, loch, hoyo, bahn")
_FEWEST_HOLES = 9


def by_fewest_strokes(cells: Cells, draft: Draft) -> Draft:
    """With places from the scores, and without the row that gives each hole's par."""
    score = draft.details.get("score")
    decided = draft.place is not None or draft.won is not None or "place" in cells.layout.columns
    if score is None or decided or not _is_golf(cells):
        return draft
    remedy = advise(Code.GIVE_OPTIONS, options=Options({"place": []}))
    remark = _("This looks like golf, so the lowest score wins. Does the highest?")
    cells.remarks.append(joined(remark, remedy))
    is_player = draft.player.map(lambda name: word(name) != "par", np.bool_)
    placed = replace(draft, place=score - np.nanmin(score, initial=0) + 1)
    return placed.with_entries(np.flatnonzero(is_player))


def _is_golf(cells: Cells) -> bool:
    """Points, as under Stableford, are no strokes. In French, "par" also says who did a thing."""
    if any(map(is_points, cells.headers("score") + cells.headers("score1"))):
        return False
    said = [english_words(header) for header in cells.sheet.headers]
    holes = sum(len(each) == 2 and each[0] in _HOLE and each[1].isdecimal() for each in said)
    return holes >= _FEWEST_HOLES or any(
        not _OF_GOLF.isdisjoint(each[-1:]) and holds_numbers(column)
        for each, column in zip(said, cells.sheet.columns, strict=False)
    )
