"""The `palmares` command."""

import io
import sys
from contextlib import suppress
from typing import Annotated, NoReturn

import typer

from palmares.cli import (
    audit,
    chat,
    compare,
    convert,
    destinations,
    duel,
    events,
    forecasting,
    games,
    honours,
    report,
    rules,
    site,
    standings,
    tonight,
)
from palmares.cli.groups import with_groups
from palmares.cli.terminal import notices_shown, strip_controls
from palmares.cli.wording import for_the_command
from palmares.errors import InputError

COMMANDS = (
    standings.rank,
    standings.explain,
    honours.honours,
    duel.duel,
    compare.compare,
    forecasting.backtest,
    forecasting.tune,
    tonight.predict,
    tonight.balance,
    events.pair,
    events.crosstable,
    audit.audit,
    report.report,
    convert.convert,
    games.games,
    rules.rules,
    site.serve,
)

site.club.command()(chat.chat)
site.club.add_typer(destinations.announce, name="announce")
site.club.add_typer(destinations.webhook, name="webhook")


def make_app(arguments: list[str]) -> typer.Typer:
    """Options are slow to build, so a command that these arguments do not name is only listed."""
    app = typer.Typer(
        name="palmares",
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback()(_palmares)
    for command in COMMANDS:
        if command.__name__ in arguments:
            app.command()(with_groups(command))
        else:
            app.command(command.__name__, help=command.__doc__)(lambda: None)
    app.add_typer(
        site.club if "club" in arguments else typer.Typer(name="club", help=site.club.info.help)
    )
    return app


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"palmares {version('palmares')}")
        raise typer.Exit


def _palmares(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Print the version.")
    ] = False,
) -> None:
    """Ratings and rankings for game clubs: one log of plays, any rule set.

    \b
    Examples:
      palmares rank plays.csv
      palmares explain plays.csv --player Anne
      palmares compare plays.csv --rules elo --rules glicko2
      palmares serve --demo
    """


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        with notices_shown():
            _run(arguments)
    except InputError as error:
        _fail(for_the_command(error))
    except Exception as error:
        from palmares.web.hosting.faults import storage_fault

        if not (fault := storage_fault(error)):
            raise
        # Otherwise Python tries the output again as it exits, and reports that too.
        with suppress(OSError):
            sys.stdout.close()
        _fail(fault)


def _run(arguments: list[str] | None) -> None:
    try:
        make_app(sys.argv if arguments is None else arguments)(arguments, prog_name="palmares")
    finally:
        # A short result that goes to a full disk fails only here.
        with suppress(BrokenPipeError):
            sys.stdout.flush()


def _fail(message: str) -> NoReturn:
    typer.secho(f"Error: {strip_controls(message)}", err=True, fg="red")
    sys.exit(2)
