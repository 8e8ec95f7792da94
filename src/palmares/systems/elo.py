"""Elo: after each play, a rating moves by K x (result - expected).

Every two sides of a play are a duel, from the ratings before it, and a side's duels are
averaged. A team plays at its mean rating. At K = 16, a 2300 who beats an 1800 gains 0.85.
"""

import math
from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

import numpy as np
from pydantic import Field

from palmares.arrays import Bools, Floats, Ints, constant
from palmares.kernels import Kernel
from palmares.language import _, number
from palmares.plays.log import Log
from palmares.plays.places import UNPLACED
from palmares.systems.frame import System
from palmares.systems.logistic import Q, logistic, logistics
from palmares.systems.pairs import Pairs, duel_result, gaps, side_means
from palmares.systems.parameters import parameter
from palmares.systems.replay import Forecast, Replay, Setting, Working

Band = tuple[float, Annotated[float, Field(gt=0, le=1e6)]]


class _Rules(NamedTuple):
    k: float
    newcomer_k: float
    newcomer_plays: int
    advantage: float
    whole_numbers: bool
    floor: float


class Elo(System):
    initial: float = parameter(1500.0, "A newcomer's rating", ge=-1e9, le=1e9)
    k: float = parameter(
        16.0, "The most that one play can move a rating", gt=0, le=1e6, tune=(1, 200)
    )
    k_bands: tuple[Band, ...] = parameter(
        (), "Pairs of a rating and the K that replaces k from that rating up"
    )
    newcomer_plays: int = parameter(
        0, "How many of a player's first plays use newcomer_k", ge=0, le=10**9
    )
    newcomer_k: float = parameter(32.0, "K for a player's first plays", gt=0, le=1e6)
    advantage: float = parameter(
        0.0, "Rating points that the first seat is worth", ge=-1e6, le=1e6, tune=(-200, 200)
    )
    whole_numbers: bool = parameter(False, "Round ratings to whole numbers after each play")
    floor: float | None = parameter(None, "No play leaves a rating below this", ge=-1e9, le=1e9)

    @property
    def digits(self) -> int:
        return 0 if self.whole_numbers else 2

    def replay(self, log: Log, setting: Setting) -> Replay:
        floor = -math.inf if self.floor is None else self.floor
        rules = _Rules(
            self.k, self.newcomer_k, self.newcomer_plays, self.advantage, self.whole_numbers, floor
        )
        rating = setting.starting("rating", self.initial)
        record = np.empty((5, len(log.player) if setting.explain else 0))
        sizes = np.diff(log.sides)
        widest = int(sizes.max(initial=0))
        Kernel(_replay, 2e-6 * len(log.player) * (1 + widest / 4))(
            rules,
            np.array(sorted(self.k_bands), np.float64).reshape(-1, 2),
            log.sides,
            log.entries,
            log.player,
            log.place,
            log.first_seat if self.advantage else constant(False, len(log.place), np.bool_),
            widest,
            rating,
            setting.starting("plays", 0),
            record,
        )
        before, after, k, result, expected = record
        terms = {"k": k, "result": result, "expected": expected}
        working = Working(before=before, after=after, terms=terms)
        return Replay(value=rating, working=working if setting.explain else None)

    def chances(self, log: Log, pairs: Pairs, value: Floats, deviation: Floats | None) -> Forecast:
        strength = side_means(log, value) + self.advantage * log.first_seat
        return Forecast(logistics(Q * gaps(pairs, strength)))

    def describe(self, terms: Mapping[str, Any]) -> str:
        exact = terms["k"] * (terms["result"] - terms["expected"])
        words = _(
            "K {k} x (result {result} - expected {expected}) = {change}",
            k=number(terms["k"], trim=True),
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


def _replay(
    rules: _Rules,
    bands: Floats,
    sides: Ints,
    entries: Ints,
    player: Ints,
    place: Ints,
    first_seat: Bools,
    widest: int,
    rating: Floats,
    played: Floats,
    record: Floats,
) -> None:
    strength, result, expected = np.empty(widest), np.empty(widest), np.empty(widest)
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
                strength[own] += rules.advantage
            result[own] = expected[own] = 0.0
            for other in range(own):
                if place[side] != UNPLACED or place[first + other] != UNPLACED:
                    won = duel_result(place[side], place[first + other])
                    chance = logistic(Q * (strength[own] - strength[other]))
                    result[own] += won
                    result[other] += 1.0 - won
                    expected[own] += chance
                    expected[other] += 1.0 - chance
        for own in range(count):
            for entry in range(entries[first + own], entries[first + own + 1]):
                who = player[entry]
                before = rating[who]
                k = rules.k
                for band in range(len(bands)):
                    if before >= bands[band, 0]:
                        k = bands[band, 1]
                if played[who] < rules.newcomer_plays:
                    k = rules.newcomer_k
                    played[who] += 1
                after = before + k * (result[own] - expected[own]) / (count - 1)
                if rules.whole_numbers:
                    after = _nearest_whole(after)
                rating[who] = after = max(after, rules.floor)
                if record.shape[1]:
                    record[0, entry], record[1, entry], record[2, entry] = before, after, k
                    record[3, entry] = result[own] / (count - 1)
                    record[4, entry] = expected[own] / (count - 1)


def _nearest_whole(rating: float) -> float:
    """Halves go away from zero, even where summing the duels left one a hair short."""
    return math.copysign(math.floor(abs(rating) + 0.5 + 1e-9), rating)
