"""The commands `backtest` and `tune`."""

from pathlib import Path
from typing import Annotated

import typer

from palmares.cli.log_options import LogOptions
from palmares.cli.output import Output, replacing
from palmares.cli.rule_options import RuleOptions, Scheduler, SeveralRules, StartFile
from palmares.cli.selection_options import Pace, at_pace
from palmares.cli.terminal import notify, progress_shown, say
from palmares.errors import InputError

Seed = Annotated[int, typer.Option(min=0, metavar="N", help="The same seed gives the same result.")]


def backtest(
    source: LogOptions,
    rules: SeveralRules,
    out: Output,
    tune: Annotated[
        bool, typer.Option("--tune", help="First fit each rule set to the earlier plays.")
    ] = False,
    start: StartFile = None,
    pace: Pace = None,
    seed: Seed = 0,
    scheduler: Scheduler = None,
) -> None:
    """Find which rules forecast your plays best.

    Each of the last 30% of the plays is forecast from earlier days only. A lower log loss is
    better, and a coin scores 0.6931. Without --rules, the usual ones are tried.

    \b
    Examples:
      palmares backtest plays.csv
      palmares backtest plays.csv --rules elo --rules shared-skill --tune
    """
    from palmares.analysis.backtest import backtest as analysis
    from palmares.analysis.backtest.tables import calibration_table, results_table
    from palmares.analysis.parallel import on_cluster

    rule_sets, log = rules.load(), at_pace(source.read(), pace)
    with on_cluster(scheduler), progress_shown() as progress:
        found = analysis.backtest(
            log, rule_sets, tune=tune, start=start, seed=seed, progress=progress
        )
    notify(*found.notices)
    results = results_table(found)
    out.emit(
        results,
        found.as_json,
        shown=[results, calibration_table([found.best]), found.recommendation],
        more_sheets=[calibration_table(found.results)],
    )


def tune(
    source: LogOptions,
    rules: RuleOptions,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE", help="Save as .toml.")
    ] = None,
    start: StartFile = None,
    pace: Pace = None,
    seed: Seed = 0,
    scheduler: Scheduler = None,
) -> None:
    """Write the rule set whose parameters best suit your plays.

    Only the first 70% of the plays are used, so `backtest` remains a fair test of the result.

    \b
    Examples:
      palmares tune plays.csv --rules elo -o best.toml
      palmares backtest plays.csv --rules elo --rules best.toml
    """
    from palmares.analysis.backtest import tune as analysis
    from palmares.analysis.parallel import on_cluster
    from palmares.rules.loading import rules_toml

    if output is not None and output.suffix.lower() != ".toml":
        raise InputError(f"{output}: the name must end in .toml.")
    given = rules.load()
    analysis.require_tunable(given)
    log = at_pace(source.read(), pace)
    with on_cluster(scheduler), progress_shown() as progress:
        tuned = analysis.tune(log, given, start=start, seed=seed, progress=progress)
    if tuned.system == given.system:
        notify("These plays give no reason to change any parameter.")
    named = tuned.updated({"name": f"{given.name}, tuned"})
    text = rules_toml(named, f"Fitted by `palmares tune`, with seed {seed}.")
    if output is None:
        say(text.rstrip())
    else:
        with replacing(output) as file:
            file.write(text.encode())
