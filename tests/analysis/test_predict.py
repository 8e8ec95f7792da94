from itertools import combinations

import pytest
from invented import TITLES, log_of, play, random_log

from palmares import InputError, StartRating, rate
from palmares.analysis.predict.balance import balance
from palmares.analysis.predict.predict import predict
from palmares.rules.loading import preset_names
from palmares.standings.head_to_head import head_to_head

NOBODY = log_of()


def rated(**ratings):
    return [StartRating(name, rating) for name, rating in ratings.items()]


def groups(prediction):
    return sorted(sorted(side.players) for side in prediction.sides)


def test_chances_and_stakes_of_a_duel():
    ana, bo = predict(NOBODY, ["Ana", "Bo"], start=rated(Ana=1600, Bo=1400), k=32).sides
    assert (ana.win, bo.win) == pytest.approx((0.760, 0.240), abs=5e-4)
    assert ana.stakes[0][1:] == pytest.approx((1600, 7.69, -8.31, -24.31), abs=5e-3)


def test_the_last_days_plays_count():
    log = log_of(play("Ana", "Bo", date="2025-01-01"))
    assert predict(log, ["ana", "Bo"]).sides[0][:2] == (["Ana"], pytest.approx(1 / (1 + 10**-0.04)))


def test_many_sides_share_the_win_by_their_odds():
    sides = predict(NOBODY, ["A", "B", ["C", "D"]], start=rated(A=1900, C=1600, D=1400)).sides
    assert [side.win for side in sides] == pytest.approx([10 / 12, 1 / 12, 1 / 12])


@pytest.mark.parametrize(("draws", "wins", "chance"), [(0, 5, 0), (1, 0, 1 / 3), (25, 73, 0.25)])
def test_draws_are_as_common_as_in_the_log_but_never_certain(draws, wins, chance):
    log = log_of(*[play("Ana=Bo")] * draws, *[play("Cy", "Di")] * wins)
    prediction = predict(log, ["Ana", "Bo"])
    assert (prediction.draw, prediction.sides[0].win) == pytest.approx((chance, (1 - chance) / 2))


def test_upsets_never_make_fewer_points_the_favourite():
    # Whoever leads loses the next play, until Ana ends ahead.
    log = log_of(*[play("Ana", "Bo"), play("Bo", "Ana")] * 10, play("Ana", "Bo"))
    assert predict(log, ["Ana", "Bo"], "club-points", ungraded=[5, 5, 5]).sides[0].win == 0.5


def test_rules_for_duels_say_that_they_cannot_forecast_teams():
    with pytest.raises(InputError, match=r"^fide rates only duels"):
        balance(NOBODY, list("ABCD"), "fide", initial=1800)


def test_seats_count_only_when_stated():
    assert predict(NOBODY, ["A", "B"], advantage=400).sides[0].win == 0.5
    assert predict(NOBODY, ["A", "B"], advantage=400, seated=True).sides[0].win == pytest.approx(
        10 / 11
    )


def test_points_at_stake_need_a_title():
    log = log_of(play("Ana", "Bo", game="Go")).with_titles(TITLES)
    stake = predict(log, ["Ana", "Bo"], "club-points", game="Go").sides[0].stakes[0]
    assert (stake.win, stake.lose) == (3, -2)  # 14 / 15 * 4 * 0.4 = 1.49 per point of placement
    untitled = predict(log, ["Ana", "Bo"], "club-points")
    assert untitled.sides[0].stakes == []
    assert "depend on the title" in untitled.notices[0]


def test_a_newcomer_is_pointed_out():
    (notice,) = predict(log_of(play("Anne", "Bo")), ["Ann", "Bo"]).notices
    assert 'counts as a newcomer. Did you mean "Anne"?' in notice


@pytest.mark.parametrize(
    ("sides", "cause"),
    [
        (["A"], "two sides"),
        (["A", []], "two sides"),
        (["A", ["B", "a"]], "twice"),
        (["A", ""], "empty"),
    ],
)
def test_bad_sides(sides, cause):
    with pytest.raises(InputError, match=cause):
        predict(NOBODY, sides)


@pytest.mark.parametrize("preset", sorted(set(preset_names()) - {"fide"}))
def test_every_preset_favours_the_player_who_always_wins(preset):
    wins = [play("Ana", "Bo", date=f"2025-01-{day:02}", game="Go") for day in range(1, 13)]
    log = log_of(*wins).with_titles(TITLES)
    prediction = predict(log, ["Bo", "Ana"], preset, game="Go")
    bo, ana = prediction.sides
    assert ana.win > bo.win
    assert ana.win + bo.win + prediction.draw == pytest.approx(1)
    assert bo.stakes[0].win > bo.stakes[0].lose


def test_teams_are_the_fairest_of_all_splits():
    log, players = random_log(3), [f"P{n}" for n in range(8)]
    rating = {row.player: row.value for row in rate(log).standings}

    def gap(team):
        return abs(2 * sum(rating[name] for name in team) - sum(rating[name] for name in players))

    chosen = balance(log, players).tables[0].sides[0].players
    assert gap(chosen) == pytest.approx(min(map(gap, combinations(players, 4))))


def test_teams_of_unequal_size():
    start = rated(A=1800, B=1200, C=1500, D=1450, E=1550)
    assert groups(balance(NOBODY, list("ABCDE"), start=start).tables[0]) in (
        [["A", "B"], ["C", "D", "E"]],
        [["A", "B", "C"], ["D", "E"]],
    )


def test_a_crowd_is_split_evenly_too():
    start = rated(**{f"P{n}": 1200 + 17 * n for n in range(30)})
    (table,) = balance(NOBODY, [each.player for each in start], teams=4, start=start).tables
    assert sorted(len(side.players) for side in table.sides) == [7, 7, 8, 8]
    assert [side.win for side in table.sides] == pytest.approx([0.25] * 4, abs=0.005)


def test_tables_seat_close_opponents_together():
    start = rated(A=1900, B=1300, C=1880, D=1320, E=1340)
    tables = balance(NOBODY, list("ABCDE"), tables=2, start=start).tables
    assert [groups(table) for table in tables] == [[["A"], ["C"]], [["B"], ["D"], ["E"]]]


@pytest.mark.parametrize(
    "asked", [{"teams": 4}, {"teams": 0}, {"tables": 2}, {"teams": 2, "tables": 1}]
)
def test_impossible_splits(asked):
    with pytest.raises(InputError, match=r"teams|tables"):
        balance(NOBODY, list("ABC"), **asked)


def test_head_to_head_leaves_out_team_mates_and_unplaced_pairs():
    log = log_of(
        play("A", "B"), play("A=B"), play("C", "?A", "?B"), play("A+B", "C"), play("B", "?A")
    )
    assert head_to_head(rate(log), "A") == [("B", 1, 1, 1), ("C", 1, 0, 1)]
