"""Standings, explanations and sheets as tables to print or save."""

from collections.abc import Sequence
from math import isnan

from palmares.language import number, ordinal
from palmares.standings.doubles import Pair
from palmares.standings.explanations import Explanation
from palmares.standings.lists import INTERVAL_COLUMNS, Standing
from palmares.standings.ranking import Ranking
from palmares.standings.sheet import Sheet
from palmares.systems.frame import System
from palmares.tables.table import Cell, Table


def value_cell(value: float | None, system: System) -> Cell:
    """Blank for a missing value, and an integer under rules that use whole numbers."""
    if value is None or isnan(value):
        return None
    return int(value) if system.digits == 0 and value == int(value) else value


def standings_table(ranking: Ranking, rows: Sequence[Standing], title: str = "") -> Table:
    """The deviation, interval and status columns are left out when they would be empty."""
    system = ranking.rules.system
    apart = {row.player: "inactive" for row in ranking.inactive}
    apart |= {row.player: "unranked" for row in ranking.unranked}
    columns: dict[str, list[Cell]] = {
        "rank": [row.rank for row in rows],
        "player": [row.player for row in rows],
        "value": [value_cell(row.value, system) for row in rows],
        "deviation": [value_cell(row.deviation, system) for row in rows],
        "plays": [row.plays for row in rows],
        "wins": [row.wins for row in rows],
        "draws": [row.draws for row in rows],
        "losses": [row.losses for row in rows],
        "lower": [value_cell(row.lower, system) for row in rows],
        "upper": [value_cell(row.upper, system) for row in rows],
        "best_rank": [row.best_rank for row in rows],
        "worst_rank": [row.worst_rank for row in rows],
        "status": [apart.get(row.player, "provisional" if row.provisional else "") for row in rows],
    }
    if ranking.replay.deviation is None:
        for name in ("deviation", *INTERVAL_COLUMNS):
            del columns[name]
    if not any(columns["status"]):
        del columns["status"]
    return Table(list(columns), list(zip(*columns.values(), strict=True)), title)


def pairs_table(pairs: Sequence[Pair]) -> Table:
    rows: list[list[Cell]] = [[pair.rank, " + ".join(pair.players), *pair[2:]] for pair in pairs]
    return Table(Pair._fields, rows, "Pairs")


def explanations_table(explanations: Sequence[Explanation], system: System) -> Table:
    rows = [
        [
            *(entry.play, entry.date, entry.game, entry.player),
            *(value_cell(value, system) for value in (entry.before, entry.change, entry.after)),
            entry.working,
        ]
        for entry in explanations
    ]
    columns = ("play", "date", "game", "player", "before", "change", "after", "working")
    return Table(columns, rows, signed=[columns.index("change")])


def sheet_table(sheet: Sheet, system: System, title: str = "") -> Table:
    rows: list[list[Cell]] = [
        [row.play, row.date, *(value_cell(change, system) for change in row.changes)]
        for row in sheet.rows
    ]
    columns = ["play", "date", *sheet.players]
    return Table(columns, rows, title, signed=range(2, len(columns)))


def ranges_text(row: Standing) -> list[str]:
    """The 95% interval and the range of ranks, as the report and the site show them."""
    if row.lower is None or row.upper is None or isnan(row.lower):
        return []
    # Enough decimals to tell the two ends apart.
    digits = 0 if row.upper - row.lower >= 20 else 1 if row.upper - row.lower >= 2 else 2
    ranges = [[number(row.lower, digits), number(row.upper, digits)]]
    if row.best_rank and row.worst_rank:
        ranges.append([ordinal(row.best_rank), ordinal(row.worst_rank)])
    return ["…".join(dict.fromkeys(ends)) for ends in ranges]
