"""The command `duel`."""

from collections.abc import Callable
from typing import Annotated, TypeVar

import typer

from palmares.cli.output import Output
from palmares.cli.rule_options import RuleOptions
from palmares.errors import InputError
from palmares.tables.table import Table

Number = TypeVar("Number", int, float)


def duel(
    first: Annotated[float, typer.Argument(metavar="A", help="The first player's rating.")],
    second: Annotated[float, typer.Argument(metavar="B", help="The second player's rating.")],
    winner: Annotated[int, typer.Option(metavar="1|2|0", help="Who won; 0 is a draw.")],
    rules: RuleOptions,
    out: Output,
    plays: Annotated[
        str | None, typer.Option(metavar="A,B", help="Earlier games, where K depends on them.")
    ] = None,
    deviations: Annotated[
        str | None, typer.Option(metavar="A,B", help="Deviations, for systems that have them.")
    ] = None,
) -> None:
    """Work out two ratings after one game.

    \b
    Examples:
      palmares duel 2300 1800 --winner 1
      palmares duel 2300 1800 --winner 0 --rules elo-stepped --plays 40,12
    """
    from palmares.analysis.predict import duel as calculator

    result = calculator.duel(
        first,
        second,
        winner,
        rules.load(),
        plays=_two_numbers("--plays", plays, int) if plays else (0, 0),
        deviations=_two_numbers("--deviations", deviations, float) if deviations else (None, None),
    )
    rows = zip((1, 2), (first, second), result.expected, result.after, result.working, strict=True)
    table = Table(("player", "before", "expected", "after", "working"), list(rows))
    out.emit(table, result._asdict, shown=[str(result)])


def _two_numbers(option: str, text: str, kind: Callable[[str], Number]) -> tuple[Number, Number]:
    try:
        first, second = map(kind, text.split(","))
    except ValueError:
        raise InputError(f'{option} "{text}" must be two numbers, such as 40,12.') from None
    return first, second
