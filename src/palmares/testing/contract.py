"""What the rest of Palmares relies on. No system may make an exception of these."""

import datetime
import math
import os
from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations
from unittest import mock

import numpy as np

from palmares.plays.records import Entry, Play
from palmares.plays.start import StartRating
from palmares.standings.ranking import Ranking
from palmares.systems.pairs import pairs_of
from palmares.systems.replay import Forecast
from palmares.testing.invented import FIRST_DAY, edited
from palmares.testing.subject import LATER, Subject, deviations, games, require, values


def hard_cases(subject: Subject) -> Iterator[tuple[str, Ranking]]:
    club = subject.club()
    yield "an empty log", subject.rate([])
    yield "one play", subject.rate(games("Ana", "Bo", times=1))
    yield "a club's log", subject.rate(club)
    yield "a log without dates", subject.rate([play._replace(date=None) for play in club])
    yield "nothing but draws", subject.rate(games("Ana=Bo"))
    yield "200 straight wins", subject.rate(games("Ana", "Bo", times=200))
    return_match = games("Bo", "Ana", date=FIRST_DAY + datetime.timedelta(days=36_500))
    yield "an idle century", subject.rate(games("Ana", "Bo") + return_match)
    if not subject.abilities.duels_only:
        field = [f"P{number}" for number in range(40)]
        yield "40 sides", subject.rate(games(*field, times=1))
        yield "one against 39", subject.rate(games(field[0], "+".join(field[1:]), times=1))
    if subject.abilities.start:
        far = subject.centre + 10_000 * subject.unit
        start = [StartRating("Ana", far), StartRating("Bo", subject.centre)]
        for finish in (("Ana", "Bo"), ("Bo", "Ana"), ("Ana=Bo",)):
            yield f"{finish} at a huge gap", subject.rate(games(*finish, times=1), start)


def finite(subject: Subject) -> None:
    """Legal input gives finite ratings, deviations above zero and chances from 0 to 1."""
    for case, ranking in hard_cases(subject):
        value, deviation = ranking.replay.value, ranking.replay.deviation
        require(len(value) == len(ranking.log.players), f"On {case}, a player has no value.")
        require(not np.isinf(value).any(), f"On {case}, a rating is infinite.")
        declared = subject.abilities.deviation == (deviation is not None)
        require(declared, f"On {case}, the deviations are not as its abilities say.")
        if deviation is not None:
            rated = deviation[~np.isnan(value)]
            require((np.isfinite(rated) & (rated > 0)).all(), f"On {case}, deviations are {rated}.")
        score = subject.forecast(ranking).score
        require(((score >= 0) & (score <= 1)).all(), f"On {case}, a forecast is not from 0 to 1.")


def repeatable(subject: Subject) -> None:
    """A replay gives the same answer every time, with or without its working."""
    first = subject.rate(subject.club())
    subject.rate(subject.club(2))
    for explain in (False, True):
        again = subject.system.replay(first.log, replace(first.setting, explain=explain))
        same = np.array_equal(again.value, first.replay.value, equal_nan=True)
        require(same, f"A second replay, with explain={explain}, gave other ratings.")


def compiled(subject: Subject) -> None:
    """Kernels give the same ratings and forecasts compiled as uncompiled."""
    runs = []
    for choice in ("never", "always"):
        with mock.patch.dict(os.environ, PALMARES_COMPILE=choice):
            ranking = subject.rate(subject.club())
            runs.append((ranking, subject.forecast(ranking, 40)))
    (plain, plain_chances), (fast, fast_chances) = runs
    subject.same_ratings(fast, plain, "Compiling changed a rating")
    require(_agree(fast_chances, plain_chances, 1e-5), "Compiling changed a forecast.")


def names(subject: Subject) -> None:
    """Renaming the players, and listing each play backwards, changes nothing."""
    club = subject.club()
    usual = subject.rate(club)
    alias = dict(zip(sorted(values(usual)), sorted(values(usual), reverse=True), strict=True))
    renamed = edited(club, lambda entry: entry._replace(player=alias[entry.player]))
    other = subject.rate([play._replace(entries=play.entries[::-1]) for play in renamed])
    for figures in (values, deviations):
        wanted = {alias[name]: figure for name, figure in figures(usual).items()}
        subject.same(figures(other), wanted, "Other names and listings changed a rating")


def listing_order(subject: Subject) -> None:
    """Every listing of a play's sides gives the same ratings, among equals and unequals."""
    finishes = [("A", "B"), ("A=B",)]
    if not subject.abilities.duels_only:
        finishes = [("A", "B=C=D"), ("A=B", "C", "D"), ("A", "B", "?C", "?D")]
    for history in ([], games("A", "B", times=2) + games("B", "D", times=1)):
        for finish in finishes:
            (last,) = games(*finish, times=1, date=LATER)
            if subject.abilities.positions:
                # Two newcomers who draw cannot share a position, so their seats must decide.
                seated = [entry._replace(seat=at) for at, entry in enumerate(last.entries, 1)]
                last = last._replace(entries=seated)
            usual = subject.rate([*history, last])
            for entries in permutations(last.entries):
                other = subject.rate([*history, last._replace(entries=entries)])
                subject.same_ratings(other, usual, f"Another listing of {finish} changed a rating")


def explained(subject: Subject) -> None:
    """Each change is put in words, starts where the last ended, and they add up to the standing."""
    ranking = subject.rate(subject.club())
    for name, value in zip(ranking.log.players, ranking.replay.value.tolist(), strict=True):
        steps = ranking.explain(name)
        require(all(step.working for step in steps), f"A change of {name} has no words.")
        ends = [math.nan if step.after is None else step.after for step in steps]
        starts = [math.nan if step.before is None else step.before for step in steps]
        for end, start in zip(ends, [*starts[1:], value], strict=True):
            subject.same({name: end}, {name: start}, "The changes do not add up to the standing")


def _agree(one: Forecast, other: Forecast, tolerance: float, count: int | None = None) -> bool:
    return all(
        np.allclose(first[:count], second[:count], rtol=0, atol=tolerance)
        for first, second in zip(one, other, strict=True)
        if first is not None and second is not None
    )


def _upset(entry: Entry) -> Entry:
    """The finishing order reversed, without ties, and with other scores."""
    if entry.place is None or entry.seat is None:
        return entry
    place = 100 - 10 * entry.place + entry.seat
    return entry._replace(place=place, score=-3 * place)


def no_peeking(subject: Subject) -> None:
    """No forecast depends on a result of the same day or of a later one."""
    club = subject.club()
    usual = subject.rate(club)
    log = usual.log
    second_of_day: list[int] = (np.flatnonzero(np.diff(log.day) == 0) + 1).tolist()
    middle = second_of_day[len(second_of_day) // 2]
    for first, today in ((0, second_of_day[2]), (middle, middle), (middle, second_of_day[-2])):
        day_start, day_end = np.searchsorted(log.day, log.day[today] + np.arange(2))
        count = int(np.count_nonzero(pairs_of(log, first).play < day_end))
        wanted = subject.forecast(usual, first)
        others: dict[str, list[Play]] = {
            "Changing that day's and later results": club[:day_start]
            + edited(club[day_start:], _upset),
            "Removing later plays": club[:day_end],
        }
        for change, plays in others.items():
            found = subject.forecast(subject.rate(plays), first)
            require(_agree(found, wanted, 1e-8, count), f"{change} changed a forecast.")


def chances(subject: Subject) -> None:
    """A draw and the two wins have chances that sum to 1, and a steady winner is the favourite."""
    score, draw = subject.forecast(subject.rate(subject.club()))
    if draw is not None:
        possible = (draw >= 0) & (draw / 2 <= np.minimum(score, 1 - score) + 1e-9)
        require(possible.all(), "A draw's chance leaves a win with less than none.")
    months = [FIRST_DAY + datetime.timedelta(days=31 * month) for month in range(12)]
    plays = [play for day in months for play in games("Ana", "Bo", times=2, date=day)]
    (last,) = subject.forecast(subject.rate(plays), len(plays) - 1).score
    require(last > 0.5, f"After 22 straight wins, the winner's chance is {last}.")


def converges(subject: Subject) -> None:
    """A whole-history fit says whether it converged, and does so on a club's log."""
    if subject.abilities.whole_history:
        converged = subject.rate(subject.club()).converged
        require(converged is True, f"On a club's log, `converged` is {converged}.")


CHECKS = (
    *(finite, repeatable, compiled, names, listing_order),
    *(explained, no_peeking, chances, converges),
)
