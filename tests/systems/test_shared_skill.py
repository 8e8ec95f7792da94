import math
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from simulated import duels

from palmares import Entry, Log, Play, StartRating, Title, backtest, load_rules, rate
from palmares.analysis.predict.predict import predict
from palmares.standings.selection import prepare
from palmares.systems.pairs import pairs_of
from palmares.testing.invented import play, random_plays

RULES = "shared-skill"
POINTS = 400 / math.log(10)
SKILLS = np.linspace(-1.5, 1.5, 12)


def values(log, **options):
    return {row.player: row.value for row in rate(log, RULES, **options).standings}


def forecasts(plays):
    rules = load_rules(RULES)
    log, setting, _unrated = prepare(Log.from_plays(plays), rules)
    return rules.system.forecast(log, setting, pairs_of(log)).score


def scored(winner, loser, *scores):
    return Play([Entry(winner, 1, score=scores[0]), Entry(loser, 2, score=scores[1])])


def test_a_first_duel_matches_hand_arithmetic():
    def attenuation(variance):
        return (1 + math.pi * variance / 8) ** -0.5

    gain = 0
    for weight, spread, form in ((0.5, 50, 26), (0.18, 650, 26), (0.12, 50, 130)):
        variance = (spread**2 + form**2) / POINTS**2
        step = variance * attenuation(2 * variance)
        left = variance - step**2 / 4 + (3 / POINTS) ** 2
        gain += POINTS * weight * step / 2 * attenuation(left)
    found = values(Log.from_plays([play("Ana", "Bo")]))
    assert found == pytest.approx({"Ana": 1500 + gain, "Bo": 1500 - gain})


def test_ratings_and_deviations_recover_known_strengths():
    strength = np.random.default_rng(1).normal(size=40)
    rows = rate(duels(1, strength, 3000), RULES).standings
    truth = 1500 + POINTS * (strength - strength.mean())
    misses = [(row.value - truth[int(row.player[1:])]) / row.deviation for row in rows]
    assert abs(np.mean(misses)) < 0.5
    assert 0.5 < np.std(misses) < 1.2


def test_untuned_it_suits_a_game_of_luck_and_one_of_great_skill():
    lucky = duels(2, np.zeros(30), 2000)
    assert backtest(lucky, [RULES]).results[0].log_loss < math.log(2) + 0.003
    assert np.std(list(values(lucky).values())) < 15
    elo, ours = backtest(duels(2, np.linspace(-4, 4, 60), 2000), ["elo", RULES]).results
    assert ours.log_loss < elo.log_loss - 0.04


def test_each_title_has_its_own_table_and_its_own_chances():
    log = duels(3, [[1.5, 0, 0, -1.5], [-1.5, 0, 0, 1.5]], 400, titles=("Go", "Azul"))
    for game, best, worst in (("Go", "P0", "P3"), ("Azul", "P3", "P0")):
        table = list(values(log, game=game))
        assert (table[0], table[-1]) == (best, worst)
        assert predict(log, [best, worst], RULES, game=game).sides[0].win > 0.8
    assert predict(log, ["P0", "P3"], RULES).sides[0].win == pytest.approx(0.5, abs=0.15)


def test_skill_carries_over_to_a_new_title():
    log = duels(4, SKILLS, 600, titles=("Go", "Azul", "Hive"))
    assert predict(log, ["P11", "P0"], RULES, game="Tak").sides[0].win > 0.75


def test_a_title_s_luck_is_learnt_from_results():
    log = duels(5, [0 * SKILLS, 2 * SKILLS], 1200, titles=("Dice", "Go"))
    last = {step.game: step for step in rate(log, RULES).explain()}
    assert last["Dice"].terms["decisiveness"] < 0.4 < 1 < last["Go"].terms["decisiveness"]
    assert "luck counts for much" in last["Dice"].working


def test_a_luck_grade_sets_what_a_first_win_is_worth():
    log = Log.from_plays([play("Ana", "Bo", game="Go")])
    gains = [values(log, games=[Title("Go", luck)])["Ana"] for luck in range(6)]
    assert gains == sorted(set(gains))


def test_the_first_seat_s_worth_is_learnt():
    log = duels(6, np.zeros(12), 1500, seat=0.85)
    assert predict(log, ["P0", "P1"], RULES, seated=True).sides[0].win == pytest.approx(
        0.7, abs=0.06
    )


def test_those_who_know_a_title_are_favoured_over_those_who_do_not():
    draws = [play("Ana=Bo", date=f"2024-01-{day:02}", game="Go") for day in range(1, 6)]
    other = [play("Cy=Di", date=each.date, game="Azul") for each in draws]
    log = Log.from_plays(draws + other)
    assert predict(log, ["Ana", "Cy"], RULES, game="Go").sides[0].expected > 0.55


def test_margins_sharpen_forecasts():
    log = duels(7, np.linspace(-1.5, 1.5, 100), 1000, margins=True)
    ignored, used = backtest(log, [load_rules(RULES, margin=0), RULES]).results
    assert used.log_loss < ignored.log_loss


def test_a_rout_earns_more_than_a_close_win_in_any_unit_or_direction():
    def table(unit):
        results = (("Ed", "Flo", 10, 5), ("Ana", "Bo", 10, 9), ("Cy", "Di", 10, 0))
        return values(Log.from_plays(scored(a, b, unit * x, unit * y) for a, b, x, y in results))

    assert 1500 < table(1)["Ana"] < table(1)["Cy"]
    assert table(1000) == pytest.approx(table(1))
    assert table(-1) == pytest.approx(table(1))


def test_placeholder_scores_are_ignored():
    blank, zeros = ([scored("Ana", "Bo", score, score)] * 3 for score in (None, 0))
    earlier = [scored("Cy", "Di", 9, 3)]
    assert values(Log.from_plays(earlier + zeros)) == values(Log.from_plays(earlier + blank))


def test_a_forecast_ignores_the_other_plays_of_its_day():
    plays = random_plays(8)
    final = play("P0", "New", date="2030-01-01", game="Go")
    heats = [play(name, "P1", date=final.date, game="Go") for name in ("P0", "New", "P0")]
    assert forecasts([*plays, *heats, final])[-1] == pytest.approx(forecasts([*plays, final])[-1])


@pytest.mark.parametrize("game", [None, "Azul"])
def test_changes_add_up_and_follow_the_result(game):
    ranking = rate(duels(9, SKILLS, 500, titles=("Go", "Azul"), margins=True), RULES, game=game)
    for row in ranking.standings:
        assert 1500 + sum(s.change for s in ranking.explain(row.player)) == pytest.approx(row.value)
    steps = ranking.explain()
    for step in steps:
        parts = (step.terms[part] for part in ("earned", "meanwhile", "held"))
        assert sum(parts) == pytest.approx(step.change, abs=1e-9)
        assert step.change >= 0 if step.terms["place"] == 1 else step.change <= 0
    assert any("a win never costs points" in step.working for step in steps)


def test_starting_ratings_set_the_chances_and_a_sure_one_moves_little():
    def after_an_upset(deviation):
        start = [StartRating("Ana", 1900, deviation), StartRating("Bo", 1700, deviation)]
        ranking = rate(Log.from_plays([play("Bo", "Ana", game="Go")]), RULES, start=start)
        return ranking.standings[0], ranking.explain("Ana")[0].terms["expected"]

    (sure, expected), (unsure, _) = after_an_upset(20), after_an_upset(200)
    assert expected == pytest.approx(1 / (1 + 10**-0.5), abs=0.01)
    assert unsure.value < 1860 < 1895 < sure.value < 1900
    assert sure.deviation == pytest.approx(20, abs=1)


def test_a_play_of_a_thousand_sides_keeps_its_order_within_a_sane_range():
    field = [f"P{number}" for number in range(1000)]
    table = values(Log.from_plays([play(*field)]))
    assert list(table) == field
    assert 1500 < table["P0"] < 1800


def test_memory_follows_the_plays_not_players_times_titles():
    def peak(count):
        names = [f"P{number}" for number in range(count + 1)]
        log = Log.from_duels(names[1:], names[:-1], [1] * count, game=names[1:])
        rated, setting, _unrated = prepare(log, rules := load_rules(RULES))
        rules.system.replay(rated, setting)  # Any compiling is done before the count.
        tracemalloc.start()
        rules.system.replay(rated, replace(setting, explain=True))
        _now, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(2000) < 12 * peak(200)
