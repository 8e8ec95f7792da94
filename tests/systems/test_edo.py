"""Figures come from a worked example and from the plain, dense implementation below."""

import math
from itertools import combinations

import numpy as np
import pytest
from invented import log_of, play, random_plays, values
from pytest import approx

from palmares import InputError, StartRating, duel, rate
from palmares.systems.shared.bradley_terry import variances

SCALE = 400 / math.log(10)


def match(year, wins, losses, ana="Ana", bo="Bo"):
    day = f"{year}-06-01"
    return [play(ana, bo, date=day)] * wins + [play(bo, ana, date=day)] * losses


def test_two_years_of_one_rivalry():
    log = log_of(*match(2020, 8, 2), *match(2021, 5, 5))
    raw = rate(log, "edo", initial=0, prior_games=1e-5, deviation=1e6).curve("Ana")
    assert raw.value == approx([67.434, 40.721], abs=1e-3)
    assert raw.deviation == approx([50.971, 50.262], abs=1e-3)
    weighed = rate(log, "edo", initial=0, prior_games=1e-5).curve("Ana")
    assert weighed.value == approx([65.542, 39.609], abs=1e-3)


def by_the_outline(plays):
    """One connected group, with a rating for every year of each career, idle years included."""
    played = sorted({(entry.player, game.date.year) for game in plays for entry in game.entries})
    careers = {name: [year for who, year in played if who == name] for name, _ in played}
    years = [(name, y) for name, its in careers.items() for y in range(its[0], its[-1] + 1)]
    unit = dict(zip(years, np.eye(len(years)), strict=True))
    rows = [(unit[name, its[0]], 1, 0.5) for name, its in careers.items()]
    rows += [(unit[n, y] - unit[n, y - 1], 30, 0.5) for n, y in years if (n, y - 1) in unit]
    for game in plays:
        sides = {}
        for entry in game.entries:
            key = (entry.place or math.inf, entry.team or entry.player)
            sides.setdefault(key, []).append(unit[entry.player, game.date.year])
        for one, two in combinations(sorted(sides), 2):
            if one[0] < math.inf:
                gap = np.mean(sides[one], axis=0) - np.mean(sides[two], axis=0)
                rows.append((gap, 1 / (len(sides) - 1), 1 if one[0] < two[0] else 0.5))
    design, games, score = map(np.array, zip(*rows, strict=True))
    rating = np.zeros(len(years))
    for _ in range(20):
        chance = 1 / (1 + np.exp(-design @ rating))
        covariance = np.linalg.inv(design.T * games * chance * (1 - chance) @ design)
        rating += covariance @ design.T @ (games * (score - chance))
    centred = np.array([unit[key] for key in played])
    centred -= centred.mean(axis=0)
    information = 1 / np.diag(centred @ covariance @ centred.T) / SCALE**2
    precision = information + 1 / 300**2
    value = 1500 + SCALE * centred @ rating * information / precision
    return played, value, precision**-0.5


def test_a_seeded_club_with_idle_years_follows_the_outline():
    plays = [
        game._replace(date=game.date.replace(year=2000 + 3 * game.date.month // 2, day=1))
        for game in random_plays(6, 50, 14)
    ]
    ranking = rate(log_of(*plays), "edo")
    played, value, deviation = by_the_outline(plays)
    curves = [ranking.curve(name) for name in dict(played)]
    assert np.concatenate([curve.value for curve in curves]) == approx(value, abs=1e-3)
    assert np.concatenate([curve.deviation for curve in curves]) == approx(deviation, abs=1e-3)


def test_an_unbeaten_player_has_a_finite_rating():
    ranking = rate(log_of(*match(2020, 1000, 0)), "edo")
    assert ranking.converged
    assert 1900 < ranking.standings[0].value < 2500


def test_each_group_is_centred_on_its_own():
    chain = [game for at in range(40) for game in match(2020, 2, 1, f"P{at}", f"P{at + 1}")]
    both = values(rate(log_of(*chain[::2], *match(2020, 8, 2), *chain[1::2]), "edo"))
    apart = values(rate(log_of(*chain), "edo")) | values(rate(log_of(*match(2020, 8, 2)), "edo"))
    assert both == approx(apart, abs=1e-3)


def test_deviations_of_a_large_group_are_near_the_exact_ones(monkeypatch):
    log = log_of(*random_plays(7, 500, 60))
    exact = rate(log, "edo").replay.curves.deviation
    monkeypatch.setattr(variances, "MOST_EXACT_RATINGS", 10)
    near = rate(log, "edo").replay.curves.deviation
    assert (near != exact).all()
    assert np.median(near / exact) == approx(1, abs=0.1)
    assert near == approx(exact, rel=0.3)


def test_idle_years_widen_the_deviation_up_to_the_background():
    log = log_of(*match(2020, 8, 2))
    now, soon, late = (
        rate(log, "edo", as_of=f"{year}-12-31").standings[0].deviation
        for year in (2020, 2022, 2100)
    )
    assert soon**2 - now**2 == approx(2 * 4 / 30 * SCALE**2)
    assert late == approx(300)


def test_a_log_without_dates_is_one_year():
    dated = match(2020, 8, 2)
    undated = [game._replace(date=None) for game in dated]
    assert values(rate(log_of(*undated), "edo")) == approx(values(rate(log_of(*dated), "edo")))


def test_the_last_play_names_the_pull_of_the_pool():
    first, *_, last = rate(log_of(*match(2020, 3, 0)), "edo").explain("Ana")
    assert first.change > 0
    assert "pool" not in first.working
    assert "setting it against the pool adds -" in last.working


@pytest.mark.parametrize("rules", ["edo", "chessmetrics"])
def test_starting_ratings_and_the_calculator_are_refused_plainly(rules):
    with pytest.raises(InputError, match="cannot start from ratings"):
        rate(log_of(*match(2020, 1, 0)), rules, start=[StartRating("Ana", 1600)])
    with pytest.raises(InputError, match="has no calculator"):
        duel(1500, 1600, 1, rules)
