"""Tables with a row per player whose cells name an opponent, or stand in the opponent's column."""

import re
from collections.abc import Sequence

from palmares.formats.sheets.detect.sheet import Sheet
from palmares.formats.values.pairings import Pairing, read_pairings
from palmares.plays.names import name_key

MOST_PLAYERS = 5000
_RESULT = re.compile("[1-9½]")


def pairings_in(sheet: Sheet, columns: Sequence[int]) -> dict[str, Pairing]:
    """The cells of these columns that are pairings. Empty unless most of them are."""
    cells = [cell for at in columns for cell in sheet.columns[at].sample]
    found = read_pairings(set(cells))
    if 2 * sum(cell in found for cell in cells) <= len(cells):
        return {}
    return read_pairings({cell for at in columns for cell in sheet.columns[at].used_values()})


def rows_by_number(sheet: Sheet, rounds: Sequence[int]) -> tuple[dict[int, int], float]:
    """The row of each opponent's number, and the share of pairings that both rows then state.

    The number may be the rank, a start number or the row's own position. The right one is that
    by which opponents name each other.
    """
    found = pairings_in(sheet, rounds)
    opponents = [
        [found[cell].opponent if cell in found else 0 for cell in sheet.columns[at].series()]
        for at in rounds
    ]
    numberings = [{row + 1: row for row in range(len(sheet))}]
    for column in sheet.columns[: min(rounds)]:
        cells = [cell.rstrip(".") for cell in column.series()]
        numberings.append(
            {int(n): row for row, n in enumerate(cells) if n.isdecimal() and n[:9] == n}
        )

    def mutual(rows: dict[int, int]) -> float:
        met = [(each, row, n) for each in opponents for row, n in enumerate(each) if n]
        return sum(n in rows and rows.get(each[rows[n]]) == row for each, row, n in met) / (
            len(met) or 1
        )

    best = max(numberings, key=mutual)
    return best, mutual(best)


def square_in(sheet: Sheet, columns: Sequence[int]) -> list[int]:
    """As many neighbouring columns as there are rows, with no result on their diagonal."""
    size = len(sheet)
    for start in range(len(columns) - size + 1) if size > 2 else ():
        square = list(columns[start : start + size])
        if not any(_RESULT.search(sheet.columns[at][row]) for row, at in enumerate(square)):
            filled = sum(
                bool(_RESULT.search(cell)) for at in square for cell in sheet.columns[at].sample
            )
            return square if 3 * filled >= size * (size - 1) else []
    return []


def opponents_of(sheet: Sheet, player: int, columns: Sequence[int]) -> list[int] | None:
    """The row of each column's player: by the name on top, or else in the order of the rows."""
    names = [name_key(name) for name in sheet.columns[player].series()]
    rows = {name: row for row, name in enumerate(names) if name}
    headers = [name_key(sheet.headers[at]) for at in columns]
    if all(header in rows for header in headers):
        return [rows[header] for header in headers]
    return list(rows.values()) if len(rows) == len(columns) else None
