"""Kinds of sheet that public logs have shown. The fixtures are invented."""

import pytest
from typed_sheets import pasted, rated, sheet
from uploads import log_of, refusal

THREE = ["Ana > Bo", "Bo > Cy", "Cy > Ana"]


@pytest.mark.parametrize(
    "cells",
    [
        ("Ana beat Bo", "Bo beat Cy", "Cy beat Ana"),
        ("Ana def. Bo 6-3 6-4", "Bo def. Cy 6-1 6-0", "Cy def. Ana 7-5 6-4"),
        ("Ana 3 - 1 Bo", "Cy 0 - 2 Bo", "Cy 4 - 3 Ana"),
    ],
)
def test_a_column_tells_each_duel(cells):
    rows = [f"2025-01-0{day},{cell}" for day, cell in enumerate(cells, 1)]
    assert rated(" / ".join(["date,result", *rows])) == THREE


def test_a_duel_that_other_columns_tell_otherwise_is_pointed_out():
    pairs = [("Ana", "Bo"), ("Bo", "Cy"), ("Cy", "Ana")] * 2
    rows = [f"{one},{other},{one} 2 - 1 {other}" for one, other in pairs]
    text = " / ".join(["home,away,score", *rows])
    assert rated(text) == THREE * 2
    assert "row 8" in refusal(sheet(f"{text} / Ana,Bo,Ana 2 - 1 Cy"))


def test_standings_with_countries_stand_beside_the_duels():
    text = (
        "Rank,Name,Country,Won,,Game,Date,Result / 1,Ana,Peru,2,,1,2025-01-01,Ana beat Bo / "
        "2,Bo,Peru,1,,2,2025-01-02,Bo beat Cy / 3,Cy,Mali,1,,3,2025-01-03,Cy beat Ana / "
        ",,,,,4,2025-01-04,Ana beat Cy"
    )
    assert rated(text) == [*THREE, "Ana > Cy"]
    assert "which rows make one play" in refusal(sheet(text.replace(" beat ", " ; ")))


def test_a_walkover_is_nobody_although_it_beats_itself():
    text = "player1,player2,score1,score2 / Ana,Bo,3,1 / Ana,WO,3,0 / WO,WO,3,0 / Bo,Cy,3,2"
    assert rated(text, skip_invalid=True) == THREE[:2]


def test_mahjong_places_follow_the_winds():
    turns = ["Ana,Bo,Cy,Di", "Bo,Cy,Di,Ana", "Cy,Di,Ana,Bo", "Di,Ana,Bo,Cy"]
    places = ["2,1,3,4", "1,2,4,3", "4,3,2,1", "3,1,4,2"]
    rows = map(",".join, zip(turns, places, strict=True))
    found = rated(" / ".join(["E,S,W,N,Rk-E,Rk-S,Rk-W,Rk-N", *rows]))
    assert found[::3] == ["Bo > Ana > Cy > Di", "Ana > Cy > Di > Bo"]


def test_a_time_of_day_holds_a_play_together():
    rows = [
        f"2025-05-{day:02} 19:30,{name},{(3 - at) * (3 + 7 * day % 11)}"
        for day in range(1, 21)
        for at, name in enumerate(("Ana", "Bo", "Cy"))
    ]
    rows[2], rows[3] = rows[3], rows[2]
    assert rated(" / ".join(["Date,PlayerName,Total", *rows])) == ["Ana > Bo > Cy"] * 20


def test_doubles_without_a_column_of_partners_are_asked_about():
    rows = ["Ana,Cy + Di,W", "Bo,Cy + Di,W", "Cy,Ana + Bo,L", "Di,Ana + Bo,L", "Ana,Bo,W"]
    assert "no partners" in refusal(sheet(" / ".join(["player,opponent,result", *rows])))


def test_initials_over_scores_are_offered_as_players(tmp_path):
    text = sheet("Day,A_score,D_score / Day 1,21,17 / Day 1,15,21 / Day 2,21,9")
    assert "Are these the players: A, D?" in refusal(text)
    assert pasted(tmp_path, text)[1] == ["A > D", "D > A", "A > D"]
    assert len(log_of(text, columns={"score": ["A_score", "D_score"]})) == 3


def test_fixtures_without_results_are_no_standings():
    text = "player1,player2,score1,score2 / Ana,Bo,, / Bo,Cy,, / Cy,Ana,,"
    assert len(log_of(sheet(text), columns={"score1": "score1", "score2": "score2"})) == 3
