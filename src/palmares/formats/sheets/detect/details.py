"""The optional columns of the plain form, such as `event`, once the shape is known.

Clubs use these headers for other things too. So a column is taken only if its cells fit the
field; otherwise it is listed as not used. A role that the user gives is always taken.
"""

from collections.abc import Callable

import polars as pl

from palmares.formats.sheets.detect.roles import Roles, Shape
from palmares.formats.sheets.detect.sheet import Sheet, loose_key
from palmares.formats.sheets.load.column import SAMPLE, Column
from palmares.plays.fields import DETAILS, Field, Level
from palmares.plays.kinds import read_points
from palmares.plays.names import name_key


def with_details(sheet: Sheet, roles: Roles, shape: Shape, given: Roles) -> Roles:
    """The roles, and one for each free column that has a field's name and fits it."""
    # "Sets" is also a header for a result, which is tried only if the cells are not points.
    guessed_result = shape is Shape.PARTICIPANTS and "result" not in given
    used = {at for role in roles if role != "result" or not guessed_result for at in roles[role]}
    free = {loose_key(header): at for at, header in enumerate(sheet.headers) if at not in used}
    roles = dict(roles)
    for name, field in DETAILS.items():
        at = free.get(loose_key(name))
        is_open = name in shape.roles and name not in roles and name not in given
        if at is None or field.always_written or not is_open:
            continue
        if _fits(field, sheet.columns[at], sheet, roles, shape):
            roles[name] = [at]
            if roles.get("result") == [at]:
                del roles["result"]
    return roles


def _fits(field: Field, column: Column, sheet: Sheet, roles: Roles, shape: Shape) -> bool:
    if not column.filled().any():
        return False
    if field.name in _OWN_TESTS:
        return _OWN_TESTS[field.name](column, sheet, roles)
    if not all(field.kind.accepts(text) for text in column.used_values().unique() if text):
        return False
    if field.level is not Level.PLAY or shape is not Shape.PARTICIPANTS:
        return True
    texts = column.texts()
    keys = Column(texts.codes, pl.Series([name_key(text) for text in texts.values]))
    rows = _by_play(sheet, roles, key=keys).filter(pl.col("key") != "")
    return not rows.unique()["play"].is_duplicated().any()


def _by_play(sheet: Sheet, roles: Roles, **columns: Column) -> pl.DataFrame:
    """These columns, beside each row's play id. An id may be written on a play's first row only."""
    ids = Column.joined([sheet.columns[at] for at in roles["play"]], "/").series()
    named = {name: column.series() for name, column in columns.items()}
    return pl.DataFrame({"play": ids.replace("", None).forward_fill(), **named})


def _holds_points(column: Column, sheet: Sheet, roles: Roles) -> bool:
    """Single numbers are a count of sets, unless the scores show them to be one set's points."""
    if column.mostly(read_points) and any(len(read_points(cell)) > 1 for cell in column.sample):
        return True
    if "score" not in roles or not all(map(read_points, column.used_values().replace("", "0"))):
        return False
    if column.used_values().str.contains(r"\d\s+\d").any():
        return True
    rows = _by_play(sheet, roles, points=column, score=sheet.columns[roles["score"][0]])
    points, score = (pl.col(name).cast(pl.Float64, strict=False) for name in ("points", "score"))
    best = points == points.max().over("play")
    won = best & (best.sum().over("play") == 1)
    agrees = score.eq_missing(won.cast(pl.Float64))
    return bool(rows.filter(pl.col("points") != "").drop_nulls().select(agrees.all()).item())


def _holds_player_ids(column: Column, sheet: Sheet, roles: Roles) -> bool:
    """Not if it numbers the rows, or the players within each play."""
    if len(roles["player"]) > 2:
        return False
    start = slice(10 * SAMPLE)
    names = Column.joined([sheet.columns[at].take(start) for at in roles["player"]], " ")
    cells = zip(column.take(start).series(), map(name_key, names.series()), strict=True)
    rows = pl.DataFrame([row for row in cells if row[0]], {"id": str, "name": str}, orient="row")
    pairs = rows.unique()
    numbers_rows = rows["id"].n_unique() == len(rows) > 2 * rows["name"].n_unique()
    crossed = (pairs["id"].is_duplicated() & pairs["name"].is_duplicated()).sum()
    return not numbers_rows and 2 * crossed <= len(pairs)


_OWN_TESTS: dict[str, Callable[[Column, Sheet, Roles], bool]] = {
    "sets": _holds_points,
    "player_id": _holds_player_ids,
}
