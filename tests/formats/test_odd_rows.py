"""Rows that are unlike the others: struck out, revised, or of someone absent. All invented."""

import json

import pytest
from typed_sheets import pasted, rated, sheet
from uploads import log_of, plays_in, refusal

from palmares import InputError

THREE = ["Ana > Bo", "Bo > Cy", "Cy > Ana"]
WITHOUT_THE_SECOND = ["Ana > Bo", "Cy > Ana"]


def duels(header, usual, odd):
    return sheet(f"winner,loser,{header} / Ana,Bo,{usual} / Bo,Cy,{odd} / Cy,Ana,{usual}")


def offered(message, at=0):
    """The options of one of its remedies."""
    options = message.remedies[at].arguments["options"]
    return {"columns": options.columns, "values": options.values}


def answered(text, choice):
    """The rated plays, once each question has had the same answer."""
    values = {}
    for _question in range(4):
        try:
            return only_rated(plays_in(text, values=values))
        except InputError as error:
            values |= offered(error.message, choice)["values"]
    pytest.fail("The questions do not end.")


def only_rated(plays):
    return [play for play in plays if ": " not in play]


@pytest.mark.parametrize(
    ("header", "usual", "odd", "reason"),
    [
        ("isDeleted", "false", "true", "deleted in the app"),
        ("deleted_at", "", "2025-01-04", "deleted in the app"),
        ("status", "ok", "void", "marked as not counting"),
        ("retired", "", "Cy", "unfinished"),
        ("abandoned", "0", "1", "unfinished"),
        ("OT", "", "PPD", "marked as not counting"),
    ],
)
def test_a_status_says_why_a_play_is_not_rated(header, usual, odd, reason):
    log = log_of(duels(header, usual, odd))
    assert [play.unrated or "" for play in log] == ["", reason, ""]
    assert "rows 3." in log.notices[0]
    assert plays_in(duels(header, usual, odd), columns={"play_note": header}) == THREE
    assert plays_in(duels(header, usual, odd), **offered(log.notices[0])) == THREE


@pytest.mark.parametrize(
    ("header", "usual", "odd"),
    [
        ("active", "true", "false"),
        ("confirmed", "yes", "no"),
        ("disputed", "false", "true"),
        ("finishedAt", "2025-01-04T12:00:00Z", ""),
        ("status", "ok", "dup"),
        ("Notes", "", "duplicate?"),
        ('"Notes, comments"', "", "duplicate: see above"),
        ("tags", "", "test"),
        ("Notes", "", '"Wrong way round, see next line"'),
        ("Notes", "", "same game entered\N{NO-BREAK SPACE}twice"),
        ("Remarque", "", '"pluie, à rejouer"'),
    ],
)
def test_a_play_in_doubt_is_asked_about_and_both_answers_work(tmp_path, header, usual, odd):
    text = sheet(
        f"date,winner,loser,{header} / 2025-01-04,Ana,Bo,{usual} / 2025-01-04,Bo,Cy,{odd}"
        f" / 2025-01-04,Cy,Ana,{usual}"
    )
    assert "in rows 3. Should those plays be left unrated?" in refusal(text)
    assert list(map(only_rated, pasted(tmp_path, text))) == [WITHOUT_THE_SECOND, THREE]


@pytest.mark.parametrize(
    ("header", "usual", "odd"),
    [
        ("rated", "true", "false"),
        ("split", "train", "test"),
        ("Notes", "", "a test of nerves"),
        ("Notes", "", "rematch after Bo's mistake"),
        ("Notes", "", "the bonus tile doesn't count here"),
        ("active", "false", "false"),
        ("Notes", "", "never played before"),
        ("Notes", "", "Dev"),
        ("Notes", "", "Test-drive of the new table"),
        ("Test", "2", "1"),
        ("retired", "0", "3"),
    ],
)
def test_other_columns_and_remarks_are_no_cause_to_ask(header, usual, odd):
    assert plays_in(duels(header, usual, odd)) == THREE


def test_any_word_in_a_remark_can_be_said_to_mean_unplayed():
    text = duels("Notes", "", "just a Friendly (late)") + "Ana,Cy,\nBo,Ana,\nAna,Bo,\nBo,Cy,\n"
    assert 'values={"Notes:just a Friendly (late)": "unplayed"}' in log_of(text).notices[0]
    log = log_of(text, values={"just a friendly": "unplayed"})
    assert [bool(play.unrated) for play in log] == [False, True, *[False] * 5]


def test_a_remark_beside_one_player_can_leave_the_play_or_the_player_out():
    text = (
        "play,player,score,note / 1,Ana,5, / 1,Bo,3,sick / 1,Cy,4, / 2,Ana,1, / 2,Bo,2, / 2,Cy,3,"
    )
    assert rated(text, values={"sick": "unplayed"}) == ["Cy > Bo > Ana"]
    assert rated(text, values={"note:sick": "absent"}) == ["Ana > Cy", "Cy > Bo > Ana"]


def test_a_word_in_place_of_a_number_strikes_a_play_out():
    text = "No,Winner,Loser / 1,Ana,Bo / VOID,Bo,Cy / 3,Cy,Ana"
    assert rated(text) == WITHOUT_THE_SECOND
    assert rated(text, values={"No:*": "played"}) == THREE


@pytest.mark.parametrize("row", ["e.g. Jo,e.g. Al", "Test,Test 2", "Summer party,no games"])
def test_a_row_without_real_players_is_passed_over(row):
    log = log_of(sheet(f"winner,loser / {row} / Ana,Bo / Bo,Cy / Cy,Ana"))
    assert sorted(log.players) == ["Ana", "Bo", "Cy"]
    assert "passed over: 2." in log.notices[0]


@pytest.mark.parametrize("word", ["DNS", "dnp", "Absent", "did not play", "no show"])
@pytest.mark.parametrize(
    "text",
    [
        "race,player,place / 1,Ana,1 / 1,Bo,{} / 1,Cy,2 / 1,Di,DNF / 2,Bo,1 / 2,Ana,2 / 2,Cy,3",
        "Ana,Bo,Cy,Di / 1,{},2,DNF / 2,1,3,",
        "player1,place1,player2,place2,player3,place3,player4,place4 / Ana,1,Bo,{},Cy,2,Di,DNF"
        " / Bo,1,Ana,2,Cy,3,,",
    ],
)
def test_whoever_did_not_start_has_not_lost(text, word):
    assert rated(text.format(word)) == ["Ana > Cy > (Di)", "Bo > Ana > Cy"]


def test_a_club_may_count_not_starting_as_a_loss():
    text = "race,player,place / 1,Ana,1 / 1,Bo,DNS / 1,Cy,2 / 2,Bo,1 / 2,Ana,2 / 2,Cy,3"
    assert rated(text, values={"DNS": "loss"}) == ["Ana > Cy > (Bo)", "Bo > Ana > Cy"]


@pytest.mark.parametrize(
    ("header", "usual", "row"),
    [
        ("spectator", "", "Di,0,yes"),
        ("played", "yes", "Di,0,no"),
        ("note", "", 'Di,0,"scorer only, not playing"'),
        ("note", "", '"Di (absent, blind score)",4,'),
        ("note", "", "Pot,,"),
    ],
)
def test_a_row_of_someone_who_did_not_play_is_left_out(header, usual, row):
    text = f"play,player,score,{header} / 1,Ana,5,{usual} / 1,Bo,3,{usual} / 1,{row}"
    assert rated(f"{text} / 2,Ana,1,{usual} / 2,Bo,2,{usual}") == ["Ana > Bo", "Bo > Ana"]


def in_json(*plays):
    return only_rated(plays_in(json.dumps(plays)))


def test_a_null_under_a_name_is_an_absence():
    plays = {"scores": {"Ana": 5, "Bo": 3, "Cy": None}}, {"scores": {"Cy": 2, "Bo": 1}}
    assert in_json(*plays) == ["Ana > Bo", "Cy > Bo"]


def test_only_the_last_revision_counts():
    text = "id,rev,winner,loser / 1,1,Ana,Bo / 2,1,Cy,Bo / 2,2,Bo,Cy / 3,1,Cy,Ana"
    assert rated(text) == THREE
    assert len(rated(text, columns={"play_note": "rev"})) == 4


def test_ids_that_start_again_under_a_new_version_are_no_revisions():
    first = "1,1,Ana,Bo / 2,1,Bo,Cy"
    second = "1,2,Cy,Ana / 2,2,Ana,Bo / 3,2,Bo,Cy / 4,2,Cy,Ana"
    assert rated(f"id,version,winner,loser / {first} / {second}") == THREE * 2


def test_a_later_row_takes_a_play_back():
    plays = [
        {"id": at, "type": "match", "winner": play[:-5], "loser": play.split()[-1]}
        for at, play in enumerate(["Ana > Bo", "Bo > Cy", "Cy > Di", "Di > Bo"], 1)
    ]
    undo = {"id": 9, "type": "undo", "target": 2}
    expected = ["Ana > Bo", "deleted in the app: Bo > Cy", "Cy > Di", "Di > Bo"]
    assert plays_in(json.dumps([*plays, undo])) == expected


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Notes", ["", "won on coins", ""]),
        ("Notes", ["lost on tiebreak", "", ""]),
        ("Tiebreak winner", ["Bo"] * 3),
    ],
)
def test_a_tie_is_decided_beside_one_participant(header, cells):
    rows = " / ".join(
        f"1,{row},{cell}" for row, cell in zip(["Ana,9", "Bo,9", "Cy,4"], cells, strict=True)
    )
    text = f"play,player,score,{header} / {rows} / 2,Ana,3, / 2,Bo,2, / 2,Cy,3,"
    assert rated(text) == ["Bo > Ana > Cy", "Ana = Cy > Bo"]
    assert rated(text, columns={"note": header})[0] == "Ana = Bo > Cy"


def test_winners_of_ties_do_not_show_that_the_lowest_wins():
    ties = " / ".join(["Ana,Bo,2,2,Bo won on pens"] * 3)
    text = f"Player 1,Player 2,Score 1,Score 2,Notes / {ties} / Ana,Bo,3,1, / Bo,Ana,0,2,"
    assert rated(text) == ["Bo > Ana"] * 3 + ["Ana > Bo"] * 2


@pytest.mark.parametrize(
    ("scores", "is_played"),
    [("2-0 1-1 0-2", False), ("3-1 2-3 3-0", False), ("2-0 0-2 2-0", True), ("1-0 2-2 1-3", True)],
)
def test_0_0_is_no_draw_where_every_duel_has_one_total_or_one_target(scores, is_played):
    rows = " / ".join(f"Ana,Bo,{score}" for score in ["0-0", *scores.split() * 4])
    assert len(rated(f"Player 1,Player 2,Result / {rows}")) == 12 + is_played


def test_a_fixture_has_its_starting_time_for_a_result():
    text = "Date,Home,Away,Result / 2025-01-04,Ana,Bo,21:15 / 2099-01-04,Bo,Ana,20:15"
    assert rated(text) == ["Ana > Bo"]


def test_a_column_of_draws_beside_one_of_wins():
    text = "date,player,win,draw / 2025-01-04,Ana,1,0 / 2025-01-04,Bo,0,0"
    assert rated(f"{text} / 2025-01-11,Ana,0,1 / 2025-01-11,Bo,0,1") == ["Ana > (Bo)", "Ana = Bo"]


def test_a_point_for_thousands_that_a_spreadsheet_took_for_a_decimal():
    usual = " / ".join(f"{41000 + at},{30000 + at}" for at in range(5))
    assert rated(f"Ana,Bo / {usual} / 42.577,42505 / 37.32,38.963")[-2:] == ["Ana > Bo", "Bo > Ana"]
    assert rated(f"Ana,Bo / {usual} / 42.5,42505")[-1] == "Bo > Ana"


def card(*rounds):
    """Each round is a day, a name and the strokes of nine holes. None is an empty line."""
    header = "Date,Player,Total," + ",".join(f"Hole{at}" for at in range(1, 10))
    lines = [
        f"2025-05-0{one[0]},{one[1]},{sum(map(int, one[2]))},{','.join(one[2])}" if one else ""
        for one in rounds
    ]
    return plays_in("\n".join([header, *lines]))


def test_golfers_are_compared_with_each_other_and_not_with_the_par():
    rounds = [("Par", "333333333"), ("Ana", "444444400"), ("Bo", "000444400"), ("Cy", "0" * 9)]
    assert card(*((1, *one) for one in rounds)) == ["Ana > (Bo)"]


def test_flights_of_golfers_are_one_play():
    flights = [("Ana", "3" * 9), ("Bo", "5" * 9), None, ("Cy", "4" * 9), ("Di", "6" * 9), None]
    rounds = [one and (day, *one) for day in (1, 2) for one in flights]
    assert card(*rounds) == ["Ana > Cy > Bo > Di"] * 2


def test_an_answer_is_about_the_rows_in_question_only():
    text = sheet(
        "winner,loser,confirmed,deleted,notes / Ana,Bo,yes,no, / Bo,Cy,no,no, / Cy,Di,yes,yes,"
        " / Di,Ed,yes,no,test / Ed,Ana,yes,no,abandoned / Ana,Cy,yes,no,test of nerves"
    )
    assert answered(text, 0) == ["Ana > Bo", "Ana > Cy"]
    assert answered(text, 1) == ["Ana > Bo", "Bo > Cy", "Di > Ed", "Ana > Cy"]


def test_a_cell_of_any_column_can_be_said_to_mean_unplayed():
    text = duels("rated", "true", "FALSE")
    assert only_rated(plays_in(text, values={"rated:false": "unplayed"})) == WITHOUT_THE_SECOND


def test_a_stated_column_of_reasons_keeps_them():
    plays = plays_in(duels("Invalid", "", "wrong rules"), columns={"unrated": "Invalid"})
    assert plays[1] == "wrong rules: Bo > Cy"


@pytest.mark.parametrize("row", ["2,Ana,DNS,", "2,Ana,,did not play"])
def test_an_id_that_is_written_once_outlasts_an_absent_player(row):
    text = f"play,player,place,note / 1,Ana,1, / ,Bo,2, / {row} / ,Cy,1, / ,Di,2,"
    assert rated(f"{text} / 3,Bo,1, / ,Ana,2,") == ["Ana > Bo", "Cy > Di", "Bo > Ana"]


@pytest.mark.parametrize("note", ["Cy was absent", "Absent-minded but won", "watching"])
def test_whoever_has_a_score_has_played(note):
    text = f"play,player,score,note / 1,Ana,9,{note} / 1,Bo,3, / 1,Cy,absent, / 2,Bo,2, / 2,Cy,1,"
    assert rated(text) == ["Ana > Bo", "Bo > Cy"]


def test_a_revision_of_one_player_leaves_the_others():
    text = "play,player,score,rev / 1,Ana,5,1 / 1,Bo,3,1 / 1,Cy,4,1 / 1,Bo,8,2"
    assert rated(f"{text} / 2,Ana,1,1 / 2,Bo,2,1") == ["Bo > Ana > Cy", "Bo > Ana"]


def test_a_tie_below_the_winner_is_no_win():
    text = "play,player,score,win,tie / 1,Ana,50,1,0 / 1,Bo,30,0,1 / 1,Cy,30,0,1"
    assert rated(f"{text} / 2,Ana,5,0,0 / 2,Bo,9,1,0") == ["Ana > Bo = Cy", "Bo > Ana"]


@pytest.mark.parametrize(
    "note", ["won", "win shared with Bo", "won longest road", "won't play red again"]
)
def test_other_talk_of_winning_leaves_a_tie(note):
    text = f"play,player,score,note / 1,Ana,9,{note} / 1,Bo,9, / 2,Ana,3, / 2,Bo,2,"
    assert rated(text) == ["Ana = Bo", "Ana > Bo"]


def test_a_null_for_a_place_is_unplaced():
    plays = {"places": {"Ana": 1, "Bo": None}}, {"places": {"Cy": 2, "Bo": 1}}
    assert in_json(*plays) == ["Ana > (Bo)", "Bo > Cy"]


def test_which_score_wins_is_asked_title_by_title():
    text = sheet(
        "play,game,player,score,tiebreak / 1,Azul,Ana,50,1 / 1,Azul,Bo,50,2 / 1,Azul,Cy,30,0"
        " / 2,Hearts,Ana,20,0 / 2,Hearts,Bo,100,0"
    )
    assert answered(text, 0) == ["Bo > Ana > Cy", "Ana > Bo"]
    assert answered(text, 1) == ["Cy > Bo > Ana", "Ana > Bo"]


def test_the_remedy_for_a_remark_that_names_a_player_touches_one_play():
    text = duels("Notes", "", '"Bo: new bat, old rubber"') + "Ana,Bo,\nBo,Ana,\n"
    plays = plays_in(text, **offered(log_of(text).notices[0]))
    assert only_rated(plays) == [*WITHOUT_THE_SECOND, "Ana > Bo", "Bo > Ana"]


def test_a_note_on_either_side_of_a_duel_holds_for_it():
    rows = [
        f"2025-01-0{day},{one},{other},W, / 2025-01-0{day},{other},{one},L,{note}"
        for day, (one, other, note) in enumerate(
            [("Ana", "Bo", ""), ("Bo", "Cy", "abandoned"), ("Cy", "Ana", "")], 1
        )
    ]
    assert rated(" / ".join(["date,player,opponent,result,notes", *rows])) == WITHOUT_THE_SECOND


def test_a_flag_on_most_rows_is_asked_about():
    text = sheet("winner,loser,deleted / Ana,Bo,yes / Bo,Cy,no / Cy,Ana,yes")
    assert answered(text, 0) == ["Bo > Cy"]


def test_many_remarks_are_asked_about_in_turns():
    text = "winner,loser,notes\nBo,Cy,\n" + "".join(f"Ana,Bo,duplicate of {n}\n" for n in range(12))
    assert answered(text + "Cy,Ana,fine\n", 0) == ["Bo > Cy", "Cy > Ana"]


def evenings(*ids):
    """Two rows for each id, or a pair of ids."""
    pairs = [one if isinstance(one, tuple) else (one, one) for one in ids]
    rows = (
        f"{first},2025-01-0{day},Ana,{day} / {second},2025-01-0{day},Bo,3.5"
        for day, (first, second) in enumerate(pairs, 1)
    )
    return " / ".join(["play,date,player,score", *rows])


@pytest.mark.parametrize("ids", [(1, "VOID", 3, "VOID", 5), (1, "VOID", "VOID", 4, 5)])
def test_several_void_plays_stay_apart(ids):
    rated_days = [not play.unrated for play in log_of(sheet(evenings(*ids)))]
    assert rated_days == [one != "VOID" for one in ids]


def test_void_beside_one_player_is_refused():
    assert "one player only" in refusal(sheet(evenings(1, ("VOID", 2), 3, 4, 5, 6)))


def test_a_play_that_was_undone_may_be_entered_again():
    text = "id,type,winner,loser / 1,add,Ana,Bo / 2,add,Cy,Bo / 2,undo,, / 2,add,Bo,Cy"
    assert rated(f"{text} / 3,add,Cy,Ana") == THREE


def test_an_agreed_draw_is_played():
    rows = " / ".join(f"Ana,Bo,{score}," for score in ["2-1", "0-2", "2-0"] * 4)
    assert (
        rated(f"Player 1,Player 2,Result,Notes / Ana,Bo,0-0,intentional draw / {rows}")[0]
        == "Ana = Bo"
    )


def test_a_loser_without_a_score_has_played():
    plays = [
        {"winner": "Ana", "scores": {"Ana": 5, "Bo": None}},
        {"winner": "Bo", "scores": {"Cy": 1, "Bo": 2}},
    ]
    assert in_json(*plays) == ["Ana > (Bo)", "Bo > Cy"]


def test_one_title_may_differ_from_the_others():
    text = "game,Ana,Bo,Cy / Yaniv,10,20,30 / Azul,10,20,30"
    values = {"lowest": "win", "lowest: azul": "loss"}
    assert rated(text, values=values) == ["Ana > Bo > Cy", "Cy > Bo > Ana"]


def test_a_postponed_duel_with_a_score_may_have_been_played_later():
    text = "p1,p2,score1,score2,Notes / Ana,Bo,21,9, / Bo,Cy,{},postponed / Cy,Ana,21,3,"
    assert rated(text.format("0,0")) == WITHOUT_THE_SECOND
    assert answered(sheet(text.format("21,19")), 1) == THREE


def test_a_deck_may_be_called_void():
    assert plays_in(duels("faction1", "Fire", "Void")) == THREE


def test_an_answer_about_many_remarks_does_not_hold_for_a_later_one():
    text = "winner,loser,notes\nBo,Cy,\n" + "".join(f"Ana,Bo,duplicate of {n}\n" for n in range(9))
    with pytest.raises(InputError) as asked:
        log_of(text)
    answer = offered(asked.value.message)["values"] | {"notes:duplicate of 8": "unplayed"}
    assert only_rated(plays_in(text + "Cy,Ana,fine\n", values=answer)) == ["Bo > Cy", "Cy > Ana"]


def test_void_plays_of_one_day_need_their_numbers():
    text = "play,player,score / 1,Ana,5 / 1,Bo,3 / {0},Ana,1 / {0},Bo,2 / {1},Cy,1 / {1},Di,2"
    text += " / 4,Cy,3 / 4,Ana,1"
    assert "several plays" in refusal(sheet(text.format("VOID", "VOID")))
    assert len(log_of(sheet(text.format("VOID 2", "VOID 3")))) == 4
    assert rated(text.format("VOID 2", "VOID 3")) == ["Ana > Bo", "Cy > Ana"]


def test_a_void_play_that_is_to_count_stays_the_same_one():
    answer = offered(log_of(sheet(evenings(1, 2, 3, "VOID", 5))).notices[0])
    later = log_of(sheet(evenings(1, "VOID", 3, "VOID", 5)), **answer)
    assert later.rated.tolist() == [True, False, True, True, True]


def test_a_remark_beside_no_result_may_be_an_absence():
    text = sheet("play,player,score,note / 1,Ana,5, / 1,Bo,3, / 1,Cy,,sick / 2,Cy,2, / 2,Bo,1,")
    assert plays_in(text, **offered(log_of(text).notices[0])) == ["Ana > Bo", "Cy > Bo"]


def test_a_no_under_played_is_asked_about_where_only_winners_are_marked(tmp_path):
    text = sheet(
        "play,player,won,Played / 1,Ana,yes,yes / 1,Bo,no,no / 1,Cy,no,yes"
        " / 2,Bo,yes,yes / 2,Cy,no,yes"
    )
    absent, present = pasted(tmp_path, text)
    assert absent == ["Ana > (Cy)", "Bo > (Cy)"]
    assert present == ["Ana > (Bo, Cy)", "Bo > (Cy)"]


@pytest.mark.parametrize("mark", [" (sub)", " (Sub for Di)", " (for Di)", " [late]"])
def test_a_mark_after_a_name_makes_no_second_player(mark):
    text = f"winner,loser / Ana,Bo / Bo{mark},Cy / Cy,Ana"
    assert rated(text) == THREE
    assert f'"Bo{mark}" = "Bo"' in log_of(sheet(text)).notices[0]
    for options in ({"team_separator": ""}, {"aliases": {f"Bo{mark}": f"Bo{mark}"}}):
        assert rated(text, **options)[1] == f"Bo{mark} > Cy"


@pytest.mark.parametrize(
    ("rows", "players"),
    [
        ("Bo (new),Ana / Bo,Cy", "Ana|Bo|Cy"),
        ("Bo (sub),Ana / Ana,Cy", "Ana|Bo|Cy"),
        ("Bo,Ana / Bo (new),Cy", "Ana|Bo|Bo (new)|Cy"),
        ("Bo (guest),Ana / Ana,Cy", "Ana|Bo (guest)|Cy"),
        ("Bo,Ana / Bo (B),Cy", "Ana|Bo|Bo (B)|Cy"),
        ("Mill,Elves / Mill*,Elves", "Elves|Mill|Mill*"),
        ("Bo (sub),Bo / Ana,Cy", "Ana|Bo|Bo (sub)|Cy"),
    ],
)
def test_a_mark_that_may_tell_namesakes_apart_stays(rows, players):
    assert "|".join(sorted(log_of(sheet(f"winner,loser / {rows}")).players)) == players


def test_a_guest_keeps_the_mark_that_their_pattern_names():
    log = log_of(sheet("winner,loser / Bo (guest),Ana / Bo,Cy"), guests="* (guest)")
    assert log.guests.sum() == 1


def test_a_meaning_for_a_word_that_no_cell_holds_is_pointed_out():
    text = duels("notes", "", "Friendly game")
    values = {
        "freindly": "unplayed",
        "notes:friendly*": "unplayed",
        "ntoes:game": "played",
        "lowest:Golf": "win",
    }
    said = 'A meaning was given for "freindly", "lowest:Golf", "ntoes:game", which no cell holds.'
    assert said in log_of(text, values=values | {"lowest": "loss", "0-0": "draw"}).notices


@pytest.mark.parametrize(
    ("rows", "players"),
    [
        ("gpt (0314),opus / gpt (0613),opus / gpt (0613),phi / opus,gpt (0314)", 4),
        ("gpt (1106),opus / gpt (1120),opus / gpt (1120),phi / opus,gpt (1106)", 4),
        ("rag+bm25,plain / rag,plain / plain,rag+bm25", 3),
        ("rag+rerank,rag / rag+hyde,rag+rerank / rag,rag+hyde", 3),
    ],
)
def test_a_version_or_a_method_is_part_of_the_name(rows, players):
    log = log_of(sheet(f"winner,loser / {rows}"))
    assert len(log.players) == players
    assert set(log.players) == set(rows.replace(" / ", ",").split(","))


def test_ids_that_a_spreadsheet_has_rounded_are_refused():
    text = sheet("winner,loser / 7.65612E+16,4.11873E+17 / 7.65612E+16,2.2E+17")
    assert 'The id "7.65612E+16" has lost digits' in refusal(text)


def test_a_play_without_a_date_among_dated_ones_is_pointed_out():
    text = sheet("date,winner,loser / 2025-01-09,Ana,Bo / 2025-01-09,Cy,Bo / ,Bo,Cy")
    assert "1 play has no date (plays.csv, row 4)" in log_of(text).notices[1]


def test_a_duel_with_a_winner_that_was_not_played_is_asked_about():
    assert [answered(duels("played", "yes", "no"), at) for at in (0, 1)] == [
        WITHOUT_THE_SECOND,
        THREE,
    ]


def test_a_void_play_counts_by_the_word_in_its_cells():
    text = "play,player,place / 1,Ana,1 / 1,Bo,2 / VOID,Bo,1 / VOID,Cy,2 / 3,Cy,1 / 3,Ana,2"
    assert rated(text) == WITHOUT_THE_SECOND
    assert rated(text, values={"play:VOID": "played"}) == THREE
