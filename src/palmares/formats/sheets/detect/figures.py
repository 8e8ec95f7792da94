"""What a table of numbers holds, where each row is a play and each column a player."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, compress

import numpy as np

from palmares.arrays import Floats
from palmares.errors import InputError
from palmares.formats.sheets.detect.contents import Contents, Kind
from palmares.formats.sheets.detect.roles import Question, Roles, places_or_scores
from palmares.formats.sheets.detect.runs import is_known, runs_of
from palmares.formats.sheets.detect.sheet import Sheet
from palmares.formats.sheets.load.column import SAMPLE
from palmares.formats.values.numbers import read_place
from palmares.formats.values.words import MARKS, word
from palmares.language import _
from palmares.remedies import Code, Options, advise, joined

_MOST_PARTS = 30
_MOST_ROWS = 5
_MANY_PLAYS = 12
_LARGEST_FIELD = 24


def share_of_rankings(table: Floats) -> float:
    """Of the rows with numbers, those that run from 1 to no more than the number of players."""
    best, worst, present = _ranges(table)
    return float(np.mean((best >= 1) & (best < 2) & (worst <= present))) if len(best) else 0


def total_of(contents: Contents, numbers: list[int]) -> list[int]:
    """Three neighbouring columns or more, and last the column that holds their sum. Or none."""
    if len(numbers := numbers[:_MOST_PARTS]) < 4 or len(contents) < 4:
        return []
    table = np.nan_to_num([contents.numbers(at) for at in numbers])
    sums = np.cumsum([np.zeros(len(contents)), *table], axis=0)
    for start, end in combinations(range(len(sums)), 2):
        if np.count_nonzero(table[start:end].any(axis=1)) > 2:
            for n in np.flatnonzero(np.mean(table == sums[end] - sums[start], axis=1) >= 0.8):
                if not start <= n < end and np.mean(table[n] != 0) > 0.5:
                    return [*numbers[start:end], numbers[n]]
    return []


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
    if written <= MARKS | {"x"} and first_place and measure != "place":
        return "score"
    table = _table(sheet, columns) if beside else _table(sheet, columns).T

    def reading(role: str) -> Options:
        return Options(
            {name: sheet.labels(at) for name, at in ((beside or {}) | {role: columns}).items()}
        )

    # A play may take several rows, of which one has the ratings.
    every = [table[first::rows] for rows in range(2, _MOST_ROWS + 1) for first in range(rows)]
    if _carries_over(table) or any(len(one) > _MANY_PLAYS and _carries_over(one) for one in every):
        cause = _(
            "{file}: these numbers carry over from one play to the next, as ratings or running "
            "totals do. Could each be the score of one play?",
            file=sheet.name,
        )
        raise InputError(joined(cause, advise(Code.GIVE_OPTIONS, options=reading("score"))))
    if not measure and (filler := _stands_for_absence(table)):
        raise absence_question(sheet, filler, reading("score"))
    if measure:
        return measure
    places = _are_places(table + 1 - first_place)
    if places is None:
        raise places_or_scores(sheet, columns, beside)
    if not places and not beside and _are_different_measures(table):
        cause = _(
            "{file}: the numbers differ widely from column to column. Are they players' scores?",
            file=sheet.name,
        )
        raise InputError(joined(cause, advise(Code.GIVE_OPTIONS, options=reading("score"))))
    return "place" if places else "score"


def without_summaries(sheet: Sheet, columns: list[int]) -> list[int]:
    """The last columns may hold each row's sum, mean, highest or lowest number.

    One that is 0 in every row checks that the others add up.
    """
    table = _table(sheet, columns)
    checks = (table == 0).all(axis=1)
    if table.shape[1] >= 4 and (table < 0).any() and (~checks).sum() > 1:
        columns, table = list(compress(columns, ~checks)), table[~checks]
    for count in range(max(2, len(columns) - 4), len(columns)):
        played = ~np.isnan(table[:count]).all(axis=0)
        own, rest = table[:count, played], table[count:, played]
        summaries = [each(own, axis=0) for each in (np.nansum, np.nanmean, np.nanmax, np.nanmin)]
        if own.shape[1] >= 4 and all(
            len(set(figures)) > 2
            and any(np.allclose(figures, one, atol=0.051) for one in summaries)
            for figures in rest
        ):
            return columns[:count]
    return columns


def without_other_figures(sheet: Sheet, columns: list[int], first_place: int) -> list[int]:
    """Where players come and go, a column that is always filled may be the table or the minutes."""
    table = _table(sheet, columns).T + 1 - first_place
    always = np.isnan(table).sum(axis=0) == 0
    rest = table[:, ~always]
    if len(table) < 4 or not always.any() or np.count_nonzero(~np.isnan(rest)) < 4:
        return columns
    if 2 * always.sum() < len(columns) and _are_exact_rankings(rest) > _are_exact_rankings(table):
        return [at for at, filled in zip(columns, always, strict=True) if not filled]
    lowest, low, high = np.nanpercentile(rest, [10, 30, 100])
    apart = (table.max(axis=0) < low) | (table.min(axis=0) > high)
    apart |= (np.median(table, axis=0) < lowest) & (len(table) >= 10)
    # So may one that other columns part from all the players'.
    if len(gaps := np.diff(columns)) > 1:
        apart[[0, -1]] |= [gaps[0] > gaps[1:].max(), gaps[-1] > gaps[:-1].max()]
    apart &= always
    odd = [at for at, is_apart in zip(columns, apart, strict=True) if is_apart]
    if not odd or share_of_rankings(table) >= 0.8:
        return columns
    if _are_places(table[:, ~apart]) is None:
        raise places_or_scores(sheet, list(compress(columns, ~apart)))
    raise other_figures_question(sheet, columns, odd)


def other_figures_question(sheet: Sheet, columns: list[int], odd: list[int]) -> Question:
    cause = _(
        '{file}: are the numbers under "{name}" something other than a player\'s scores?',
        file=sheet.name,
        name=sheet.label(odd[0]),
    )
    without, every = (
        Options({"score": sheet.labels([at for at in columns if at not in left])})
        for left in (odd, [])
    )
    return Question(
        joined(
            cause,
            advise(Code.GIVE_OPTIONS, options=without),
            advise(Code.COUNT_THEM, options=every),
        )
    )


def repeats_a_number(sheet: Sheet, columns: list[int]) -> bool:
    """Whether one column keeps repeating now this number of its row, now that: a winner's id."""
    table = _table(sheet, columns[:_MOST_PARTS])
    if table.shape[1] < 8:
        return False

    def repeats_one(at: int) -> bool:
        equal = (np.delete(table, at, axis=0) == table[at]).mean(axis=1)
        return bool(np.sort(equal)[-2:].sum() > 0.8 and len(set(table[at].astype(str))) > 4)

    # Partners share a score too, but then no number stands alone in its row.
    alone = (table[:, None] == table).sum(axis=0) == 1
    return bool(alone.any(axis=0).mean() > 0.8) and any(map(repeats_one, range(len(table))))


def _are_exact_rankings(table: Floats) -> bool:
    best, worst, present = _ranges(table)
    return bool(np.mean((best == 1) & (worst == present)) >= 0.8)


def _table(sheet: Sheet, columns: list[int]) -> Floats:
    starts = (sheet.columns[at].take(slice(SAMPLE)) for at in columns)
    return np.array([start.texts().map(read_place, float) for start in starts])


def absence_question(sheet: Sheet, text: str, otherwise: Options | None) -> Question:
    cause = _('{file}: does "{text}" mean that the player was absent?', file=sheet.name, text=text)
    remedies = [advise(Code.GIVE_OPTIONS, options=Options(values={text: "absent"}))]
    if otherwise:
        remedies.append(advise(Code.COUNT_THEM, options=otherwise))
    return Question(joined(cause, *remedies))


def are_standings(contents: Contents, roles: Roles) -> bool:
    """Whether each run of rows is a group's table, or the table of running totals after a round."""
    runs, names = runs_of(contents, roles["play"]), contents.cells(roles["player"][0])
    players = {name: at for at, name in enumerate(dict.fromkeys(names))}
    if len(players) > 0.8 * len(names) and not any(is_known(contents, at) for at in roles["play"]):
        return True

    def table(at: int) -> Floats:
        found = np.full((len(runs), len(players)), np.nan)
        for play, run in enumerate(runs):
            found[play, [players[names[row]] for row in run]] = contents.numbers(at)[run]
        return found

    if "place" not in roles:
        return "winner" not in roles and any(
            _carries_over(table(at)) for at in roles.get("score", ())
        )
    leaders = np.nan_to_num(table(roles["place"][0]), nan=np.inf).argmin(axis=1)
    return any(
        _carries_over(figures) and np.mean(np.nan_to_num(figures).argmax(axis=1) == leaders) > 0.9
        for figures in map(table, contents.of_kind(Kind.NUMBERS, beside={"": roles["play"]}))
    )


def _carries_over(table: Floats) -> bool:
    """Ratings stay as they are while others play, and totals only grow."""
    before, after = table[:-1], table[1:]
    known = ~np.isnan(before) & ~np.isnan(after) & (after != 0)
    values = table[~np.isnan(table) & (table != 0)]
    if known.sum() < 8 or len(set(values)) <= table.shape[1] + 2:
        return False
    by_chance = sum(count * (count - 1) for count in Counter(values).values()) / len(values) ** 2
    steps = (after - before)[known]
    stay = np.mean(steps == 0) >= max(0.3, 4 * by_chance)
    grow = len(table) > 4 and (steps >= 0).all()
    drift = len(table) > 4 and np.median(values) >= 700 and np.abs(steps).max() < 0.1 * values.min()
    return bool(stay or grow or drift)


def _are_different_measures(table: Floats) -> bool:
    """Nobody is ever absent, and one column's highest is below another's lowest."""
    if len(table) < 8 or np.isnan(table).any():
        return False
    return bool(table.max(axis=0).min() < table.min(axis=0).max())


def _stands_for_absence(table: Floats) -> str:
    """In a table without blanks, a number that fills the cells of those who did not play."""
    if np.isnan(table).any() or min(table.shape) < 3:
        return ""
    others: Sequence[float] = sorted(set(table.ravel()) - {0, 1})
    won, lost = (table == 1).any(axis=1), (table == 0).any(axis=1)
    if len(others) == 1 and (won == lost).all() and np.mean(table == others[0]) > 0.34:
        return f"{others[0]:g}"
    # Real scores of 0 come with other low scores.
    gap = others and min(map(abs, others)) >= 0.15 * np.median(np.abs(others)) > 3
    return "0" if gap and not won.any() and np.mean(table == 0) >= 0.2 else ""


def _are_places(table: Floats) -> bool | None:
    """Places run from 1 to the number of players, as scores seldom do. None if it is unclear."""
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
