"""The data for the report's sections. page.html leaves out a section whose data is empty."""

from typing import Any, NamedTuple

from markupsafe import Markup

from palmares.charts.curves import curve_chart, extent_of
from palmares.language import _
from palmares.plays.log import Log
from palmares.standings.head_to_head import Record, head_to_head
from palmares.standings.lists import Standing
from palmares.standings.ranking import Ranking, rate

# To keep the page readable, every section but the standings shows only the top of a large club.
_MOST_LINES, _MOST_CHARTS, _MOST_RIVALS, _MOST_TITLES, _MOST_TITLE_ROWS = 6, 24, 16, 60, 12
_RULES_WITH_DEVIATIONS = "shared-skill"


class Strengths(NamedTuple):
    charts: dict[str, Markup]
    """By player."""
    other_rules: str | None
    """The rules that gave the curves, if the table's own have no deviations."""


class TitleTable(NamedTuple):
    game: str
    plays: int
    rows: list[Standing]


class Rival(NamedTuple):
    standing: Standing
    records: list[Record | None]
    """Against each rival in turn; None where they have not met."""


def leaders_chart(ranking: Ranking) -> Markup:
    leaders = {row.player: ranking.curve(row.player) for row in ranking.standings[:_MOST_LINES]}
    return curve_chart(leaders, _("The leaders through time"), dated=ranking.log.dated)


def strengths(log: Log, ranking: Ranking, options: dict[str, Any]) -> Strengths:
    """Each player's curve, with its uncertainty."""
    players = [row.player for row in ranking.standings if row.plays][:_MOST_CHARTS]
    other_rules = None
    if ranking.replay.deviation is None:
        other_rules = _RULES_WITH_DEVIATIONS
        scope = {key: value for key, value in options.items() if key != "start"}
        ranking = rate(log, other_rules, **scope)
    curves = {player: ranking.curve(player) for player in players}
    extent = extent_of(curves)
    charts = {
        player: curve_chart({player: curve}, player, dated=log.dated, height=150, extent=extent)
        for player, curve in curves.items()
    }
    return Strengths(charts, other_rules)


def titles(log: Log, ranking: Ranking, options: dict[str, Any]) -> list[TitleTable]:
    if len(played := ranking.titles()) < 2:
        return []
    scope = {key: value for key, value in options.items() if key != "game"}
    scope["only_games"] = ranking.selection.filters.games
    tables = []
    for game in played[:_MOST_TITLES]:
        table = rate(log, ranking.rules, game=game, **scope)
        tables.append(TitleTable(game, table.plays, table.everyone[:_MOST_TITLE_ROWS]))
    return tables


def rivals(ranking: Ranking) -> list[Rival]:
    """Those who played most, in the order of the standings."""
    regulars = sorted(ranking.standings, key=lambda row: -row.plays)[:_MOST_RIVALS]
    if len(rows := [row for row in ranking.standings if row in regulars]) < 2:
        return []
    found = []
    for row in rows:
        records = {record.opponent: record for record in head_to_head(ranking, row.player)}
        found.append(Rival(row, [records.get(other.player) for other in rows]))
    return found
