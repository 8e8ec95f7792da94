"""Elo: after each play, a rating moves by K x (result - expected).

Every two sides of a play are a duel, from the ratings before it, and a side's duels are
averaged. A team plays at its mean rating. At K = 16, a 2300 who beats an 1800 gains 0.85.

The optional margin of victory is FiveThirtyEight's (Nate Silver, "Introducing NFL Elo Ratings",
2014). Unlike theirs, it leaves draws alone, and it has a limit for upsets at huge gaps.
"""

import math
from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

import numpy as np
from pydantic import Field

from palmares.arrays import Floats, Ints
from palmares.kernels import Kernel, inlined
from palmares.language import _, ngettext, number
from palmares.plays.log import Log
from palmares.plays.places import UNPLACED
from palmares.systems.frame import Note, System
from palmares.systems.match import Match
from palmares.systems.pairs import LARGE_FIELD, Pairs, duel_result, gaps, side_means
from palmares.systems.parameters import parameter, seat_advantage
from palmares.systems.replay import Forecast, Replay, Setting, Working
from palmares.systems.shared.kernel_log import Plays
from palmares.systems.shared.logistic import Q, logistic, logistic_array
from palmares.systems.state import PLAYERS, SettledState, Values, within

Band = tuple[float, Annotated[float, Field(gt=0, le=1e6)]]
# The multiplier would be infinite for a winner 2200 points behind.
_WIDEST_UPSET = 1100.0
_WIDEST_MARGIN = 1e6
_NO_RECORD, _NO_SCORES = np.empty((5, 0)), np.empty(0)


class _Rules(NamedTuple):
    k: float
    newcomer_k: float
    newcomer_plays: int
    whole_numbers: bool
    floor: float


class _Sides(NamedTuple):
    """Scratch arrays, per side of the current play."""

    strength: Floats
    result: Floats
    expected: Floats


class Elo(System):
    initial: float = parameter(1500.0, "A newcomer's rating", ge=-1e9, le=1e9)
    k: float = parameter(
        16.0, "The most that one play can move a rating (K)", gt=0, le=1e6, tune=(1, 200)
    )
    k_bands: tuple[Band, ...] = parameter(
        (), "Pairs of a rating and the K that holds from that rating up"
    )
    newcomer_plays: int = parameter(
        0, "For how many plays a newcomer has another K", ge=0, le=10**9
    )
    newcomer_k: float = parameter(32.0, "K for a player's first plays", gt=0, le=1e6)
    advantage: float = seat_advantage()
    whole_numbers: bool = parameter(False, "Round ratings to whole numbers after each play")
    floor: float | None = parameter(None, "No play leaves a rating below this", ge=-1e9, le=1e9)
    margin_of_victory: bool = parameter(False, "Whether a wider win moves ratings more")
    margin_unit: float = parameter(
        1.0, "The gap in score that counts as a margin of one", ge=1e-6, le=1e9
    )

    @property
    def digits(self) -> int:
        return 0 if self.whole_numbers else 2

    def begin(self, log: Log, setting: Setting) -> "_Ratings":
        return _Ratings(self, setting)

    def replay(self, log: Log, setting: Setting) -> Replay:
        return self.begin(log, setting).replay(log, setting)

    def chances(self, log: Log, pairs: Pairs, value: Floats, deviation: Floats | None) -> Forecast:
        strength = side_means(log, value) + self.advantage * log.first_seat
        return Forecast(logistic_array(Q * gaps(pairs, strength)))

    def caption(self) -> str:
        factors = [self.k, *(k for _rating, k in self.k_bands)]
        factors += [self.newcomer_k] if self.newcomer_plays else []
        low, high = (number(k, trim=True) for k in (min(factors), max(factors)))
        words = _("Elo with K = {k}", k=low)
        if low != high:
            words = _("Elo with K from {low} to {high}", low=low, high=high)
        return (
            _("{rules}, and margins of victory", rules=words) if self.margin_of_victory else words
        )

    def notes(self) -> list[Note]:
        rating = [
            _(
                "Newcomers start at {initial}. You gain when you do better than expected, and "
                "lose when you do worse, so beating a strong player earns more.",
                initial=number(self.initial, trim=True),
            )
        ]
        if self.floor is not None:
            rating.append(
                _("No play leaves you below {floor}.", floor=number(self.floor, trim=True))
            )
        if self.advantage:
            worth = number(self.advantage, trim=True)
            rating.append(_("The first seat is taken to be worth {points}.", points=worth))
        k = [
            _(
                "How fast ratings move. With K = {k}, a win between equals earns {half}.",
                k=number(self.k, trim=True),
                half=number(self.k / 2, trim=True),
            )
        ]
        k += [
            _(
                "From a rating of {rating}, K is {k}.",
                rating=number(low, trim=True),
                k=number(band, trim=True),
            )
            for low, band in sorted(self.k_bands)
        ]
        if self.newcomer_plays:
            k.append(
                ngettext(
                    "For your first {n} play, K is {k}.",
                    "For your first {n} plays, K is {k}.",
                    self.newcomer_plays,
                    k=number(self.newcomer_k, trim=True),
                )
            )
        if self.margin_of_victory:
            k.append(
                _(
                    "That is then multiplied by the margin: between equals, by 0.69 for winning "
                    "by {one}, and by 2.4 for winning by {ten}.",
                    one=number(self.margin_unit, 6, trim=True),
                    ten=number(10 * self.margin_unit, 6, trim=True),
                )
            )
        return [Note(_("Rating"), " ".join(rating)), Note("K", " ".join(k))]

    def describe(self, terms: Mapping[str, Any]) -> str:
        margin, k = terms.get("margin", 1), number(terms["k"], trim=True)
        exact = terms["k"] * margin * (terms["result"] - terms["expected"])
        if margin != 1:
            k = _("{k} x margin {margin}", k=k, margin=number(margin))
        words = _(
            "K {k} x (result {result} - expected {expected}) = {change}",
            k=k,
            result=number(terms["result"], 3, trim=True),
            expected=number(terms["expected"], 3),
            change=number(exact, sign=True),
        )
        if abs(exact - terms["change"]) < 1e-6:
            return words
        change = number(terms["change"], sign=True, trim=True)
        if self.whole_numbers and abs(exact - terms["change"]) <= 0.5:
            return _("{working}, rounded to {change}", working=words, change=change)
        return _("{working}, held at {change} by the floor", working=words, change=change)


class _Ratings(SettledState):
    def __init__(self, elo: Elo, setting: Setting) -> None:
        super().__init__(setting.players)
        self.elo = elo
        floor = -math.inf if elo.floor is None else elo.floor
        self.rules = _Rules(elo.k, elo.newcomer_k, elo.newcomer_plays, elo.whole_numbers, floor)
        self.bands = np.array(sorted(elo.k_bands), np.float64).reshape(-1, 2)
        self.rating = self.table("rating", PLAYERS, elo.initial)
        self.played = self.table("played", PLAYERS, 0)
        self.used("rating")[:] = setting.starting("rating", elo.initial)
        self.used("played")[:] = setting.starting("plays", 0)

    def rate(self, log: Log, explain: bool = False) -> Working | None:
        record = np.empty((5, len(log.player) if explain else 0))
        plays = Plays.of(log, self.elo.advantage)
        shared = self.rules, self.bands, self.rating, self.played, record, plays
        score = log.side_score / self.elo.margin_unit if self.elo.margin_of_victory else np.empty(0)
        weight = np.empty(len(score))
        if len(log.player) == 2 * len(log) and not len(score):
            Kernel(_replay_duels, 5e-6 * len(log))(*shared)
        else:
            sizes = np.diff(log.sides)
            seconds = 3e-6 * len(log.player) + 7e-7 * float(np.square(sizes, dtype=float).sum())
            Kernel(_replay, seconds)(*shared, _Sides(*np.empty((3, sizes.max()))), score, weight)
        if not explain:
            return None
        before, after, k, result, expected = record
        terms = {"k": k, "result": result, "expected": expected}
        if len(score):
            weight = weight[log.entry_side]
            terms |= {"margin": weight, "result": result / weight, "expected": expected / weight}
        return Working(before=before, after=after, terms=terms)

    def takes(self, match: Match) -> bool:
        """A large field has so many duels that it is worth compiling."""
        return len(match.place) <= LARGE_FIELD and not (match.score and self.elo.margin_of_victory)

    def rate_one(self, match: Match) -> list[float]:
        entries, player, place = match.entries, match.player, match.place
        rating, count = self.rating.data, len(place)
        before = [rating[who] for who in player]
        first_seat = [match.seated] + [False] * (count - 1)
        plays = Plays._make(((0, count), entries, player, place, first_seat, self.elo.advantage))
        shared = self.rules, self.bands, rating, self.played, _NO_RECORD, plays
        if len(player) == 2:
            _replay_duels(*shared)
        else:
            sides = _Sides._make([[0.0] * count for _field in _Sides._fields])
            _replay(*shared, sides, _NO_SCORES, _NO_SCORES)
        return [value for at, who in enumerate(player) for value in (before[at], rating[who])]

    def values(self, players: Ints) -> Values:
        return Values(self.rating[players])

    def chances(self, log: Log, pairs: Pairs) -> Forecast:
        return self.elo.chances(log, pairs, self.rating[log.player], None)

    def is_sound(self) -> bool:
        return within(self.used("rating"), -1e100, 1e100)


def _replay(
    rules: _Rules,
    bands: Floats,
    rating: Floats,
    played: Floats,
    record: Floats,
    plays: Plays,
    play_sides: _Sides,
    score: Floats,
    weight: Floats,
) -> None:
    """`score` is empty unless margins count. `weight` then takes each side's mean multiplier."""
    sides, entries, player, place, first_seat, advantage = plays
    strength, result, expected = play_sides
    for play in range(len(sides) - 1):
        first = sides[play]
        count = sides[play + 1] - first
        for own in range(count):
            side = first + own
            total = 0.0
            for entry in range(entries[side], entries[side + 1]):
                total += rating[player[entry]]
            strength[own] = total / (entries[side + 1] - entries[side])
            if first_seat[side]:
                strength[own] += advantage
            result[own] = expected[own] = 0.0
            if len(score):
                weight[side] = 0.0
            for other in range(own):
                if place[side] != UNPLACED or place[first + other] != UNPLACED:
                    won = duel_result(place[side], place[first + other])
                    lead, times = strength[own] - strength[other], 1.0
                    chance = logistic(Q * lead)
                    if len(score):
                        times = _multiplier(abs(score[side] - score[first + other]), won, lead)
                        weight[side] += times / (count - 1)
                        weight[first + other] += times / (count - 1)
                    result[own] += times * won
                    result[other] += times * (1.0 - won)
                    expected[own] += times * chance
                    expected[other] += times * (1.0 - chance)
        for own in range(count):
            won, chance = result[own] / (count - 1), expected[own] / (count - 1)
            for entry in range(entries[first + own], entries[first + own + 1]):
                _update(rules, bands, rating, played, record, player[entry], entry, won, chance)


def _multiplier(margin: float, result: float, lead: float) -> float:
    """A favourite's wide win counts for less, or favourites would drift upwards."""
    if result == 0.5 or math.isnan(margin):
        return 1.0
    winners_lead = max(lead if result else -lead, -_WIDEST_UPSET)
    return math.log1p(min(max(margin, 1.0), _WIDEST_MARGIN)) * 2.2 / (0.001 * winners_lead + 2.2)


def _replay_duels(
    rules: _Rules,
    bands: Floats,
    rating: Floats,
    played: Floats,
    record: Floats,
    plays: Plays,
) -> None:
    """The same for a log of nothing but duels, in half the time."""
    _sides, _entries, player, place, first_seat, advantage = plays
    for one in range(0, len(player), 2):
        two = one + 1
        lead = rating[player[one]] - rating[player[two]]
        if first_seat[one] != first_seat[two]:
            lead += advantage if first_seat[one] else -advantage
        won, chance = duel_result(place[one], place[two]), logistic(Q * lead)
        _update(rules, bands, rating, played, record, player[one], one, won, chance)
        _update(rules, bands, rating, played, record, player[two], two, 1.0 - won, 1.0 - chance)


@inlined
def _update(
    rules: _Rules,
    bands: Floats,
    rating: Floats,
    played: Floats,
    record: Floats,
    who: int,
    entry: int,
    result: float,
    expected: float,
) -> None:
    before, k = rating[who], rules.k
    for band in range(len(bands)):
        if before >= bands[band, 0]:
            k = bands[band, 1]
    if rules.newcomer_plays and played[who] < rules.newcomer_plays:
        k = rules.newcomer_k
        played[who] += 1
    after = before + k * (result - expected)
    if rules.whole_numbers:
        # Halves go away from zero, even where summing the duels left a tiny rounding error.
        after = math.copysign(math.floor(abs(after) + 0.5 + 1e-9), after)
    rating[who] = after = max(after, rules.floor)
    if record.shape[1]:
        record[0, entry], record[1, entry], record[2, entry] = before, after, k
        record[3, entry], record[4, entry] = result, expected
