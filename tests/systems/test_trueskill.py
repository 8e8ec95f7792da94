from collections import defaultdict

import numpy as np
import pytest
import trueskill
from invented import log_of, play, random_plays
from scipy.stats import norm
from skills import NEW, assert_close, one_play, ratings, sides_of

from palmares import InputError, Log, duel, rate
from palmares.systems.pairs import pairs_of


@pytest.mark.parametrize("seed", range(3))
def test_agrees_with_the_trueskill_package(seed):
    oracle = trueskill.TrueSkill(backend="scipy")
    known, plays = defaultdict(oracle.create_rating), []
    for game in random_plays(seed, 120, unplaced=False):
        # The package takes tied sides as listed. Ours go by rating, and equals share.
        sides = sorted(sides_of(game), key=lambda s: (s[0], -sum(known[p].mu for p in s[1])))
        teams = [{name: known[name] for name in players} for _, players in sides]
        levels = {(s[0], round(sum(known[p].mu for p in s[1]), 6)) for s in sides}
        if len(levels) == len(sides) or len(sides) == 2:
            plays.append(game)
            for team in oracle.rate(teams, [place for place, _ in sides], min_delta=1e-9):
                known.update(team)
    assert len(plays) > 110
    wanted = {name: (rating.mu, rating.sigma) for name, rating in known.items()}
    assert_close(ratings(rate(Log.from_plays(plays), "trueskill")), wanted, 1e-4)


@pytest.mark.parametrize(
    ("first", "second", "places", "parameters", "wanted"),
    [
        ((25, 1), (5025, 1), (1, 2), {}, [(162.0715, 0.98962), (4887.9285, 0.98962)]),
        ((25, 1), (5025, 1), (1, 1), {}, [(162.0309, 0.98962), (4887.9691, 0.98962)]),
        ((25, 1), (5025, 1), (2, 1), {}, [(25, 1.003466), (5025, 1.003466)]),
        ((-323.263, 2.965), (-48.441, 2.19), (1, 2), {}, [(-273.06, 2.683), (-75.848, 2.08)]),
        ((1253.2, 1.3154), (2038.35, 1.1361), (1, 2), {}, [(1289.361, 1.287), (2011.338, 1.119)]),
        ((3453, 74), (38, 180), (1, 2), {"beta": 240, "tau": 10}, [(3453, 74.673), (38, 180.278)]),
        (NEW, NEW, (2, 1), {}, [(20.604, 7.171), (29.396, 7.171)]),
    ],
)
def test_duels_that_break_other_libraries(first, second, places, parameters, wanted):
    after = one_play("trueskill", [[first], [second]], places, **parameters)
    np.testing.assert_allclose(after, wanted, 0, 1e-3)


def test_a_thousand_sides_in_order():
    after = one_play("trueskill", [[NEW]] * 1000, range(1, 1001))
    np.testing.assert_allclose(after[[0, -1]], [(322.296, 3.742), (-272.296, 3.742)], 0, 1e-3)


def test_a_thousand_tied_sides_stay_equal():
    after = one_play("trueskill", [[NEW]] * 1000, [1] * 1000)
    assert np.ptp(after, axis=0).tolist() == [0, 0]
    assert after[0, 0] == pytest.approx(25)


def test_equal_teams_that_tie_get_the_mean_of_their_updates():
    after = one_play("trueskill", [[NEW, NEW]] * 3, [1, 1, 2])
    assert after[:4, 0] == pytest.approx([(26.804 + 26.808) / 2] * 4, abs=1e-3)


def test_unplaced_sides_come_close_to_exact_inference():
    before = np.array([(25, 4), (30, 3), (35, 5), (20, 6), (28, 2)])
    rng = np.random.default_rng(1)
    skill = rng.normal(*before.T, (1_500_000, 5))
    form = skill + rng.normal(0, 25 / 6, skill.shape)
    margin = norm.ppf(0.55) * 25 / 6 * 2**0.5
    fits = (form[:, 0] - form[:, 1] > margin) & (form[:, 1] - form[:, 2:].max(axis=1) > margin)
    after = one_play("trueskill", before[:, None].tolist(), [1, 2, None, None, None], tau=0)
    np.testing.assert_allclose(after[:, 0], skill[fits].mean(axis=0), 0, 0.1)
    np.testing.assert_allclose(after[:, 1], skill[fits].std(axis=0), 0, 0.1)


def test_a_tie_is_refused_where_draws_cannot_happen():
    log = log_of(play("Ana", "?Bo", "?Cy"), play("Ana", "Bo=Cy"))
    with pytest.raises(InputError, match=r"2: this play has a tie, but draw_probability is 0"):
        rate(log, "trueskill", draw_probability=0)


@pytest.mark.parametrize("draws", [0, 0.1, 0.6])
def test_sure_equals_draw_as_often_as_the_rules_say(draws):
    ranking = rate(log_of(play("A", "B")), "trueskill", sigma=1e-6, tau=0, draw_probability=draws)
    forecast = ranking.rules.system.forecast(ranking.log, ranking.setting, pairs_of(ranking.log))
    assert (*forecast.score, *forecast.draw) == pytest.approx((0.5, draws))


def test_the_calculator_shows_its_working():
    result = duel(30, 25, 2, "trueskill", deviations=(3, 4), tau=0, draw_probability=0)
    assert result.expected[0] == pytest.approx(norm.cdf(5 / (25 + 2 * (25 / 6) ** 2) ** 0.5))
    # c = 7.728, v = 1.250 and w = 0.754, so the change is 16 x v / c.
    assert result.working[1] == (
        "1st of 2, expected score 0.26: surprise +0.934 x step 2.77 = +2.59; deviation 4.00 to 3.57"
    )
