"""The command `convert`."""

from pathlib import Path
from typing import Annotated

import typer

from palmares.cli.event_options import SYSTEMS, EventOptions
from palmares.cli.log_options import LogOptions
from palmares.cli.output import Format, Output, replacing
from palmares.cli.terminal import notify
from palmares.errors import InputError


def convert(
    source: LogOptions,
    format: Annotated[Format, typer.Option(help="How to print the result.")] = Format.TABLE,
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="FILE", help="Save as .csv, .json, .xlsx or .trf."),
    ] = None,
    event: Annotated[
        str | None, typer.Option(metavar="NAME", help="For .trf: which event.")
    ] = None,
    system: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"For .trf: {SYSTEMS}.")
    ] = None,
) -> None:
    """Write any sheets and exports as one log in the plain form, or one event as TRF.

    \b
    Examples:
      palmares convert bgstats.json -o plays.csv
      palmares convert 2024.xlsx 2025.xlsx --alias Anna=Ana -o plays.xlsx
      palmares convert plays.csv --event "Spring open" -o open.trf
    """
    from palmares.formats.plain import plain_json, plain_table

    if output and output.suffix.lower() == ".trf" and format == Format.TABLE:
        _write_trf(source, EventOptions(event=event, system=system), output)
        return
    if event or system:
        raise InputError("--event and --system are for -o FILE.trf.")
    out = Output(format=format, output=output)
    log = source.read()
    notify(*(f"Left out {wrong.where}: {wrong.reason}." for wrong in log.rejected))
    if log.exact_names:
        notify("Give --exact-names again when you read the result.")
    out.emit(plain_table(log), lambda: plain_json(log))


def _write_trf(source: LogOptions, options: EventOptions, path: Path) -> None:
    from palmares.events.trf_writing import write_trf

    event = options.read(source, ended=True, elo=False)
    data = write_trf(event)
    if event.game != "Chess":
        notify("A TRF file holds no title or scores, and reads back as Chess with colours.")
    with replacing(path) as file:
        file.write(data)
