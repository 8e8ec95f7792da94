import by_hand
import pytest
from hypothesis import given
from hypothesis import strategies as st
from invented import log_of, play, random_log, random_plays, values

from palmares import Entry, Log, Play, StartRating, duel, rate


@pytest.mark.parametrize(
    ("winner", "after"),
    [(1, (2300.8518, 1799.1482)), (0, (2292.8518, 1807.1482)), (2, (2284.8518, 1815.1482))],
)
def test_worked_example(winner, after):
    result = duel(2300, 1800, winner)
    assert result.expected == pytest.approx((0.946759785, 0.053240215), abs=1e-9)
    assert result.after == pytest.approx(after, abs=5e-5)


def test_a_draw_scores_a_half_for_both():
    entries = rate(log_of(play("Ana=Bo"))).explain()
    assert [(entry.terms["result"], entry.after) for entry in entries] == [(0.5, 1500)] * 2


@pytest.mark.parametrize(
    ("preset", "rating", "earlier", "k"),
    [
        ("elo", 2500, 0, 16),
        ("elo-stepped", 2500, 29, 25),
        ("elo-stepped", 2399, 30, 15),
        ("elo-stepped", 2400, 30, 10),
        ("elo-fide-2011", 2500, 29, 30),
        ("elo-fide-2011", 2399.9, 30, 15),
        ("elo-fide-2011", 2400, 30, 10),
        ("elo-banded", 999.9, 0, 25),
        ("elo-banded", 1000, 0, 15),
        ("elo-banded", 2399.9, 0, 15),
        ("elo-banded", 2400, 0, 10),
    ],
)
def test_k(preset, rating, earlier, k):
    result = duel(rating, rating, 1, preset, plays=(earlier, earlier), whole_numbers=False)
    assert result.after[0] == pytest.approx(rating + k / 2)


def test_each_side_has_its_own_k():
    assert duel(1500, 1500, 1, "elo-fide-2011", plays=(0, 30)).after == (1515, 1492.5)


def test_halves_round_away_from_zero():
    assert duel(1500, 1500, 1, "elo-stepped").after == (1513, 1488)
    assert duel(-100, -100, 1, k=25, whole_numbers=True).after == (-88, -113)


def test_floor():
    result = duel(305, 305, 1, "elo-stepped")
    assert result.after == (318, 300)
    assert result.working[1].endswith("held at -5 by the floor")


def test_many_sides_average_their_duels():
    assert values(rate(log_of(play("Ana", "Bo", "Cy")))) == {"Ana": 1508, "Bo": 1500, "Cy": 1492}


def test_unplaced_sides_say_nothing_of_each_other():
    start = [StartRating("Bo", 1900)]
    table = values(rate(log_of(play("Ana", "?Bo", "?Cy")), start=start))
    assert table["Cy"] == pytest.approx(1500 - 16 * 0.5 / 2)
    assert table["Bo"] == pytest.approx(1900 - 16 * (10 / 11) / 2)


def test_a_team_plays_at_its_mean():
    start = [StartRating("Ana", 1700), StartRating("Bo", 1300)]
    table = values(rate(log_of(play("Ana+Bo", "Cy")), start=start))
    assert table == {"Ana": 1708, "Bo": 1308, "Cy": 1492}


def test_seat_advantage():
    log = log_of(Play([Entry("Ana", 1, seat=2), Entry("Bo", 2, seat=1)]))
    assert values(rate(log, advantage=400))["Ana"] == pytest.approx(1500 + 16 * 10 / 11)


def test_any_gap_is_safe():
    assert duel(1e9, -1e9, 2).after == (1e9 - 16, -1e9 + 16)


@pytest.mark.parametrize("compile_", ["never", "always"])
@pytest.mark.parametrize(
    ("preset", "keys", "expected"),
    [
        ("elo", {"advantage": 60}, {"advantage": 60}),
        ("elo-stepped", {}, {"k_of": lambda r, n: 25 if n < 30 else 15, "whole": True}),
        ("elo-fide-2011", {}, {"k_of": lambda r, n: 30 if n < 30 else 15}),
    ],
)
def test_agrees_with_a_plain_implementation(preset, keys, expected, compile_, monkeypatch):
    monkeypatch.setenv("PALMARES_COMPILE", compile_)
    plays = random_plays(1, 200)
    table = values(rate(Log.from_plays(plays), preset, **keys))
    assert table == pytest.approx(by_hand.elo(plays, **expected), abs=1e-9)


@given(st.integers(0, 10**6))
def test_points_are_conserved_among_single_players(seed):
    table = values(rate(random_log(seed, teams=False)))
    assert sum(table.values()) == pytest.approx(1500 * len(table), abs=1e-8)
