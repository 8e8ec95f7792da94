"""Figures come from Sonas's page of formulas, or by hand from them."""

from itertools import combinations
from math import isnan

import numpy as np
import pytest
from invented import log_of, play, random_plays, values
from pytest import approx

from palmares import load_rules, rate

DAY = "2025-03-01"
SONAS = {"anchor": 2300, "bonus": 43, "min_games": 5}
# Sonas's plain performance has no padding; the least that is allowed keeps the pool's level.
UNPADDED = {"opponent_draws": 0, "anchor_draws": 0.001}
LINARES_2005 = np.array([5.5, 6.5, 4, 8, 6, 8, 4])


def performance(games, points, opponent, **parameters):
    return load_rules("chessmetrics", **parameters).system.performance(games, points, opponent)


def test_performances():
    assert performance(5, 3, 2400, anchor=2485, **UNPADDED) == approx(2485, abs=1e-9)
    assert performance(12, 8, 2733, **UNPADDED) == approx(2875, abs=0.5)
    assert performance(12, 8, 2733, **SONAS) == approx(2797, abs=0.5)


@pytest.mark.parametrize(
    ("rounds", "expected"),
    [
        (1, [2758, 2812, 2618, 2885, 2726, 2851, 2551]),
        (2, [2705, 2767, 2622, 2861, 2746, 2867, 2633]),
        (8, [2713, 2773, 2622, 2864, 2743, 2864, 2622]),
    ],
)
def test_the_rounds_of_linares(rounds, expected):
    rating = np.arange(2443.0, 3044, 100)
    for _ in range(rounds):
        rating = performance(12, LINARES_2005, (rating.sum() - rating) / 6, anchor=2743, **UNPADDED)
    assert rating == approx(expected, abs=0.51)


def test_a_list_is_where_the_rounds_of_linares_lead():
    wins = [("B", "A"), *[("D", "C"), ("F", "G"), ("D", "G"), ("F", "C")] * 2]
    plays = [play(*finish, date=DAY) for finish in wins]
    for pair in combinations("ABCDEFG", 2):
        draws = 2 - sum(set(win) == set(pair) for win in wins)
        plays += [play("=".join(pair), date=DAY)] * draws
    after = values(rate(log_of(*plays), "chessmetrics", anchor=2743, **UNPADDED))
    expected = [2713, 2773, 2622, 2864, 2743, 2864, 2622]
    assert [after[name] for name in "ABCDEFG"] == approx(expected, abs=0.51)


@pytest.mark.parametrize(
    ("as_of", "weight"), [("2025-03-31", 1), ("2027-03-01", 0.5), ("2029-02-28", 1 / 48)]
)
def test_a_game_fades_over_48_months(as_of, weight):
    ranking = rate(log_of(play("Ana", "Bo", date=DAY)), "chessmetrics", as_of=as_of)
    first = ranking.as_json()["standings"][0]
    assert first["weighted_games"] == approx(weight)
    assert first["value"] == approx(1500 + 425 * weight / (2 * weight + 11))


def test_faded_or_too_few_games_give_no_rating():
    four = log_of(*[play("Ana", "Bo", date=DAY)] * 4)
    for options in ({"as_of": "2029-03-01"}, SONAS):
        ranking = rate(four, "chessmetrics", **options)
        assert ranking.standings == []
        assert [isnan(row.value) for row in ranking.unranked] == [True, True]


def test_the_bonus_compounds_in_a_pool_of_draws():
    after = values(rate(log_of(*[play("Ana=Bo", date=DAY)] * 100), "chessmetrics", **SONAS))
    assert after["Ana"] == approx(2300 + 43 * 107 / 3)


def test_beating_a_far_weaker_player_lowers_a_rating():
    assert performance(10, 5, 1500) == 1500
    assert performance(11, 6, (10 * 1500 + 500) / 11) == approx(1448, abs=0.5)


def test_a_seeded_log_satisfies_the_formula_for_every_player():
    plays = random_plays(2, 150, teams=False, sides=2, unplaced=False)
    after = values(rate(log_of(*plays), "chessmetrics", window=24, advantage=30))
    month = [12 * game.date.year + game.date.month for game in plays]
    for name, rating in after.items():
        games = points = opposition = 0
        for game, when in zip(plays, month, strict=True):
            for own, other in (game.entries, game.entries[::-1]):
                weight = max(0, 1 - (month[-1] - when) / 24) * (own.player == name)
                games += weight
                points += weight * (np.sign(other.place - own.place) + 1) / 2
                opposition += weight * (after[other.player] + (-30 if own.seat == 1 else 30))
        mean = opposition / games
        raw = mean + 850 * (points / games - 0.5)
        assert rating == approx((games * raw + 4 * mean + 3 * 1500) / (games + 7))


def test_the_curve_is_each_months_list():
    plays = [play("Ana", "Bo", date=day) for day in ("2025-01-09", "2025-01-20", DAY, "2025-07-01")]
    log = log_of(*plays)
    lists = [
        values(rate(log, "chessmetrics", as_of=day))["Ana"]
        for day in ("2025-01-31", "2025-03-31", "2025-07-31")
    ]
    assert rate(log, "chessmetrics").curve("Ana").value[1:] == approx(lists)


def test_the_words_of_a_change():
    log = log_of(play("Ana", "Bo", date=DAY), play("Ana=Bo", date="2026-03-01"))
    first, second = (step.working for step in rate(log, "chessmetrics").explain("Ana"))
    assert first == "Result 1 against 1467 is worth +32.69 (weighted games: 1)"
    assert "as older games fade" in second
