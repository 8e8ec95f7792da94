"""The play-by-play sheet: a row per play and a column per player."""

from typing import NamedTuple

from palmares.arrays import Ints
from palmares.standings.ranking import Ranking


class SheetRow(NamedTuple):
    play: str
    date: str
    changes: list[float | None]
    """None for a player who was absent, which is not the same as earning 0."""


class Sheet(NamedTuple):
    players: list[str]
    rows: list[SheetRow]


def play_by_play(ranking: Ranking, plays: Ints | None = None) -> Sheet:
    """A row for each of `plays`, or of the counted plays. Players are in the table's order."""
    log, working = ranking.log, ranking.working
    changes = []
    for play in (plays := ranking.counted if plays is None else plays).tolist():
        at = slice(log.play_entries[play], log.play_entries[play + 1])
        change = working.changes(at)
        changes.append(dict(zip(log.player[at].tolist(), change.tolist(), strict=True)))
    present = {player for change in changes for player in change}
    players = [
        number for row in ranking.everyone if (number := log.find_player(row.player)) in present
    ]
    rows = [
        SheetRow(str(log.label[play]), log.date(play), [change.get(player) for player in players])
        for play, change in zip(plays.tolist(), changes, strict=True)
    ]
    return Sheet([log.players[player] for player in players], rows)
