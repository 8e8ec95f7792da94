import pytest

from palmares import Entry, InputError, Log, Play, predict, rate
from palmares.charts.curves import extent_of
from palmares.testing.invented import play, random_plays

CLIMB = [play("Ana", "Bo"), play("Cy", "Di"), play("Di", "Bo")]


def ladder(*plays):
    return rate(Log.from_plays(plays), "ladder")


def order(*plays):
    return [row.player for row in ladder(*plays).everyone]


def test_a_winner_from_below_takes_the_losers_rung():
    rows = [row[:3] for row in ladder(*CLIMB).standings]
    assert rows == [(1, "Ana", 1), (2, "Di", 2), (3, "Bo", 3), (4, "Cy", 4)]
    assert order(*CLIMB, play("Ana", "Cy"), play("Cy=Di")) == ["Ana", "Di", "Bo", "Cy"]


def test_newcomers_join_by_seat_or_else_as_listed():
    assert order(Play([Entry("Ana", 1, seat=2), Entry("Bo", 1, seat=1)])) == ["Bo", "Ana"]
    assert order(play("Bo=Ana")) == ["Bo", "Ana"]


def test_guests_take_no_rung():
    ranking = ladder(Play([Entry("Guest", 1, guest=True), Entry("Ana", 2)]), play("Bo=Cy"))
    assert [row.value for row in ranking.everyone] == [1, 2, 3]
    assert ranking.explain("Ana")[0].working == "a play with a guest moves nobody"


def test_it_agrees_with_a_list_kept_by_hand():
    plays, line = random_plays(2, 300, 20, teams=False, sides=2, unplaced=False), []
    for each in plays:
        line += [entry.player for entry in each.entries if entry.player not in line]
        winner, loser = sorted(each.entries, key=lambda entry: entry.place)
        if loser.place == 2 and line.index(winner.player) > line.index(loser.player):
            line.remove(winner.player)
            line.insert(line.index(loser.player), winner.player)
    assert order(*plays) == line


def test_the_working_counts_rungs_climbed():
    ranking = ladder(*CLIMB)
    climb, (passed,) = ranking.explain("Di")[-1], ranking.explain("Cy")
    assert (climb.before, climb.change, climb.after) == (4, 2, 2)
    assert climb.working == "beat rung 2 from rung 4, and takes it"
    assert passed.working == "beat rung 4, and stays on 3; later passed by others, down to 4"
    assert extent_of({"Di": ranking.curve("Di")}).lowest_on_top


def test_stakes_are_rungs():
    cy, ana = predict(Log.from_plays(CLIMB), ["Cy", "Ana"], "ladder").sides
    assert (cy.stakes, ana.stakes) == ([("Cy", 4, 3, 0, 0)], [("Ana", 1, 0, 0, -1)])


def test_only_duels():
    with pytest.raises(InputError, match="only duels"):
        ladder(play("Ana", "Bo", "Cy"))
