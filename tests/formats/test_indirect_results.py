"""Sheets that name only the loser, give a score in parts, or hold decks. All are invented."""

from itertools import cycle, permutations

import pytest
from typed_sheets import pasted, sheet
from uploads import log_of, plays_in, refusal

TABLES = list(permutations(["Ana", "Bo", "Cy", "Di"], 3))[::2]
FACTIONS = ["Cats", "Birds", "Mice"]


def lines(header, rows):
    return "\n".join([header, *map(",".join, rows)]) + "\n"


@pytest.mark.parametrize(
    ("text", "plays"),
    [
        (
            "player1,player2,loser / Ana,Bo,Ana / Cy,Ana,Ana / Bo,Cy,tie",
            ["Bo > Ana", "Cy > Ana", "Bo = Cy"],
        ),
        ("Spieler A,Spieler B,Verlierer / Ana,Bo,Bo / Bo,Cy,Bo", ["Ana > Bo", "Cy > Bo"]),
        ("p1,p2,p3,loser / Ana,Bo,Cy,Bo / Cy,Di,Ana,Cy", ["Ana = Cy > (Bo)", "Ana = Di > (Cy)"]),
        (
            "players,loser / Ana & Bo & Cy,Cy / Bo & Di & Ana,Bo",
            ["Ana = Bo > (Cy)", "Ana = Di > (Bo)"],
        ),
    ],
)
def test_everyone_else_beats_the_loser(text, plays):
    assert plays_in(sheet(text)) == plays


def test_a_loser_who_did_not_play_is_pointed_out():
    rows = [[*table[:2], table[0]] for table in TABLES]
    text = lines("player1,player2,loser", [*rows, ["Ana", "Bo", "Cy"]])
    assert 'the loser "Cy" is not among the players' in refusal(text)


def test_most_sets_wins_where_each_player_has_a_row():
    rows = "1,Ana,11,0,11 / 1,Bo,9,11,9 / 2,Cy,3,4, / 2,Ana,11,11,"
    log = log_of(sheet(f"match,player,set1,set2,set3 / {rows}"))
    assert log.score.tolist() == [2, 1, 0, 2]
    assert log.play(0).entries[0].sets == (11, 0, 11)


def test_rounds_without_a_total_are_added_up_once_that_is_confirmed(tmp_path):
    rows = "1,Ana,9,1,1 / 1,Bo,5,5,5 / 1,Cy,1,7,4 / 2,Bo,1,9,2 / 2,Cy,2,1,3 / 2,Ana,3,3,9"
    choices = pasted(tmp_path, sheet(f"game,player,round1,round2,round3 / {rows}"))
    assert choices[0] == ["Bo > Cy > Ana", "Ana > Bo > Cy"]


def test_a_deck_under_a_players_name_says_that_they_played():
    rows = "Elves,Rats,Angels,,Ana / Elves,,Angels,Slivers,Di / ,Rats,Djinns,Slivers,Bo"
    assert plays_in(sheet(f"Ana,Bo,Cy,Di,winner / {rows} / Elves,Rats,,,Ana")) == [
        "Ana > (Bo, Cy)",
        "Di > (Ana, Cy)",
        "Bo > (Cy, Di)",
        "Ana > (Bo)",
    ]


def test_names_that_change_columns_may_be_players_or_their_choices(tmp_path):
    rows = [[*table, winner] for table, winner in zip(TABLES, cycle(FACTIONS))]
    text = lines(",".join([*FACTIONS, "winner"]), rows)
    assert "more than one way" in refusal(text)
    firsts = {plays[0] for plays in pasted(tmp_path, text)}
    assert firsts == {
        "Cats > (Birds, Mice)",
        "Ana > (Bo, Cy)",
    }


def test_two_columns_that_keep_their_own_few_names_are_asked_about(tmp_path):
    rows = [["Elves", "Rats", "Ana"], ["Djinns", "Rats", "Bo"], ["Elves", "Angels", "Bo"]] * 3
    choices = pasted(tmp_path, lines("Ana,Bo,winner", rows))
    assert {plays[0] for plays in choices} == {"Ana > (Bo)", "Elves > Rats"}
