"""The logs to read, and how."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from palmares.cli.terminal import notify
from palmares.errors import InputError

if TYPE_CHECKING:
    from palmares.plays.log import Log


class Dates(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


def split_setting(text: str, option: str, example: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not (equals and key.strip()):
        raise InputError(f'{option} "{text}" lacks a name or "=". Write it like {example}.')
    return key.strip(), value


@dataclass(kw_only=True)
class LogOptions:
    logs: Annotated[
        list[Path], typer.Argument(metavar="LOG...", help="Sheets or exports, read as one log.")
    ]
    games: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The titles' grades: see `games`.")
    ] = None
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="ROLE=COL[,COL...]", help="Say what a column holds."),
    ] = None
    no_header: Annotated[bool, typer.Option("--no-header", help="The first row is a play.")] = False
    sheet: Annotated[str | None, typer.Option(metavar="NAME", help="A workbook's sheet.")] = None
    dates: Annotated[Dates | None, typer.Option(help="How to read 01/02/2025.")] = None
    layout: Annotated[Path | None, typer.Option(metavar="FILE", help="A saved layout.")] = None
    guests: Annotated[
        list[str] | None, typer.Option(metavar="PATTERN", help="Names of one-off guests.")
    ] = None
    alias: Annotated[
        list[str] | None, typer.Option(metavar="OLD=NEW", help="Two spellings of one player.")
    ] = None
    skip_invalid: Annotated[bool, typer.Option("--skip-invalid", help="Set wrong plays aside.")] = (
        False
    )

    def read(self) -> "Log":
        from palmares.formats.reading import read

        columns = (split_setting(text, "--column", "player=Name") for text in self.column or ())
        log = read(
            *self.logs,
            games=self.games,
            columns={role: names.split(",") for role, names in columns},
            header=not self.no_header,
            sheet=self.sheet,
            dates=self.dates,
            layout=self.layout,
            guests=self.guests or (),
            aliases=dict(split_setting(text, "--alias", "Anna=Ana") for text in self.alias or ()),
            skip_invalid=self.skip_invalid,
        )
        notify(*log.notices)
        return log
