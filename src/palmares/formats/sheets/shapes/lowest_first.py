"""Sheets that show that the lowest score wins: golf cards, and those with a column that says so."""

from dataclasses import replace

import numpy as np

from palmares.arrays import Bools
from palmares.formats.sheets.detect.roles import holds_numbers
from palmares.formats.sheets.shapes.cells import Cells
from palmares.formats.sheets.vocabulary import english_words, is_points
from palmares.formats.values.words import BLANK, NO, YES, word, words
from palmares.language import _
from palmares.plays.draft import Draft
from palmares.remedies import Code, Options, advise, joined

_OF_GOLF = words("par, strokes, putts, schläge")
_HOLE = words("h, hole, trou, loch, hoyo, bahn")
_FEWEST_HOLES = 9
_LOW, _HIGH = words("low, lower, lowest"), words("high, higher, highest")
_WINS = words("winner, wins, best, better")


def with_lowest_first(cells: Cells, draft: Draft) -> Draft:
    """With places from the scores, unless the user has turned the places off."""
    score = draft.details.get("score")
    decided = draft.place is not None or draft.won is not None or "place" in cells.layout.columns
    if score is None or decided:
        return draft
    place = score - np.nanmin(score, initial=0) + 1
    remedy = advise(Code.GIVE_OPTIONS, options=Options({"place": []}))
    if _is_golf(cells):
        remark = _("This looks like golf, so the lowest score wins. Does the highest?")
        cells.remarks.append(joined(remark, remedy))
        is_player = draft.player.map(lambda name: word(name) != "par", np.bool_)
        return replace(draft, place=place).with_entries(np.flatnonzero(is_player))
    for at in cells.unused():
        if (rows := _stated_lowest(cells, at)) is not None and rows.any():
            remark = _(
                'The lowest score wins where "{header}" says so. Does the highest always win?',
                header=cells.sheet.label(at),
            )
            cells.remarks.append(joined(remark, remedy))
            return replace(
                draft, place=np.where(cells.of_plays(rows, draft)[draft.play], place, np.nan)
            )
    return draft


def _stated_lowest(cells: Cells, at: int) -> Bools | None:
    """From a yes or no under "lowest wins" or "high score wins"."""
    said, column = set(english_words(cells.sheet.headers[at])), cells.sheet.columns[at]
    if not (said & _WINS and said & (_LOW | _HIGH)):
        return None
    lowest = YES if said & _LOW else NO - BLANK
    return column.texts().map(lambda text: word(text) in lowest, np.bool_)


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
