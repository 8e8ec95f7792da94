"""Figures come from FIDE's calculator and published lists, or by hand from its regulations."""

from math import isnan

import pytest
from invented import log_of, play, values

from palmares import InputError, Log, StartRating, duel, rate


def games(results, date="2025-03-01", player="Ana", opponent="Bo"):
    """One game per character: 1 a win, = a draw, 0 a loss."""
    finishes = {"1": (player, opponent), "=": (f"{player}={opponent}",), "0": (opponent, player)}
    return [play(*finishes[result], date=date) for result in results]


def rated(plays, ana=None, bo=2000, *, born=None, count=None, **parameters):
    start = [StartRating("Ana", ana, plays=count, born=born), StartRating("Bo", bo)]
    return rate(log_of(*plays), "fide", start=start, **parameters)


def ana(*arguments, **options):
    return values(rated(*arguments, **options)).get("Ana")


@pytest.mark.parametrize(
    ("k", "rating", "opponent", "result", "change"),
    [
        (10, 2000, 2000, "1", 5),
        (10, 2003, 2000, "1", 5),
        (10, 2004, 2000, "1", 4.9),
        (10, 2010, 2000, "1", 4.9),
        (10, 2011, 2000, "1", 4.8),
        (10, 2206, 2000, "1", 2.4),
        (10, 2207, 2000, "1", 2.3),
        (10, 2391, 2000, "1", 0.9),
        (10, 2392, 2000, "1", 0.8),
        (10, 2000, 2003, "0", -5),
        (10, 2000, 2004, "0", -4.9),
        (10, 1656, 2000, "0", -1.2),
        (10, 1655, 2000, "0", -1.1),
        (10, 2649, 2149, "1", 0.8),
        (20, 2200, 2700, "0", -1.6),
        (20, 1500, 2000, "=", 8.4),
        (30, 2000, 2092, "=", 3.9),
        (10, 2650, 2150, "1", 0.4),
        (10, 2700, 1964, "1", 0),
        (10, 2700, 1900, "0", -10),
    ],
)
def test_one_game(k, rating, opponent, result, change):
    first, _last = rated(games(result * 2), rating, opponent, k=k).explain("Ana")
    assert first.change == pytest.approx(change, abs=1e-9)


@pytest.mark.parametrize(
    ("results", "opponents", "rating"),
    [
        ("11100", [1901, 1901, 1901, 1902, 1902], 1922),
        ("11000", [2000] * 5, 1893),
        ("11100", [2400] * 5, 2200),
        ("10000", [1600] * 5, 1499),
        ("00111", [2000] * 5, 1993),
    ],
)
@pytest.mark.parametrize("date", ["2025-03-01", None])
def test_first_rating(results, opponents, rating, date):
    plays = [games(result, date, opponent=f"R{at}")[0] for at, result in enumerate(results)]
    start = [StartRating(f"R{at}", opponent) for at, opponent in enumerate(opponents)]
    after = values(rate(log_of(*plays), "fide", start=start))
    assert after.pop("Ana") == rating
    assert [after[row.player] for row in start] == opponents


def test_four_games_earn_no_rating_and_the_player_is_listed_apart():
    (row,) = rated(games("1111")).unranked
    assert row.player == "Ana"
    assert isnan(row.value)


def test_a_first_event_without_a_point_is_discarded_but_a_second_is_not():
    first, second = games("000", "2025-01-05"), games("00", "2025-02-05")
    assert ana(first + games("11000")) == 1893
    assert ana(first + second + games("110")) == 1893


def test_games_are_pooled_over_26_months_at_most():
    assert ana(games("110", "2023-02-28") + games("00")) == 1893
    assert ana(games("110", "2023-01-31") + games("00")) is None
    stale, kept = games("=0", "2023-01-31"), games("11", "2024-01-01")
    assert ana(stale + kept + games("000")) == 1893


def test_a_first_rating_below_the_floor_waits_for_better_results():
    poor = games("=0000", "2025-02-01")  # 1571.4 - 230
    assert ana(poor, bo=1480) is None
    assert ana(poor + games("111"), bo=1480) == 1544 - 36


def test_a_period_is_rated_from_its_list_and_rounded_once():
    assert ana(games("1111"), 2004) == 2043  # 4 x 9.8
    assert ana(games("11") + games("11", "2025-04-01"), 2004) == 2024 + 18


def test_halves_round_away_from_zero():
    after = values(rated(games("="), 2813, 2620))
    assert after == {"Ana": 2810, "Bo": 2623}


def test_k_times_games_stays_within_700():
    steps = rated(games("1" * 25 + "0" * 14), 2054, 2054).explain("Ana")
    assert {step.terms["k"] for step in steps} == {17}
    assert steps[-1].after == 2054 + 94  # 17 x 5.5


def test_the_published_rounding_of_a_long_month():
    plays = games("1" * 25 + "0" * 13) + games("=", opponent="Cy")
    start = [StartRating("Ana", 2054), StartRating("Bo", 2044), StartRating("Cy", 1920)]
    ranking = rate(log_of(*plays), "fide", start=start)  # 17 x (25.5 - 38 x 0.51 - 0.68) = 92.48
    assert values(ranking)["Ana"] == 2146


@pytest.mark.parametrize(
    ("rating", "options", "k"),
    [
        (2000, {}, 20),
        (2000, {"count": 29}, 40),
        (2000, {"count": 30}, 20),
        (2299, {"born": 2007}, 40),
        (2300, {"born": 2007}, 20),
        (2000, {"born": 2006}, 20),
        (2400, {}, 10),
        (2400, {"count": 0}, 10),
    ],
)
def test_k(rating, options, k):
    assert ana(games("1"), rating, rating, **options) == rating + k / 2


def test_a_newcomer_keeps_k_40_to_the_end_of_the_period():
    steps = rated(games("===") + games("=", "2025-04-01"), 2000, count=28).explain("Ana")
    assert [step.terms["k"] for step in steps] == [40, 40, 40, 20]


def test_k_10_is_for_good():
    plays = games("1", "2025-01-01") + games("0000", "2025-02-01") + games("1")
    steps = rated(plays, 2395, 2395).explain("Ana")
    assert steps[-1].before < 2400
    assert [step.terms["k"] for step in steps] == [20] + [10] * 5


def test_nobody_is_a_junior_in_a_log_without_dates():
    assert ana(games("1", None), 2000, born=2015) == 2010


def test_below_the_floor_a_player_starts_again():
    fall = games("0", "2025-01-01")
    assert ana(fall, 1410, 1410) == 1400
    ranking = rated(fall + games("11100"), 1409, 1409)
    assert "now below 1400, and so unrated" in ranking.explain("Ana")[0].working
    assert values(ranking) == {"Ana": 1528 + 50, "Bo": 1419}


def test_a_start_below_the_floor_is_pointed_out():
    assert "1 player starts unrated" in rated(games("1"), 1200).notices[0]
    assert ana(games("1"), 1200, floor=1000) == 1218


def test_rapid_always_caps_the_gap_and_leaves_mismatches_unrated():
    assert ana(games("11111"), 2700, 2200, rapid=True) == 2704
    assert values(rated(games("0"), 2700, 2100, rapid=True)) == {"Ana": 2700, "Bo": 2100}


def test_a_pool_with_nobody_rated_names_both_remedies():
    log = log_of(*games("11"))
    with pytest.raises(InputError, match=r"Nobody is rated.*start=.*initial=1800"):
        rate(log, "fide")
    assert values(rate(log, "fide", initial=1800)) == {"Ana": 1840, "Bo": 1760}
    assert rate(Log.from_plays([]), "fide").standings == []


def test_plays_that_leave_out_every_rated_player_are_pointed_out():
    ranking = rated(games("11", opponent="Cy"))
    assert values(ranking) == {"Bo": 2000}
    assert ranking.notices[0].startswith("Nobody in these plays is rated")
    assert rated(games("11")).notices == ()


def test_teams_are_refused():
    with pytest.raises(InputError, match="only duels"):
        rate(log_of(play("Ana+Bo", "Cy")), "fide", initial=1800)


def test_the_calculator_and_its_words():
    result = duel(1500, 2000, 0, "fide", plays=(30, 30))
    assert result.expected == pytest.approx((0.08, 0.92))
    assert result.after == (1508, 1992)
    assert result.working[0] == (
        "K 20 x (result 0.5 - expected 0.08 against 2000) = +8.40; the new list shows 1508"
    )
