"""The command `audit`."""

import textwrap
from typing import Annotated

import typer

from palmares.cli.log_options import LogOptions
from palmares.cli.output import Output
from palmares.cli.rule_options import RuleOptions, Scheduler
from palmares.cli.selection_options import SelectionOptions
from palmares.cli.terminal import progress_shown
from palmares.tables.table import Table

_COLUMNS = ("game", "plays", "seat_advantage", "handicap", "favourite_ahead", "luck")


def audit(
    source: LogOptions,
    rules: RuleOptions,
    selection: SelectionOptions,
    out: Output,
    seed: Annotated[int, typer.Option(metavar="N", help="Seeds the shuffles.")] = 0,
    trials: Annotated[
        int | None, typer.Option(metavar="N", help="How many shuffles; up to 400 by default.")
    ] = None,
    scheduler: Scheduler = None,
) -> None:
    """Say what a table rewards: attendance, luck, seats or skill.

    \b
    Examples:
      palmares audit plays.csv --rules club-points --games games.csv --season 2025
    """
    from palmares.analysis.audit import audit as analysis
    from palmares.analysis.parallel import on_cluster

    rule_set, log = rules.load(), source.read()
    with on_cluster(scheduler), progress_shown() as progress:
        result = analysis.audit(
            log, rule_set, seed=seed, trials=trials, progress=progress, **selection.keywords()
        )
    paragraphs = result.sentences + [
        f"{each.title.name or 'All plays'} ({each.plays}). {' '.join(each.sentences)}"
        for each in result.games
        if each.sentences
    ]
    if unjudged := sum(not each.sentences for each in result.games):
        paragraphs.append(f"Titles with no seats and too few plays to judge: {unjudged}.")
    rows = [[game[column] for column in _COLUMNS] for game in result.as_json()["games"]]
    keys = ("attendance_bias", "leader", "leader_probability")
    overall = Table(keys, [[getattr(result, key) for key in keys]], "Overall")
    out.emit(
        Table(_COLUMNS, rows, "Titles"),
        result.as_json,
        shown=[textwrap.fill(paragraph, 96) for paragraph in paragraphs],
        more_sheets=[overall],
    )
