"""The options that say which event is meant, and how it is run."""

import csv
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from palmares.cli.log_options import LogOptions
from palmares.cli.terminal import notify
from palmares.errors import InputError

if TYPE_CHECKING:
    from palmares.events.facts import Event, Points

SYSTEMS = "swiss, round-robin, double-round-robin, knockout, double-knockout or tables"


def split_names(text: str) -> list[str]:
    """Read as CSV, so that "Smith, Ana" can be given in quotes."""
    return next(csv.reader([" ".join(text.split())], skipinitialspace=True), [])


def _points(text: str) -> "Points":
    from palmares.events.facts import Points

    try:
        figures = [float(each) for each in text.split(",")]
    except ValueError:
        figures = []
    if len(figures) not in (3, 4):
        raise InputError(f'--points "{text}" is not a win, a draw and a loss. Write it like 3,1,0.')
    return Points(*figures)


@dataclass(kw_only=True)
class EventOptions:
    event: Annotated[
        str | None, typer.Option(metavar="NAME", help="Which of the log's events.")
    ] = None
    system: Annotated[str | None, typer.Option(metavar="NAME", help=f"{SYSTEMS}.")] = None
    players: Annotated[
        str | None, typer.Option(metavar="A,B,C", help="The entrants, best first. A team is A+B.")
    ] = None
    points: Annotated[
        str | None, typer.Option(metavar="WIN,DRAW,LOSS[,BYE]", help="By default 1,0.5,0.")
    ] = None
    tie_breaks: Annotated[
        str | None, typer.Option(metavar="CODES", help="In order, such as BH/C1,BH,SB.")
    ] = None
    groups: Annotated[int | None, typer.Option(help="Cut a round-robin into groups.")] = None
    qualifiers: Annotated[
        int | None, typer.Option(help="How many of each group go on to a knock-out.")
    ] = None
    third_place: Annotated[
        bool, typer.Option("--third-place", help="A knock-out plays for third place.")
    ] = False
    withdrawn: Annotated[str | None, typer.Option(metavar="A,B", help="Those who have left.")] = (
        None
    )
    settle: Annotated[
        str | None, typer.Option(metavar="A,B", help="The order of those whom nothing else parts.")
    ] = None

    def read(self, source: LogOptions, *, ended: bool, elo: bool = True, **more: Any) -> "Event":
        """`more` are fields of `Event`. One that is None is left to the files.

        With `elo`, entrants whom a log lists no rating for have one from its earlier plays.
        """
        from palmares.events.checks import check_event, format_named
        from palmares.events.entrants import find_entrant
        from palmares.events.tie_breaks import parse_tie_breaks

        options = more | {
            "system": format_named(self.system) if self.system else None,
            "points": _points(self.points) if self.points is not None else None,
            "tie_breaks": None if self.tie_breaks is None else parse_tie_breaks(self.tie_breaks),
            "groups": self.groups,
            "qualifiers": self.qualifiers,
            "third_place": self.third_place or None,
        }
        event = self._open(source, ended, elo, {k: v for k, v in options.items() if v is not None})
        away, settled = (
            [find_entrant(event, name) for name in split_names(text or "")]
            for text in (self.withdrawn, self.settle)
        )
        entrants = [
            e._replace(withdrawn=True) if at in away else e for at, e in enumerate(event.entrants)
        ]
        event = replace(event, entrants=entrants, settled=settled)
        check_event(event)
        return event

    def _open(self, source: LogOptions, ended: bool, elo: bool, options: dict[str, Any]) -> "Event":
        from palmares.events.entrants import new_event
        from palmares.events.sources import event_from_log, event_names
        from palmares.events.trf_reading import event_from_trf, trf_text
        from palmares.formats.limits import MAX_BYTES
        from palmares.formats.sources import load

        # A pipe can be read only once.
        file = load(source.logs[0], MAX_BYTES) if len(source.logs or ()) == 1 else None
        if file and trf_text(file, layout := source.chosen_layout()):
            if self.players is not None:
                raise InputError("A TRF file has its own entrants. Leave out --players.")
            found = event_from_trf(file, layout=layout, ended=ended, **options)
            self._check_name(found.event.name, source.logs[0])
        elif not ended and "system" not in options:
            raise InputError(f"Give --system: {SYSTEMS}.")
        elif source.logs:
            log = source.read(file)
            options |= {"entrants": self._entrants(log.players), "ended": ended}
            options |= {} if elo else {"ratings": {}}
            if not self.event and len(names := event_names(log)) > 1:
                listed = ", ".join(f'"{name}"' for name in names[-20:])
                raise InputError(f"The log has several events. Give one to --event: {listed}.")
            found = event_from_log(log, self.event, **options)
        elif entrants := self._entrants(()):
            return new_event(entrants, name=self.event or "", **options)
        else:
            raise InputError("Give a TRF file, a log, or the entrants with --players.")
        notify(*found.notices)
        return found.event

    def _check_name(self, name: str, file: Path) -> None:
        from palmares.plays.names import name_key

        if self.event and name_key(self.event) != name_key(name):
            raise InputError(f'{file} holds the event "{name}", not "{self.event}".')

    def _entrants(self, known: tuple[str, ...]) -> list[list[str]] | None:
        if self.players is None:
            return None
        return [[name] if name in known else name.split("+") for name in split_names(self.players)]
