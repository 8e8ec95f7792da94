"""What a table of numbers holds, where each row is a play and each column a player."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from palmares.arrays import Floats
from palmares.errors import InputError
from palmares.formats.sheets.detect.measures import are_measures
from palmares.formats.sheets.detect.roles import Question, Roles, places_or_scores
from palmares.formats.sheets.detect.running_totals import carries_over
from palmares.formats.sheets.detect.sheet import Sheet
from palmares.formats.sheets.load.column import SAMPLE
from palmares.formats.values.numbers import read_place
from palmares.formats.values.words import MARKS, word
from palmares.language import _
from palmares.remedies import Code, Options, advise, joined

_MOST_ROWS = 5
_MANY_PLAYS = 12
_LARGEST_FIELD = 24


def share_of_rankings(table: Floats) -> float:
    """Of the rows with numbers, those that run from 1 to no more than the number of players."""
    best, worst, present = _ranges(table)
    return float(np.mean((best >= 1) & (best < 2) & (worst <= present))) if len(best) else 0


def _ranges(table: Floats) -> tuple[Floats, Floats, Floats]:
    table = table[~np.isnan(table).all(axis=1)]
    present = np.count_nonzero(~np.isnan(table), axis=1)
    return np.fmin.reduce(table, axis=1), np.fmax.reduce(table, axis=1), present


def role_of_figures(
    sheet: Sheet,
    columns: list[int],
    first_place: int,
    *,
    measure: str = "",
    beside: Roles | None = None,
) -> str:
    """Either "place" or "score". `measure` is what the headers say, if anything.

    With the players `beside` them, the columns are plays. Raises `InputError` where it is unclear.
    """
    cells = [sheet.columns[at] for at in columns]
    written = {word(cell) for column in cells for cell in set(column.sample)}
    if not beside and np.mean(np.count_nonzero([one.filled() for one in cells], axis=0) < 2) > 0.8:
        cause = _(
            "{file}: most rows have only one result. A blank means that the player was absent, "
            "so write W for each winner and L for the others.",
            file=sheet.name,
        )
        raise InputError(cause)
    if written <= MARKS | {"x"} and first_place and measure != "place":
        return "score"
    table = table_of(sheet, columns) if beside else table_of(sheet, columns).T

    def reading(role: str) -> Options:
        return Options(
            {name: sheet.labels(at) for name, at in ((beside or {}) | {role: columns}).items()}
        )

    # A play may take several rows, of which one has the ratings.
    every = [table[first::rows] for rows in range(2, _MOST_ROWS + 1) for first in range(rows)]
    if carries_over(table) or any(len(one) > _MANY_PLAYS and carries_over(one) for one in every):
        cause = _(
            "{file}: these numbers carry over from one play to the next, as ratings or running "
            "totals do. Could each be the score of one play?",
            file=sheet.name,
        )
        raise InputError(joined(cause, advise(Code.GIVE_OPTIONS, options=reading("score"))))
    no_blanks = not measure and all(one.filled().all() for one in cells)
    if no_blanks and (filler := _stands_for_absence(table)):
        raise absence_question(sheet, filler, reading("score"))
    places = are_places(table + 1 - first_place) if not measure else measure == "place"
    if places is None and np.mean(np.count_nonzero(table == 0, axis=1) > 1) > 0.2:
        raise absence_question(sheet, "0", reading("score"))
    if places is None:
        raise places_or_scores(sheet, columns, beside)
    role = "place" if places else "score"
    are_ranked = places and share_of_rankings(table + 1 - first_place) >= 0.5
    if not (beside or are_ranked) and are_measures([sheet.headers[at] for at in columns], table):
        cause = _(
            '{file}: columns such as "{name}" seem to be measures. Are they players?',
            file=sheet.name,
            name=sheet.label(columns[0]),
        )
        raise InputError(joined(cause, advise(Code.GIVE_OPTIONS, options=reading(role))))
    return role


def are_exact_rankings(table: Floats) -> bool:
    best, worst, present = _ranges(table)
    return bool(np.mean((best == 1) & (worst == present)) >= 0.8)


def table_of(sheet: Sheet, columns: list[int]) -> Floats:
    starts = (sheet.columns[at].take(slice(SAMPLE)) for at in columns)
    return np.array([start.texts().map(read_place, float) for start in starts])


def absence_question(sheet: Sheet, text: str, otherwise: Options | None) -> Question:
    cause = _('{file}: does "{text}" mean that the player was absent?', file=sheet.name, text=text)
    remedies = [advise(Code.GIVE_OPTIONS, options=Options(values={text: "absent"}))]
    if otherwise:
        remedies.append(advise(Code.COUNT_THEM, options=otherwise))
    return Question(joined(cause, *remedies))


def _stands_for_absence(table: Floats) -> str:
    """In a table without blanks, a number that fills the cells of those who did not play."""
    if min(table.shape) < 3:
        return ""
    others: Sequence[float] = sorted(set(table[~np.isnan(table)]) - {0, 1})
    won, lost = (table == 1).any(axis=1), (table == 0).any(axis=1)
    if len(others) == 1 and np.mean(won == lost) > 0.8 and np.mean(table == others[0]) > 0.34:
        return f"{others[0]:g}"
    # Real scores of 0 come with other low scores.
    gap = others and min(map(abs, others)) >= 0.15 * np.median(np.abs(others)) > 3
    in_every_play = lost.all() and len(others) > 4
    return "0" if (gap or in_every_play) and not won.any() and np.mean(table == 0) >= 0.2 else ""


def are_places(table: Floats) -> bool | None:
    """Places run from 1 to the number of players, as scores seldom do. None if it is unclear."""
    if ((table > 0) & (table < 1)).any():
        return False
    # A 0 may be an absence among places, as well as a score.
    has_zeros = (table == 0).any()
    table = np.where(table == 0, np.nan, table)
    best, worst, present = _ranges(table)
    if has_zeros:
        exact = np.count_nonzero((best == 1) & (worst == present))
        return None if exact >= 0.8 * len(best) > 1 else False
    if (complete := share_of_rankings(table)) >= 0.8:
        return True
    # A sheet may leave out guests, whose places are then missing: rows need not be complete.
    possible = np.count_nonzero((best >= 1) & (worst <= present + 2))
    if possible >= 0.8 * len(best) > 0 or complete > 0.5:
        return None
    return None if _are_places_in_a_field(table) else False


def _are_places_in_a_field(table: Floats) -> bool:
    """Small numbers that never tie, though scores would have, and whose highest varies."""
    rows = [row[~np.isnan(row)] for row in table]
    values = np.concatenate(rows)
    if not len(values) or values.min() != 1 or values.max() > _LARGEST_FIELD or (values % 1).any():
        return False
    due = sum(len(row) * (len(row) - 1) / 2 for row in rows) / values.max()
    highest = Counter(row.max() for row in rows if len(row))
    never_tie = all(len(set(row)) == len(row) for row in rows)
    return bool(never_tie and due >= 3 and 2 * max(highest.values()) < len(rows))
