"""The command `convert`."""

from palmares.cli.log_options import LogOptions
from palmares.cli.output import Output
from palmares.cli.terminal import notify


def convert(source: LogOptions, out: Output) -> None:
    """Write any sheets and exports as one log in the plain form.

    \b
    Examples:
      palmares convert bgstats.json -o plays.csv
      palmares convert 2024.xlsx 2025.xlsx --alias Anna=Ana -o plays.xlsx
    """
    from palmares.formats.plain import plain_json, plain_table

    log = source.read()
    notify(*(f"Left out {wrong.where}: {wrong.reason}." for wrong in log.rejected))
    if log.exact_names:
        notify("Give --exact-names again when you read the result.")
    out.emit(plain_table(log), lambda: plain_json(log))
