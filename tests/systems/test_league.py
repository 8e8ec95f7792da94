import pytest

from palmares import Log, predict, rate, testing
from palmares.testing.invented import play, random_plays


def points(*plays, **keys):
    return {row.player: row.value for row in rate(Log.from_plays(plays), "league", **keys).everyone}


def test_two_sides_earn_three_one_or_nothing():
    plays = play("Ana", "Bo"), play("Ana=Bo"), play("Bo+Cy", "?Ana+Di")
    assert points(*plays) == {"Ana": 4, "Bo": 4, "Cy": 3, "Di": 0}
    assert points(*plays, win=2, draw=0.5, loss=-1) == {"Ana": 1.5, "Bo": 1.5, "Cy": 2, "Di": -1}


@pytest.mark.parametrize(
    ("finish", "by_default", "by_list"),
    [
        (("A", "B", "C", "D"), [3, 2, 1, 0], [10, 6, 4, 0]),
        (("A=B", "C"), [1.5, 1.5, 0], [8, 8, 4]),
        (("A", "B", "C=D", "E"), [4, 3, 1.5, 1.5, 0], [10, 6, 2, 2, 0]),
        (("A", "?B", "?C"), [2, 0.5, 0.5], [10, 5, 5]),
    ],
)
def test_more_sides_share_the_points_of_their_places(finish, by_default, by_list):
    assert list(points(play(*finish)).values()) == by_default
    assert list(points(play(*finish), place_points=[10, 6, 4]).values()) == by_list


def test_best_and_mean_with_their_working():
    plays = [play("Bo", "Ana"), play("Ana=Bo"), play("Ana", "Bo"), play("Ana=Bo")]
    assert points(*plays, mean=True)["Ana"] == 5 / 4
    assert points(*plays, best=2)["Ana"] == 4
    assert points(*plays, best=9, mean=True)["Ana"] == 5 / 4
    steps = rate(Log.from_plays(plays), "league", best=2, mean=True).explain("Ana")
    assert [step.after for step in steps] == [0, 0.5, 2, 2]
    assert steps[2].working == "1st of 2: earns 3, in place of an earlier 0; mean 4 / 2 = 2.00"
    assert "no better than the plays that count" in steps[3].working


def test_best_plays_are_those_of_the_season():
    log = Log.from_plays(random_plays(5, 200))
    every = rate(log, "league", season=2025)
    for row in rate(log, "league", season=2025, best=4).standings:
        earned = sorted(step.change for step in every.explain(row.player))
        assert len(earned) == row.plays > 4
        assert row.value == pytest.approx(sum(earned[-4:]))


def test_stakes_and_a_forecast_that_ignores_attendance():
    plays = [play("Ana", "Cy")] * 6 + [play("Bo=Di")] * 40
    ana, _bo = predict(Log.from_plays(plays), ["Ana", "Bo"], "league").sides
    assert ana.stakes == [("Ana", 18, 3, 1, 0)]
    assert ana.expected > 0.5


def test_its_variants_conform():
    testing.check("league", best=5, place_points=[10, 6, 4], mean=True)
