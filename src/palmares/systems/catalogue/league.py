"""League points: so many for a win, a draw or a place, whoever the opponent is.

By default a duel earns 3, 1 or 0, and a play of more sides earns 1 for each side beaten.
"""

from collections.abc import Mapping
from functools import lru_cache, partial
from typing import Annotated, Any, ClassVar

import numpy as np
from pydantic import Field

from palmares.arrays import Floats, Ints, offsets_of, reduce_runs, tally
from palmares.kernels import Kernel
from palmares.language import _, ngettext, number
from palmares.plays.log import Log
from palmares.plays.places import UNPLACED
from palmares.systems.frame import Abilities, Note, System, finish_words
from palmares.systems.match import Match
from palmares.systems.pairs import Pairs
from palmares.systems.parameters import parameter
from palmares.systems.replay import Forecast, Replay, Setting, Working
from palmares.systems.shared.history import History
from palmares.systems.shared.points_curve import chances_from_points
from palmares.systems.shared.start_of_day import start_of_day
from palmares.systems.shared.totals import totals_before
from palmares.systems.state import PLAYERS, Values, within

Points = Annotated[float, Field(ge=-1e6, le=1e6)]
# In a forecast, the latest play has this share of a player's form, so that old plays fade.
_LATEST_SHARE = 1 / 20


class League(System):
    abilities: ClassVar[Abilities] = Abilities(start=False, points=True, any_order=True)

    win: float = parameter(3.0, "Points for a win between two sides", ge=-1e6, le=1e6)
    draw: float = parameter(1.0, "Points for a draw between two sides", ge=-1e6, le=1e6)
    loss: float = parameter(0.0, "Points for a loss between two sides", ge=-1e6, le=1e6)
    place_points: tuple[Points, ...] = parameter(
        (), "With more sides, the points of each place; if empty, one for each side beaten"
    )
    best: int = parameter(0, "How many of a player's best plays count; 0 is all", ge=0, le=10_000)
    mean: bool = parameter(False, "Divide the points by the number of plays that count")

    @property
    def digits(self) -> int:
        return 2 if self.mean else 0

    def begin(self, log: Log, setting: Setting) -> "_Totals":
        return _Totals(self, setting)

    def replay(self, log: Log, setting: Setting) -> Replay:
        start = int(log.play_entries[setting.first])
        points, sharing = self._side_points(log)
        earned, player = points[log.entry_side], log.player[start:]
        plays = tally(player, setting.players)
        # What each entry adds to its player's total. Plays before the season add nothing.
        added = np.zeros(len(earned))
        added[start:] = earned[start:]
        if self.best:
            offsets = offsets_of(np.minimum(plays, self.best))
            kept, filled = np.empty(offsets[-1]), np.zeros(setting.players, np.int32)
            ends = offsets[player], offsets[player + 1]
            Kernel(_keep_best, 2e-6 * len(player))(player, added[start:], *ends, kept, filled)
        total = np.bincount(log.player, added, setting.players).astype(np.float64)
        value = self._shown(total, plays)
        if not setting.explain:
            return Replay(value=value)
        counts = (np.arange(len(earned)) >= start).astype(np.float64)
        before, played = (totals_before(log.player, x, setting.players) for x in (added, counts))
        terms = {
            "points": earned,
            "sharing": sharing[log.entry_side],
            "added": added,
            "total": before + added,
            "played": (played + counts).astype(np.int32),
        }
        working = Working(
            before=self._shown(before, played),
            after=self._shown(before + added, played + counts),
            terms=terms,
        )
        return Replay(value=value, working=working)

    def _shown(self, total: Any, plays: Any) -> Any:
        """Of numbers or arrays. NumPy's `clip` would take ten times as long on numbers."""
        if not self.mean:
            return total
        if self.best:
            plays = plays - (plays > self.best) * (plays - self.best)
        return total / (plays + (plays == 0))

    def _side_points(self, log: Log) -> tuple[Floats, Ints]:
        """Per side, its points, and how many sides share its place. The unplaced share the last."""
        sides = np.diff(log.sides)[log.side_play]
        placed = reduce_runs(np.add, (log.place != UNPLACED).astype(np.int32), log.sides)
        ahead = np.where(log.place == UNPLACED, placed[log.side_play], log.place - 1)
        slot = log.sides[log.side_play] + ahead
        sharing = np.bincount(slot)[slot]
        if self.place_points:
            sums = np.cumsum([0.0, *self.place_points])
            points = sums.take(ahead + sharing, mode="clip") - sums.take(ahead, mode="clip")
            points /= sharing
        else:
            points = sides - ahead - (sharing + 1) / 2
        duel = np.where(sharing == 2, self.draw, np.where(ahead == 0, self.win, self.loss))
        return np.where(sides == 2, duel, points), sharing

    def forecast(self, log: Log, setting: Setting, pairs: Pairs) -> Forecast:
        """From recent points above each play's average, as a total also counts attendance."""
        points = self._side_points(log)[0]
        average = reduce_runs(np.add, points, log.sides) / np.diff(log.sides)
        above = (points - average[log.side_play])[log.entry_side]
        form = Kernel(_form_before, 6e-7 * len(above))(log.player, above, setting.players)
        return Forecast(chances_from_points(log, pairs, form[start_of_day(log)]))

    def exceptions(self) -> Mapping[str, str]:
        if not self.mean:
            return {}
        return {"winner_gains": "Winning a duel can earn less than a mean made at larger tables."}

    def caption(self) -> str:
        win, draw, loss = (number(points, trim=True) for points in (self.win, self.draw, self.loss))
        parts = [
            _("League points: win {win}, draw {draw}, loss {loss}", win=win, draw=draw, loss=loss)
        ]
        if self.place_points:
            parts.append(_("places {points}", points=self._places_text()))
        if self.best:
            parts.append(ngettext("best {n} play", "best {n} plays", self.best))
        if self.mean:
            parts.append(_("mean per play"))
        return " · ".join(parts)

    def _places_text(self) -> str:
        return " / ".join(number(points, trim=True) for points in self.place_points)

    def notes(self) -> list[Note]:
        duels = _(
            "Between two sides, a win earns {win}, a draw {draw} and a loss {loss}.",
            **{key: number(getattr(self, key), trim=True) for key in ("win", "draw", "loss")},
        )
        places = _("With more sides, you earn 1 for each side that you beat.")
        if self.place_points:
            places = _(
                "With more sides, the first places earn {points}, and the others nothing.",
                points=self._places_text(),
            )
        rules = [duels, places, _("Tied sides share the points of their places equally.")]
        if self.best:
            rules.append(
                ngettext(
                    "Only your best {n} play counts.", "Only your best {n} plays count.", self.best
                )
            )
        if self.mean:
            rules.append(_("The total is divided by the number of plays that count."))
        return [Note(_("Points"), " ".join(rules))]

    def describe(self, terms: Mapping[str, Any]) -> str:
        shown = {key: number(terms[key], trim=True) for key in ("points", "total")}
        finish = finish_words(terms)
        if terms["sharing"] > 1:
            finish = _("{finish}, shared by {count}", finish=finish, count=terms["sharing"])
        words = _("{finish}: earns {points}", finish=finish, **shown)
        if self.best and terms["played"] > self.best:
            if terms["added"]:
                dropped = number(terms["points"] - terms["added"], trim=True)
                words = _(
                    "{working}, in place of an earlier {points}", working=words, points=dropped
                )
            else:
                words = _("{working}, no better than the plays that count", working=words)
        if not self.mean:
            return words
        plays = min(terms["played"], self.best or terms["played"])
        return _(
            "{working}; mean {total} / {plays} = {mean}",
            working=words,
            total=shown["total"],
            plays=plays,
            mean=number(terms["total"] / max(plays, 1)),
        )


class _Totals(History):
    def __init__(self, league: League, setting: Setting) -> None:
        super().__init__(league, setting)
        self.league = league
        self.total = self.table("total", PLAYERS, 0)
        self.played = self.table("played", PLAYERS, 0)
        self.filled = self.table("filled", PLAYERS, 0, np.int32)
        self.kept = self.table("kept", PLAYERS, 0, width=league.best)
        self._points = lru_cache(1024)(partial(_place_points, league))

    def rate(self, log: Log) -> None:
        added = self.league._side_points(log)[0][log.entry_side]
        if best := self.league.best:
            first = best * log.player.astype(np.int64)
            kernel = Kernel(_keep_best, 2e-6 * len(added))
            kernel(log.player, added, first, first + best, self.kept, self.filled)
        np.add.at(self.total, log.player, added)
        np.add.at(self.played, log.player, 1.0)

    def takes(self, match: Match) -> bool:
        return self.follows(match)

    def rate_one(self, match: Match) -> list[float]:
        self.keep(match)
        total, played, best, values = self.total.data, self.played.data, self.league.best, []
        for at, points in enumerate(match.per_entry(self._points(*match.place))):
            who = match.player[at]
            if best:
                ends, added = ([best * who], [best * (who + 1)]), [points]
                _keep_best([who], added, *ends, self.kept.data, self.filled.data)
                (points,) = added
            values.append(self.league._shown(total[who], played[who]))
            total[who] += points
            played[who] += 1
            values.append(self.league._shown(total[who], played[who]))
        return values

    def values(self, players: Ints) -> Values:
        return Values(self.league._shown(self.total[players], self.played[players]))

    def is_sound(self) -> bool:
        figures = all(within(self.used(name), -1e100) for name in ("total", "played", "kept"))
        return figures and within(self.used("filled"), 0, self.league.best) and super().is_sound()


def _place_points(league: League, *place: int) -> list[float]:
    sides = list(range(len(place)))
    log = Match([*sides, len(sides)], sides, list(place)).as_log()
    return league._side_points(log)[0].tolist()  # type: ignore[no-any-return]


def _form_before(player: Ints, points: Floats, players: int) -> Floats:
    form, before = np.zeros(players), np.empty(len(points))
    for entry in range(len(points)):
        before[entry] = form[player[entry]]
        form[player[entry]] += _LATEST_SHARE * (points[entry] - before[entry])
    return before


def _keep_best(player: Any, points: Any, first: Any, stop: Any, kept: Any, filled: Any) -> None:
    """Turn each entry's points into what it adds to the sum of its player's best plays.

    Entry e's player keeps those points at the end of kept[first[e]:stop[e]], lowest first.
    """
    for entry in range(len(player)):
        who, earned = player[entry], points[entry]
        at, end = first[entry], stop[entry]
        if filled[who] < end - at:
            filled[who] += 1
            at = end - filled[who]
        elif earned > kept[at]:
            points[entry] = earned - kept[at]
        else:
            points[entry] = 0.0
            continue
        while at + 1 < end and kept[at + 1] < earned:
            kept[at] = kept[at + 1]
            at += 1
        kept[at] = earned
