from math import log

import pytest

from palmares import Entry, Log, Play, StartRating, rate, testing


def changes(*scores, start=(), **keys):
    entries = [Entry(f"P{at}", score=score) for at, score in enumerate(scores)]
    ratings = [StartRating(f"P{at}", rating) for at, rating in enumerate(start)]
    played = Log.from_plays([Play(entries)])
    return rate(played, k=20, margin_of_victory=True, start=ratings, **keys).explain()


def test_the_published_multiplier():
    winner, loser = changes(21, 14, start=(1600, 1500))
    wanted = 20 * log(8) * 2.2 / 2.3 * (1 - 1 / (1 + 10**-0.25))
    assert (winner.change, loser.change) == pytest.approx((wanted, -wanted))
    assert winner.working == "K 20 x margin 1.99 x (result 1 - expected 0.640) = +14.32"
    assert changes(140, 210, start=(1500, 1600), margin_unit=10)[1].change == pytest.approx(wanted)


def test_each_two_sides_have_their_own_margin():
    wanted = [5 * (log(3) + log(10)), 5 * (log(8) - log(3)), -5 * (log(10) + log(8))]
    assert [step.change for step in changes(9, 7, 0)] == pytest.approx(wanted)


def test_draws_and_plays_without_scores_are_plain_elo():
    assert changes(3, 3, start=(1900, 1500))[0].change == pytest.approx(20 * (0.5 - 10 / 11))
    unscored = Log.from_duels(["Ana"], ["Bo"], [1])
    assert rate(unscored, margin_of_victory=True).standings[0].value == 1508


def test_it_conforms():
    testing.check("elo", margin_of_victory=True)
