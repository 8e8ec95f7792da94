"""The points of each set in a duel, from a column per set or from one cell."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from palmares.arrays import Bools, Floats, Ints, take
from palmares.formats.sheets.detect.roles import holds_numbers
from palmares.formats.sheets.load.column import Column, distinct_rows
from palmares.formats.sheets.shapes.cells import Cells, Message
from palmares.formats.values.numbers import read_score
from palmares.formats.values.results import Result, read_result
from palmares.plays.kinds import read_points
from palmares.plays.texts import Texts


class Sets:
    """Per set, each side's points. A set that is blank or 0-0 was not played.

    Most results come many times, so each is held once. `codes` has each row's.
    """

    def __init__(self, first: Sequence[Floats], second: Sequence[Floats], codes: Ints) -> None:
        self.first, self.second, self.codes = np.array(first), np.array(second), codes
        known = ~np.isnan(self.first) & ~np.isnan(self.second)
        self.played = known & ((self.first != 0) | (self.second != 0))

    @classmethod
    def of_results(cls, results: Sequence[Result], codes: Ints) -> "Sets | None":
        """From cells such as 11-7 9-11 11-4. None if no cell lists sets."""
        if not (most := max(len(result.sets) for result in results)):
            return None
        table = np.full((len(results), most, 2), np.nan)
        for at, result in enumerate(results):
            if result.sets:
                table[at, : len(result.sets)] = result.sets
        return cls(list(table[:, :, 0].T), list(table[:, :, 1].T), codes)

    @classmethod
    def of_points(
        cls, first: Sequence[Floats], second: Sequence[Floats], columns: Sequence[Column]
    ) -> "Sets":
        """From each row's points, which were read from these columns."""
        rows, codes = distinct_rows(columns)
        return cls([each[rows] for each in first], [each[rows] for each in second], codes)

    def won(self) -> tuple[Floats, Floats]:
        """Per row, how many sets each side won. NaN where none was played."""
        none = np.where(self.played.any(axis=0), 0, np.nan)
        first, second = (
            take((own > other).sum(axis=0) + none, self.codes)
            for own, other in ((self.first, self.second), (self.second, self.first))
        )
        return first, second

    def turned(self, rows: Bools) -> "Sets":
        """With the two sides exchanged in these rows."""
        first, second = np.hstack([self.first, self.second]), np.hstack([self.second, self.first])
        return Sets(list(first), list(second), self.codes + rows * np.int32(self.first.shape[1]))

    def texts(self, scores: tuple[Floats, Floats]) -> tuple[Texts, Texts]:
        """Each side's points as the plain form has them, in the rows that give these scores."""
        first, second = (_listed(points, self.played) for points in (self.first, self.second))
        won, sound = self.won(), take(_are_points(first) & _are_points(second), self.codes)
        wrong = ~sound | (won[0] != scores[0]) | (won[1] != scores[1])
        first, second = (each.take(self.codes).with_text(wrong, "") for each in (first, second))
        return first, second


def read_set_cells(cells: Cells, role: str, fault: Message | None) -> tuple[Sets, Texts]:
    """From a cell for each set; and the reasons not to rate that they give, such as "ret."."""
    first, second, unrated = [], [], Texts.same("", len(cells.sheet))
    rows, codes = distinct_rows(cells.columns(role))
    for column in cells.columns(role):
        texts = column.take(rows).texts()
        results = [read_result(text) for text in texts.values]
        if fault and not all(results):
            unread = np.array([not result for result in results])[texts.codes]
            cells.refuse(column, unread[codes], fault)
        table = np.array([(result or Result())[1:3] for result in results])[texts.codes]
        first.append(table[:, 0])
        second.append(table[:, 1])
        marks = Texts(texts.codes, [(result or Result()).unrated for result in results])
        for reason in sorted(set(marks.values) - {""}):
            unrated = unrated.with_text(marks.map(reason.__eq__, np.bool_)[codes], reason)
    return Sets(first, second, codes), unrated


def stated_sets(cells: Cells) -> Sets | None:
    """From the role `sets`: one cell for all, a cell for each set, or two cells for each."""
    if not (columns := cells.columns("sets")):
        return None
    if len(columns) % 2 == 0 and all(holds_numbers(one) or not one.sample for one in columns):
        points = [cells.interpret(column, read_score)[0] for column in columns]
        return Sets.of_points(points[::2], points[1::2], columns)
    if len(columns) > 1:
        return read_set_cells(cells, "sets", None)[0]
    texts = columns[0].texts()
    return Sets.of_results([read_result(text) or Result() for text in texts.values], texts.codes)


def _listed(points: Floats, kept: Bools) -> Texts:
    table = pl.DataFrame(list(np.where(kept, points, np.nan)), orient="col").fill_nan(None)
    written = pl.all().cast(pl.String).str.strip_suffix(".0")
    cells = table.select(pl.concat_str(written, separator=" ", ignore_nulls=True))
    return Column.split(cells)[0].texts()


def _are_points(sets: Texts) -> Bools:
    """Figures too large or too fine to be points still decide the duel, but are not kept."""
    return sets.map(lambda text: not text or bool(read_points(text)), bool)
