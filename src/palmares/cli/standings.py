"""The commands `rank` and `explain`."""

from collections import Counter
from typing import TYPE_CHECKING, Annotated, Any

import typer

from palmares.cli.log_options import LogOptions
from palmares.cli.output import Output
from palmares.cli.rule_options import RuleOptions
from palmares.cli.selection_options import SelectionOptions
from palmares.cli.terminal import notify
from palmares.errors import InputError
from palmares.language import ngettext
from palmares.tables.table import Table

if TYPE_CHECKING:
    from palmares.standings.ranking import Ranking


def rank(
    source: LogOptions,
    rules: RuleOptions,
    selection: SelectionOptions,
    out: Output,
    by_play: Annotated[
        bool,
        typer.Option("--play-by-play", help="With --game: a row per play, a column per player."),
    ] = False,
    pairs: Annotated[bool, typer.Option("--pairs", help="A table of the teams of two.")] = False,
) -> None:
    """Print the standings.

    \b
    Examples:
      palmares rank plays.csv
      palmares rank plays.csv --rules club-points --games games.csv --season 2025
      palmares rank plays.csv --game Agricola --play-by-play
      palmares rank plays.csv --set k=24 -o standings.xlsx
    """
    from palmares.standings.doubles import pair_standings
    from palmares.standings.sheet import play_by_play
    from palmares.standings.tables import pairs_table, sheet_table, standings_table

    if by_play and len(selection.game or selection.only_games or ()) != 1:
        raise InputError("--play-by-play shows one title. Name it with --game.")
    if by_play and pairs:
        raise InputError("Give --play-by-play or --pairs, not both.")
    rule_set = rules.load()
    ranking = selection.rate(source.read(), rule_set)
    _report_skipped(ranking)
    if pairs:
        teams = pair_standings(ranking)
        records = [team._asdict() for team in teams]
        out.emit(pairs_table(teams), lambda: ranking.as_json() | {"pairs": records})
        return
    apart = {"Inactive": ranking.inactive, "Not ranked yet": ranking.unranked}
    shown = [
        standings_table(ranking, ranking.standings),
        *(standings_table(ranking, rows, title) for title, rows in apart.items() if rows),
    ]
    everyone = standings_table(ranking, ranking.everyone, "Standings")
    if not by_play:
        out.emit(everyone, ranking.as_json, shown=shown)
        return
    sheet = play_by_play(ranking)
    table = sheet_table(sheet, rule_set.system, "Play by play")

    def as_json() -> dict[str, Any]:
        plays = [row._asdict() for row in sheet.rows]
        return ranking.as_json() | {"sheet": {"players": sheet.players, "plays": plays}}

    parts: list[Table | str] = [*shown, table, "· did not play"]
    out.emit(table, as_json, shown=parts, more_sheets=[everyone])


def explain(
    source: LogOptions,
    rules: RuleOptions,
    selection: SelectionOptions,
    out: Output,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="One player only.")] = None,
) -> None:
    """Show each change, with its working.

    \b
    Examples:
      palmares explain plays.csv --player Anne
      palmares explain plays.csv --rules club-points --games games.csv --season 2025
    """
    from palmares.standings.tables import explanations_table

    rule_set = rules.load()
    ranking = selection.rate(source.read(), rule_set)
    _report_skipped(ranking)
    entries = ranking.explain(player)
    table = explanations_table(entries, rule_set.system)
    out.emit(table, lambda: {"entries": [entry._asdict() for entry in entries]})


def _report_skipped(ranking: "Ranking") -> None:
    """Say how many plays were rated, and why the others were not."""
    rated = ngettext("{n} play rated", "{n} plays rated", ranking.plays)
    reasons = Counter(ranking.unrated.unrated[play] for play in range(len(ranking.unrated)))
    reasons["wrong"] = len(ranking.log.rejected)
    left = ", ".join(f"{count} {reason}" for reason, count in (+reasons).most_common())
    notify(f"{rated} under {ranking.rules.name}" + (f"; skipped: {left}." if left else "."))
