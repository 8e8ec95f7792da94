"""Doubles written on two rows, with the partners under the first players."""

from dataclasses import replace
from functools import reduce

import numpy as np

from palmares.arrays import Bools
from palmares.formats.sheets.detect.roles import Roles
from palmares.formats.sheets.detect.sheet import Sheet
from palmares.formats.sheets.load.column import Column


def second_rows(sheet: Sheet, roles: Roles) -> Bools:
    """Rows of names alone. Only a missing date or id tells them from unplayed fixtures."""

    def filled(*names: str) -> Bools:
        columns = [sheet.columns[at] for name in names for at in roles.get(name, ())]
        return reduce(np.logical_or, map(Column.filled, columns), np.zeros(len(sheet), np.bool_))

    # A result that is merged over two rows is one play's.
    results = [at for role in ("result", "score1") for at in roles.get(role, ())]
    if merged := [row for at in results[:1] for row in sheet.merged.get(at, ())]:
        below = np.isin(sheet.rows, merged)
        if not (below[1:] & below[:-1]).any():
            return below
    opens = filled("play", "date")
    if opens.all() or not opens.any():
        return np.zeros(len(sheet), np.bool_)
    decided = filled("result", "score1", "score2", "winner", "draw")
    follows = np.append(False, (opens & decided)[:-1])
    # One such row is more likely a fixture to come; and all of them must fit the pattern.
    wrapped: Bools = ~opens & ((follows & ~decided) | opens).all() & (np.sum(~opens) > 1)
    return wrapped


def with_partners(sheet: Sheet, roles: Roles, wrapped: Bools) -> tuple[Sheet, Roles]:
    below = np.append(np.arange(1, len(sheet)), 0)
    columns, roles = list(sheet.columns[: sheet.width]), dict(roles)
    for role in ("side1", "side2"):
        partners = [sheet.columns[at].only(wrapped).take(below) for at in roles[role]]
        roles[role] = [*roles[role], *range(len(columns), len(columns) + len(partners))]
        columns += partners
    added = [""] * (len(columns) - sheet.width)
    widened = replace(
        sheet,
        headers=[*sheet.headers[: sheet.width], *added, *sheet.headers[sheet.width :]],
        columns=[*columns, *sheet.columns[sheet.width :]],
        width=len(columns),
    )
    return widened.keep(~wrapped), roles
