"""Rows with a word in place of a result, which says that they were not played."""

from palmares.formats.sheets.detect.roles import OUTCOMES, PLAYERS
from palmares.formats.sheets.load.column import Column
from palmares.formats.sheets.shapes.cells import Cells
from palmares.formats.values.words import UNPLAYED, word


def mark_stated(cells: Cells) -> None:
    """Rows with a word that the user has said to mean "unplayed"."""
    if {"unplayed", "absent"} & set(cells.layout.values.values()):
        for role in (*OUTCOMES, *PLAYERS):
            for column in cells.columns(role):
                cells.leave_unplayed(column.where(column.values == "unplayed"))


def mark_by_words(cells: Cells, columns: list[Column]) -> None:
    """Duels with DQ or the like in place of a score."""
    for column in columns:
        texts = column.values.filter(column.values.str.contains(r"\p{L}")).unique()
        if said := [text for text in texts if word(text) in UNPLAYED]:
            cells.leave_unplayed(column.where(column.values.is_in(said)))
