"""The data for the report's sections. page.html leaves out a section whose data is empty."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from palmares.charts.curves import curve_chart, extent_of
from palmares.language import _
from palmares.rules.loading import preset
from palmares.standings.doubles import Pair, pair_standings
from palmares.standings.filters import Filters
from palmares.standings.head_to_head import Record, head_to_head
from palmares.standings.lists import Standing
from palmares.standings.ranking import Ranking, rate_selection

# To keep the page readable, every section but the standings shows only the top of a large club,
# and says so.
_MOST_LINES, _MOST_CHARTS, _MOST_RIVALS, _MOST_PAIRS, _MOST_TITLE_ROWS = 6, 24, 16, 60, 12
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
    total: int
    """How many rows the whole table has."""


class Pairs(NamedTuple):
    rows: list[Pair]
    total: int


class Rival(NamedTuple):
    standing: Standing
    records: list[Record | None]
    """Against each rival in turn; None where they have not met."""


def leaders_chart(ranking: Ranking) -> Markup:
    leaders = {row.player: ranking.curve(row.player) for row in ranking.standings[:_MOST_LINES]}
    return curve_chart(leaders, _("The leaders through time"), dated=ranking.log.dated)


def strengths(ranking: Ranking) -> Strengths:
    """Each player's curve, with its uncertainty."""
    players = [row.player for row in ranking.standings if row.plays][:_MOST_CHARTS]
    other_rules = None
    if ranking.replay.deviation is None:
        other_rules = _RULES_WITH_DEVIATIONS
        chosen = replace(ranking.selection, season=ranking.season, filters=Filters())
        ranking = rate_selection(ranking.log, preset(other_rules), chosen)
    curves = {player: ranking.curve(player) for player in players}
    extent, dated = extent_of(curves), ranking.log.dated
    charts = {
        player: curve_chart({player: curve}, player, dated=dated, height=150, extent=extent)
        for player, curve in curves.items()
    }
    return Strengths(charts, other_rules)


def titles(ranking: Ranking, title_table: Callable[[str], Ranking]) -> list[TitleTable]:
    if len(played := ranking.titles()) < 2:
        return []
    tables = []
    for game in played:
        table = title_table(game)
        rows = table.everyone
        tables.append(TitleTable(game, table.plays, rows[:_MOST_TITLE_ROWS], len(rows)))
    return tables


def pairs(ranking: Ranking) -> Pairs:
    rows = pair_standings(ranking)
    return Pairs(rows[:_MOST_PAIRS], len(rows))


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
