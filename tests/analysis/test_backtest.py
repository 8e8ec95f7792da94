import json
from math import log as ln
from statistics import mean, stdev

import numpy as np
import pytest
from commands import palmares
from simulated import duels

from palmares import InputError, Log, StartRating, backtest, load_rules
from palmares.analysis.backtest.backtest import USUAL_RULES
from palmares.example import FOLDER
from palmares.testing.invented import TITLES, edited, play, random_plays

SKILLS = np.linspace(-1.5, 1.5, 12)
# Ana is 400 points ahead and these rules all but stand still, so she is given 10 chances in 11.
STILL = load_rules("elo", k=1e-9)
AHEAD = [StartRating("Ana", 1900)]


def on(day, *finish):
    return play(*finish, date=f"2024-01-{day:02}")


def after_seven_days(*last):
    return Log.from_plays([*(on(day, "Ed", "Flo") for day in range(1, 8)), *last])


def test_losses_accuracy_and_errors_match_hand_arithmetic():
    log = after_seven_days(on(8, "Ana", "Bo"), on(9, "Bo", "Ana"), on(10, "Ana=Bo"))
    (result,) = backtest(log, [STILL], start=AHEAD).results
    losses = [-ln(10 / 11), -ln(1 / 11), -(ln(10 / 11) + ln(1 / 11)) / 2]
    assert (result.plays, result.accuracy) == (3, 0.5)
    assert result.log_loss == pytest.approx(mean(losses))
    assert result.against_coin == pytest.approx((mean(losses) - ln(2), stdev(losses) / 3**0.5))
    assert result.calibration == [pytest.approx((0.9, 1, 3, 10 / 11, 0.5))]


def test_a_play_counts_once_and_two_unplaced_sides_make_no_pair():
    log = after_seven_days(on(8, "Bo", "?Ana", "?Cy"), on(9, "Bo", "Cy"), on(10, "Cy", "Bo"))
    (result,) = backtest(log, [STILL], start=AHEAD).results
    assert result.log_loss == pytest.approx(mean([(ln(11) + ln(2)) / 2, ln(2), ln(2)]))


def test_a_certain_forecast_that_fails_costs_a_finite_amount():
    log = after_seven_days(*(on(day, "Bo", "Ana") for day in (8, 9, 10)))
    (result,) = backtest(log, [STILL], start=[StartRating("Ana", 1e6)]).results
    assert result.log_loss == pytest.approx(-ln(1e-6))


def test_the_test_takes_in_the_whole_day_and_learns_only_overnight():
    log = Log.from_plays(on(day, "Ana", "Bo") for day in (1, *[2] * 8, 3))
    found = backtest(log, ["elo"])
    gaps = [0.0]
    for _ in range(9):
        gaps.append(gaps[-1] + 32 / (1 + 10 ** (gaps[-1] / 400)))
    losses = [ln(1 + 10 ** (-gap / 400)) for gap in [gaps[1]] * 8 + [gaps[9]]]
    assert (found.training_plays, found.test_from) == (1, "2024-01-02")
    assert found.results[0].log_loss == pytest.approx(mean(losses))


def test_plays_that_are_not_rated_do_not_move_the_split():
    plays = random_plays(1)
    solo = [play("Ana", date="2020-01-01")] * 40
    usual, padded = (backtest(Log.from_plays(each), ["elo"]) for each in (plays, solo + plays))
    assert padded.results == usual.results


def test_the_listing_order_of_sides_changes_no_figure():
    plays = random_plays(2, players=30)
    backwards = [each._replace(entries=each.entries[::-1]) for each in plays]
    one, other = (backtest(Log.from_plays(p), ["elo"]).results[0] for p in (plays, backwards))
    assert one[1:4] == pytest.approx(other[1:4])
    assert np.allclose(one.calibration, other.calibration)


def test_rules_that_are_really_better_are_recommended():
    found = backtest(duels(1, SKILLS, 1500), [load_rules("elo", k=200, name="wild"), "elo"])
    assert [found.verdict(result) for result in found.results] == ["behind the best", "best"]
    assert found.recommendation.startswith("Use elo.")


def test_rules_that_barely_differ_are_said_not_to():
    found = backtest(duels(1, SKILLS, 500), ["elo", load_rules("elo", k=16.5)])
    assert [result.rules for result in found.results] == ["elo", "elo (2)"]
    assert "no real difference" in found.recommendation


def test_nothing_is_recommended_for_a_game_of_pure_luck():
    found = backtest(duels(1, np.zeros(12), 1000), ["elo", load_rules("elo", k=200)])
    assert found.recommended is None
    assert found.verdict(found.results[1]) == "worse than a coin"
    assert found.coin.log_loss == pytest.approx(ln(2))


def test_rules_that_are_equally_bad_are_said_not_to_differ():
    found = backtest(duels(1, np.zeros(12), 1000), [load_rules("elo", k=200)] * 2).as_json()
    assert [result["verdict"] for result in found["results"]] == ["worse than a coin"] * 2
    assert found["recommendation"].startswith("There is no real difference among these: elo, elo")


def test_the_usual_rules_include_club_points_once_titles_are_graded():
    log = Log.from_plays(random_plays(3))
    assert [result.rules for result in backtest(log).results] == list(USUAL_RULES)
    assert backtest(log.with_titles(TITLES)).results[-1].rules == "club-points"


def test_a_tiny_log_gives_figures_but_no_advice():
    found = backtest(Log.from_plays([on(1, "Ana", "Bo"), on(2, "Ana=Bo")]), tune=True)
    assert found.recommendation.startswith("Only 1 play could be tested")
    first = json.loads(json.dumps(found.as_json(), allow_nan=False))["results"][0]
    assert (first["accuracy"], first["against_coin"]["standard_error"]) == (None, None)


@pytest.mark.parametrize(
    ("days", "cause"), [((), "fewer than two"), ((1,), "fewer than two"), ((1, 1, 1), "same date")]
)
def test_a_log_with_nothing_to_forecast_from_is_refused(days, cause):
    with pytest.raises(InputError, match=cause):
        backtest(Log.from_plays(on(day, "Ana", "Bo") for day in days))


def test_a_log_without_dates_is_taken_in_file_order():
    found = backtest(Log.from_plays([play("Ana", "Bo")] * 10), ["elo"])
    assert (found.results[0].plays, found.results[0].accuracy) == (3, 1)
    assert "no dates" in found.notices[0]


def test_tuning_does_not_see_the_test_plays():
    plays = random_plays(4, 100)
    first = backtest(Log.from_plays(plays), ["elo"], tune=True)
    training, tested = plays[: first.training_plays], plays[first.training_plays :]
    upset = edited(tested, lambda entry: entry._replace(place=entry.seat))
    second = backtest(Log.from_plays(training + upset), ["elo"], tune=True)
    assert second.results[0].params == first.results[0].params
    assert first.results[0].params["k"] != 16
    assert second.results[0].log_loss != first.results[0].log_loss


def test_the_command_prints_tables_or_json():
    command = "backtest", FOLDER / "plays.csv", "--rules", "shared-skill", "--rules", "elo"
    found = palmares(*command, "--set", "k=20", "--format", "json").json()
    assert [result["rules"] for result in found["results"]] == ["shared-skill", "elo"]
    assert found["results"][1]["params"]["k"] == 20
    assert [baseline["rules"] for baseline in found["baselines"]] == ["coin"]
    shown = palmares(*command, "--set", "k=20").out
    assert "Calibration" in shown
    assert shown.rstrip().endswith(found["recommendation"])
