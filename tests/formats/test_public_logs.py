"""Kinds of sheet that public logs have shown. The fixtures are invented."""

import json

import pytest
from typed_sheets import pasted, rated, sheet
from uploads import log_of, plays_in, refusal

THREE = ["Ana > Bo", "Bo > Cy", "Cy > Ana"]


@pytest.mark.parametrize(
    "cells",
    [
        ("Ana beat Bo", "Bo beat Cy", "Cy beat Ana"),
        ("Ana beat Bo 3-1", "Cy lost to Bo 0-3", "Cy beat Ana 3-2"),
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
    rows.insert(5, rows.pop(2))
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


@pytest.mark.parametrize("ending", ["w/o", "walkover", "at darts"])
def test_words_after_a_told_duel_make_no_player(ending):
    rows = ["Ana beat Bo", "Bo beat Cy", "Cy beat Ana"] * 2 + [f"Ana beat Bo {ending}"]
    assert "row 8" in refusal(
        sheet(" / ".join(["date,result", *(f"2025-01-01,{r}" for r in rows)]))
    )


def test_a_told_duel_may_be_a_draw_or_wrong():
    rows = ["Ana beat Bo", "Bo beat Cy", "Cy drew with Ana", "Ana beat Cy", "postponed"]
    text = " / 2025-01-01,".join(["date,result", *rows])
    assert 'row 6: "postponed" does not name the two sides' in refusal(sheet(text))
    log = log_of(sheet(text), skip_invalid=True)
    assert [entry.place for entry in log.play(2).entries] == [1, 1]
    assert (len(log), len(log.rejected)) == (4, 1)


def test_a_told_duel_may_have_any_form_of_accents_and_spaces():
    rows = ["Zoe\u0301 beat Bo", "Bo\u00a0beat Cy", "Cy beat Zoé"]
    assert rated(" / 2025-01-01,".join(["date,result", *rows]))[::2] == ["Zoé > Bo", "Cy > Zoé"]


def test_a_told_duel_keeps_the_date_that_it_begins_with():
    text = (
        "court,match / 1,2024-12-01 Ana 3-1 Bo / 2,2025-01-09 Bo 2-0 Cy / 1,2025-01-16 Cy 3-2 Ana"
    )
    assert [play.date for play in log_of(sheet(text))] == ["2024-12-01", "2025-01-09", "2025-01-16"]


def test_a_winner_decides_a_told_duel():
    text = "match,winner / Ana 3 - 1 Bo,Ana / Cy 2 - 2 Bo,Bo / Ana 0 - 1 Cy,Cy"
    assert rated(text) == THREE


@pytest.mark.parametrize(
    ("text", "plays"),
    [
        (
            "Match,Home,Away,Score1,Score2,,Team,Points / 1,Ana,Di,3,1,,Ana,3 / "
            "2,Bo,Ed,3,0,,Bo,3 / 3,Cy,Flo,2,1,,Cy,3 / ,,,,,,Di,0 / ,,,,,,Ed,0",
            ["Ana > Di", "Bo > Ed", "Cy > Flo"],
        ),
        (
            "declarer,opponents,result / Ana,Bo & Cy,won / Bo,Ana & Cy,lost / Cy,Ana & Bo,won",
            ["Ana > Bo+Cy", "Ana+Cy > Bo", "Cy > Ana+Bo"],
        ),
        (
            "winner,loser / Ana (1500),Cy / Ana (1510),Di / Ana (1518),Ed / Ana (1524),Cy",
            ["Ana > Cy", "Ana > Di", "Ana > Ed", "Ana > Cy"],
        ),
        (
            "winner,loser / an92+ed1,di2 / di2+an92,ed1 / ed1,an92",
            ["an92+ed1 > di2", "an92+di2 > ed1", "ed1 > an92"],
        ),
    ],
    ids=["a first round", "one against two", "one rating", "handles"],
)
def test_what_only_looks_like_those(text, plays):
    assert rated(text) == plays
    assert not any("+" in name for name in log_of(sheet(text)).players)


def duel(winner, loser):
    return {"winner": winner, "loser": loser}


FIRST, SECOND, THIRD = duel("Ana", "Bo"), duel("Bo", "Cy"), duel("Cy", "Ana")


@pytest.mark.parametrize(
    "document",
    [
        {"2024": {"1": [FIRST, SECOND], "2": [THIRD]}, "2025": {"1": []}},
        [{"name": "Cup", "groupMatches": [FIRST, SECOND], "playoffMatches": [THIRD]}],
        [{"name": "Cup", "semifinals": [FIRST, SECOND], "final": THIRD}],
        [{"name": "Cup", "matches": [FIRST, SECOND, THIRD], "final": THIRD}],
        {"semifinals": [FIRST], "third_place": SECOND, "final": THIRD},
    ],
    ids=["weeks", "stages", "a final", "a final again", "third place"],
)
def test_every_list_of_a_season_or_a_tournament_is_read_once(document):
    assert plays_in(json.dumps(document)) == THREE


@pytest.mark.parametrize("key", ["pending", "groupA", "highlights"])
def test_a_tournaments_other_lists_are_asked_about(key):
    text = json.dumps([{"name": "Cup", "matches": [FIRST, SECOND, THIRD], key: [FIRST]}])
    assert f"several lists: matches, {key}" in refusal(text)
    assert plays_in(text, sheet="matches") == THREE


def test_a_list_of_ids_beside_the_sides_is_not_them():
    game = {"player_ids": [2, 4], "white": "Di", "black": "Bo", "result": "1-0"}
    assert plays_in(json.dumps([game, game])) == ["Di > Bo"] * 2


@pytest.mark.parametrize(
    "text",
    [
        "winner,loser,result / Ana,Bo,Ana def. Bo / Bo,Cy,Bo def. Cy 3-1 / Cy,Ana,Cy def. Ana",
        "Date,Comment,Ana,Bo,Cy / 2025-01-04,Ana wins,9,3, / 2025-01-11,,,8,2 / 2025-01-18,,4,,7",
    ],
    ids=["def", "wins"],
)
def test_a_word_in_a_sentence_changes_nothing(text):
    assert rated(text) == THREE


def test_two_ids_and_the_winners():
    games = [
        {"team_ids": pair, "winner_id": pair[at]} for pair, at in (([71, 72], 1), ([73, 71], 0))
    ]
    assert plays_in(json.dumps(games * 3))[:2] == ["72 > 71", "73 > 71"]


def test_the_losers_of_a_pod_are_no_team():
    pod = {"winning_player": "Ana", "losing_players": ["Bo", "Cy", "Di"]}
    assert len(log_of(json.dumps([pod, pod])).place) == 8


@pytest.mark.parametrize(
    ("text", "first"),
    [
        (
            "T1P1,T1P2,T2P1,P2P2,T1Score,T2Score / Ana,Bo,Cy,Di,2,0 / Cy,Ana,Di,Bo,2,1",
            "Ana+Bo > Cy+Di",
        ),
        ("W1,W2,L1,L2 / Ana,(),Cy,Di / Ana,Bo,Cy,Di", "Ana > Cy+Di"),
    ],
    ids=["a slip in a header", "empty brackets"],
)
def test_four_seats(text, first):
    assert rated(text)[0] == first


def test_one_team_with_commas_in_its_name_parts_nobody():
    names = ['"Lights, Camera, Action"', "Cook and Steel", *"ABCDEFGH"]
    rows = [f"{one},{other},3,1" for one, other in zip(names, names[1:] + names[:1], strict=True)]
    assert (
        len(log_of(sheet(" / ".join(["home_team,away_team,score1,score2", *rows]))).players) == 10
    )


def test_a_code_in_place_of_a_score_is_pointed_out():
    text = "winner,loser,score / Ana,Bo,8-3 / Bo,Cy,1- / Cy,Ana,8-6"
    assert 'Results such as "1-" were not understood' in log_of(sheet(text)).notices[0]
    assert rated(text, values={"1-": "unplayed"}) == ["Ana > Bo", "Cy > Ana"]


@pytest.mark.parametrize(
    "text",
    [
        "Date,Army,Civic,Guilds,Rank / 2025-01-04,3,9,6,2 / 2025-01-11,8,,2,1 / 2025-01-18,,7,9,3",
        ",Ana,Bo,Cy / Games played,23,20,9 / Highest score,69,80,55 / Lowest score,35,36,24",
        "date,player,team,goals,own goals / 2025-01-04,Ana,A,1,2 / 2025-01-04,Bo,A,1,0 / "
        "2025-01-04,Cy,B,1,0 / 2025-01-04,Di,B,0,0",
    ],
    ids=["one player's categories", "statistics", "own goals"],
)
def test_figures_that_may_not_say_who_won_are_asked_about(text):
    assert "it is not clear which columns" in refusal(sheet(text))


def test_a_mark_for_the_clubs_own_games_names_no_winner():
    rows = ["us,Us,85,56,Cats", ",Cats,35,19,Dogs", "us,Dogs,23,61,Us"] * 6 + ["us,Us,45,61,Cats"]
    assert rated(" / ".join(["ours,team-a,score-a,score-b,team-b", *rows]))[-1] == "Cats > Us"


def test_a_result_may_be_its_games_or_its_winner():
    results = [{"games": [2, 1]}, {"outcome": "home"}, {"games": [2, 0]}]
    games = [
        {"home": one["winner"], "away": one["loser"], "result": result}
        for one, result in zip((FIRST, SECOND, THIRD), results, strict=True)
    ]
    assert plays_in(json.dumps(games * 2)) == THREE * 2
