"""Figures come from the Ruby gem's tests, the whole-history-rating package, or by hand."""

import math
from datetime import date, timedelta

import numpy as np
import pytest
from invented import log_of, play, random_log, values
from pytest import approx
from scipy.optimize import brentq
from whr.whole_history_rating import WHR

from palmares import Log, StartRating, duel, rate
from palmares.systems.pairs import pairs_of
from palmares.systems.shared.bradley_terry import posterior
from palmares.systems.shared.tridiagonal import Tridiagonal, TridiagonalSolver

SCALE = 400 / math.log(10)


def on(day, *finish):
    return play(*finish, date=date(2020, 1, 1) + timedelta(days=day))


def fitted(plays, **options):
    ranking = rate(log_of(*plays), "whole-history", **options)
    assert ranking.converged
    return ranking


def test_the_ruby_gems_example():
    ranking = fitted(
        [on(1, "shusaku", "shusai")] + [on(d, "shusai", "shusaku") for d in (2, 3, 4, 4)]
    )
    curve = ranking.curve("shusaku")
    assert curve.value == approx([-92, -94, -95, -96], abs=0.6)
    assert ranking.curve("shusai").value == approx(-curve.value)
    assert (curve.deviation / SCALE) ** 2 == approx([0.71, 0.71, 0.71, 0.72], abs=0.01)
    assert np.diff(curve.day).tolist() == [1, 1, 1]


@pytest.mark.parametrize(("seed", "w2"), [(1, 300), (2, 14)])
def test_a_seeded_log_agrees_with_the_package(seed, w2):
    rng = np.random.default_rng(seed)
    oracle = WHR({"w2": w2, "initial_prior_wins": 1, "hessian_damping": 0.001})
    plays = []
    for day in sorted(rng.integers(0, 200, 90).tolist()):
        winner, loser = (f"P{n}" for n in rng.choice(12, 2, replace=False))
        plays.append(on(day, winner, loser))
        oracle.create_game(winner, loser, "B", day, 0)
    assert oracle.auto_iterate(precision=1e-6)[1]
    ranking = fitted(plays, w2=w2)
    for name, player in oracle.players.items():
        curve = ranking.curve(name)
        assert curve.value == approx([day.elo for day in player.days], abs=0.01)
        variances = [day.uncertainty for day in player.days]
        assert (curve.deviation / SCALE) ** 2 == approx(variances, rel=1e-4)


def test_100_000_games_on_one_day():
    count = 100_000
    results = np.resize([1.0, 1, 1, 0], count)
    log = Log.from_duels(["Ana"] * count, ["Bo"] * count, results, ["2025-01-01"] * count)
    ranking = rate(log, "whole-history")
    assert ranking.converged
    assert values(ranking) == approx({"Ana": 95.4, "Bo": -95.4}, abs=0.05)


@pytest.mark.parametrize("w2", [0, 1e-12])
def test_without_drift_it_is_one_bradley_terry_fit(w2):
    plays = [on(30 * at, "Ana", "Bo") for at in range(9)] + [on(300, "Bo", "Ana")]
    half_gap = brentq(lambda r: 10 - 10 / (1 + math.exp(-2 * r)) - 2 / (1 + math.exp(-r)), 0, 5)
    assert fitted(plays, w2=w2).curve("Ana").value == approx([SCALE * half_gap] * 10, abs=1e-3)


def test_a_600_point_head_start_that_never_tells():
    results = [1.0, 0.0] * 10
    log = Log.from_duels(["Ana"] * 20, ["Bo"] * 20, results, ["2025-01-01"] * 20)
    half_gap = brentq(
        lambda r: 11 - 20 / (1 + math.exp(-2 * r - 600 / SCALE)) - 2 / (1 + math.exp(-r)), -5, 5
    )
    ranking = rate(log, "whole-history", advantage=600)
    assert values(ranking)["Ana"] == approx(SCALE * half_gap, abs=1e-3)


def test_a_long_chain_with_an_upset():
    plays = [on(0, f"P{at}", f"P{at + 1}") for at in range(20) for _ in range(300)]
    after = values(fitted([*plays, on(0, "P20", "P0")]))
    assert list(after) == [f"P{at}" for at in range(21)]
    assert after["P0"] == approx(-after["P20"])
    assert after["P0"] > 5000


def test_idleness_widens_the_deviation_but_not_the_curve():
    ranking = fitted([on(0, "Ana", "Bo"), on(1_000_000, "Cy", "Di")])
    deviation = {row.player: row.deviation for row in ranking.standings}
    assert ranking.curve("Ana").deviation == approx([deviation["Cy"]])
    assert deviation["Ana"] ** 2 == approx(deviation["Cy"] ** 2 + 300 * 1_000_000)


def test_without_dates_a_players_plays_are_a_day_apart():
    finishes = [("Ana", "Bo"), ("Ana", "Bo"), ("Bo", "Ana")]
    undated = [each for finish in finishes for each in (play(*finish), play("Cy", "Di"))]
    dated = [on(day, *finish) for day, finish in enumerate(finishes)]
    assert values(fitted(undated))["Ana"] == approx(values(fitted(dated))["Ana"], abs=1e-3)


def test_a_starting_rating_is_a_normal_prior():
    gain = brentq(lambda x: 1 / (1 + 10 ** ((2 * x - 500) / 400)) / SCALE - x / 50**2, 0, 100)
    result = duel(1800, 2300, 1, "whole-history", deviations=(50, 50))
    assert result.after == approx((1800 + gain, 2300 - gain), abs=1e-3)


def test_an_upset_between_far_starts_moves_each_by_their_variance():
    start = [StartRating("Ana", 200_000), StartRating("Bo", 0)]
    assert values(fitted([on(0, "Bo", "Ana")], start=start))["Bo"] == approx(2 * SCALE)


def test_a_fit_that_is_cut_short_says_so():
    ranking = rate(random_log(1), "whole-history", iterations=1)
    assert ranking.converged is False
    assert "did not converge" in ranking.notices[0]


def test_the_coarse_correction_shortens_a_long_fit_and_changes_nothing(monkeypatch):
    rng = np.random.default_rng(0)
    first, second = ([f"{club}{n}" for n in rng.integers(0, 3, 10_000)] for club in "AB")
    log = Log.from_duels(first, second, rng.integers(0, 2, 10_000))
    products, times = [], Tridiagonal.times
    monkeypatch.setattr(Tridiagonal, "times", lambda *both: products.append(1) or times(*both))
    corrected, effort = values(rate(log, "whole-history")), len(products)
    monkeypatch.setattr(posterior, "_MOST_PLAIN_STEPS", 10_000)
    assert corrected == approx(values(rate(log, "whole-history")), abs=1e-3)
    assert effort < (len(products) - effort) / 2


def test_progress_runs_to_its_end():
    reports = []
    rate(random_log(1), "whole-history", progress=lambda *report: reports.append(report[1:]))
    assert reports == sorted(reports)
    assert (reports[0], reports[-1]) == ((0, 100), (100, 100))


def test_each_play_explains_its_share_with_nothing_left_over():
    steps = rate(random_log(4), "whole-history", advantage=40, tolerance=1e-6).explain()
    for step in steps:
        k, result, expected = (step.terms[name] for name in ("k", "result", "expected"))
        assert k > 0
        assert step.change == approx(k * (result - expected), abs=1e-4)


@pytest.mark.parametrize("rules", ["whole-history", "edo"])
def test_a_forecast_after_the_log_comes_from_the_full_fit(rules):
    plays = list(random_log(5))
    table = {row.player: row for row in rate(log_of(*plays), rules, as_of="2026-01-01").standings}
    ranking = rate(log_of(*plays, play("P0", "P1", date="2026-01-01")), rules)
    pairs = pairs_of(ranking.log, len(plays))
    (score,) = ranking.rules.system.forecast(ranking.log, ranking.setting, pairs).score
    one, two = table["P0"], table["P1"]
    g = 1 / math.sqrt(1 + 3 * (one.deviation**2 + two.deviation**2) / (math.pi * SCALE) ** 2)
    assert score == approx(1 / (1 + 10 ** (g * (two.value - one.value) / 400)), abs=2e-4)


@pytest.mark.parametrize("length", [1, 2, 3, 4, 7, 16, 37])
def test_a_chain_is_inverted_as_its_matrix_is(length):
    rng = np.random.default_rng(length)
    precision, target = rng.random((2, length))
    chain = Tridiagonal(precision, rng.choice([0, 1, 5, 90.0], length - 1))
    matrix = np.array([chain.times(unit) for unit in np.eye(length)])
    assert TridiagonalSolver(*chain).solve(target) == approx(np.linalg.solve(matrix, target))
    assert TridiagonalSolver(*chain).variances() == approx(np.linalg.inv(matrix).diagonal())
    assert TridiagonalSolver(*chain).moments()[1] == approx(np.linalg.inv(matrix).diagonal(1))
