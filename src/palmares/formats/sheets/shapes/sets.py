"""The points of each set in a duel, from a column per set or from one cell."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from palmares.arrays import Bools, Floats, Ints
from palmares.formats.sheets.detect.roles import holds_numbers
from palmares.formats.sheets.load.column import Column
from palmares.formats.sheets.shapes.cells import Cells, Message
from palmares.formats.values.numbers import read_score
from palmares.formats.values.results import Result, read_result
from palmares.plays.kinds import read_points
from palmares.plays.texts import Texts


class Sets:
    """Per set, each side's points in every row. A set that is blank or 0-0 was not played."""

    def __init__(self, first: Sequence[Floats], second: Sequence[Floats]) -> None:
        self.first, self.second = np.array(first), np.array(second)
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
        return cls(*([table[codes, at, side] for at in range(most)] for side in (0, 1)))

    def won(self) -> tuple[Floats, Floats]:
        """How many sets each side won. NaN where none was played."""
        none = np.where(self.played.any(axis=0), 0, np.nan)
        first, second = self.first > self.second, self.first < self.second
        return first.sum(axis=0) + none, second.sum(axis=0) + none

    def turned(self, rows: Bools) -> "Sets":
        """With the two sides exchanged in these rows."""
        first = np.where(rows, self.second, self.first)
        return Sets(list(first), list(np.where(rows, self.first, self.second)))

    def texts(self, scores: tuple[Floats, Floats]) -> tuple[Texts, Texts]:
        """Each side's points as the plain form has them, in the rows that give these scores."""
        won = self.won()
        kept = self.played & (won[0] == scores[0]) & (won[1] == scores[1])
        first, second = (_listed(points, kept) for points in (self.first, self.second))
        if not (sound := _are_points(first) & _are_points(second)).all():
            return first.with_text(~sound, ""), second.with_text(~sound, "")
        return first, second


def read_set_cells(cells: Cells, role: str, fault: Message | None) -> tuple[Sets, Texts]:
    """From a cell for each set; and the reasons not to rate that they give, such as "ret."."""
    first, second, unrated = [], [], Texts.same("", len(cells.sheet))
    for column in cells.columns(role):
        texts = column.texts()
        results = [read_result(text) for text in texts.values]
        if fault:
            cells.refuse(column, np.array([not result for result in results])[texts.codes], fault)
        table = np.array([(result or Result())[1:3] for result in results])[texts.codes]
        first.append(table[:, 0])
        second.append(table[:, 1])
        marks = Texts(texts.codes, [(result or Result()).unrated for result in results])
        for reason in sorted(set(marks.values) - {""}):
            unrated = unrated.with_text(marks.map(reason.__eq__, np.bool_), reason)
    return Sets(first, second), unrated


def stated_sets(cells: Cells) -> Sets | None:
    """From the role `sets`: one cell for all, a cell for each set, or two cells for each."""
    if not (columns := cells.columns("sets")):
        return None
    if len(columns) % 2 == 0 and all(holds_numbers(one) or not one.sample for one in columns):
        points = [cells.interpret(column, read_score)[0] for column in columns]
        return Sets(points[::2], points[1::2])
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
