"""The table of the pairs of doubles."""

from collections.abc import Sequence
from typing import NamedTuple, overload
from weakref import WeakKeyDictionary

import numpy as np

from palmares.arrays import Ints
from palmares.plays.names import name_key
from palmares.standings.outcomes import count_outcomes
from palmares.standings.ranking import Ranking


class Pair(NamedTuple):
    rank: int
    players: tuple[str, str]
    plays: int
    wins: int
    draws: int
    losses: int


class Pairs(Sequence[Pair]):
    """Every team of two members, by most wins and then fewest losses; or one player's teams.

    A row is made only when it is read: a large club has many thousands, and a page shows a few.
    """

    def __init__(self, ranking: Ranking, player: str | None = None) -> None:
        log = ranking.log
        if ranking not in _counted:
            _counted[ranking] = _count_pairs(ranking)
        members, counts = _counted[ranking]
        leaving = (name_key(name) for name in ranking.leaving_out if name != player)
        left_out = [log.player_numbers[key] for key in leaving if key in log.player_numbers]
        rows = np.flatnonzero(~np.isin(members, left_out).any(axis=1))
        wins, losses = counts[rows, 0], counts[rows, 2]
        differs = (np.diff(wins, prepend=-1) != 0) | (np.diff(losses, prepend=-1) != 0)
        ranks = np.maximum.accumulate(np.where(differs, np.arange(1, len(rows) + 1), 0))
        if player is not None:
            own = (members[rows] == log.find_player(player)).any(axis=1)
            rows, ranks = rows[own], ranks[own]
        self._names, self._ranks = log.players, ranks
        self._members, self._counts = members[rows], counts[rows]

    def __len__(self) -> int:
        return len(self._ranks)

    @overload
    def __getitem__(self, at: int) -> Pair: ...
    @overload
    def __getitem__(self, at: slice) -> list[Pair]: ...
    def __getitem__(self, at: int | slice) -> Pair | list[Pair]:
        if isinstance(at, slice):
            return [self[each] for each in range(len(self))[at]]
        one, other = (self._names[member] for member in self._members[at].tolist())
        counts = self._counts[at].tolist()
        return Pair(int(self._ranks[at]), (one, other), sum(counts), *counts)


def pair_standings(ranking: Ranking, player: str | None = None) -> list[Pair]:
    return list(Pairs(ranking, player))


_counted: WeakKeyDictionary[Ranking, tuple[Ints, Ints]] = WeakKeyDictionary()


def _count_pairs(ranking: Ranking) -> tuple[Ints, Ints]:
    """Each pair's two players, and its wins, draws and losses, in the table's order."""
    log = ranking.log
    entries = ranking.entries if log.has_teams else ranking.entries[:0]
    sides = log.entry_side[entries]
    firsts = entries[(log.entries[sides] == entries) & (log.entries[sides + 1] == entries + 2)]
    firsts = firsts[~(log.guests[log.player[firsts]] | log.guests[log.player[firsts + 1]])]
    members = np.stack([log.player[firsts], log.player[firsts + 1]], axis=1)
    # Players are numbered in alphabetical order here, which then breaks ties.
    paired = np.flatnonzero(np.bincount(members.ravel())).tolist()
    by_name = np.array(sorted(paired, key=lambda n: log.players[n].casefold()), np.int64)
    position = np.zeros(len(log.players), np.int64)
    position[by_name] = np.arange(len(by_name))
    members = np.sort(position[members], axis=1)
    teams, team = np.unique(members[:, 0] * len(log.players) + members[:, 1], return_inverse=True)
    counts = count_outcomes(team, ranking.outcomes[firsts], len(teams))
    order = np.lexsort((counts[:, 2], -counts[:, 0]))
    return by_name[np.stack(np.divmod(teams[order], len(log.players)), axis=1)], counts[order]
