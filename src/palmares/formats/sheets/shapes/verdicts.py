"""A column that says who won a duel: by a result, by a side's number or word, or by a name."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from palmares.arrays import Bools, Floats, Ints
from palmares.errors import InputError
from palmares.formats.sheets.detect.headers import stated_sides
from palmares.formats.sheets.detect.hints import distinguishing_words
from palmares.formats.sheets.detect.sheet import loose_key
from palmares.formats.sheets.load.column import Column
from palmares.formats.sheets.shapes.cells import Cells
from palmares.formats.sheets.shapes.names import named_in
from palmares.formats.sheets.vocabulary import SIDE_NUMBERS, english_words, meaning
from palmares.formats.values.marks import LETTERS
from palmares.formats.values.numbers import sign
from palmares.formats.values.results import Result, read_result
from palmares.formats.values.words import word, words
from palmares.language import _
from palmares.remedies import Code, advise, joined

# The first side's share for each sign. Signs mean different things in different sets (D is a draw
# or a "défaite"), so a column follows the one set that fits it best.
_SIGNS: Sequence[dict[str, float]] = (
    {"1": 1, "0": 0.5, "x": 0.5, "n": 0.5, "2": 0},
    LETTERS[0],
    {"h": 1, "d": 0.5, "a": 0},
    {"a": 1, "d": 0.5, "b": 0},
    {"w": 1, "d": 0.5, "b": 0},
    *LETTERS[1:],
    dict.fromkeys(words("yes, true, oui, vrai, ja, wahr, да"), 1)
    | dict.fromkeys(words("no, false, non, faux, nein, falsch, нет"), 0),
)
_DID_THEY_WIN = words("win, won, victoire, sieg, gewonnen, победа, выиграл")


class Verdicts(NamedTuple):
    results: list[Result]
    codes: Ints
    """Per row, an index into the results."""
    share: Floats
    """Per row, where the cell says directly who won."""
    unread: Bools


def read_verdicts(cells: Cells, role: str, column: Column, names: list[list[Column]]) -> Verdicts:
    texts = column.texts()
    written = list(map(word, texts.values))
    if any(re.fullmatch(r"\d+/\d+", text) and text != "1/2" for text in written):
        # Among results like 2/0 and 2/1, 1/2 is a defeat and not a draw.
        written = ["1-2" if text == "1/2" else text for text in written]
    signs = _signs(cells, role, set(map(sign, written)))
    found = [_verdict(cells, text, signs) for text in written]
    results = [result or Result() for result in found]
    share = np.array([result.share for result in results])[texts.codes]
    unread = np.array([not result for result in found])[texts.codes]
    if role == "winner" or unread.any():
        (first, second), understood = named_in(cells, column, names)
        # A cell may be both a name and a sign. It is a name if the whole column holds names.
        all_names = (understood | ~texts.filled()).all()
        spelt = texts.map(lambda text: role == "winner" and not text.isdecimal(), np.bool_)
        named = understood & (unread | spelt | all_names)
        share, unread = np.where(named, first / 2 - second / 2 + 0.5, share), unread & ~named
    return Verdicts(results, texts.codes, share, unread)


def _signs(cells: Cells, role: str, used: set[str]) -> dict[str, float]:
    asks = loose_key(cells.headers(role)[0]) in _DID_THEY_WIN and role not in cells.layout.columns
    if ("0.5" in used or (asks and used & {"0", "1"})) and "2" not in used:
        return {"1": 1, "0.5": 0.5, "0": 0}
    if role == "result" and {one for one in used if len(one) == 1} in ({"0"}, {"0", "1"}):
        header = cells.sheet.label(cells.roles[role][0])
        cause = _(
            '{file}: a 0 under "{header}" could be a draw or a loss for the first side.',
            file=cells.sheet.name,
            header=header,
        )
        remedy = advise(
            Code.CHOOSE_DRAW_OR_LOSS, as_draw={"winner": [header]}, as_loss={"score1": [header]}
        )
        raise InputError(joined(cause, remedy))
    return max(_SIGNS, key=lambda signs: len(used & signs.keys()))


def _verdict(cells: Cells, text: str, signs: dict[str, float]) -> Result | None:
    if sign(text) in signs:
        return Result(signs[sign(text)])
    if result := read_result(text):
        return result
    if go := re.fullmatch(r"([bw])\+([\d.,]*|r|res|resign|t|time)", text):
        text = "black" if go[1] == "b" else "white"
    # A side may be called by its header, or by a word such as "red", "White" or "team 1".
    for share, role in ((1, "side1"), (0, "side2")):
        if text[1:] and loose_key(text) in map(loose_key, cells.headers(role)):
            return Result(share)
    # Under "red_bot" and "blue_bot", the word in which the headers differ is enough.
    own = distinguishing_words(cells.headers("side1"), cells.headers("side2"))
    if own and (said := english_words(text)) and (said[0],) == said and said[0] in own:
        # "User" and "driver" are also read as "player", but both sides are players.
        written = loose_key("".join([*cells.headers("side1"), *cells.headers("side2")]))
        if said[0] not in ("player", "team", "name") or loose_key(text) in written:
            return Result(float(said[0] == own[0]))
    sides = SIDE_NUMBERS | stated_sides(cells.sheet, cells.roles)
    if (
        (found := meaning(text))
        and found.kind in ("nth team", "nth player")
        and found.side in sides
    ):
        return Result(2 - sides[found.side])
    return None
