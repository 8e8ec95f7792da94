"""Columns in which a yes, a no or a time says that a play does not count."""

from typing import NamedTuple

import numpy as np

from palmares.arrays import Bools
from palmares.formats.sheets.load.column import Column
from palmares.formats.sheets.vocabulary import english_words, written_words
from palmares.formats.values.words import BLANK, NO, YES, word, words
from palmares.plays.reasons import Reason

_IF_YES = {
    **dict.fromkeys(words("deleted, removed, undone"), Reason.DELETED),
    **dict.fromkeys(words("void, voided, annulled, ignored, excluded"), Reason.IGNORED),
    **dict.fromkeys(words("cancelled, canceled, bye, forfeit, walkover"), Reason.FORFEIT),
    **dict.fromkeys(words("incomplete, abandoned, aborted, retired"), Reason.UNFINISHED),
    **dict.fromkeys(words("disputed, test, duplicate, invalid"), None),
}
_IF_NO = {
    **dict.fromkeys(words("finished, completed, complete"), Reason.UNFINISHED),
    **dict.fromkeys(words("valid, counts, counted, gewertet"), Reason.IGNORED),
    **dict.fromkeys(words("active, confirmed, approved, verified"), None),
}
_BY_WHOM = {"unrated by": Reason.FORFEIT, "retired": Reason.UNFINISHED}
_ENDS = words("finished at, completed at, ended at")


class Flag(NamedTuple):
    rows: Bools
    reason: Reason | None
    """None where clubs differ on whether such plays count."""


def read_flag_column(header: str, column: Column) -> Flag | None:
    """None if the header is not of this kind."""
    said = " ".join(each for each in written_words(header) if each not in ("is", "was", "meta"))
    said = said if said in _IF_YES | _IF_NO else " ".join(english_words(header))
    said = said.removeprefix("meta ")
    if said in _BY_WHOM:
        return Flag(~rows_among(column, NO), _BY_WHOM[said])
    if said in _ENDS:
        # The first plays may be older than the column.
        filled = ~rows_among(column, BLANK)
        return Flag(~filled & np.logical_or.accumulate(filled), None)
    if said.removesuffix(" at") in _IF_YES and said.endswith(" at"):
        return Flag(column.where(column.values.str.contains("[1-9]")), _IF_YES[said[:-3]])
    if said in _IF_YES:
        return Flag(rows_among(column, YES), _IF_YES[said])
    return Flag(rows_among(column, NO - BLANK), _IF_NO[said]) if said in _IF_NO else None


def rows_among(column: Column, listed: frozenset[str]) -> Bools:
    return column.texts().map(lambda text: word(text) in listed, np.bool_)
