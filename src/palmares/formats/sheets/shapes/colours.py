"""A player's own chess record, where 1-0 is a win for White and a column says who had White."""

from dataclasses import replace

import numpy as np

from palmares.formats.sheets.detect.hints import hint
from palmares.formats.sheets.shapes.cells import Cells
from palmares.formats.sheets.vocabulary import english_words, is_of_opponents
from palmares.formats.values.words import word, words
from palmares.language import _
from palmares.plays.draft import Draft
from palmares.remedies import Code, Options, advise, joined

_WHITE = words("white, w, blanc, blancs, weiß, белые")
_BLACK = words("black, b, noir, noirs, schwarz, s, чёрные")


def by_colours(cells: Cells, draft: Draft) -> Draft:
    """With results and seats turned round where the first side had Black."""
    results = cells.columns("result")
    if len(results) != 1 or "winner" in cells.roles or "score" in draft.details:
        return draft
    if draft.place is None or {"1-0", "0-1"}.isdisjoint(
        word(cell).replace(" ", "").replace(":", "-") for cell in set(results[0].sample)
    ):
        return draft
    if (at := _colour_column(cells)) is None:
        return draft
    header = cells.sheet.headers[at]
    second = _WHITE if is_of_opponents(header) else _BLACK
    rows = cells.sheet.columns[at].among(second)
    remark = _(
        '1-0 was read as a win for White, by the colours under "{header}". Is it always a win '
        "for the first name?",
        header=cells.sheet.label(at),
    )
    otherwise = Options(values={"1-0": "win", "0-1": "loss"})
    cells.remarks.append(joined(remark, advise(Code.GIVE_OPTIONS, options=otherwise)))
    turned = rows[draft.play]
    place, seat = (np.where(turned, 3 - one, one) for one in (draft.place, draft.details["seat"]))
    return replace(draft, place=place, details=draft.details | {"seat": seat})


def _colour_column(cells: Cells) -> int | None:
    """Not the winner's colour, nor one beside sides that are headed White and Black."""
    if {"home", "away"} & set(english_words(cells.headers("side1")[0])):
        return None
    for at, column in cells.unused().items():
        if hint(cells.sheet.headers[at]) in ("winner", "result"):
            continue
        # A lone B may be a group, and a lone W a win.
        written = set(map(word, set(column.sample)))
        clear = (written & _WHITE and written & _BLACK) or any(each[1:] for each in written)
        if clear and written <= _WHITE | _BLACK:
            return at
    return None
