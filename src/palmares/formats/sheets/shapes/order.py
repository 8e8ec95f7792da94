"""The order of plays, where their dates as written would give another."""

import re
from dataclasses import replace

import numpy as np
import polars as pl

from palmares.arrays import Ints, is_sorted
from palmares.formats.sheets.shapes.cells import Cells
from palmares.language import _
from palmares.plays.dates import Precision
from palmares.plays.draft import Draft

_ZONE = r":\d\d(?:\.\d+)? ?(?:Z|(?P<hours>[+-]\d\d):?(?P<minutes>\d\d)?)$"


def in_order_of_play(cells: Cells, draft: Draft) -> Draft:
    if draft.moment is None or len(draft.moment) < 2 or "date" not in cells.roles:
        return draft
    moment = _counting_down(cells, draft, _in_one_zone(cells, draft, draft.moment))
    return draft if moment is draft.moment else replace(draft, moment=moment)


def _in_one_zone(cells: Cells, draft: Draft, moment: Ints) -> Ints:
    """The wall clock decides which evening a play belongs to, unless it gives the wrong order."""
    column = cells.columns("date")[-1]
    if not column.mostly(re.compile(_ZONE).search):
        return moment
    parts = column.values.str.extract_groups(_ZONE).struct.unnest()
    hours, minutes = (pl.col(name).cast(pl.Int64).fill_null(0) for name in parts.columns)
    sign = pl.when(pl.col("hours").str.starts_with("-")).then(-1).otherwise(1)
    ahead = parts.select(3600 * hours + 60 * sign * minutes).to_series().to_numpy()
    offset = cells.of_plays(column.spread(ahead), draft)
    zoned = cells.of_plays(column.where(column.values.str.contains(_ZONE)), draft)
    zones, counts = np.unique(offset[zoned], return_counts=True)
    if len(zones) < 2:
        return moment
    usual = int(zones[counts.argmax()])
    shifted = np.where(zoned, moment - offset + usual, moment)
    if is_sorted(shifted[np.argsort(moment, kind="stable")]):
        return moment
    zone = f"UTC{'-' if usual < 0 else '+'}{abs(usual) // 3600:02}:{abs(usual) // 60 % 60:02}"
    cells.remarks.append(_("The times are in several zones, and were put into {zone}.", zone=zone))
    return shifted


def _counting_down(cells: Cells, draft: Draft, moment: Ints) -> Ints:
    """A sheet that runs newest first may add each play at the top, or each evening."""
    if moment[0] <= moment[-1] or (step := np.diff(moment)).max() != 0:
        return moment
    ids, together = draft.label, step == 0
    if ids is not None and ids.dtype.kind == "i" and (np.diff(ids)[together] < 0).all():
        cells.remarks.append(_("The sheet runs newest first, and its ids order each day."))
        # Without a stated time, the seconds only order the day.
        below = np.searchsorted(-moment, -moment, side="right") - 1 - np.arange(len(moment))
        return np.where(draft.precision == Precision.DAY, moment + below, moment)
    if np.count_nonzero(step) > 1:
        remark = _(
            "The sheet runs newest first, and the plays of one day are taken from the top down. "
            "If those run newest first too, turn the rows round, or add the times."
        )
        cells.remarks.append(remark)
    return moment
