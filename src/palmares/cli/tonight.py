"""The commands `predict` and `balance`."""

from typing import TYPE_CHECKING, Annotated

import typer

from palmares.cli.log_options import LogOptions
from palmares.cli.output import Output
from palmares.cli.rule_options import RuleOptions, StartFile
from palmares.cli.selection_options import Pace, at_pace
from palmares.cli.terminal import notify
from palmares.tables.table import Cell, Table

if TYPE_CHECKING:
    from palmares.plays.log import Log

Game = Annotated[str | None, typer.Option(metavar="TITLE", help="The title to be played.")]


def predict(
    source: LogOptions,
    side: Annotated[
        list[str], typer.Option(metavar="NAME[,NAME...]", help="A player or a team. Repeat it.")
    ],
    rules: RuleOptions,
    out: Output,
    start: StartFile = None,
    pace: Pace = None,
    game: Game = None,
    seated: Annotated[bool, typer.Option("--seated", help="The first side has seat 1.")] = False,
) -> None:
    """Give the chances and the stakes of a play to come.

    \b
    Examples:
      palmares predict plays.csv --side Anne --side Michel
      palmares predict plays.csv --side Anne --side Bo,Cy --rules shared-skill --game Azul
    """
    from palmares.analysis.predict import predict as analysis
    from palmares.standings.tables import value_cell

    rule_set, log = rules.load(), at_pace(source.read(), pace)
    sides = [_names(text, log) for text in side]
    prediction = analysis.predict(log, sides, rule_set, game=game, seated=seated, start=start)
    notify(*prediction.notices)
    rows: list[list[Cell]] = []
    for number, chances in enumerate(prediction.sides, 1):
        blank = [analysis.Stake(name, None, None, None, None) for name in chances.players]
        for stake in chances.stakes or blank:
            figures = [value_cell(figure, rule_set.system) for figure in stake[1:]]
            rows.append([number, stake.player, 100 * chances.win, *figures])
    columns = ("side", "player", "chance %", "value", "if first", "if drawn", "if last")
    table = Table(columns, rows, signed=(4, 5, 6))
    draw = [f"Draw: {prediction.draw:.2%}"] if prediction.draw else []
    out.emit(table, prediction.as_json, shown=[table, *draw])


def balance(
    source: LogOptions,
    players: Annotated[
        list[str],
        typer.Option("--players", "--player", metavar="NAME,NAME...", help="Who is here."),
    ],
    rules: RuleOptions,
    out: Output,
    teams: Annotated[
        int | None, typer.Option(metavar="N", help="How many teams; 2 by default.")
    ] = None,
    tables: Annotated[
        int | None, typer.Option(metavar="N", help="Seat close opponents together instead.")
    ] = None,
    start: StartFile = None,
    pace: Pace = None,
    game: Game = None,
) -> None:
    """Split tonight's players into the fairest teams or tables.

    \b
    Examples:
      palmares balance plays.csv --players Anne,Bo,Cy,Di
      palmares balance plays.csv --players Anne,Bo,Cy,Di,Ed,Flo,Gus --tables 2
    """
    from palmares.analysis.predict import balance as analysis

    rule_set, log = rules.load(), at_pace(source.read(), pace)
    names = [name for text in players for name in _names(text, log)]
    result = analysis.balance(
        log, names, rule_set, teams=teams, tables=tables, game=game, start=start
    )
    notify(*result.notices)
    rows: list[list[Cell]] = [
        [table if tables else team, ", ".join(side.players), 100 * side.win]
        for table, prediction in enumerate(result.tables, 1)
        for team, side in enumerate(prediction.sides, 1)
    ]
    columns = ("table", "player") if tables else ("team", "players")
    out.emit(Table((*columns, "chance %"), rows), result.as_json)


def _names(text: str, log: "Log") -> list[str]:
    from palmares.plays.names import split_names

    return split_names(text, lambda name: log.player_key(name) in log.player_numbers)
