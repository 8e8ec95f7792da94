import math
from collections import defaultdict

import numpy as np
import pytest
from invented import log_of, play, random_plays
from openskill.models import BradleyTerryFull, PlackettLuce
from skills import NEW, assert_close, one_play, ratings, sides_of

from palmares import Log, StartRating, rate, testing
from palmares.systems.pairs import pairs_of

MODELS = {"plackett-luce": PlackettLuce, "bradley-terry": BradleyTerryFull}
WITHOUT_DRIFT = {"tau": 0, "beta": 4}


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("seed", range(3))
def test_agrees_with_the_openskill_package(model, seed):
    oracle = MODELS[model]()
    known, plays = defaultdict(oracle.rating), random_plays(seed, 150, unplaced=False)
    for game in plays:
        places, sides = zip(*sides_of(game), strict=True)
        after = oracle.rate([[known[name] for name in side] for side in sides], ranks=[*places])
        for side, team in zip(sides, after, strict=True):
            known.update(zip(side, team, strict=True))
    wanted = {name: (rating.mu, rating.sigma) for name, rating in known.items()}
    assert_close(ratings(rate(Log.from_plays(plays), "openskill", model=model)), wanted, 1e-9)


def test_bradley_terry_conforms():
    testing.check("openskill", model="bradley-terry")


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("gap", [5_000, 20_000, 1e9])
def test_an_upset_at_a_huge_gap_moves_by_the_most_that_one_play_can(model, gap):
    after = one_play("openskill", [[(0, 3)], [(gap, 3)]], [1, 2], model=model, **WITHOUT_DRIFT)
    step = 9 / math.sqrt(50)
    np.testing.assert_allclose(after, [(step, 3), (gap - step, 3)], 0, 1e-6)


def test_ties_follow_the_published_formulas():
    newcomers, places = [[NEW]] * 5, [1, 1, 3, 4, 5]
    picks = one_play("openskill", newcomers, places)[:, 0]
    assert picks == pytest.approx([26, 26, 26.556, 24.889, 21.555], abs=1e-3)
    duels = one_play("openskill", newcomers, places, model="bradley-terry")[:3, 0]
    assert duels == pytest.approx([32.906, 32.906, 25], abs=1e-3)


def test_bradley_terry_collapses_to_kappa_in_a_large_field():
    after = one_play("openskill", [[NEW]] * 100, range(1, 101), model="bradley-terry")
    assert after[0] == pytest.approx([285.9, 0.083], rel=5e-3)


def test_a_winner_only_play_is_one_pick_among_everyone():
    after = one_play("openskill", [[(0, 3)]] * 4, [1, None, None, None], **WITHOUT_DRIFT)
    # c = 10, and each had a quarter's chance of the one pick.
    deviation = 3 * math.sqrt(1 - 0.3**3 * 3 / 16)
    np.testing.assert_allclose(after, [(0.9 * 0.75, deviation)] + [(0.9 * -0.25, deviation)] * 3)


def test_unplaced_sides_have_no_duel_with_each_other():
    options = {"model": "bradley-terry"}
    together = one_play("openskill", [[NEW], [(40, 2)], [(9, 5)]], [1, None, None], **options)
    alone = one_play("openskill", [[NEW], [(40, 2)]], [1, 2], **options)
    assert together[1] == pytest.approx(alone[1])


@pytest.mark.parametrize(("model", "variance"), [("plackett-luce", 75), ("bradley-terry", 50)])
def test_forecasts_use_the_curve_of_the_update(model, variance):
    log, start = log_of(play("Ana", "Bo", "Cy")), [StartRating("Ana", 30)]
    ranking = rate(log, "openskill", start=start, model=model, sigma=3, **WITHOUT_DRIFT)
    forecast = ranking.rules.system.forecast(ranking.log, ranking.setting, pairs_of(ranking.log))
    assert forecast.score[0] == pytest.approx(1 / (1 + math.exp(-5 / math.sqrt(variance))))
