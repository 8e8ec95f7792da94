"""A row per participant, where several plays have one id, or only their day for an id."""

import numpy as np
import polars as pl

from palmares.arrays import Bools
from palmares.formats.layout import Layout
from palmares.formats.parts import list_rows
from palmares.formats.sheets.detect.blocks import rematches
from palmares.formats.sheets.detect.roles import OUTCOMES, Roles
from palmares.formats.sheets.detect.sheet import Sheet
from palmares.formats.sheets.load.column import Column
from palmares.formats.sheets.shapes.cells import Cells
from palmares.formats.sheets.shapes.golf import is_golf
from palmares.formats.values.numbers import read_place
from palmares.language import _
from palmares.remedies import Code, Options, advise, joined

_FEWEST_IDS = 3
_MOST_ROWS_BY_DAY = 50_000


def with_distinct_ids(sheet: Sheet, roles: Roles, layout: Layout) -> tuple[Sheet, Roles, str]:
    """The second play of an id gets "1 (2)"."""
    columns = [sheet.columns[at] for at in roles["play"]]
    by_places = not set(roles["play"]).isdisjoint(roles.get("place", ()))
    if sheet.is_plain_form or by_places or not all(one.filled().all() for one in columns):
        return sheet, roles, ""
    written = Column.joined(columns, "/").series()
    changes = written.ne_missing(written.shift()).to_numpy()
    if set(roles["play"]) <= {*roles.get("date", ()), *roles.get("game", ())}:
        opens, remark = _within_days(sheet, roles, changes, layout)
    else:
        opens, remark = _runs(sheet, roles, written, changes)
    if opens is None:
        return sheet, roles, remark
    time = pl.int_range(1, pl.len() + 1).over("id")
    names = pl.DataFrame({"id": written.filter(opens)}).select(
        pl.when(time > 1).then(pl.format("{} ({})", "id", time)).otherwise("id")
    )
    distinct = Column(np.cumsum(opens, dtype=np.int32) - 1, names.to_series())
    sheet, added = sheet.with_columns([distinct])
    return sheet, roles | {"play": added}, remark


def _within_days(
    sheet: Sheet, roles: Roles, days: Bools, layout: Layout
) -> tuple[Bools | None, str]:
    """Each play's first row, if some day has several, and a remark."""
    if len(sheet) > _MOST_ROWS_BY_DAY:
        return None, ""
    if (again := rematches(sheet, roles["play"], roles["player"][0]))[~days].any():
        return days | again, _("The same players over again begin a day's next play.")
    stated = "play" in layout.columns
    if not (tables := _tables(sheet, roles, days))[~days].any():
        return None, "" if stated else _of_twice_the_size(sheet, days)
    # Golfers go round in flights, but all play the same course.
    if stated or is_golf(Cells(sheet, roles, layout)):
        return None, _("Each day is one play, empty lines or not. To part it, number its plays.")
    remark = _("An empty line begins a day's next play. Is each day one play?")
    remedy = advise(Code.GIVE_OPTIONS, options=Options({"play": sheet.labels(roles["play"])}))
    return days | tables, joined(remark, remedy)


def _of_twice_the_size(sheet: Sheet, days: Bools) -> str:
    """A remark, if most days have one number of players, and some have enough for two plays."""
    starts = np.flatnonzero(days)
    sizes = np.diff(starts, append=len(days))
    usual = int(np.bincount(sizes).argmax())
    if np.mean(sizes == usual) < 0.6 or usual < 2 or not (large := sizes >= 2 * usual).any():
        return ""
    return _(
        "Most plays have {count} players, but those from rows {rows} on have twice as many or "
        "more. If a day has several plays, number them in a column headed play.",
        count=usual,
        rows=list_rows(sheet.rows[starts[large]]),
    )


def _runs(sheet: Sheet, roles: Roles, ids: pl.Series, opens: Bools) -> tuple[Bools | None, str]:
    """The same, where ids start again."""
    if not _start_again(sheet, roles, ids, opens):
        return None, ""
    return opens, _(
        'The numbers under "{header}" start again, and each run of rows is one play.',
        header=sheet.label(roles["play"][-1]),
    )


def _tables(sheet: Sheet, roles: Roles, opens: Bools) -> Bools:
    """The rows after empty lines, if those part most days too, and each block could be a play."""
    after_a_gap: Bools = np.diff(sheet.rows, prepend=-1) > 1
    if not after_a_gap[~opens].any() or after_a_gap[opens].mean() < 0.9 or "team" in roles:
        return opens
    block = np.cumsum(opens | after_a_gap)

    def are_whole(role: str) -> bool:
        """A play has its own first place, and a team has one result."""
        column = sheet.columns[roles[role][0]]
        if role == "place":
            has_won = column.texts().map(read_place, np.float64) == 1
            return bool(np.bincount(block, has_won)[1:].all())
        table = pl.DataFrame({"block": block, "result": column.series()})
        differ = table.group_by("block").agg(pl.n_unique("result") > 1)["result"]
        return bool(2 * differ.sum() > len(differ))

    has_opponents = np.bincount(block)[1:].min() > 1
    fit = has_opponents and all(are_whole(role) for role in OUTCOMES if role in roles)
    return after_a_gap if fit else opens


def _start_again(sheet: Sheet, roles: Roles, ids: pl.Series, opens: Bools) -> bool:
    """A play's rows may also lie apart, or have been pasted twice.

    Then they have one date, and either the same players or none in common.
    """
    if 2 * opens.sum() > len(sheet) or ids.filter(opens).is_unique().all():
        return False
    cells = {
        role: sheet.columns[roles[role][0]].series() for role in ("player", "date") if role in roles
    }
    table = pl.DataFrame({"id": ids, "run": np.cumsum(opens), "date": ""} | cells)
    runs = table.group_by("run").agg(pl.first("id", "date"), pl.col("player").sort(), rows=pl.len())
    again = runs.filter(pl.len().over("id") > 1)
    # Lone rows are those of players who were added later, or who each sent in their own.
    if (again["rows"] < 2).sum() > 0.05 * len(again):
        return False
    everyone = pl.col("player").explode()
    has_other_players = (pl.col("player").n_unique() > 1) & (everyone.n_unique() < everyone.len())
    has_other_dates = pl.col("date").filter(pl.col("date") != "").n_unique() > 1
    differ = again.group_by("id").agg(differ=has_other_players | has_other_dates)["differ"]
    return bool(differ.sum() >= max(_FEWEST_IDS, 0.2 * len(differ)))
