"""Sheets that repeat a duel in several rows: one for each side's details, each goal or each move.

Identical rows are rematches. These differ in a column that is not used, and nearly all duels
have them.
"""

import numpy as np
import polars as pl

from palmares.arrays import Bools
from palmares.formats.sheets.detect.roles import OUTCOMES, PLAYERS, Roles, repeats
from palmares.formats.sheets.detect.sheet import Sheet
from palmares.formats.sheets.load.column import Column
from palmares.formats.sheets.shapes.mirrored import pair_off
from palmares.formats.values.results import read_result
from palmares.language import _
from palmares.remedies import Code, Options, advise, joined

_FEWEST_DUELS = 3
_MOST = 0.7
_ROWS_TO_LOOK_AT = 1000
# Without scores, rematches often have the same winner. So many in a row seldom do.
_REPEATS_BEYOND_CHANCE = 20


def one_row_per_duel(sheet: Sheet, roles: Roles) -> tuple[Sheet, str]:
    """The sheet without the repeats, and a remark if there are any."""
    start = sheet.head(_ROWS_TO_LOOK_AT)
    if _table(start, roles, *OUTCOMES).is_duplicated().sum() < _MOST * len(start):
        return sheet, ""
    for at in sorted(set(range(len(sheet.columns))).difference(*roles.values())):
        if _names_a_side(start, roles, at):
            again = _second_sides(sheet, roles, at)
        else:
            again = ~_opens(sheet, roles, *OUTCOMES) if _lists_details(start, roles, at) else None
        if again is not None:
            remark = _(
                'Rows that repeat a duel with another "{header}" count once.',
                header=sheet.label(at),
            )
            stated = {role: roles[role] for role in ("side1", "side2")} | {"play": [at]}
            every = Options({role: sheet.labels(columns) for role, columns in stated.items()})
            return sheet.keep(~again), joined(remark, advise(Code.COUNT_THEM, options=every))
    return sheet, ""


def _second_sides(sheet: Sheet, roles: Roles, at: int) -> Bools | None:
    """Neighbouring rows that are left over may spell one name differently."""
    turned = _names(sheet, at, roles["side2"])
    plays = _table(sheet, roles, *OUTCOMES)
    if (found := pair_off(plays, turned, _MOST)) is None:
        return None
    again, single = found[0].copy(), found[1]
    names = _table(sheet, {role: roles[role] for role in ("side1", "side2")})
    rest = plays.drop(names.columns)
    for row in single[1:][np.diff(single) == 1].tolist():
        respelt = sum(map(str.__ne__, names.row(row - 1), names.row(row))) == 1
        of_other_side = turned[row] != turned[row - 1] and not again[row - 1]
        again[row] = respelt and of_other_side and rest.row(row - 1) == rest.row(row)
    return again


def _cells(sheet: Sheet, at: int) -> pl.Series:
    column = sheet.columns[at]
    return Column(column.codes, column.values.str.normalize("NFKC").str.to_lowercase()).series()


def _table(sheet: Sheet, roles: Roles, *more: str) -> pl.DataFrame:
    """Who played what on which day, and the columns of `more` roles."""
    key = {at for role in (*PLAYERS, "game", *more) for at in roles.get(role, ())}
    key.update(roles.get("date", ())[:1])
    return pl.DataFrame({str(at): _cells(sheet, at) for at in key})


def _has_scores(sheet: Sheet, roles: Roles) -> bool:
    """1-0 and ½-½ only say who won."""
    cells = {cell for at in roles.get("result", ()) for cell in sheet.columns[at].sample}
    results = filter(None, map(read_result, cells))
    return "score2" in roles or any(result.first + result.second > 1 for result in results)


def _names(sheet: Sheet, at: int, side: list[int]) -> Bools:
    cells = _cells(sheet, at)
    return (
        (cells == _cells(sheet, side[0])) | (cells == sheet.headers[side[0]].lower())
    ).to_numpy()


def _names_a_side(sheet: Sheet, roles: Roles, at: int) -> bool:
    """Without scores or dates, it may as well say who began each of two games."""
    if len(sheet) < 2 * _FEWEST_DUELS or not ("date" in roles or _has_scores(sheet, roles)):
        return False
    first, second = (_names(sheet, at, roles[side]) for side in ("side1", "side2"))
    return bool(np.mean(first != second) >= _MOST)


def _opens(sheet: Sheet, roles: Roles, *more: str) -> Bools:
    """The rows that differ from the one above."""
    table = _table(sheet, roles, "play", "round", "date", *more)
    return (
        table.select(pl.any_horizontal(pl.all().ne_missing(pl.all().shift())))
        .to_series()
        .to_numpy()
    )


def _lists_details(sheet: Sheet, roles: Roles, at: int) -> bool:
    """Whether this column changes within a date's or an id's run of rows, and the result never."""
    ids = [sheet.columns[each] for each in roles.get("play", ())]
    if not (all(map(repeats, ids)) if ids else "date" in roles):
        return False
    opens = _opens(sheet, roles)
    several, within = np.sum(opens[:-1] & ~opens[1:]), ~opens
    if (
        several < max(_FEWEST_DUELS, 0.6 * opens.sum())
        or _opens(sheet, roles, *OUTCOMES)[within].any()
    ):
        return False
    cells = _cells(sheet, at)
    changes = cells.ne_missing(cells.shift()).to_numpy()[within].mean() > 0.5
    # A strong side may win a whole day's series, so without scores it takes an id.
    by_id = bool(ids) and within.sum() >= _REPEATS_BEYOND_CHANCE
    return bool(changes and (by_id or _has_scores(sheet, roles)))
