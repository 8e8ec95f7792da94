import random
from datetime import date, timedelta

import numpy as np
import pytest
from invented import log_of, play, random_log
from scipy.stats import spearmanr

from palmares import Entry, InputError, Play, StartRating, Title
from palmares.analysis.audit.audit import audit
from palmares.analysis.audit.chance_tables import spearman
from palmares.analysis.audit.seats import seat_advantage


def duels(seed, count, *, bonus=0.0, spread=0.0, strong_start=0.5, game="Go"):
    """Twelve players. The stronger of two starts with the chance `strong_start`."""
    rng = random.Random(seed)
    skill = [rng.gauss(0, spread) for _ in range(12)]
    for at in range(count):
        pair = sorted(rng.sample(range(12), 2), key=skill.__getitem__)
        first, second = pair[::-1] if rng.random() < strong_start else pair
        won = rng.random() < 1 / (1 + np.exp(skill[second] - skill[first] - bonus))
        entries = [Entry(f"P{first}", 2 - won, seat=1), Entry(f"P{second}", 1 + won, seat=2)]
        yield Play(entries, date(2020, 1, 1) + timedelta(at), game)


def test_seventy_percent_where_fifty_is_fair_gives_0_8():
    def game(at):
        names = ["Ana", "Bo"] if at // 10 % 2 else ["Bo", "Ana"]
        won = at % 10 < 7
        return Play([Entry(names[0], 2 - won, seat=1), Entry(names[1], 1 + won, seat=2)])

    seat = seat_advantage(log_of(*map(game, range(400))))
    assert (seat.advantage, seat.handicap) == (pytest.approx(0.2, abs=0.002), 0.8)
    # The Wald interval of 280 in 400, on the logit scale.
    assert (seat.low, seat.high) == pytest.approx((0.638, 0.756), abs=0.002)


def test_a_planted_advantage_is_found():
    log = log_of(*duels(1, 500, bonus=0.85, spread=0.7))
    (game,) = audit(log, trials=5).as_json()["games"]
    assert game["handicap"] == pytest.approx(0.8, abs=0.05)
    assert 0 < game["seat_interval"][0] < 0.2 < game["seat_interval"][1]


@pytest.mark.parametrize("strong_start", [0.5, 0.9])
def test_a_fair_game_is_left_alone_whoever_starts(strong_start):
    logs = [log_of(*duels(seed, 300, spread=1.5, strong_start=strong_start)) for seed in range(40)]
    # A 99% interval misses three times or more in 40 with a chance below 1%.
    assert sum(seat_advantage(log).handicap != 1 for log in logs) <= 2


@pytest.mark.parametrize(("chance", "handicap"), [(0.25, 1), (0.45, pytest.approx(0.8, abs=0.05))])
def test_the_first_of_four_seats(chance, handicap):
    rng = random.Random(1)

    def table():
        (winner,) = rng.choices(range(4), [chance, *[(1 - chance) / 3] * 3])
        seated = enumerate(rng.sample("ABCDEFGH", 4))
        return Play([Entry(name, 1 if at == winner else None, seat=at + 1) for at, name in seated])

    seat = seat_advantage(log_of(*(table() for _ in range(600))))
    assert (seat.fair, seat.handicap) == (0.25, handicap)


def test_thin_evidence_suggests_nothing():
    (game,) = audit(log_of(*duels(1, 19, bonus=9)), trials=5).games
    assert game.handicap == 1
    assert game.sentences == ["Too few plays say who started, so no handicap is suggested."]
    assert seat_advantage(log_of(play("Ana", "Bo"))) is None


def test_skill_is_told_from_luck():
    log = log_of(*duels(1, 400, spread=2), *duels(2, 400, game="Dice"))
    result = audit(log, trials=5, games=[Title("Dice", 0, 1, 1)])
    dice, go = result.games
    assert dice.skill.low < 0.5 < dice.skill.high < go.skill.low
    assert "Its luck grade is 0: pure luck." in dice.sentences


def test_a_clean_sweep_is_not_a_certainty():
    # The first play has no favourite. Agresti and Coull give 20 in 20 a lower bound of 0.806.
    (game,) = audit(log_of(*[play("Ana", "Bo")] * 21), trials=5).games
    assert game.skill == pytest.approx((1, 0.806, 1), abs=1e-3)


@pytest.mark.parametrize(("wins", "words"), [(1, "played too little"), (10, "lead is clear")])
def test_a_lead_is_clear_only_after_enough_plays(wins, words):
    assert words in audit(log_of(*[play("Ana", "Bo")] * wins), trials=5).leader_words


def test_regulars_who_bring_high_ratings_are_not_a_reward_for_attendance():
    log = log_of(*(play(f"P{a}", f"P{b}") for a in range(10) for b in range(a) for _ in range(b)))
    start = [StartRating(f"P{n}", 1000 + 100 * n) for n in range(10)]
    assert audit(log, start=start, trials=200).attendance_bias == pytest.approx(0, abs=0.1)


def test_someone_who_never_came_is_not_counted_in_attendance():
    result = audit(log_of(play("Ana", "Bo")), start=[StartRating("Cy", 1200)], trials=5)
    assert result.attendance_bias is None


def test_a_resampled_season_may_leave_out_the_only_rated_player():
    log = log_of(*[play("Ana", "Bo")] * 4, play("Ana", "Cy"), play("Bo", "Di"))
    start = [StartRating("Cy", 2000), StartRating("Di", 1500)]
    assert audit(log, "fide", start=start, trials=60).leader_probability == 1


def test_attendance_decides_club_points_but_not_elo_or_even_points():
    rng, names = random.Random(1), [f"P{n}" for n in range(14)]
    tables = [
        dict.fromkeys(rng.choices(names, [1.3**n for n in range(14)], k=5)) for _ in range(300)
    ]
    log = log_of(*(play(*table, game="Go") for table in tables)).with_titles([Title("Go", 4, 3, 3)])
    bias = {
        rules: audit(log, rules, trials=150).attendance_bias
        for rules in ("club-points", "club-points-even", "elo")
    }
    assert bias["club-points"] > 0.5
    assert abs(bias["club-points-even"]) < 0.1
    assert abs(bias["elo"]) < 0.1


def test_equal_attendance_has_no_bias_and_says_why():
    result = audit(log_of(*[play("Ana", "Bo")] * 9), trials=20).as_json()
    assert result["attendance_bias"] is None
    assert "equally often" in result["attendance_reason"]
    assert (result["leader"], result["leader_probability"]) == ("Ana", 1)


def test_the_leaders_chance_is_that_of_the_resampled_season():
    # Every win is worth the same, so Ana needs two of her wins in three draws: 20 / 27.
    log = log_of(play("Ana", "Bo"), play("Bo", "Ana"), play("Ana", "Bo"))
    result = audit(log, "club-points", ungraded=[5, 5, 5], experience_steps=[1], trials=1500)
    assert result.leader_probability == pytest.approx(20 / 27, abs=0.035)


def test_a_seed_fixes_the_result():
    results = [audit(random_log(1), seed=seed, trials=30).as_json() for seed in (4, 4, 5)]
    assert results[0] == results[1] != results[2]


def test_spearman_agrees_with_scipy():
    first, second = np.random.default_rng(1).integers(0, 6, (2, 40))
    assert spearman(first, second) == pytest.approx(spearmanr(first, second).statistic)


def test_nothing_to_audit():
    with pytest.raises(InputError, match="nothing to audit"):
        audit(log_of(play("Ana")))
