"""Figures come from Glickman's two papers, Lichess's tests, or the plain implementation below."""

import math
from itertools import groupby

import numpy as np
import pytest
from invented import log_of, play, random_plays, values
from pytest import approx
from scipy.optimize import brentq

from palmares import Log, StartRating, duel, rate
from palmares.systems.pairs import pairs_of

DAY = "2025-03-01"
SCALE = 400 / math.log(10)
LICHESS = {"period": "play", "periods_per_day": 0.21436, "tau": 0.75, "max_change": 700}


def after(rules, plays, start, **options):
    """Ana's rating, deviation and, under Glicko-2, volatility."""
    ratings = [StartRating(name, *figures) for name, figures in start.items()]
    ranking = rate(log_of(*plays), rules, start=ratings, **options)
    (row,) = (row for row in ranking.as_json()["standings"] if row["player"] == "Ana")
    return tuple(row[key] for key in ("value", "deviation", "volatility") if key in row)


def glickmans_example(rules):
    plays = [play(*finish, date=DAY) for finish in (("Ana", "B"), ("C", "Ana"), ("D", "Ana"))]
    start = {"Ana": (1500, 200), "B": (1400, 30), "C": (1550, 100), "D": (1700, 300)}
    return after(rules, plays, start)


def test_glickmans_examples():
    assert glickmans_example("glicko") == (approx(1464, abs=0.5), approx(151.4, abs=0.05))
    assert glickmans_example("glicko2") == approx((1464.050671, 151.516524, 0.059995984), rel=2e-8)


def test_glickmans_prediction():
    expected = duel(1400, 1500, 1, "glicko", deviations=(80, 150)).expected
    assert expected == approx((0.376, 0.624), abs=0.0005)


def test_glickmans_choice_of_c():
    others, start = [play("B", "C", date=DAY)], {"Ana": (1500, 50)}
    assert after("glicko", others, start, c=63.2, as_of="2027-09-01")[1] == approx(350, abs=0.3)
    assert after("glicko", others, start, c=63.2, as_of="2025-04-01")[1] == approx(80.587, abs=1e-3)


@pytest.mark.parametrize(
    ("ana", "bo", "finish", "expected", "volatility_within"),
    [
        ((1500, 350, 0.06), (1500, 350), ("Ana", "Bo"), (1662.21, 290.2305, 0.0599993), 1e-7),
        ((1500, 350, 0.06), (1500, 350), ("Ana=Bo",), (1500, 290.2305, 0.0599977), 1e-7),
        ((1400, 79, 0.06), (1550, 110), ("Ana", "Bo"), (1422.63, 77.4956, 0.06), 1e-5),
        ((1550, 110, 0.065), (1400, 79), ("Ana=Bo",), (1537.61, 105.8706, 0.065), 1e-5),
        ((1200, 60, 0.053), (1850, 200), ("Ana", "Bo"), (1216.73, 59.9006, 0.053013), 1e-6),
        ((1850, 200, 0.062), (1200, 60), ("Bo", "Ana"), (1635.99, 196.9873, 0.062028), 1e-6),
    ],
)
def test_lichess(ana, bo, finish, expected, volatility_within):
    found = after("glicko2", [play(*finish, date=DAY)], {"Ana": ana, "Bo": bo}, **LICHESS)
    for figure, wanted, within in zip(
        found, expected, (5e-3, 5e-5, volatility_within), strict=True
    ):
        assert figure == approx(wanted, abs=within)


def test_lichess_grows_deviations_by_the_day():
    plays, start = [play("B", "C", date=DAY)], {"Ana": (1500, 60, 0.06)}
    _, deviation, _ = after("glicko2", plays, start, as_of="2026-03-01", **LICHESS)
    assert deviation == approx(math.sqrt(60**2 + 365 * 0.21436 * (0.06 * SCALE) ** 2))


@pytest.mark.parametrize("level", [1500, 2500])
def test_volatility_does_not_depend_on_the_level(level):
    found = after(
        "glicko2", [play("Ana", "Bo", date=DAY)] * 20, dict.fromkeys(["Ana", "Bo"], (level, 50))
    )
    assert found == approx((level + 104.390, 42.850, 0.060621), rel=1e-5)


@pytest.mark.parametrize("gap", [7000, 200_000])
def test_an_upset_at_a_huge_gap(gap):
    start = {"Ana": (1500 + gap, 50), "Bo": (1500, 50)}
    rating, deviation, _ = after("glicko2", [play("Bo", "Ana", date=DAY)], start)
    assert (rating - gap, deviation) == approx((1485.169, 51.075), abs=1e-3)


def test_a_period_without_games():
    found = after("glicko2", [play("B", "C", date=DAY)], {"Ana": (1500, 50, 0.06)})
    assert found == (1500, approx(51.075, abs=1e-3), 0.06)


def losses(count, deviation=30, rules="glicko2", **options):
    start = {"Ana": (2200, deviation), "Bo": (1200, 30)}
    return after(rules, [play("Bo", "Ana", date=DAY)] * count, start, **options)


def test_the_caps_leave_28_losses_alone_and_stop_the_run_away_at_29():
    assert losses(28) == approx((2022.231, 33.339, 0.08444), rel=5e-5)
    assert losses(29, max_volatility=10, max_change=1e9)[0] < -10_000
    rating, _, volatility = losses(29)
    assert 1950 < rating < 2022
    assert volatility == 0.1


@pytest.mark.parametrize("rules", ["glicko", "glicko2"])
def test_limits_on_one_period(rules):
    assert losses(100, 350, rules)[0] == approx(1200)
    assert losses(100, 350, rules, floor=1900)[0] == approx(1900)
    assert losses(1, 30, rules, min_deviation=45)[1] == approx(45)


@pytest.mark.parametrize("results", [[1.0], [1.0, 0.0]])
def test_a_quarter_of_a_million_periods_do_not_run_away(results):
    count = 250_000
    log = Log.from_duels(["Ana"] * count, ["Bo"] * count, np.resize(results, count))
    for row in rate(log, "glicko2").standings:
        assert abs(row.value - 1500) < (50 if len(results) == 2 else 2500)
        assert row.deviation <= 350 + 1e-9


@pytest.mark.parametrize("rules", ["glicko", "glicko2"])
def test_idleness_stops_at_a_newcomers_deviation_and_lowers_none(rules):
    plays = [play("B", "C", date=DAY)]
    for brought, shown in ((50, 350), (500, 500)):
        found = after(rules, plays, {"Ana": (1500, brought)}, period="day", as_of="2400-01-01")
        assert found[:2] == approx((1500, shown))


def by_the_papers(rules, periods):
    """Both papers, step by step, with everyone's deviation grown in every period."""
    players = {}
    for games in periods:
        if rules == "glicko":
            players = {
                name: (mu, min(math.hypot(phi, 34.6 / SCALE), 350 / SCALE), 0)
                for name, (mu, phi, _) in players.items()
            }
        for name in {name for game in games for name in game[:2]}:
            players.setdefault(name, (0, 350 / SCALE, 0.06 if rules == "glicko2" else 0))
        games = games + [(second, first, 1 - score) for first, second, score in games]
        players = {
            name: one_period(*own, [(*players[b][:2], s) for a, b, s in games if a == name])
            for name, own in players.items()
        }
    return {name: (1500 + SCALE * mu, SCALE * phi) for name, (mu, phi, _) in players.items()}


def one_period(mu, phi, sigma, games):
    if not games:
        return mu, min(math.hypot(phi, sigma), 350 / SCALE), sigma
    mus, phis, scores = np.array(games).T
    g = 1 / np.sqrt(1 + 3 * phis**2 / math.pi**2)
    expected = 1 / (1 + np.exp(-g * (mu - mus)))
    v = 1 / np.sum(g**2 * expected * (1 - expected))
    delta = v * np.sum(g * (scores - expected))

    def f(x):
        total = phi**2 + v + math.exp(x)
        return math.exp(x) * (delta**2 - total) / (2 * total**2) - (x - math.log(sigma**2)) / 0.25

    sigma = sigma and math.exp(brentq(f, -8, -4) / 2)
    phi = 1 / math.sqrt(1 / (phi**2 + sigma**2) + 1 / v)
    return mu + phi**2 * delta / v, phi, sigma


@pytest.mark.parametrize("rules", ["glicko", "glicko2"])
@pytest.mark.parametrize(
    ("period", "number"),
    [
        ("day", lambda day: day.toordinal()),
        ("week", lambda day: (day.toordinal() - day.weekday()) // 7),
        ("month", lambda day: 12 * day.year + day.month),
        ("year", lambda day: day.year),
    ],
)
def test_a_seeded_log_follows_the_papers(rules, period, number):
    plays = random_plays(3, 80, teams=False, sides=2, unplaced=False)
    games = {
        key: [(a.player, b.player, (np.sign(b.place - a.place) + 1) / 2) for (a, b), *_ in group]
        for key, group in groupby(plays, lambda game: number(game.date))
    }
    wanted = by_the_papers(rules, [games.get(at, []) for at in range(min(games), max(games) + 1)])
    for row in rate(log_of(*plays), rules, period=period).standings:
        assert (row.value, row.deviation) == approx(wanted[row.player], abs=1e-4)


@pytest.mark.parametrize("rules", ["glicko", "glicko2"])
def test_without_dates_each_play_is_a_period_for_its_own_players_only(rules):
    finishes = [("Ana", "Bo"), ("Bo", "Ana"), ("Ana", "Bo")]
    plays = [each for finish in finishes for each in (play(*finish), play("Cy", "Di"))]
    wanted = by_the_papers(rules, [[(*finish, 1)] for finish in finishes])
    assert after(rules, plays, {})[:2] == approx(wanted["Ana"])


def test_a_week_starts_on_monday():
    def over(*days):
        plays = [play("Ana", "Bo", date=f"2025-03-{day:02}") for day in days]
        return values(rate(log_of(*plays), "glicko", period="week"))

    assert over(3, 9) == over(3, 3) != over(9, 10)


def test_a_forecast_uses_the_earlier_days_of_an_unfinished_period():
    ranking = rate(
        log_of(play("Ana", "Bo", date=DAY), play("Ana", "Bo", date="2025-03-02")), "glicko"
    )
    score = ranking.rules.system.forecast(ranking.log, ranking.setting, pairs_of(ranking.log)).score
    g = 1 / math.sqrt(1 + 3 * 2 * (290.2305 / SCALE / math.pi) ** 2)
    assert score == approx([0.5, 1 / (1 + 10 ** (-g * 324.424 / 400))], abs=1e-5)


def test_the_words_of_a_change():
    assert duel(1500, 1500, 1, "glicko").working[0] == (
        "K 324.4 x (result 1 - expected 0.500) = +162.21; "
        "the period opened at 1500.0 and leaves the deviation at 290.2"
    )
