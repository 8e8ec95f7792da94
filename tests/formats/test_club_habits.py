"""Ways of writing results that one sport or another has. All sheets are invented."""

import pytest
from typed_sheets import pasted, rated, sheet
from uploads import log_of, plays_in, refusal, workbook

SHEETS = {
    "a verb between the names": (
        "Player,,Opponent,Score / Ana,lost to,Bo,6-3 6-2 / Bo,def.,Cy,7-5 7-5 / Cy,def.,Ana,6-4 6-1"
        " / Ana,lost to,Di,6-3 6-2 / Bo,def.,Di,6-0 6-1 / Cy,lost to,Di,6-4 6-4",
        ["Bo > Ana", "Bo > Cy", "Cy > Ana", "Di > Ana", "Bo > Di", "Di > Cy"],
    ),
    "scores under the sides' letters": (
        "Player A,Player B,A,B" + " / Ana,Bo,0,7 / Bo,Cy,7,3 / Cy,Ana,5,7 / Ana,Cy,6,7" * 2,
        ["Bo > Ana", "Bo > Cy", "Ana > Cy", "Cy > Ana"] * 2,
    ),
    "games beside their points": (
        "Home,Away,Home pts,Away pts,Home games,Away games / Ana,Bo,51,55,2,1 / Bo,Cy,23,42,0,2",
        ["Ana > Bo", "Cy > Bo"],
    ),
    "the winner of each leg": (
        "Player 1,Player 2,Leg 1,Leg 2,Leg 3 / Ana,Bo,Bo,Ana,Ana / Bo,Cy,Bo,Cy,Cy / Cy,Ana,Cy,Cy,",
        ["Ana > Bo", "Cy > Bo", "Cy > Ana"],
    ),
    "teams down the rows": (
        "Date,Home,Away,Home score,Away score / 2025-01-14,Ana,Bo,21,17 / ,Cy,Di,, / ,Ed,Flo,,"
        " / 2025-01-21,Cy,Ana,3,21 / ,Bo,Di,, / ,Ed,,,",
        ["Ana+Cy+Ed > Bo+Di+Flo", "Ana+Di > Bo+Cy+Ed"],
    ),
    "each player's team and both scores": (
        "Ana,Bo,Cy,Di,Ed,A goals,B goals / A,B,A,B,,4,7 / B,B,A,A,A,5,5 / A,A,B,B,B,3,1",
        ["Bo+Di > Ana+Cy", "Ana+Bo = Cy+Di+Ed", "Ana+Bo > Cy+Di+Ed"],
    ),
    "each player's side and the winning side": (
        "Ana,Bo,Cy,Di,Winner / Good,Evil,Good,Good,Evil / Evil,Good,Evil,Good,Good",
        ["Bo > (Ana+Cy+Di)", "Bo+Di > (Ana+Cy)"],
    ),
    "partners who name each other": (
        "Game,Name,Partner,Points / 1,Ana,Bo,1 / 1,Bo,Ana,20 / 1,Cy,Di,9 / 1,Di,Cy,9",
        ["Ana+Bo > Cy+Di"],
    ),
    "ties in words": (
        "play,player,place / 1,Ana,1er ex æquo / 1,Bo,1er ex æquo / 1,Cy,3e",
        ["Ana = Bo > Cy"],
    ),
    "a tie within a column per place": (
        "1st,2nd,3rd / Ana,Bo & Cy (tie), / Bo,Ana,Cy / Cy,Bo,Ana",
        ["Ana > Bo = Cy", "Bo > Ana > Cy", "Cy > Bo > Ana"],
    ),
    "marks in a column per night": (
        "Player,2025-01-14,2025-01-21 / Ana,W,L / Bo,L,W / Cy,L,",
        ["Ana > (Bo, Cy)", "Bo > (Ana)"],
    ),
    "tables within rounds within seasons": (
        "Season,Round,Table,Player,Points / "
        + " / ".join(
            f"{season},{turn},{table},{name},{points}"
            for season in (2023, 2024)
            for turn in (1, 2)
            for table, pair in enumerate([("Ana", "Bo"), ("Cy", "Di")], 1)
            for name, points in zip(pair, (40 + turn, 29), strict=True)
        ),
        ["Ana > Bo", "Cy > Di"] * 4,
    ),
    "a second table after an empty line": (
        "Date,Player,Score / 2025-07-01,Ana,9 / 2025-07-01,Bo,5 /  / 2025-07-08,Bo,7"
        " / 2025-07-08,Ana,2 /  / 2025-07-08,Cy,4 / 2025-07-08,Di,8",
        ["Ana > Bo", "Bo > Ana", "Di > Cy"],
    ),
    "fixtures to come among the scores": (
        "Home,Score,Away / Reds,2 - 4,Blues / Golds,3 - 1,Reds / Blues,1 - 0,Golds / Reds,v,Golds",
        ["Blues > Reds", "Golds > Reds", "Blues > Golds"],
    ),
    "on the play or on the draw": (
        "Player,Opponent,Play/Draw,W/L / Ana,Bo,Draw,W / Ana,Cy,Play,L / Ana,Di,Draw,L",
        ["Ana > Bo", "Cy > Ana", "Di > Ana"],
    ),
    "games won, lost and drawn": (
        "Player1,Player2,Result / Ana,Bo,1-2-0 / Bo,Cy,1-1-1 / Cy,Ana,2-0-0",
        ["Bo > Ana", "Bo = Cy", "Cy > Ana"],
    ),
    "a shoot-out": ("Home,Away,Score / Reds,Blues,1-2 (SO)", ["Blues > Reds"]),
    "names and scores in one cell, beside the winner": (
        "Set,Winner / Ana 0 - b00 3,b00 / Cy 3 - Ana 1,Cy / DQ,Ana / b00 2 - Cy 3,Cy",
        ["b00 > Ana", "Cy > Ana", "Cy > b00"],
    ),
    "a line for each team-mate": (
        'Bibs,Shirts,Score / "Ana\nBo","Cy\nDi",9-8 / "Di\nAna","Bo\nCy",2-5'
        ' / "Cy\nAna","Di\nBo",4-1',
        ["Ana+Bo > Cy+Di", "Bo+Cy > Ana+Di", "Ana+Cy > Bo+Di"],
    ),
    "a decider's winner": (
        "Player 1,Player 2,Set 1,Set 2,Decider / Ana,Bo,Bo,Ana,Ana / Bo,Cy,Bo,Cy,Cy"
        " / Cy,Ana,Cy,Cy,",
        ["Ana > Bo", "Cy > Bo", "Cy > Ana"],
    ),
    "one header over each pair of columns": (
        "Home,Away,Set,,Set,,Set, / Ana,Bo,11,2,8,11,4,11 / Bo,Cy,11,9,11,3,,",
        ["Bo > Ana", "Bo > Cy"],
    ),
    "games that count each player's experience": (
        "Player 1,Player 2,Score 1,Score 2,Games 1,Games 2 / Ana,Bo,316,374,14,1",
        ["Bo > Ana"],
    ),
    "an empty line below the podium": (
        "Date,Player,Place / 2025-07-01,Ana,1 / 2025-07-01,Bo,2 /  / 2025-07-01,Cy,3"
        " / 2025-07-01,Di,4 /  / 2025-07-08,Bo,1 / 2025-07-08,Ana,2",
        ["Ana > Bo > Cy > Di", "Bo > Ana"],
    ),
    "P for both scores": (
        "Home,Away,Home frames,Away frames / Reds,Blues,5,2 / Blues,Golds,P,P / Golds,Reds,3,4",
        ["Reds > Blues", "Reds > Golds"],
    ),
    "the time when a play was undone": (
        "winner,loser,undone_at / Ana,Bo,NULL / Bo,Cy,2025-01-14 18:00 / Cy,Ana,NULL",
        ["Ana > Bo", "Cy > Ana"],
    ),
    "rain and a play that does not count": (
        "winner,loser,score,Notes / Ana,Bo,rained off, / Bo,Cy,6-2,zählt nicht / Cy,Ana,6-1,",
        ["Cy > Ana"],
    ),
    "a mean among each play's rows": (
        "play,player,score / 1,Ana,9 / 1,Bo,5 / 1,Average,7 / 2,Bo,8 / 2,Ana,2 / 2,Average,5",
        ["Ana > Bo", "Bo > Ana"],
    ),
    "par among the players": (
        "play,player,Total,+/- / 1,Par,54, / 1,Ana,48,-6 / 1,Bo,60,6",
        ["Ana > Bo"],
    ),
    "a play that is marked incomplete, and a player who is": (
        "play,player,score,incomplete / 1,Ana,9,0 / 1,Bo,5,1 / 2,Bo,8,1 / 2,Ana,2,1"
        " / 3,Ana,4,0 / 3,Bo,6,0 / 3,Cy,1,0",
        ["Ana > Bo", "Bo > Ana > Cy"],
    ),
    "unfinished plays": (
        "Ana,Bo,Cy,Notes / 41,22,72, / 36,55,84,didn't finish - pub closed"
        " / 50,61,40,Cy didn't finish",
        ["Cy > Ana > Bo", "Bo > Ana > Cy"],
    ),
}


@pytest.mark.parametrize("habit", SHEETS)
def test_it_reads(habit):
    text, plays = SHEETS[habit]
    assert rated(text) == plays


def test_a_row_gives_each_nights_title():
    log = log_of(sheet("Date,2025-01-14,2025-01-21 / Game,Azul,Go / Ana,22,9 / Bo,27,4 / Cy,31,"))
    assert [(play.game, len(play.entries)) for play in log] == [("Azul", 3), ("Go", 2)]


def test_a_stated_day_may_have_the_same_players_twice():
    text = " / 2025-07-01,".join(["Date,Player,Score", "Ana,9", "Bo,5", "Ana,2", "Bo,7"])
    assert rated(text, columns={"play": "Date"}) == ["Ana > Bo", "Bo > Ana"]


def test_points_that_count_up_from_the_first_row_are_asked_about(tmp_path):
    rows = [f"{race},{name},{at}" for race in (1, 2, 3) for at, name in enumerate("XYZ", 1)]
    text = "\n".join(["play,player,points", *rows])
    assert pasted(tmp_path, text) == [["Z > Y > X"] * 3, ["X > Y > Z"] * 3]


def test_those_who_share_a_draw_are_no_team():
    marks = {"Ana": "Draw", "Bo": "Draw", "Cy": "Loss", "Di": "Loss"}
    rows = [f"{game},{name},{mark}" for game in (1, 2, 3) for name, mark in marks.items()]
    assert plays_in("\n".join(["play,player,result", *rows])) == ["Ana = Bo > (Cy, Di)"] * 3


def test_one_slip_leaves_the_other_doubles_as_they_are_and_is_pointed_out():
    text = sheet("Ana,Bo,Cy,Di / 21,21,15,15 / 9,21,9,21 / 21,12,12,21 / 21,21,19,18")
    assert plays_in(text)[2:] == ["Ana+Di > Bo+Cy", "Ana = Bo > Cy > Di"]
    assert "No teams show in rows 5" in log_of(text).notices[0]


@pytest.mark.parametrize("holes", ["-1,0,0,0,0,0,0,0,0", "2,3,3,3,,3,3,3,3"])
def test_a_whole_round_wins_whatever_its_holes_show(holes):
    is_to_par = holes.startswith("-")
    own, other = (-1, "3,1,1,1,1,-1,1,-1,1,-1") if is_to_par else (26, "36" + ",4" * 9)
    header = "play,player,total," + ",".join(f"Hole {n}" for n in range(1, 10))
    assert plays_in(f"{header}\n1,Ana,{own},{holes}\n1,Bo,{other}") == ["Ana > Bo"]


def test_a_headings_number_does_not_hide_its_date():
    rows = '"Round 1, 2025-01-06" / Ana,Bo / Cy,Ana / "Round 2, 2025-01-13" / Bo,Cy / Ana,Cy'
    log = log_of(sheet(f"winner,loser / {rows}"))
    assert [play.date for play in log] == ["2025-01-06"] * 2 + ["2025-01-13"] * 2


def test_all_sheets_that_are_alike():
    months = {
        "Players": [["Name", "Phone"], ["Ana", "1"], ["Bo", "2"]],
        "May": [["Date", "Ana", "Bo"], ["2025-05-01", 40, 31]],
        "June": [["Date", "Ana", "Bo", "Cy"], ["2025-06-01", 12, 31, 50]],
    }
    book = workbook(**months)
    assert 'give sheet="*"' in log_of(book).notices[1]
    assert plays_in(book, sheet="*") == ["Ana > Bo", "Cy > Bo > Ana"]
    assert "The file also has: Players, May." in log_of(book, sheet="June").notices[1]


def test_a_sheet_that_gathers_the_others_is_read_in_their_place():
    rows = [[f"2025-05-0{day}", *pair] for day, pair in enumerate(["AB", "BC", "CA"] * 2, 1)]
    header = [["date", "winner", "loser"]]
    book = workbook(May=header + rows[:3], June=header + rows[3:], All=header + rows[::-1])
    assert len(log_of(book, sheet="*")) == 6


def test_a_slip_among_the_teams_is_pointed_out():
    text = "Ana,Bo,Cy,Di,Winner / A,B,A,B,B / A,C,B,B,A / B,A,B,A,A / A,B,B,A,A"
    assert '"C" is neither team' in refusal(sheet(text))
    text = "Ana,Bo,Cy,Di,A goals,B goals / A,B,A,B,3,1 / A,A,B,B,,2" + " / B,A,B,A,0,4" * 3
    assert "only one side has a score" in refusal(sheet(text))


def test_the_first_play_below_a_dated_heading_is_no_header():
    night = " / Reds,9,v,8,Blues / Golds,2,v,7,Reds / Blues,4,v,7,Golds / Reds,7,v,3,Golds"
    log = log_of(sheet(f"Week 1,2025-02-19{night} / Week 2,2025-02-26{night}"))
    assert [play.date for play in log] == ["2025-02-19"] * 4 + ["2025-02-26"] * 4


def test_a_courses_par_is_no_running_total():
    holes = ",".join(f"Hole{n}" for n in range(1, 10))
    rows = [
        f"{name},2025-01-{day:02},{9 * strokes}{f',{strokes}' * 9}"
        for day in range(1, 21)
        for name, strokes in (
            ("Par", 3),
            ("Ana", 2 + day % 3),
            (f"B{'o' * (day % 2)}", 5 + day % 4),
        )
    ]
    assert (
        rated("\n".join([f"PlayerName,StartDate,Total,{holes}", *rows]))
        == ["Ana > Bo", "Ana > B"] * 10
    )


def test_a_rare_remark_is_pointed_out():
    rows = ["Ana,Bo,", "Bo,Cy,same game as above", "Cy,Ana,", "Ana,Cy,"]
    notice = log_of("\n".join(["winner,loser,Comment", *rows])).notices[0]
    assert '"same game as above" change no result, so check them: rows 3.' in notice


def test_a_sign_beside_one_name_of_each_play_is_asked_about():
    text = "Player 1,Player 2,Score / Ana,Bo*,11-7 / Cy*,Ana,11-2 / Bo,Ana*,11-9 / Bo*,Cy,11-3"
    assert 'the sign in "Bo*" marks the winner' in refusal(sheet(text))


def test_points_that_run_against_the_catch_are_asked_about(tmp_path):
    catch = {"Ana": (2, 7.5), "Bo": (3, 1.5), "Cy": (1, 11.5)}
    rows = [f"{n},{name},{kg + n},{at}" for n in (1, 2, 3) for name, (at, kg) in catch.items()]
    assert ["Cy > Ana > Bo"] * 3 in pasted(tmp_path, "\n".join(["play,player,kg,points", *rows]))


def test_a_lane_is_no_place():
    rows = [
        f"{n},{name},{at},{40.2 - at * n}" for n in (1, 2, 3) for at, name in enumerate("XYZ", 1)
    ]
    assert "place=Lane" not in refusal("\n".join(["Heat,Name,Lane,Secs", *rows]))


def test_a_name_with_a_remark_looks_like_the_bare_one():
    notices = log_of(sheet("winner,loser / Ana,Bo / Ana (B),Cy / Bo,Cy")).notices
    assert '"Ana" ~ "Ana (B)"' in notices[1]


def by_days(*days):
    rows = [
        f"2025-06-{day:02},{name},{10 + at}"
        for day, names in enumerate(days, 1)
        for at, name in enumerate(names.split())
    ]
    return "\n".join(["Date,Player,Score", *rows])


def test_a_day_with_players_for_two_duels_is_pointed_out():
    notice = log_of(by_days("Ana Bo", "Bo Cy", "Ana Bo Cy Di", "Di Ana")).notices[0]
    assert "Most plays have 2 players, but those from rows 6 on" in notice


def test_a_day_with_a_player_twice_is_named():
    assert "In row 6, Ana plays again" in refusal(by_days("Ana Bo", "Ana Bo Ana Bo Cy"))
