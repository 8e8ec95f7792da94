"""Columns in which a yes, a no or a time says that a play does not count."""

from typing import NamedTuple

import numpy as np

from palmares.arrays import Bools
from palmares.formats.sheets.load.column import Column
from palmares.formats.sheets.vocabulary import english_words, written_words
from palmares.formats.values.words import BLANK, NO, YES, words
from palmares.plays.reasons import Reason

_IF_YES = {
    **dict.fromkeys(words("deleted, undone"), Reason.DELETED),
    **dict.fromkeys(words("void, voided, annulled, cancelled, canceled"), Reason.IGNORED),
    **dict.fromkeys(words("ignored, excluded"), Reason.IGNORED),
    **dict.fromkeys(words("bye, forfeit, walkover"), Reason.FORFEIT),
    **dict.fromkeys(words("incomplete, abandoned, aborted"), Reason.UNFINISHED),
    **dict.fromkeys(words("disputed, test, duplicate, invalid, removed"), None),
}
_IF_NO = {
    **dict.fromkeys(words("finished, completed, complete"), Reason.UNFINISHED),
    **dict.fromkeys(words("valid, counts, counted, gewertet"), Reason.IGNORED),
    **dict.fromkeys(words("active, confirmed, approved, verified"), None),
}
_ENDS = words("finished at, completed at")


class Flag(NamedTuple):
    rows: Bools
    reason: Reason | None
    """None where clubs differ on whether such plays count."""


def flag_of(header: str, column: Column, *, of_duels: bool) -> Flag | None:
    """None if the column is not of this kind."""
    said = flag_name(header)
    if said not in {*_IF_YES, *_IF_NO, "played"}:
        said = " ".join(english_words(header)).removeprefix("meta ")
    if said == "unrated by":  # Whoever forfeited.
        return Flag(~column.among(NO), Reason.FORFEIT)
    if said == "retired" and of_duels and not holds_counts(column):
        # A name says who gave up. A yes may be about a player's career.
        reason = None if column.among(YES).any() else Reason.UNFINISHED
        flag = Flag(~column.among(NO), reason)
    elif said in _ENDS:
        # The first plays may be older than the column.
        filled = ~column.matching("(?i)^(null|none|n/a|-)?$")
        flag = Flag(~filled & np.logical_or.accumulate(filled), None)
    elif said.endswith(" at") and said[:-3] in _IF_YES:
        flag = Flag(column.matching("[1-9]"), _IF_YES[said[:-3]])
    elif said in _IF_YES and not holds_counts(column):
        flag = Flag(column.among(YES), _IF_YES[said])
    # Beside one participant, "played" is about that player.
    elif (said in _IF_NO or (said == "played" and of_duels)) and not holds_counts(column):
        flag = Flag(column.among(NO - BLANK), _IF_NO.get(said))
    else:
        return None
    if 2 * flag.rows.sum() < len(column):
        return flag
    # Then the column may mean something else. An "active" play is one that is still going on.
    return None if flag.rows.all() or said == "active" else flag._replace(reason=None)


def flag_name(header: str) -> str:
    return " ".join(each for each in written_words(header) if each not in ("is", "was", "meta"))


def holds_counts(column: Column) -> bool:
    """Beside a 2, a 1 is no yes."""
    return bool(column.matching(r"^([2-9]|\d\d+)(\.0)?$").any())
