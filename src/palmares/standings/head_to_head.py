"""Who has finished ahead of whom."""

from typing import NamedTuple

import numpy as np

from palmares.arrays import take_runs
from palmares.plays.places import UNPLACED, finishing_order
from palmares.standings.ranking import Ranking


class Record(NamedTuple):
    opponent: str
    ahead: int
    tied: int
    behind: int


def head_to_head(ranking: Ranking, player: str) -> list[Record]:
    """The player's record against each opponent who is not a guest, most often met first."""
    log, own = ranking.log, ranking.entries_of(player)
    offsets, theirs = take_runs(log.play_entries, log.entry_play[own])
    own_side, their_side = np.repeat(log.entry_side[own], np.diff(offsets)), log.entry_side[theirs]
    mine, other = log.place[own_side], log.place[their_side]
    met = (own_side != their_side) & ~log.guests[log.player[theirs]]
    met &= (mine != UNPLACED) | (other != UNPLACED)
    outcome = 1 + np.sign(finishing_order(mine) - finishing_order(other))
    opponents, number = np.unique(log.player[theirs][met], return_inverse=True)
    counts = np.bincount(3 * number + outcome[met], minlength=3 * len(opponents)).reshape(-1, 3)
    records = [
        Record(log.players[opponent], *row)
        for opponent, row in zip(opponents.tolist(), counts.tolist(), strict=True)
    ]
    return sorted(records, key=lambda record: (-sum(record[1:]), record.opponent.casefold()))
