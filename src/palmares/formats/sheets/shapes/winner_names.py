"""A winner who is called by an id, or by a part of the name that the row has for them."""

from collections.abc import Callable, Sequence

import numpy as np
import polars as pl

from palmares.arrays import Floats
from palmares.formats.sheets.detect.ids import ids_of
from palmares.formats.sheets.load.column import SAMPLE, Column
from palmares.formats.sheets.shapes.cells import Cells
from palmares.formats.sheets.shapes.names import named_in
from palmares.formats.values.words import BLANK, DRAWN, DRAWN_IN_WORDS, word
from palmares.language import _

Test = Callable[[pl.Expr, pl.Expr], pl.Expr]
"""Whether a winner's cell fits a player's."""

_FEWEST_ROWS = 4
_NOBODY = list(BLANK | DRAWN_IN_WORDS)


def with_full_names(cells: Cells, winners: Column, sides: Sequence[Sequence[Column]]) -> Column:
    """A letter may be a sign such as W, and begin a name by chance. So nearly all rows must fit."""
    names = [member for side in sides for member in side]
    first = winners.take(slice(SAMPLE))
    decided = ~first.series().str.to_lowercase().is_in(_NOBODY)

    def share(calls: Sequence[Column], fits: Test) -> float:
        starts = ([each.take(slice(SAMPLE)) for each in columns] for columns in (names, calls))
        found = _named(first, next(starts), next(starts), fits)
        return float(found.is_not_null().filter(decided).to_numpy().mean())

    if decided.sum() < _FEWEST_ROWS or share(names, pl.Expr.eq) > 0.5:
        return winners
    for calls, fits in ((_ids(cells, len(names)), pl.Expr.eq), (names, _is_part_of)):
        if calls and share(calls, fits) >= 0.9:
            cells.remarks.append(_("Each winner was matched to a name in the same row."))
            full = _named(winners, names, calls, fits).fill_null(winners.series())
            return Column.split(full.to_frame())[0]
    return winners


def _ids(cells: Cells, players: int) -> list[Column]:
    """A column of ids for each column of names, in their order."""
    named = [at for role in ("side1", "side2", "player") for at in cells.roles.get(role, ())]
    others = [at for at in range(len(cells.sheet.columns)) if at not in named]
    found = [cells.sheet.columns[n] for at in named for n in ids_of(cells.sheet, at, others)[:1]]
    return found if len(found) == players else []


def _is_part_of(winner: pl.Expr, name: pl.Expr) -> pl.Expr:
    """The start of the name, or its last words."""
    part = name.str.starts_with(winner) | name.str.ends_with(" " + winner)
    return part & winner.str.contains(r"^\p{L}")


def _named(
    winners: Column, names: Sequence[Column], calls: Sequence[Column], fits: Test
) -> pl.Series:
    """Per row, the one name whose cell in `calls` fits. Null if none does, or several."""
    winner = pl.lit(winners.series().str.to_lowercase())
    hits = [fits(winner, pl.lit(each.series().str.to_lowercase())) for each in calls]
    found = [pl.when(hit).then(name.series()) for hit, name in zip(hits, names, strict=True)]
    return pl.select(pl.when(pl.sum_horizontal(hits) == 1).then(pl.coalesce(found))).to_series()


def read_losers(cells: Cells, sides: list[list[Column]]) -> list[Floats] | None:
    """For each side, 0 where `loser` names it and 1 where it does not. NaN beside a blank."""
    if not (column := cells.column("loser")):
        return None
    lost, understood = named_in(cells, with_full_names(cells, column, sides), sides)
    texts = column.texts()
    blank = texts.map(lambda text: word(text) in BLANK, np.bool_)
    drawn = texts.map(lambda text: word(text) in DRAWN, np.bool_)
    cells.refuse(column, ~(understood | drawn | blank), _not_a_player)
    return [np.where(blank, np.nan, ~flags) for flags in lost]


def _not_a_player(text: str) -> tuple[str, str]:
    cause = _('the loser "{text}" is not among the players', text=text)
    return cause, _("Write the name as it stands in the play.")
