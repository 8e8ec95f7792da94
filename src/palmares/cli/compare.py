"""The command `compare`."""

from palmares.cli.log_options import LogOptions
from palmares.cli.output import Output
from palmares.cli.rule_options import SeveralRules
from palmares.cli.selection_options import SelectionOptions
from palmares.errors import InputError


def compare(
    source: LogOptions, rules: SeveralRules, selection: SelectionOptions, out: Output
) -> None:
    """Show the standings under several rule sets, side by side.

    Places gained and lost are counted against the first rule set. A workbook also has a sheet
    per title.

    \b
    Examples:
      palmares compare plays.csv --rules elo --rules glicko2
      palmares compare plays.csv --games games.csv --season 2025 \\
          --rules club-points --rules next-year.toml -o debate.xlsx
    """
    from palmares.analysis.compare import comparison_table, side_by_side, title_tables

    rule_sets = rules.load()
    if len(rule_sets) < 2:
        raise InputError("Give --rules at least twice, such as --rules elo --rules glicko2.")
    log = source.read()
    comparison = side_by_side([selection.rate(log, rule_set) for rule_set in rule_sets])
    out.emit(
        comparison_table(comparison, "Standings"),
        comparison.as_json,
        shown=[comparison_table(comparison)],
        more_sheets=title_tables(log, comparison, **selection.keywords()),
    )
