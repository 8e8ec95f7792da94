import datetime
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from invented import log_of, play, random_log, values

from palmares import Entry, InputError, Log, Play, Title, rate
from palmares.plays.cells import start_texts
from palmares.plays.joining import join
from palmares.plays.names import name_key, tidy, unify
from palmares.plays.texts import Texts


def places(log, at=0):
    return {entry.player: entry.place for entry in log.play(at).entries}


@given(st.lists(st.lists(st.none() | st.integers(1, 6), min_size=2, max_size=12), max_size=6))
def test_a_place_is_one_more_than_the_sides_ahead(finishes):
    log = log_of(*(Play([Entry(f"P{n}", p) for n, p in enumerate(row)]) for row in finishes))
    for at, row in enumerate(finishes):
        expected = [own and 1 + sum(bool(other) and other < own for other in row) for own in row]
        assert list(places(log, at).values()) == expected


def test_scores_give_places_and_follow_lowest_wins():
    log = Log.from_columns(
        play=[1] * 3, player=["Ana", "Bo", "Cy"], score=[9, 4, None], game=["Golf"] * 3
    )
    assert places(log) == {"Ana": 1, "Bo": 2, "Cy": None}
    assert places(log.with_titles([Title("golf", lowest_wins=True)])) == {
        "Ana": 2,
        "Bo": 1,
        "Cy": None,
    }


def test_a_stated_place_beats_the_score():
    log = log_of(Play([Entry("Ana", 2, score=9), Entry("Bo", 1, score=4)]))
    assert places(log) == {"Ana": 2, "Bo": 1}


@pytest.mark.parametrize(
    ("scores", "winner"), [((10, 10, 12), "Cy"), ((10, None, 9), "Ana"), ((7, 6, 12), "Ana")]
)
def test_a_team_shares_one_score_or_adds_up(scores, winner):
    log = Log.from_columns([1] * 3, ["Ana", "Bo", "Cy"], score=scores, team=["x", "X", None])
    assert places(log)[winner] == 1
    assert places(log)["Ana"] == places(log)["Bo"]


def test_plays_go_by_date_then_time_then_file_order():
    dates = ["2025-01-02 20:00", "2025-01-02 19:00", None, "2025-01-01", "2025-01-01", "2024"]
    log = log_of(*(play("Ana", "Bo", date=date) for date in dates))
    assert [each.id for each in log] == ["6", "4", "5", "2", "3", "1"]
    assert log.date(0) == "2024-??-??"


@pytest.mark.parametrize(
    "dates",
    [
        [datetime.date(2025, 3, 2), datetime.date(2025, 3, 1)],
        np.array(["2025-03-02", "2025-03-01"], "datetime64[ns]"),
        [np.datetime64("2025-03-02"), np.datetime64("2025-03-01")],
    ],
)
def test_dates_come_in_any_python_form(dates):
    log = Log.from_duels(["Ana", "Bo"], ["Bo", "Ana"], [1, 0.5], date=dates)
    assert [each.date for each in log] == ["2025-03-01", "2025-03-02"]


def test_names_match_whatever_their_case_form_or_spaces():
    log = Log.from_duels(
        ["René", " RENE\u0301\u200b", "René", "Rene"], ["Bo  Li"] * 3 + ["bo li"], [1] * 4
    )
    assert {row.player: row.plays for row in rate(log).standings} == {
        "René": 3,
        "Rene": 1,
        "Bo Li": 4,
    }


def test_each_guest_is_a_newcomer_and_stays_out_of_the_table():
    visit = Play([Entry("Ana", 1), Entry("Guest", 2, guest=True), Entry("Guest", 2, guest=True)])
    ranking = rate(log_of(visit, visit))
    assert list(values(ranking)) == ["Ana"]
    assert ranking.explain("Ana")[1].terms["expected"] == pytest.approx(1 / (1 + 10 ** (-8 / 400)))


def test_plays_that_are_no_contest_are_accounted_for():
    log = log_of(play("Ana"), play("Ana+Bo"), play("?Ana", "?Bo"), play(), play("Ana", "Bo"))
    ranking = rate(log)
    assert ranking.plays == 1
    assert [s.reason for s in ranking.skipped] == [
        "solo",
        "co-operative",
        "no result",
        "no players",
    ]


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"player": ["Ana", "ana"]}, "item 2: Ana appears twice in play 1"),
        ({"player": ["Ana", " "]}, "item 2: a player's name is missing"),
        ({"player": ["Ana", None]}, "name is missing"),
        ({"place": [0, 1]}, "item 1: Ana has a place of 0. Places start at 1"),
        ({"place": [1, math.nan]}, "item 2: the place is NaN"),
        ({"place": [1, math.inf]}, "place of inf"),
        ({"place": [1, "last"]}, "must hold numbers"),
        ({"place": [1]}, "one length"),
        ({"place": None}, "a place or a score"),
        ({"play": [1, None]}, "play id is missing"),
        ({"team": ["x", "x"]}, "different places"),
        ({"seat": [1.5, 2]}, "Seats are whole"),
        ({"handicap": [-1, None]}, "handicap of -1"),
        ({"date": ["2025-01-01", "2025-01-02"]}, "differ in their date"),
        ({"date": ["2025-13-01"] * 2}, "not a date"),
        ({"colour": ["red", "blue"]}, "Unknown column colour"),
    ],
)
def test_bad_columns(columns, cause):
    with pytest.raises(InputError, match=cause):
        Log.from_columns(**{"play": [1, 1], "player": ["Ana", "Bo"], "place": [1, 2]} | columns)


@pytest.mark.parametrize("result", [2, -1, 0.3, math.nan, None, math.inf])
def test_bad_results(result):
    with pytest.raises(InputError, match="result"):
        Log.from_duels(["Ana"], ["Bo"], [result])


def test_a_repeat_is_found_in_a_large_play():
    with pytest.raises(InputError, match="item 31: P7 appears twice"):
        Log.from_columns([1] * 31, [*(f"P{n}" for n in range(30)), "P7"], range(1, 32))


def test_a_play_past_the_limit_is_refused():
    with pytest.raises(InputError, match="the limit is 20000"):
        Log.from_columns([1] * 20_001, range(20_001), range(1, 20_002))


def test_a_log_is_immutable_and_leaves_its_inputs_alone():
    ids, place = np.array([1, 1]), np.array([5.0, 9.0])
    log = Log.from_columns(ids, ["Ana", "Bo"], place)
    place[0] = ids[0] = 20
    assert places(log) == {"Ana": 1, "Bo": 2}
    with pytest.raises(ValueError, match="read-only"):
        log.place[0] = 2


@given(st.integers(0, 10**6), st.integers(0, 60))
def test_two_halves_join_into_the_whole(seed, cut):
    plays = list(random_log(seed))
    assert list(join([log_of(*plays[:cut]), log_of(*plays[cut:])])) == plays


@pytest.mark.parametrize("odd", ["P3", 3])
def test_long_lists_of_names_are_read_like_short_ones(odd):
    first, second = ["Ana", "bo ", "Cy", "Ana"] * 50_000, ["Bo", "Cy", odd, "Di"] * 50_000
    log = Log.from_duels(first, second, [1] * 200_000)
    assert [entry.player for entry in log.play(199_998).entries] == ["Cy", str(odd)]
    assert sorted(log.players) == sorted(["Ana", "Bo", "Cy", "Di", str(odd)])


def test_long_lists_keep_every_name_however_rare_or_late():
    first = [f"A{n * n % 5003}" for n in range(200_000)]
    second = [f"B{n // 40}" for n in range(200_000)]
    first[-1], second[7] = None, "A1"
    texts = start_texts(first, second)()
    one, two, names = texts.codes[::2], texts.codes[1::2], texts.values
    assert [names[code] for code in one] == [*first[:-1], ""]
    assert [names[code] for code in two] == second
    assert names == list(dict.fromkeys([*first[:-1], "", *second]))


@given(st.lists(st.text("aAİé\u0301\u00a0\u200b’ \t\0", max_size=4), max_size=5))
def test_names_are_unified_together_as_they_are_alone(names):
    unified = unify(Texts.of(names))
    assert [name_key(unified[at]) for at in range(len(names))] == list(map(name_key, names))
    assert len(unified.values) == len(set(map(name_key, names)))
    assert set(unified.values) <= set(map(tidy, names))


@pytest.mark.parametrize(
    ("first", "second", "winners"),
    [
        (
            ("Ana", "Bo", "2025-03-01T18:00+09:00"),
            ("Bo", "Ana", "2025-03-01T12:00Z"),
            ["Ana", "Bo"],
        ),
        (
            ("Ana", "Bo", "2025-10-26T02:30+02:00"),
            ("Ana", "Bo", "2025-10-26T02:30+01:00"),
            ["Ana"] * 2,
        ),
        (("Ana", "Bo", "2025-03-01T21:00+09:00"), ("Ana", "Bo", "2025-03-01T12:00Z"), ["Ana"]),
    ],
    ids=["two zones", "an hour that comes twice", "one instant"],
)
def test_joined_logs_go_by_the_instant(first, second, winners):
    earlier, later = (Log.from_duels([won], [lost], [1], [at]) for won, lost, at in (first, second))
    assert [play.entries[0].player for play in later + earlier] == winners
