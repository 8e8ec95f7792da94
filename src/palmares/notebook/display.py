"""How a ranking, a back-test or a comparison looks in a terminal and in a notebook."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

from palmares.analysis.backtest.backtest import Backtest
from palmares.analysis.backtest.tables import results_table
from palmares.analysis.compare import Comparison, comparison_table
from palmares.charts.templates import render
from palmares.errors import Problem
from palmares.language import _, ngettext, number
from palmares.standings.ranking import Ranking
from palmares.standings.tables import standings_table
from palmares.tables.table import Cell, Table

MOST_ROWS = 20
Shown = Ranking | Backtest | Comparison


class _Display(NamedTuple):
    title: str
    columns: Sequence[str]
    rows: list[list[str]]
    is_text: list[bool]
    """Per column. Text is aligned left, and numbers right."""
    notes: list[str]


def as_html(result: Shown) -> str:
    return str(render("notebook/table.html", **_display(result)._asdict()))


def as_text(result: Shown) -> str:
    shown = _display(result)
    rows = [list(map(_printable, row)) for row in (shown.columns, *shown.rows)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(_padded, row, widths, shown.is_text)).rstrip() for row in rows]
    return "\n".join([_printable(shown.title), *lines, *map(_printable, shown.notes)])


def _printable(text: str) -> str:
    """Control characters in a name could command the terminal."""
    return "".join(" " if char < " " or "\x7f" <= char <= "\x9f" else char for char in text)


def _padded(text: str, width: int, left: bool) -> str:
    padding = " " * (width - cell_len(text))
    return text + padding if left else padding + text


def _display(result: Shown) -> _Display:
    if isinstance(result, Backtest):
        return _of_table(
            results_table(result), [result.recommendation, *result.log_notices, *result.notices]
        )
    if isinstance(result, Ranking):
        rankings, total = [result], len(result.everyone)
        table = standings_table(result, result.everyone[:MOST_ROWS], heading([result]))
    else:
        rankings, total = result.rankings, len(result.standings)
        top = Comparison(result.rules, result.standings[:MOST_ROWS], rankings)
        table = comparison_table(top, heading(rankings))
    notes = [note for ranking in rankings for note in _notes(ranking)]
    if total > MOST_ROWS:
        notes.insert(0, _("Shown: {count} of {total}.", count=MOST_ROWS, total=total))
    return _of_table(table, notes)


def heading(rankings: Sequence[Ranking]) -> str:
    """The rules, the choice of plays, and how many plays that is."""
    first = rankings[0]
    season = [first.season.name] if first.season else []
    plays = ngettext("{n} play", "{n} plays", first.plays)
    rules = ", ".join(ranking.rules.name for ranking in rankings)
    return " · ".join([rules, *season, *first.selection.labels(), plays])


def _notes(ranking: Ranking) -> list[str]:
    """The log's notices too, as whoever gave `rate` a frame has never seen the log."""
    notes = [*ranking.log.notices, *ranking.notices]
    unrated = ranking.unrated
    if count := len(unrated) + len(unrated.rejected):
        first = (
            Problem(unrated.where(0), unrated.unrated[0])
            if len(unrated)
            else Problem(*unrated.rejected[0])
        )
        notice = ngettext("{n} other play is not rated.", "{n} other plays are not rated.", count)
        notes.append(f"{notice} " + _("For example: {plays}.", plays=str(first).removesuffix(".")))
    return notes


def _of_table(table: Table, notes: list[str]) -> _Display:
    def text(at: int, cell: Cell) -> str:
        if cell is None or isinstance(cell, str):
            return cell or ""
        digits = table.digits if isinstance(cell, float) else 0
        return number(cell, digits, sign=at in table.signed and cell != 0)

    rows = list(table.rows)
    is_text = [any(isinstance(row[at], str) for row in rows) for at in range(len(table.columns))]
    cells = [[text(at, cell) for at, cell in enumerate(row)] for row in rows]
    return _Display(table.title, table.columns, cells, is_text, list(dict.fromkeys(notes)))
