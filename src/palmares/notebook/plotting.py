"""`Ranking.plot`: whose curves are drawn."""

from typing import Any

from palmares.charts.curves import MOST_LINES
from palmares.charts.plot import Plot, curve_plot
from palmares.errors import InputError, require
from palmares.language import _
from palmares.notebook.display import heading
from palmares.standings.ranking import Ranking


def plot(ranking: Ranking, players: Any, title: str | None) -> Plot:
    require("title", title, str | None, '"Our club"')
    log = ranking.log
    if players is None:
        names = [row.player for row in ranking.everyone if row.plays][:MOST_LINES]
    else:
        names = [log.players[player] for player in log.find_players(players).tolist()]
    if len(names) > MOST_LINES:
        message = _("A plot has room for {limit} players. Choose fewer.", limit=MOST_LINES)
        raise InputError(message)
    curves = {name: ranking.curve(name) for name in names}
    return curve_plot(curves, heading([ranking]) if title is None else title, dated=log.dated)
