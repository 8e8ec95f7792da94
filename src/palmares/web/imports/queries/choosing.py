"""Take only a part of a file: some locations, some dates, and only the club's members."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from palmares.arrays import Bools
from palmares.plays.dates import Precision, day_number
from palmares.plays.log import Log
from palmares.plays.names import name_key
from palmares.web.models import Facts


@dataclass(frozen=True)
class Part:
    locations: Sequence[str] | None = None
    """None for all. A blank one stands for the plays that have none."""
    since: date | None = None
    until: date | None = None

    def as_json(self) -> Facts:
        return {name: str(v) if isinstance(v, date) else v for name, v in vars(self).items()}

    @classmethod
    def from_json(cls, stored: Facts) -> "Part":
        days = (stored[name] and date.fromisoformat(stored[name]) for name in ("since", "until"))
        return cls(stored["locations"], *days)

    def holds(self, log: Log) -> Bools:
        chosen = np.ones(len(log), np.bool_)
        if self.locations is not None:
            keys = set(map(name_key, self.locations))
            chosen &= log.location.map(lambda name: name_key(name) in keys, np.bool_)
        if self.since or self.until:
            first, last = day_number(self.since or date.min), day_number(self.until or date.max)
            chosen &= (log.precision != Precision.NONE) & (log.day >= first) & (log.day <= last)
        return chosen


def locations_of(log: Log) -> list[tuple[str, int]]:
    """Each with its number of plays, the most used first."""
    counts: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for code, plays in zip(*np.unique(log.location.codes, return_counts=True), strict=True):
        name = log.location.values[code]
        counts[spellings.setdefault(name_key(name), name)] += int(plays)
    return counts.most_common()


def with_members_only(log: Log, is_member: Callable[[str], bool]) -> Log:
    """Everyone else becomes a guest, and the plays without any member are left out."""
    outsider = ~log.guests & ~np.array([is_member(name) for name in log.players], np.bool_)
    visits = np.flatnonzero(outsider[log.player])
    player = log.player.copy()
    player[visits] = len(log.players) + np.arange(len(visits))
    visitors = [log.players[number] for number in log.player[visits].tolist()]
    guests = np.append(log.guests | outsider, np.ones(len(visits), np.bool_))
    log = replace(log, players=(*log.players, *visitors), guests=guests, player=player)
    return log.select(np.bincount(log.entry_play, ~guests[player], len(log)) > 0)
