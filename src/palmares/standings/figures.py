"""Figures beside the standings: recent form, and a player's titles."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from palmares.standings.outcomes import Outcome, count_outcomes
from palmares.standings.ranking import Ranking


class TitleFigures(NamedTuple):
    game: str
    plays: int
    wins: int
    draws: int
    losses: int
    change: float
    """What these plays added to the player's value."""


def recent_form(
    ranking: Ranking, players: Iterable[str], length: int = 5
) -> dict[str, list[Outcome]]:
    """Each player's last outcomes among the table's plays, oldest first."""
    log = ranking.log
    numbers = {name: log.find_player(name) for name in players}
    entries = ranking.entries[np.isin(log.player[ranking.entries], list(numbers.values()))]
    entries = entries[np.argsort(log.player[entries], kind="stable")]
    owner, outcome = log.player[entries], ranking.outcomes[entries]
    form = {}
    for name, number in numbers.items():
        start, stop = np.searchsorted(owner, np.array([number, number + 1], owner.dtype))
        form[name] = list(map(Outcome, outcome[max(start, stop - length) : stop].tolist()))
    return form


def title_figures(ranking: Ranking, player: str) -> list[TitleFigures]:
    """The player's record in every named title, most played first."""
    log, entries = ranking.log, ranking.entries_of(player)
    games = log.game[log.entry_play[entries]]
    counts = count_outcomes(games, ranking.outcomes[entries], len(log.titles)).tolist()
    gained = np.bincount(games, ranking.working.changes(entries), len(log.titles)).tolist()
    rows = [
        TitleFigures(title.name, wins + draws + losses, wins, draws, losses, change)
        for title, (wins, draws, losses), change in zip(log.titles, counts, gained, strict=True)
        if title.name and wins + draws + losses
    ]
    return sorted(rows, key=lambda row: (-row.plays, row.game.casefold()))
