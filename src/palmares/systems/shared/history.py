"""States that keep every play: for forecasts that are fitted to them all, and for plug-ins."""

from dataclasses import fields, replace
from typing import Any

import numpy as np

from palmares.arrays import Floats, Ints, offsets_of
from palmares.plays.bare import bare_log
from palmares.plays.fields import DETAILS
from palmares.plays.kinds import Number
from palmares.plays.log import Log
from palmares.plays.places import rank_sides
from palmares.plays.start import StartRating
from palmares.systems.frame import System
from palmares.systems.match import Match, columns_of
from palmares.systems.pairs import Pairs
from palmares.systems.replay import Forecast, Setting, nan_to_none
from palmares.systems.state import PLAYERS, State, Values, within

_PLAYS, _SIDES, _ENTRIES = "plays", "sides", "entries"
_NUMBERS = {name: field.kind for name, field in DETAILS.items() if isinstance(field.kind, Number)}
_COLUMNS: dict[str, dict[str, Any]] = {
    _PLAYS: {"moment": np.int64, "game": np.int32, "side_count": np.int32},
    _SIDES: {"place": np.int32, "team_size": np.int32},
    _ENTRIES: {"player": np.int32}
    | {name: np.int32 if kind.whole else np.float64 for name, kind in _NUMBERS.items()},
}
_PER = {name: per for per, columns in _COLUMNS.items() for name in columns}
_MOST_WAITING = 100
_START = [field.name for field in fields(StartRating)[1:]]


class History(State):
    """Keeps the plays' numbers, but not their text."""

    def __init__(self, system: System, setting: Setting) -> None:
        super().__init__(setting.players)
        self.system, self.setting = system, setting
        self._waiting: list[Match] = []
        for per, columns in _COLUMNS.items():
            for name, dtype in columns.items():
                blank = _NUMBERS[name].blank if name in _NUMBERS else 0
                setattr(self, name, self.table(name, per, blank, dtype))

    def enter(self, log: Log, end_day: int | None = None) -> Log:
        self.settle()
        if log.dated and not self.dated:
            self.used("moment")[:] = log.moment[0]  # As in `place_undated`.
        log = super().enter(log, end_day)
        sizes = {"side_count": np.diff(log.sides), "team_size": np.diff(log.entries)}
        self._append({name: getattr(log, name) for name in _PER.keys() - sizes} | sizes)
        return log

    def follows(self, match: Match) -> bool:
        """Whether `keep` can take it. The first date also dates the earlier plays."""
        return match.dated == self.dated

    def keep(self, match: Match) -> None:
        """`enter`, for `rate_one`. Tables are slow to write, so matches go in several at a time."""
        self._waiting.append(match)
        if len(self._waiting) == _MOST_WAITING:
            self.settle()

    def settle(self) -> None:
        if matches := self._waiting:
            self._waiting = []
            self._append(columns_of(matches))

    def _append(self, columns: dict[str, Any]) -> None:
        """Columns that are left out stay blank."""
        first = self.sizes.copy()
        for per, name in ((_PLAYS, "game"), (_SIDES, "place"), (_ENTRIES, "player")):
            self.resize(per, first[per] + len(columns[name]))
        for name, cells in columns.items():
            self.used(name)[first[_PER[name]] :] = cells

    def whole_log(self, names: Log) -> tuple[Log, Setting]:
        """All the plays, with the players and titles of `names`."""
        self.settle()
        columns: dict[str, Any] = {
            name: self.used(name).copy() for columns in _COLUMNS.values() for name in columns
        }
        sides, entries = (offsets_of(columns.pop(name)) for name in ("side_count", "team_size"))
        log = bare_log(
            tuple(map(str, names.players)),
            names.guests,
            names.titles,
            sides,
            entries,
            self.dated,
            **columns,
        )
        return log, replace(self.setting, players=len(log.players), end_day=self.end_day)

    def chances(self, log: Log, pairs: Pairs) -> Forecast:
        whole, setting = self.whole_log(log)
        plays, sides = len(whole) - len(log), len(whole.place) - len(log.place)
        moved = Pairs(pairs.play + plays, pairs.first + sides, pairs.second + sides, pairs.result)
        return self.system.forecast(whole, setting, moved)

    def is_sound(self) -> bool:
        count, size, place = map(self.used, ("side_count", "team_size", "place"))
        return (
            within(count, 2)
            and within(size, 1)
            and (count.sum(), size.sum()) == (len(place), self.sizes[_ENTRIES])
            and (size.sum() == 2 * len(count) or not self.system.abilities.duels_only)
            and within(self.used("player"), 0, self.sizes[PLAYERS] - 1)
            and within(self.used("game"), 0, self.titles - 1)
            and within(self.used("experience"), int(self.system.abilities.experience))
            and within(self.used("handicap"), 0)
            and within(np.diff(self.used("moment")), 0)
            and np.array_equal(place, rank_sides(np.where(place, place, np.nan), offsets_of(count)))
        )


class Replaying(History):
    """The state of a system that has only `replay`. Each new play costs a replay of them all."""

    def __init__(self, system: System, setting: Setting) -> None:
        super().__init__(system, setting)
        # Each player's starting rating, as the figures of a `StartRating`.
        self.start = self.table("start", PLAYERS, np.full(len(_START), np.nan))
        self.used("start")[:] = [setting.starting(column, np.nan) for column in _START]
        self.latest = self.table("latest", PLAYERS, (np.nan, np.nan))

    def advance(self, log: Log, end_day: int | None = None) -> None:
        # Such a system refuses a play only by replaying it, so the work is done on a copy.
        spare = self.copy()
        State.advance(spare, log, end_day)
        vars(self).update(vars(spare))

    def whole_log(self, names: Log) -> tuple[Log, Setting]:
        log, setting = super().whole_log(names)
        start = {}
        for player in np.flatnonzero(~np.isnan(self.used("start")).all(axis=0)).tolist():
            figures = map(nan_to_none, self.start[:, player].tolist())
            start[player] = StartRating(log.players[player], *figures)
        return log, replace(setting, start=start)

    def values_before(self, log: Log) -> Floats:
        if len(log.players) == self.sizes[PLAYERS]:
            return self.values(log.player).value
        # Only a replay can say what a newcomer starts with.
        return self.system.replay(*self.whole_log(log)).value[log.player]

    def rate(self, log: Log) -> None:
        replay = self.system.replay(*self.whole_log(log))
        self.used("latest")[0] = replay.value
        self.used("latest")[1] = np.nan if replay.deviation is None else replay.deviation

    def values(self, players: Ints) -> Values:
        value, deviation = self.latest[:, players]
        return Values(value, deviation if self.system.abilities.deviation else None)


def own_state(system: System, log: Log, setting: Setting) -> State | None:
    """The system's state before the log, unless a subclass replays in a way of its own."""
    for kind in type(system).__mro__:
        if "begin" in vars(kind):
            return system.begin(log, setting)
        if vars(kind).keys() & {"replay", "working", "forecast"}:
            break
    return None
