"""The command `report`."""

from pathlib import Path
from typing import Annotated

import typer

from palmares.cli.log_options import LogOptions
from palmares.cli.output import replacing
from palmares.cli.rule_options import SeveralRules
from palmares.cli.selection_options import SelectionOptions
from palmares.cli.terminal import progress_shown
from palmares.errors import InputError
from palmares.language import LANGUAGES, speaking


def report(
    source: LogOptions,
    rules: SeveralRules,
    selection: SelectionOptions,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE", help="The page to write.")
    ] = None,
    title: Annotated[str, typer.Option(metavar="TEXT", help="The page's heading.")] = "",
    audit: Annotated[bool, typer.Option("--audit", help="Add the audit.")] = False,
    language: Annotated[str, typer.Option(metavar="|".join(LANGUAGES))] = "en",
) -> None:
    """Write one self-contained page, with tables and charts.

    The first --rules gives the standings. Any others are compared with it.

    \b
    Examples:
      palmares report plays.csv -o club.html
      palmares report plays.csv --rules elo --rules glicko2 --audit --language fr -o club.html
    """
    from palmares.report import page

    if language not in LANGUAGES:
        raise InputError(f'--language "{language}" is not one of {", ".join(LANGUAGES)}.')
    if output is not None and output.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{output}: a report is a web page, so its name must end in .html.")
    with speaking(language), progress_shown() as progress:
        rule_sets, log = rules.load(default="elo"), source.read()
        html = page.report(
            log,
            rule_sets[0],
            title=title,
            compare=rule_sets[1:],
            audit=audit,
            progress=progress,
            **selection.keywords(),
        )
    if output is None:
        print(html, end="")
        return
    with replacing(output) as file:
        file.write(html.encode())
