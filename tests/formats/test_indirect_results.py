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


@pytest.mark.parametrize(
    "text",
    [
        "winner,loser,score / Ana,Bo,2:0 / Bo,Cy,1:1",
        "winner,win score,loser,lose score / Ana,9,Bo,1 / Bo,4,Cy,4",
    ],
)
def test_a_level_score_beside_a_winner_and_a_loser_may_be_a_draw(text, tmp_path):
    assert 'row 3: the score is level, but "Bo" is the winner' in refusal(sheet(text))
    assert pasted(tmp_path, sheet(text))[:2] == [["Ana > Bo", "Bo = Cy"], ["Ana > Bo", "Bo > Cy"]]


def test_a_shoot_out_explains_a_level_score():
    text = "winner,loser,score,penalties / Ana,Bo,2:0, / Bo,Cy,1:1,4:3"
    assert plays_in(sheet(text)) == ["Ana > Bo", "Bo > Cy"]


def test_a_result_from_each_side_is_one_result():
    rows = "Ana,Bo,6-4 6-2,4-6 2-6 / Cy,Ana,1-6 3-6,6-1 6-3 / Bo,Cy,7-5 6-0,5-7 0-6"
    text = sheet(f"pair1,pair2,result_p1p2,result_p2p1 / {rows}")
    assert plays_in(text) == ["Ana > Bo", "Ana > Cy", "Bo > Cy"]


def test_a_word_for_absence_may_fill_most_of_the_sheet():
    players = ["Ana", "Bo", "Cy", "Di", "Ed"]
    header = ",".join(f"{name} Placement,{name} Kart" for name in players)
    rows = [["2,Red", "1,Blue", *["DNR,DNR"] * 3]] * 9
    rows += [["DNR,DNR"] * 2 + ["1,Red", "3,Red", "2,Blue"]]
    assert plays_in(lines(header, rows)) == ["Bo > Ana"] * 9 + ["Cy > Ed > Di"]


def test_owners_play_and_decks_do_not():
    text = "Owner,Deck,Match,Place / Ana,Elves,1,1 / Bo,Orcs,1,2 / Ana,Elves,2,2 / Bo,Orcs,2,1"
    assert plays_in(sheet(text)) == ["Ana > Bo", "Bo > Ana"]


def test_numbers_take_the_names_that_always_go_with_them():
    numbers = {"Ana": "4", "Bo": "7", "Cy": "8", "Di": "2"}
    rows = [
        [str(play), numbers[name], str(90 - at), name]
        for play, table in enumerate(TABLES)
        for at, name in enumerate(table)
    ]
    assert plays_in(lines("game,team,score,abbrev", rows)) == list(map(" > ".join, TABLES))


@pytest.mark.parametrize(("written", "seats"), [("10", [2, 1]), ("00", [None, None])])
def test_seats_may_count_from_zero_or_all_be_zero(written, seats):
    log = log_of(sheet(f"game_id,seat,player,score / 1,{written[0]},Ana,5 / 1,{written[1]},Bo,3"))
    assert [entry.seat for entry in log.play(0).entries] == seats


def test_bots_that_also_meet_themselves_are_read_without_those_rows():
    bots = ["greedy", "random", "deep"]
    rows = [[one, two, "1" if one < two else "2"] for one in bots for two in bots] * 2
    text = lines("p1_heuristic,p2_heuristic,winner", rows)
    assert "greedy appears twice" in refusal(text)
    winners = [play.split(" > ")[0] for play in plays_in(text, skip_invalid=True)]
    assert (winners.count("deep"), winners.count("greedy"), len(winners)) == (8, 4, 12)


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        ("winner,loser,score / Ana,Bo,11:7 / Cy,Ana,9:11", [[11, 7], [11, 9]]),
        ("loser,winner,score / Bo,Ana,7:11", [[11, 7]]),
        ("winner,loser,score / Ana,Bo,72-75 / Cy,Ana,70-81", [[None, None]] * 2),
        ("winner,loser,score / Ana,Bo,1-0", [[None, None]]),
    ],
)
def test_a_score_beside_a_winner_is_kept_where_it_is_clear_whose_it_is(text, scores):
    assert [[one.score for one in play.entries] for play in log_of(sheet(text))] == scores


def test_a_list_of_losers_is_read_once_all_are_said_to_have_played(tmp_path):
    choices = pasted(tmp_path, sheet("date,loser / 2025-01-09,Ana / 2025-01-10,Bo / 2025-01-11,Cy"))
    assert choices[0] == ["Bo = Cy > (Ana)", "Ana = Cy > (Bo)", "Ana = Bo > (Cy)"]
