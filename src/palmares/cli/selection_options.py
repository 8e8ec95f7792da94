"""The options that choose which plays a table is about."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import typer

from palmares.cli.rule_options import StartFile
from palmares.cli.terminal import notify, progress_shown

if TYPE_CHECKING:
    from palmares.plays.log import Log
    from palmares.rules.rule_set import RuleSet
    from palmares.standings.ranking import Ranking


Pace = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME", help="classical, rapid, blitz or bullet. Can be repeated."),
]


def at_pace(log: "Log", pace: list[str] | None) -> "Log":
    """For the commands that choose plays in no other way."""
    from palmares.standings.filters import Filters

    return log.select(Filters(pace=tuple(pace)).passing(log)) if pace else log


class Sides(StrEnum):
    SINGLES = "singles"
    TEAMS = "teams"


@dataclass(kw_only=True)
class SelectionOptions:
    """Each field is the keyword of `rate` with the same name."""

    start: StartFile = None
    season: Annotated[
        str | None,
        typer.Option(
            metavar="KEY", help="One season: 2025, 2025-H1, 2025-Q2, 2025-03 or DATE..DATE."
        ),
    ] = None
    since: Annotated[
        str | None,
        typer.Option("--from", metavar="DATE", help="Points start that day; ratings carry over."),
    ] = None
    as_of: Annotated[
        str | None, typer.Option(metavar="DATE", help="The table as it stood at that day's end.")
    ] = None
    game: Annotated[
        list[str] | None, typer.Option(metavar="TITLE", help="One title. Can be repeated.")
    ] = None
    only_games: Annotated[
        list[str] | None,
        typer.Option(
            "--only-game",
            metavar="TITLE",
            help="As if the log had no other titles. Can be repeated.",
        ),
    ] = None
    event: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="One tournament. Can be repeated.")
    ] = None
    location: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="One location. Can be repeated.")
    ] = None
    pace: Pace = None
    sides: Annotated[Sides | None, typer.Option(help="Only singles, or only team plays.")] = None
    skip_unrateable: Annotated[
        bool, typer.Option("--skip-unrateable", help="Set aside plays that the rules cannot rate.")
    ] = False

    def keywords(self) -> dict[str, Any]:
        """As `rate` takes them."""
        return dict(vars(self))

    def rate(self, log: "Log", rules: "RuleSet") -> "Ranking":
        from palmares.standings.ranking import rate

        with progress_shown() as progress:
            ranking = rate(log, rules, progress=progress, **self.keywords())
        notify(*(notice for notice in ranking.notices if notice not in log.notices))
        return ranking
