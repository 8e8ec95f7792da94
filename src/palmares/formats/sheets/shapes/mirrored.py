"""Sheets that list each duel twice, once from each side: "player, opponent, result"."""

import numpy as np
import polars as pl

from palmares.arrays import Bools
from palmares.plays.draft import Draft

_FEWEST_ROWS = 6


def second_mentions(draft: Draft) -> Bools | None:
    """The plays that repeat an earlier one with the sides exchanged. None unless all pair off.

    A real return match may have the same winner and scores, but not every one in a sheet.
    """
    plays = len(draft.row)
    if plays < _FEWEST_ROWS or plays % 2 or len(draft.play) != 2 * plays or draft.problems:
        return None
    names = np.array(draft.player.codes).reshape(-1, 2)
    turned = names[:, 0] > names[:, 1]
    if 2 * turned.sum() != plays:
        return None
    columns = [
        names,
        *(x.reshape(-1, 2) for x in (draft.place, draft.details.get("score")) if x is not None),
    ]
    alike = [
        np.where(turned, each[:, 1 - side], each[:, side]) for each in columns for side in (0, 1)
    ]
    if draft.moment is not None:
        alike.append(draft.moment)
    table = pl.DataFrame(alike, orient="col")
    key = table.columns
    table = table.with_columns(turned=turned)
    if not table.select((2 * pl.col("turned").sum() == pl.len()).over(key).all()).item():
        return None
    first_way = pl.col("turned").first().over(key)
    second: Bools = table.select(pl.col("turned") != first_way).to_series().to_numpy()
    return second
