"""A back-test as tables."""

from collections.abc import Sequence

from palmares.analysis.backtest.backtest import Backtest, Result
from palmares.language import _, ngettext, percent
from palmares.tables.table import Cell, Table


def results_table(found: Backtest) -> Table:
    columns = [
        _("Rules"),
        _("Log loss"),
        _("Accuracy"),
        _("Behind the best"),
        _("Standard error"),
        _("Verdict"),
    ]
    rows = [
        (result.rules, result.log_loss, result.accuracy, *result.against_best, verdict)
        for result in (*found.results, found.coin)
        for verdict in [_("baseline") if result is found.coin else found.verdict(result)]
    ]
    title = ngettext("Forecasts of {n} play", "Forecasts of the last {n} plays", found.coin.plays)
    return Table(columns, rows, title, digits=4)


def calibration_table(results: Sequence[Result]) -> Table:
    """What favourites were expected to score, beside what they did score."""
    columns = [_("Rules"), _("Favourite's chance"), _("Pairs"), _("Forecast"), _("Observed")]
    rows: list[tuple[Cell, ...]] = [
        (result.rules, _("{low} to {high}", low=percent(low), high=percent(high)), *figures)
        for result in results
        for low, high, *figures in result.calibration
    ]
    return Table(columns, rows, _("Calibration"), digits=3)
