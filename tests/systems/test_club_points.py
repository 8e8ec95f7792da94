from itertools import product

import by_hand
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from invented import TITLES, log_of, play, random_log, random_plays, values

from palmares import Entry, InputError, Log, Play, StartRating, Title, rate
from palmares.plays.titles import duration_grade


def points(rules, grades, experience, places=None, handicap=None, **keys):
    """What each player earns in one play, finishing in the order given."""
    places = places or range(1, len(experience) + 1)
    entries = [
        Entry(f"P{at}", place, experience=count, handicap=handicap)
        for at, (place, count) in enumerate(zip(places, experience, strict=True))
    ]
    ranking = rate(log_of(Play(entries, game="G")), rules, games=[Title("G", *grades)], **keys)
    return [entry.change for entry in ranking.explain()]


def placements(places, **keys):
    """With a category of 5 and experience 0.2, points are the placement."""
    return points("club-points-original", (5, 5, 5), [1] * len(places), places, **keys)


@pytest.mark.parametrize(
    "row",
    [
        [2, -1],
        [3, 0, -2],
        [4, 2, -1, -3],
        [5, 3, 0, -2, -4],
        [6, 4, 2, -1, -3, -5],
        [7, 5, 3, 0, -2, -4, -6],
        [8, 6, 4, 2, -1, -3, -5, -7],
    ],
)
def test_placement(row):
    assert placements(range(1, len(row) + 1)) == row


@pytest.mark.parametrize("places", [[1, 1, 3], [1, 1, 2]])
def test_ties_earn_their_place_in_full(places):
    assert placements(places) == [3, 3, -2]


def test_unplaced_sides_share_the_places_that_they_span():
    assert placements([1, None, None, None, None], rounding="none") == [5] + [-0.75] * 4
    assert placements([1, 2, None, None, None], rounding="none") == [5, 3, -2, -2, -2]


def test_the_first_timer_at_small_world():
    assert points("club-points-original", (4, 3, 3), [3, 4, 4, 1])[-1] == -8
    assert points("club-points-step1", (4, 3, 3), [3, 4, 4, 1])[-1] == -2
    assert points("club-points-original", (4, 3, 3), [3, 4, 4, 1], rounding="ceiling")[-1] == -7


def test_arithmetic_is_exact():
    assert points("club-points-original", (3, 3, 3), [1] * 5)[0] == 3


def test_arithmetic_stays_exact_past_64_bits():
    keys = {"category_scale": 1 / 3, "experience_steps": [1 / 7, 2 / 3], "rounding": "none"}
    earned = points("club-points", (5, 5, 5), [1, 2], handicap=1 / 3, **keys)
    assert earned == pytest.approx([2 / 3 * 2 / 9, -2 / 3 / 9])


def test_2_1_rounds_to_3():
    assert placements([1, 2, 3], handicap=0.7)[0] == 3


def test_no_play_earns_more_than_twice_its_placement():
    assert points("club-points", (5, 5, 5), [9] * 5) == [10, 6, 0, -4, -8]


def test_a_party_game_moves_little():
    for grades, own, others in product([(1, 1, 1), (0, 1, 1), (0, 1, 0)], (1, 2, 9), (1, 2, 9)):
        assert points("club-points", grades, [own] + [others] * 4)[0] <= 2
        assert points("club-points", grades, [others] * 4 + [own], rounding="ceiling")[-1] >= -1
    assert points("club-points", (1, 1, 1), [9, 9, 9, 9, 1])[-1] == -1
    assert points("club-points", (1, 1, 1), [9] * 5)[-1] == -2


def test_a_handicap_multiplies_losses_too():
    assert placements([1, 2, 3, 4], handicap=0.8, rounding="none") == [3.2, 1.6, -0.8, -2.4]


def test_negative_points_can_be_dropped():
    assert placements([1, 2, 3, 4], negative_points=False) == [4, 2, 0, 0]


@pytest.mark.parametrize(
    ("minutes", "grade"),
    [(2, 0), (3, 1), (29, 1), (30, 2), (60, 2), (61, 3), (90, 3), (91, 4), (180, 4), (181, 5)],
)
def test_duration_grade(minutes, grade):
    assert duration_grade(minutes) == grade


def test_experience_counts_across_seasons_and_unrated_plays():
    log = log_of(
        play("Bo", date="2024-01-01", game="Go"),
        play("Bo+Cy", date="2024-06-01", game="Go"),
        play("Bo", "Cy", date="2024-07-01", game="Not graded"),
        play("Ana", "Bo", date="2025-01-01", game="Go"),
    )
    ranking = rate(log, "club-points-original", games=TITLES, season=2025)
    assert ranking.explain("Ana")[0].terms["experience"] == 0.6
    assert values(ranking) == {"Ana": 6, "Bo": -1}


def test_counting_goes_on_from_a_stated_experience():
    first = Play([Entry("Ana", 1), Entry("Bo", 2, experience=3)], game="Go")
    ranking = rate(log_of(first, play("Ana", "Bo", game="Go")), "club-points-step1", games=TITLES)
    assert [entry.terms["experience"] for entry in ranking.explain("Ana")] == [0.6, 0.8]


def test_the_working_is_in_a_players_words():
    entries = [Entry(name, place, experience=2) for place, name in enumerate("ABCD", 1)]
    log = log_of(Play(entries, game="G")).with_titles([Title("G", 4, 3, 3)])
    first, *_, last = (entry.working for entry in rate(log, "club-points").explain())
    assert first == "category 2.67 x experience 0.4 x 1st of 4 (4) = 4.27, rounded to 5"
    assert last == "category 2.67 x experience 0.4 x 4th of 4 (-3) = -3.2, rounded to -4"


def test_an_ungraded_title_is_never_guessed_at():
    log = log_of(play("Ana", "Bo", game="Hive"), play("Ana", game="Friday"))
    with pytest.raises(InputError, match=r"titles: Hive\.\n.*games=.*ungraded="):
        rate(log, "club-points")
    assert values(rate(log, "club-points", ungraded=[5, 5, 5])) == {"Ana": 2, "Bo": -1}


def test_starting_ratings_are_refused_plainly():
    with pytest.raises(InputError, match="cannot start from ratings"):
        rate(random_log(1), "club-points", start=[StartRating("P1", 10)])


@pytest.mark.parametrize(
    ("preset", "steps", "scale", "own"),
    [
        ("club-points-original", ["0.2", "0.4", "0.6", "0.8", "1"], 5, False),
        ("club-points-step1", ["0.2", "0.4", "0.6", "0.8", "1"], 5, True),
        ("club-points-step2", ["0.2", "0.4", "0.5"], 5, True),
        ("club-points", ["0.2", "0.4", "0.5"], 4, True),
    ],
)
@given(seed=st.integers(0, 10**6))
def test_agrees_with_a_plain_implementation(preset, steps, scale, own, seed):
    expected = by_hand.club_points(random_plays(seed), TITLES, steps, scale, own)
    assert values(rate(random_log(seed), preset)) == expected


@pytest.mark.parametrize("places", [[1, 2, 3, 4], [1, 2, 2, 2], [1, None, None, None]])
def test_even_points_give_nothing_for_a_place_drawn_by_lot(places):
    turns = [places[at:] + places[:at] for at in range(4)]
    earned = [points("club-points-even", (4, 3, 3), [1, 2, 3, 9], turn) for turn in turns]
    assert [sum(player) for player in zip(*earned, strict=True)] == pytest.approx([0] * 4)
    assert earned[0][0] > 0


def test_a_log_taken_in_batches_earns_the_same_points(monkeypatch):
    log = Log.from_plays(random_plays(2)).with_titles(TITLES)
    whole = rate(log, "club-points", since="2024-06-01")
    earned = np.bincount(whole.log.player, whole.working.changes(slice(None)))
    monkeypatch.setattr("palmares.systems.shared.batches.BATCH_ENTRIES", 17)
    assert rate(log, "club-points", since="2024-06-01").replay.value.tolist() == earned.tolist()
