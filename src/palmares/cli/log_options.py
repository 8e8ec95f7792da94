"""The logs to read, and how."""

import csv
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from palmares.cli.asking import ask, can_ask, where_to_save
from palmares.cli.terminal import notify
from palmares.errors import InputError

if TYPE_CHECKING:
    from palmares.formats.layout import Layout
    from palmares.formats.sources import Upload
    from palmares.plays.log import Log

Read = TypeVar("Read", bound="Log | None")


class Dates(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"
    YEAR_FIRST = "year-first"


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
    sheet: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A workbook's sheet. Can be repeated.")
    ] = None
    dates: Annotated[Dates | None, typer.Option(help="How to read 01/02/2025.")] = None
    layout: Annotated[Path | None, typer.Option(metavar="FILE", help="A saved layout.")] = None
    save_layout: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save how the log was read, as TOML.")
    ] = None
    places_from_zero: Annotated[
        bool, typer.Option("--places-from-zero", help="Place 0 is the winner's.")
    ] = False
    value: Annotated[
        list[str] | None,
        typer.Option(
            metavar="WORD=MEANING",
            help="What a word in the cells means: win, loss, draw, absent, unplayed, played.",
        ),
    ] = None
    team_separator: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="What parts team-mates in a cell. Empty for nothing."),
    ] = None
    played_by: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="Who is in every play, if no column says. Can be repeated."
        ),
    ] = None
    guests: Annotated[
        list[str] | None, typer.Option(metavar="PATTERN", help="Names of one-off guests.")
    ] = None
    alias: Annotated[
        list[str] | None, typer.Option(metavar="OLD=NEW", help="Two spellings of one player.")
    ] = None
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="The text's encoding, such as cp1250.")
    ] = None
    title: Annotated[
        str | None, typer.Option(metavar="NAME", help="The title of plays that have none.")
    ] = None
    exact_names: Annotated[
        bool, typer.Option("--exact-names", help="ana and Ana are different players.")
    ] = False
    all_new: Annotated[
        bool, typer.Option("--all-new", help="Plays of different files are never the same play.")
    ] = False
    skip_invalid: Annotated[bool, typer.Option("--skip-invalid", help="Set wrong plays aside.")] = (
        False
    )

    def read(
        self,
        file: "Upload | None" = None,
        games: "Upload | None" = None,
        layout: "Layout | None" = None,
    ) -> "Log":
        """These stand in for the logs, the grades and the options for reading."""
        from palmares.formats.read import read

        return self.read_with(partial(read, file or self.logs), games, layout)[0]

    def read_with(
        self, reader: Callable[..., Read], games: "Upload | None", layout: "Layout | None"
    ) -> "tuple[Read, Layout]":
        """Also returns the layout, with what the user has answered."""
        from palmares.formats.layout import layout_from

        given = layout = layout or self.chosen_layout()
        while True:
            try:
                log = reader(
                    games=self.games or games, layout=layout, skip_invalid=self.skip_invalid
                )
                break
            except InputError as error:
                answer = ask(error) if can_ask() else None
                if not answer or (answered := layout_from(layout, **answer)) == layout:
                    raise
                layout = answered
        notify(*(() if log is None else log.notices))
        if path := self.save_layout or (layout is not given and where_to_save(self.logs[0])):
            self._save(layout, path)
        return log, layout

    def chosen_layout(self) -> "Layout":
        from palmares.formats.layout import layout_from, read_values

        columns: dict[str, list[str]] = {}
        for text in self.column or ():
            role, names = split_setting(text, "--column", "player=Name")
            # Read as CSV, so that a header with a comma can be given in quotes.
            cells = next(csv.reader([" ".join(names.split())], skipinitialspace=True))
            columns.setdefault(role, []).extend(filter(None, cells))
        return layout_from(
            self.layout,
            columns=columns,
            header=not self.no_header,
            sheet=self.sheet,
            dates=self.dates and self.dates.value,
            places_from_zero=self.places_from_zero,
            values=read_values(self.value or ()),
            team_separator=self.team_separator,
            played_by=self.played_by,
            guests=self.guests,
            encoding=self.encoding,
            title=self.title,
            exact_names=self.exact_names,
            all_new=self.all_new,
            aliases=dict(split_setting(text, "--alias", "Anna=Ana") for text in self.alias or ()),
        )

    def _save(self, layout: "Layout", path: Path) -> None:
        """Saves only what the user gave or answered. The rest is detected again each time."""
        from palmares.cli.output import replacing

        if path.suffix.lower() != ".toml":
            raise InputError(f"{path}: the name of a layout must end in .toml.")
        with replacing(path) as file:
            file.write(layout.to_toml().encode())
