"""Figures beside the standings: recent form, a player's titles, and the pairs of doubles."""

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


class Pair(NamedTuple):
    rank: int
    players: tuple[str, str]
    plays: int
    wins: int
    draws: int
    losses: int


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


def pair_standings(ranking: Ranking, player: str | None = None) -> list[Pair]:
    """Every team of two members, by most wins and then fewest losses; or one player's teams."""
    log = ranking.log
    sides = np.unique(log.entry_side[ranking.entries]) if log.has_teams else ranking.entries[:0]
    firsts = log.entries[sides[np.diff(log.entries)[sides] == 2]]
    members = np.sort(np.stack([log.player[firsts], log.player[firsts + 1]], axis=1), axis=1)
    known = ~log.guests[members].any(axis=1)
    codes = members[known, 0].astype(np.int64) * len(log.players) + members[known, 1]
    teams, team = np.unique(codes, return_inverse=True)
    counts = count_outcomes(team, ranking.outcomes[firsts[known]], len(teams)).tolist()
    rows = []
    for code, (wins, draws, losses) in zip(teams.tolist(), counts, strict=True):
        names = (log.players[member] for member in divmod(code, len(log.players)))
        one, other = sorted(names, key=str.casefold)
        rows.append(Pair(0, (one, other), wins + draws + losses, wins, draws, losses))
    left_out = set(ranking.leaving_out) - {player}
    rows = [row for row in rows if left_out.isdisjoint(row.players)]
    rows.sort(key=lambda row: (-row.wins, row.losses, [name.casefold() for name in row.players]))
    ranks: dict[tuple[int, int], int] = {}
    rows = [
        row._replace(rank=ranks.setdefault((row.wins, row.losses), at))
        for at, row in enumerate(rows, 1)
    ]
    if player is None:
        return rows
    name = log.players[log.find_player(player)]
    return [row for row in rows if name in row.players]
