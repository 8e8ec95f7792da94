"""A ladder: beat someone above you, and take their rung. Rung 1 is the top.

Newcomers join at the foot, the first seat first. The loser and those between move down one.
A draw, or a win from above, moves nobody. Guests take no rung, so their plays move nobody either.
"""

from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

import numpy as np

from palmares.arrays import Bools, Floats, Ints
from palmares.kernels import Kernel
from palmares.language import _
from palmares.plays.log import Log
from palmares.systems.frame import Abilities, Note, System
from palmares.systems.match import Match
from palmares.systems.pairs import Pairs, duel_result
from palmares.systems.replay import Forecast, Replay, Setting, Working, nan_to_none
from palmares.systems.shared.history import History
from palmares.systems.shared.kernel_log import unpacked
from palmares.systems.shared.points_curve import chances_from_points
from palmares.systems.state import PLAYERS, CompiledState, Values


class Ladder(System):
    abilities: ClassVar[Abilities] = Abilities(duels_only=True, start=False, positions=True)

    @property
    def digits(self) -> int:
        return 0

    def begin(self, log: Log, setting: Setting) -> "_Rungs":
        return _Rungs(self, setting)

    def replay(self, log: Log, setting: Setting) -> Replay:
        rung, (before, after, reached, result, _day_start) = _rungs(log, setting.players)
        if not setting.explain:
            return Replay(value=rung)
        opponent = before.reshape(-1, 2)[:, ::-1].ravel()
        terms = {"rung": before, "opponent": opponent, "result": result, "reached": reached}
        working = Working(before=before, after=after, terms=terms, lowest_is_best=True)
        return Replay(value=rung, working=working)

    def forecast(self, log: Log, setting: Setting, pairs: Pairs) -> Forecast:
        """From the gap in rungs. Others' plays move a rung, so it is read as the day begins."""
        day_start = _rungs(log, setting.players)[1][-1]
        return Forecast(chances_from_points(log, pairs, -day_start))

    def exceptions(self) -> Mapping[str, str]:
        return {
            "even_draw": "No two players share a rung.",
            "mirror": "A win from above moves nobody, and one from below moves several.",
            "separate_groups": "Everyone stands on the same ladder.",
            "settled_past": "A play's change includes being passed before the player's next play.",
        }

    def caption(self) -> str:
        return _("A ladder for duels: beat someone above you, and take their rung")

    def notes(self) -> list[Note]:
        moving = _(
            "Rung 1 is the top. Beat someone above you and you take their rung: they, and those "
            "between you, move down one. A draw, or a win against someone below, moves nobody."
        )
        joining = _("They join at the foot, the first seat first. Guests take no rung.")
        return [Note(_("Rung"), moving), Note(_("Newcomers"), joining)]

    def describe(self, terms: Mapping[str, Any]) -> str:
        if terms["rung"] is None or terms["opponent"] is None:
            words = _("a play with a guest moves nobody")
        else:
            words = _duel_words(terms)
        if terms["rung"] is None:
            return words
        if (now := int(terms["rung"] - terms["change"])) == terms["reached"]:
            return words
        return _("{working}; later passed by others, down to {rung}", working=words, rung=now)


def _duel_words(terms: Mapping[str, Any]) -> str:
    rungs = {key: int(terms[key]) for key in ("rung", "opponent", "reached")}
    if terms["reached"] < terms["rung"]:
        return _("beat rung {opponent} from rung {rung}, and takes it", **rungs)
    if terms["reached"] > terms["rung"]:
        return _("lost to rung {opponent}, and moves down to {reached}", **rungs)
    if terms["result"] == 0.5:
        return _("drew with rung {opponent}, and stays on {rung}", **rungs)
    if terms["result"]:
        return _("beat rung {opponent}, and stays on {rung}", **rungs)
    return _("lost to rung {opponent}, and stays on {rung}", **rungs)


class _Line(NamedTuple):
    rung: Floats
    holder: Ints
    """Who stands on each rung, from the top."""


class _Rungs(History, CompiledState):
    def __init__(self, ladder: Ladder, setting: Setting) -> None:
        super().__init__(ladder, setting)
        self.rung = self.table("rung", PLAYERS, np.nan)
        self.holder = self.table("holder", PLAYERS, 0, np.int32)
        self.size, self.kernel = 0, _rate_one

    def rate(self, log: Log) -> None:
        line = _Line(self.rung, self.holder)
        self.size = _run(log, line, self.size, np.empty((5, 0)))

    def takes(self, match: Match) -> bool:
        return self.follows(match)

    def rate_one(self, match: Match) -> list[float | None]:
        self.keep(match)
        values = self.kernel(match.packed(), self.rung, self.holder, self.size)
        self.size = int(values.pop())
        return list(map(nan_to_none, values))

    def values(self, players: Ints) -> Values:
        return Values(self.rung[players])

    def is_sound(self) -> bool:
        rung = self.used("rung")
        order = np.argsort(rung)[: np.count_nonzero(~np.isnan(rung))]
        return (
            self.size == len(order)
            and np.array_equal(rung[order], np.arange(1, len(order) + 1))
            and np.array_equal(self.holder[: len(order)], order)
            and super().is_sound()
        )


def _rungs(log: Log, players: int) -> tuple[Floats, Floats]:
    """Each player's last rung, and the five rows that `_climb` records."""
    line = _Line(np.full(players, np.nan), np.empty(players, np.int32))
    record = np.full((5, len(log.player)), np.nan)
    _run(log, line, 0, record)
    return line.rung, record


def _run(log: Log, line: _Line, size: int, record: Floats) -> int:
    kernel = Kernel(_climb, len(log) * (8e-6 + 5e-8 * min(len(line.rung), size + len(log))))
    guest = log.guests[log.player]
    return int(kernel(log.player, log.place, log.first_seat, log.day, guest, line, size, record))


def _rate_one(packed: Ints, rung: Floats, holder: Ints, size: int) -> list[float]:
    """After the rungs comes the ladder's new size."""
    plays, line = unpacked(packed, 0.0), _Line(rung, holder)
    one, two = plays.player[0], plays.player[1]
    before, day, guest = (rung[one], rung[two]), np.zeros(1, np.int32), np.zeros(2, np.bool_)
    record = np.empty((5, 0))
    size = _climb(plays.player, plays.place, plays.first_seat, day, guest, line, size, record)
    return [before[0], rung[one], before[1], rung[two], float(size)]


def _climb(
    player: Ints,
    place: Ints,
    first_seat: Bools,
    day: Ints,
    guest: Bools,
    line: _Line,
    size: int,
    record: Floats,
) -> int:
    """Returns the ladder's new size. `record` is empty unless the ladder starts empty too."""
    rung, holder = line
    before, after, reached = record[0], record[1], record[2]
    result, day_start = record[3], record[4]
    traced = len(rung) if len(before) else 0
    latest = np.full(traced, -1, np.int32)
    # The day on which each player last moved, and their rung when that day began.
    moved_on, moved_from = np.full(traced, -(2**40), np.int64), np.zeros(traced)
    foot = 0
    for play in range(len(day)):
        one, two, today = 2 * play, 2 * play + 1, day[play]
        if play == 0 or today != day[play - 1]:
            foot = size + 1
        if first_seat[two] and not first_seat[one]:
            one, two = two, one
        for entry in (one, two):
            who = player[entry]
            if np.isnan(rung[who]) and not guest[entry]:
                holder[size], rung[who] = who, size + 1
                size += 1
            if traced:
                if latest[who] >= 0:
                    after[latest[who]] = rung[who]
                else:
                    moved_on[who], moved_from[who] = today, foot
                latest[who], before[entry] = entry, rung[who]
                day_start[entry] = moved_from[who] if moved_on[who] == today else rung[who]
        won = duel_result(place[one], place[two])
        coming, loser = (player[one], player[two]) if won == 1.0 else (player[two], player[one])
        if won != 0.5 and rung[coming] > rung[loser]:
            for at in range(int(rung[loser]), int(rung[coming]) + 1):
                if traced and moved_on[coming] != today:
                    moved_on[coming], moved_from[coming] = today, rung[coming]
                rung[coming] = at
                holder[at - 1], coming = coming, holder[at - 1]
        if traced:
            result[one], result[two] = won, 1.0 - won
            reached[one], reached[two] = rung[player[one]], rung[player[two]]
    for who in range(traced):
        if latest[who] >= 0:
            after[latest[who]] = rung[who]
    return size
