"""Tell a sheet with a column per player from any other table of figures."""

from collections import defaultdict

import numpy as np

from palmares.formats.sheets.detect.headers import Headers
from palmares.formats.sheets.detect.roles import Roles, holds_marks, holds_numbers, places_or_scores
from palmares.formats.sheets.detect.sheet import Sheet
from palmares.formats.sheets.load.column import SAMPLE
from palmares.formats.sheets.vocabulary import Meaning, is_remark, name_and_measure
from palmares.formats.values.numbers import read_place
from palmares.plays.names import name_key


def player_columns(headers: Headers, first_place: int) -> Roles:
    """Every column that is not known is a player's, provided that they all hold results."""
    sheet = headers.sheet
    if headers.given.keys() & {"place", "score"}:
        return headers.first("winner")
    known = {
        at
        for columns in headers.kinds.values()
        for at, found in columns.items()
        if not _could_be_a_name(sheet.headers[at], found)
    }
    groups = defaultdict(list)
    for at in headers.free:
        if at not in known and not is_remark(sheet.headers[at]):
            groups[name_and_measure(sheet.headers[at])[1]].append(at)
    # "Ana score" is a player's column, but beside a plain "Ana", "high score" is not.
    players = groups[""] or groups["place"] or groups["score"]
    names = {name_key(sheet.headers[at]) for at in players}
    cells = [headers.cells(at) for at in players]
    unlabelled = [at for at, header in enumerate(sheet.headers) if not header]
    if (
        not len(sheet)
        or len(players) < 2
        or len(names) < len(players)
        or not all(any(map(str.isalpha, name)) for name in names)
        or any(headers.kinds[kind] for kind in ("nth player", "member"))
        or headers.in_order("nth score")
        # Beside a column of names, the others hold rounds or totals. "Players" may be a count.
        or headers.naming([*headers.kinds["player"], *headers.kinds["team"]])
        or not all(is_remark(sheet.headers[at]) for at in headers.kinds["player"])
        or not all(holds_numbers(one) or holds_marks(one) for one in cells)
        # A crosstable lists the same names down its side.
        or any(headers.cells(at).mostly(lambda cell: name_key(cell) in names) for at in unlabelled)
    ):
        return {}
    role = "place" if _are_places(sheet, players, first_place) else "score"
    return {role: players} | headers.first("winner")


def _could_be_a_name(header: str, found: Meaning) -> bool:
    """Players called "A", "TB", "Black" or "Guest" have columns too."""
    short = len(header) <= 2 and found.kind != "play"
    return header.isalpha() and (short or found.kind in ("nth team", "guest"))


def _are_places(sheet: Sheet, players: list[int], first_place: int) -> bool:
    """Places run from the first to the number of players, as scores seldom do."""
    columns = [sheet.columns[at] for at in players]
    if all(map(holds_marks, columns)) and first_place:
        return False
    cells = [column.take(slice(SAMPLE)).texts().map(read_place, float) for column in columns]
    table = np.column_stack(cells) + 1 - first_place
    # A 0 may be an absence among places, as well as a score.
    has_zeros = (table == 0).any()
    table[table == 0] = np.nan
    table = table[~np.isnan(table).all(axis=1)]
    best, worst = np.fmin.reduce(table, axis=1), np.fmax.reduce(table, axis=1)
    present = np.count_nonzero(~np.isnan(table), axis=1)
    # A sheet may leave out guests, whose places are then missing: rows need not be complete.
    possible = np.count_nonzero((best >= 1) & (worst <= present + 2))
    complete = np.count_nonzero((best >= 1) & (best < 2) & (worst <= present))
    if has_zeros:
        if np.count_nonzero((best == 1) & (worst == present)) >= 0.8 * len(table) > 1:
            raise places_or_scores(sheet, players)
        return False
    if complete >= 0.8 * len(table) > 0:
        return True
    if possible >= 0.8 * len(table) > 0 or 2 * complete > len(table):
        raise places_or_scores(sheet, players)
    return False
