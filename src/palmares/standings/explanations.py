"""Why a value changed, from the figures that the replay itself recorded."""

from typing import Any, NamedTuple

from palmares.arrays import Ints
from palmares.plays.log import Log
from palmares.systems.frame import System
from palmares.systems.replay import Working, nan_to_none


class Explanation(NamedTuple):
    play: str
    date: str
    game: str
    player: str
    before: float | None
    """None while the player has no rating."""
    change: float
    after: float | None
    terms: dict[str, Any]
    working: str
    """The terms as a sentence."""


def explain_entries(log: Log, system: System, working: Working, entries: Ints) -> list[Explanation]:
    plays = log.entry_play[entries]
    columns = {name: values[entries].tolist() for name, values in working.terms.items()}
    columns["place"] = [place or None for place in log.place[log.entry_side[entries]].tolist()]
    columns["sides"] = (log.sides[plays + 1] - log.sides[plays]).tolist()
    if working.deviation_after is not None:
        columns["deviation"] = working.deviation_after[entries].tolist()
    before, after = working.before[entries].tolist(), working.after[entries].tolist()
    changes = working.changes(entries).tolist()
    explanations = []
    for at, (play, player) in enumerate(
        zip(plays.tolist(), log.player[entries].tolist(), strict=True)
    ):
        terms = {name: nan_to_none(values[at]) for name, values in columns.items()}
        change = changes[at]
        explanations.append(
            Explanation(
                play=str(log.label[play]),
                date=log.date(play),
                game=log.titles[log.game[play]].name,
                player=log.players[player],
                before=nan_to_none(before[at]),
                change=change,
                after=nan_to_none(after[at]),
                terms=terms,
                working=system.describe(terms | {"change": change}),
            )
        )
    return explanations
