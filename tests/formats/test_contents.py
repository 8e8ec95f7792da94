"""Sheets that are read by what their cells hold. In examples, / ends a row. All are invented."""

import re

import pytest
from commands import palmares
from typed_sheets import pasted, rated, sheet
from uploads import log_of, outline, plays_in, refusal, upload, workbook

from palmares import read
from palmares.formats.preview import preview


@pytest.mark.parametrize(
    "text",
    [
        "TopA,TopB,SpinsA,SpinsB / Ana,Bo,4,1 / Cy,Bo,2,4 / Ana,Cy,4,0",
        "TopB,TopA,ScoreA,ScoreB / Bo,Ana,4,1 / Bo,Cy,2,4 / Cy,Ana,4,0",
        "TOPA,TOPB,SCOREA,SCOREB / Ana,Bo,4,1 / Cy,Bo,2,4 / Ana,Cy,4,0",
        "Ana,4,1,Bo / Cy,2,4,Bo / Ana,4,0,Cy",
        "Ana,2-0,Bo / Cy,1-2,Bo / Ana,2-1,Cy",
        "2025-01-09,Ana,Bo,11,3 / 2025-01-09,Cy,Bo,9,11 / 2025-01-16,Ana,Cy,11,0",
        "1,Ana,Bo,21,9,21,7,Ana / 2,Cy,Bo,21,9,3,21,Bo / 3,Ana,Cy,21,9,21,7,Ana",
        "甲,乙,胜者 / Ana,Bo,Ana / Cy,Bo,Bo / Ana,Cy,Ana",
        "model_a,model_b,winner / Ana,Bo,model_a / Cy,Bo,model_b / Ana,Cy,model_a",
        "red_bot,blue_bot,winner / Ana,Bo,red / Cy,Bo,blue / Ana,Cy,red",
        "Koti,Vieras,Tulos / Ana,Bo,3-1 / Cy,Bo,0-2 / Ana,Cy,1-0",
        "x,x elo,x goals,y,y elo,y goals / Ana,900,3,Bo,990,1"
        " / Cy,999,0,Bo,980,2 / Ana,910,1,Cy,990,0",
        "p1,p2,deck 1,deck 2,胜 / Ana,Bo,Elves,Orcs,Ana / Cy,Bo,Orcs,Elves,Bo"
        " / Ana,Cy,Orcs,Orcs,Ana",
        "Peli,Pelaaja,Sija / 1,Ana,1 / 1,Bo,2 / 2,Cy,2 / 2,Bo,1 / 3,Ana,1 / 3,Cy,2",
        "partie,joueur,résultat / 1,Ana,V / 1,Bo,D / 2,Cy,D / 2,Bo,V / 3,Ana,V / 3,Cy,D",
        "date,game,name,score / 2025-01-09,Go,Ana,9 / 2025-01-09,Go,Bo,1 / 2025-01-09,Hive,Cy,1"
        " / 2025-01-09,Hive,Bo,5 / 2025-01-16,Go,Ana,3 / 2025-01-16,Go,Cy,2",
        "AnaCorp,AnaScore,BoCorp,BoScore,CyCorp,CyScore / R,90,B,80,, / ,,R,70,B,60 / G,9,,,R,8",
        "Score Ana,Score Bo,Score Cy / 90,80, / ,70,60 / 9,,8",
        "Ana place,Ana kart,Bo place,Bo kart,Cy place,Cy kart / 1,R,5,B,DNR,DNR"
        " / DNR,DNR,2,B,7,G / 3,R,DNR,DNR,4,G",
        "Match,Score / Ana vs Bo,3-1 / Cy vs Bo,0-2 / Ana vs Cy,1-0",
        'players,scores / "Ana, Bo","9, -3" / "Cy, Bo","1, 2" / "Ana, Cy","5, 4"',
        "Ana,beat,Bo / Bo,beat,Cy / Ana,beat,Cy",
        "winner,against / Ana,Bo / Bo,Cy / Ana,Cy",
        "player,place / Ana,1 / Bo,2 / Bo,1 / Cy,2 / Ana,1 / Cy,2",
        "ranking / Ana > Bo / Bo > Cy / Ana > Cy",
        "Player,2025-01-10,2025-01-17,2025-01-24,Total / Ana,1,,1,2 / Bo,2,1,,3 / Cy,,2,2,4",
        "Name,Week 1,Week 2,Week 3 / Ana,50,,31 / Bo,20,44, / Cy,,12,30",
        "No,Name,1,2,3 / 1,Ana,2w1,-1,3s1 / 2,Bo,1s0,3w1,-1 / 3,Cy,-1,2s0,1w0",
        "Rank,SNo,Name,R1,R2,R3 / 1,3,Ana,W1,B,W2 / 2,1,Bo,L3,W2,B / 3,2,Cy,B,L1,L3",
        "player,opponent,result / Ana,Bo,W / Bo,Ana,L / Bo,Cy,W / Cy,Bo,L / Cy,Ana,L / Ana,Cy,W",
    ],
)
def test_one_history_under_any_headers(text):
    found = [play.replace("(", "").replace(")", "") for play in plays_in(sheet(text))]
    assert found == ["Ana > Bo", "Bo > Cy", "Ana > Cy"]


@pytest.mark.parametrize(
    "text",
    [
        "Ana,Bo,6,vs,Cy,Di,2 / Ana,Cy,3,vs,Bo,Di,6 / Di,Cy,6,vs,Bo,Ana,1 / Bo,Di,6,vs,Ana,Cy,1",
        "off x,off y,def x,def y,goals x,goals y / Ana,Cy,Bo,Di,6,2 / Ana,Bo,Cy,Di,3,6"
        " / Di,Ana,Cy,Bo,6,1",
        "Data,Squadra,Giocatore,Esito / 14/11/2025,A,Ana,V / 14/11/2025,A,Bo,V / 14/11/2025,B,Cy,P"
        " / 14/11/2025,B,Di,P / 21/11/2025,A,Ana,P / 21/11/2025,A,Cy,P / 21/11/2025,B,Bo,V"
        " / 21/11/2025,B,Di,V",
        "p1,p2,score1,score2 / Ana &,Cy &,6,2 / Bo,Di,, / Ana &,Bo &,3,6 / Cy,Di,,",
        'players,winner / "Ana & Bo, Cy & Di",Ana / "Ana & Cy, Bo & Di",Bo & Di',
    ],
)
def test_doubles(text):
    found = [play.replace("(", "").replace(")", "") for play in plays_in(sheet(text))]
    assert found[:2] == ["Ana+Bo > Cy+Di", "Bo+Di > Ana+Cy"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            ",Ana,Bo,Cy,Total / Ana,X,1,½,1.5 / Bo,0,X,1,1 / Cy,½,0,X,0.5",
            "Ana > Bo|Ana = Cy|Bo > Cy",
        ),
        ("Nr,Name,1,2,Sum / 1,Ana,*,1 ½,1.5 / 2,Bo,0 ½,*,0.5", "Ana > Bo|Ana = Bo"),
        (",Ana,Bo,Cy / Ana,,3:1,2:3 / Bo,1:3,, / Cy,3:2,,", "Ana > Bo|Cy > Ana"),
        (",An,Bo,Cy / Ana,,1,0 / Bob,0,,1 / Cyd,1,0,", "Ana > Bob|Cyd > Ana|Bob > Cyd"),
        (",Ana,Bo / Ana,,3-1 / Bo,2-0,", "Ana > Bo|Bo > Ana"),
        (",Ana,Bo,Cy / Ana,,+,1 / Bo,-,, / Cy,0,,", "forfeit: Ana > Bo|Ana > Cy"),
    ],
)
def test_an_all_play_all_table_counts_each_duel_once(text, expected):
    assert plays_in(sheet(text)) == expected.split("|")


def test_a_swiss_table_gives_rounds_and_colours_and_checks_both_rows():
    text = "Nr,Name,1,2 / 1,Ana,3s1,2w+ / 2,Bo,4w½,1s- / 3,Cy,1w0,4s1 / 4,Di,2s½,3w0"
    log = log_of(sheet(text))
    assert outline(log) == [
        "Bo = Di",
        "Ana > Cy",
        "forfeit: Ana > Bo",
        "Cy > Di",
    ]
    whites = [(play.round, play.entries[0].player, play.entries[0].seat) for play in log]
    assert whites == [("1", "Bo", 1), ("1", "Cy", 1), ("2", "Ana", 1), ("2", "Di", 1)]
    assert 'row 5: "3w1" does not match' in refusal(sheet(text.replace("3w0", "3w1")))


TURN_ORDER = (
    "play,player,rank,winner,score / 1,Ana,1,Bo,7 / 1,Bo,2,Bo,10 / 1,Cy,3,Bo,8 / 2,Cy,1,Bo,5"
    " / 2,Ana,2,Bo,9 / 2,Bo,3,Bo,10 / 3,Ana,1,Ana,9 / 3,Bo,2,Ana,4 / 3,Cy,3,Ana,2"
)


def test_two_columns_that_agree_overrule_a_rank():
    log = log_of(sheet(TURN_ORDER))
    assert outline(log) == ["Bo > Cy > Ana", "Bo > Ana > Cy", "Ana > Bo > Cy"]
    assert '"rank" gives another winner in 2 of 3 plays' in log.notices[0]
    assert plays_in(sheet(TURN_ORDER), columns={"place": "rank"})[0] == "Ana > Bo > Cy"


def test_places_stand_even_where_they_are_all_tied_and_the_scores_are_not():
    text = "play,player,place,score / 1,Ana,1,3 / 1,Bo,1,9 / 2,Ana,1,5 / 2,Bo,1,2"
    assert plays_in(sheet(text)) == ["Ana = Bo"] * 2


def test_places_beside_scores_where_the_lowest_wins_are_no_contradiction():
    text = "play,player,rank,score / 1,Ana,1,70 / 1,Bo,2,80 / 2,Bo,1,71 / 2,Ana,2,75"
    assert plays_in(sheet(text)) == ["Ana > Bo", "Bo > Ana"]


@pytest.mark.parametrize(
    ("text", "first_plays"),
    [
        ("Top,Flop / Ana,Bo / Bo,Cy", ["Ana > Bo", "Bo > Ana"]),
        ("2025-01-09,Ana,Bo / 2025-01-09,Bo,Cy", ["Ana > Bo", "Bo > Ana"]),
        ('It\'s me,"You, $x" / Ana,Bo / Bo,Cy', ["Ana > Bo", "Bo > Ana"]),
        ("Kulta,Hopea,Pronssi / Ana,Bo,Cy / Bo,Cy,Ana", ["Ana > Bo > Cy"]),
        (re.sub(r",\d+(?= /|$)|,score", "", TURN_ORDER), ["Bo > (Ana, Cy)", "Ana > Bo > Cy"]),
        (
            "Owner,Cards,Match,Place / Ana,Elves,1,1 / Bo,Orcs,1,2 / Ana,Elves,2,2 / Bo,Orcs,2,1",
            ["Ana > Bo", "Elves > Orcs"],
        ),
        ("Team,Round 1,Round 2 / Owls,30,10 / Bats,10,30", ["Owls > Bats"]),
        (",Ana,Bo / Ana,,7 / Bo,3,", ["Ana > Bo"]),
        ("Ana,Bo,Cy / 50,out,40 / out,30,20 / 9,8,7", ["Ana > Cy"]),
        ("Ana,Bo,Cy / 2,3,4 / 1,3,", ["Ana > Bo > Cy", "Cy > Bo > Ana"]),
        ("Ana,Bo,Cy / 50,0,40 / 0,30,20 / 45,38,0", ["Ana > Cy", "Ana > Cy > Bo"]),
        ("date,name,place / 2025-01-09,Ana,1 / 2025-01-16,Ana,2 / 2025-01-09,Bo,2", ["Ana > Bo"]),
    ],
)
def test_what_is_unclear_is_asked_and_each_remedy_works_when_pasted(tmp_path, text, first_plays):
    assert [plays[0] for plays in pasted(tmp_path, sheet(text))] == first_plays


RATINGS = [["Ana", "Bo", "Cy", "Di"], [10, 20, 30, 40], [18.5, 11.5, 30, 40], [18.5, 11.5, 39, 31]]
RATINGS += [[28, 11.5, 39, 21.5], [35, 4.5, 39, 21.5]]


def test_running_ratings_are_not_plays(tmp_path):
    assert "as ratings or running totals do" in refusal(workbook(Ratings=RATINGS))
    marks = [RATINGS[0], [2, 2, 2, 2], [1, 0, 2, 2], [2, 2, 1, 0], [1, 2, 2, 0]]
    book = workbook(Ratings=RATINGS, History=marks)
    assert "The file also has: Ratings." in refusal(book)
    assert pasted(tmp_path, book, "book.xlsx")[0] == ["Ana > (Bo)", "Cy > (Di)", "Ana > (Di)"]
    totals = "Name,Week 1,Week 2,Week 3,Week 4,Week 5 / Ana,3,8,12,20,21 / Bo,5,6,14,15,30"
    assert "running totals" in refusal(sheet(totals))


def test_partners_in_columns_that_the_headers_leave_out_are_pointed_out():
    text = "p1,pari,p2,kaveri,score1,score2 / Ana,Bo,Cy,Di,6,2 / Bo,Cy,Di,Ana,3,6"
    assert "“Ana + Bo (6) beat Cy + Di (2)”" in refusal(sheet(text))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("2025-05-07,Azul,1:Ana:59,2:Bo:54", "free text or codes"),
        ("05/07/2025|Azul|A59+B54 / 05/08/2025|Azul|A50+C54", "free text or codes"),
        ("Ana Miners 119 / Bo Traders 103", "free text or codes"),
        ("Name,Played,Won,Lost / Ana,4,3,1 / Bo,4,1,3", "A table of standings"),
        (
            "Event,Round,Opponent,Result / Cup,1,Bo,Win / Cup,2,Cy,Loss / Open,1,Bo,Loss"
            " / Open,2,Cy,Win",
            "names the opponents, but not who played them",
        ),
        ("Kills,Damage" + " / 3,150 / 9,120" * 4, "seem to be measures"),
        ("Player,W,L / Ana,3,1 / Bo,1,3", "A table of standings"),
        ("id,player,place / 1,Ana,1 / 2,Bo,2", "which rows make one play"),
        ("date,name,score / 2025-01-09,Ana,1 / 2025-01-09,Ana,2", "Add a column headed play"),
        (
            "date,name,elo / 2025-01-09,Ana,990 / 2025-01-09,Bo,1010",
            'in "name", but no column says',
        ),
        ("date,goals for,goals against / 2025-01-09,3,1 / 2025-01-16,0,2", "no columns say who"),
    ],
)
def test_a_refusal_names_what_is_missing(text, words):
    assert words in refusal(sheet(text))


def test_the_preview_offers_the_likeliest_reading_for_confirming():
    shown = preview(upload(sheet("Top,Flop / Ana,Bo / Bo,Cy")))
    assert (shown.shape, shown.asks, shown.roles) == (None, True, {"winner": [1], "loser": [2]})


@pytest.mark.parametrize(
    "rows",
    [
        "score1,score2 / Ana,Bo,2,0 / Cy,Di,-1,0 / Bo,Cy,0,-1",
        "score1,score2 / Ana,Bo,2,0 / Cy,Di,DQ,0 / Bo,Cy,W,DQ",
        "result / Ana,Bo,2-0 / Cy,Di,-1-0 / Bo,Cy,0--1",
        "result / Ana,Bo,2-0 / Cy,Di,DQ / Bo,Cy,W-DQ",
        "score1,score2,Replay / Ana,Bo,2,0,link / Cy,Di,0,0,Both forfeit / Bo,Cy,3,0,no show",
    ],
)
def test_disqualifications_and_forfeits_are_not_rated(rows):
    log = log_of(sheet(f"p1,p2,{rows}"))
    assert [play.unrated for play in log] == ["", "forfeit", "forfeit"]


def test_real_negative_scores_and_goalless_draws_count():
    head = "p1,p2,score1,score2 / "
    assert rated(head + "Ana,Bo,-1,0 / Cy,Bo,-3,4") == ["Bo > Ana", "Bo > Cy"]
    assert rated(head + "Ana,Bo,-1,5") == ["Bo > Ana"]
    assert rated(head + "Ana,Bo,-1,0", values={"-1": "loss"}) == ["Bo > Ana"]
    assert rated(head + "Ana,Bo,0,0 / Ana,Bo,2,1") == ["Ana = Bo", "Ana > Bo"]
    never_level = head + "Ana,Bo,0,0" + " / Ana,Bo,11,4" * 20
    assert rated(never_level) == ["Ana > Bo"] * 20
    assert rated(never_level, values={"0-0": "draw"})[0] == "Ana = Bo"
    assert rated(never_level + " / Ana,Bo,1,1")[0] == "Ana = Bo"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "p1,p2,result / Ana,Bo,Jee / Cy,Bo,höh / Ana,Cy,sade",
            "Ana > Bo|Bo > Cy|forfeit: (Ana, Cy)",
        ),
        ("play,player,result / 1,Ana,jee / 1,Bo,höh / 1,Cy,pois", "Ana > (Bo)"),
        ("play,player,place / 1,Ana,sade / 1,Bo,", "forfeit: (Ana, Bo)"),
        ("Ana,Bo,Cy / jee,höh,pois / pois,tasan,tasan", "Ana > (Bo)|Bo = Cy"),
        ("p1,s1,p2,s2,p3,s3 / Ana,9,Bo,pois,Cy,3", "Ana > Cy"),
        ("winner,loser / Jee,Bo", "Jee > Bo"),
    ],
)
def test_words_mean_what_the_user_says(text, expected):
    values = {"jee": "win", "höh": "loss", "tasan": "draw", "pois": "absent", "sade": "unplayed"}
    assert plays_in(sheet(text), values=values) == expected.split("|")


def test_what_parts_team_mates():
    votes = "a,b,result / acme/x-7b,bolt/y-13b,1-0 / bolt/y-13b,acme/z-9b,0-1"
    assert rated(votes) == ["acme/x-7b > bolt/y-13b", "acme/z-9b > bolt/y-13b"]
    assert rated(votes, team_separator="/")[0] == "acme+x-7b > bolt+y-13b"
    assert rated("1st,2nd / acme/alpha,acme/beta") == ["acme/alpha > acme/beta"]
    pairs = "winner,loser / Ana & Bo,Cy & Di"
    assert rated(pairs, team_separator="") == ["Ana & Bo > Cy & Di"]
    assert rated("winner,loser / Amy y Bo,Cy y Di", team_separator="y") == ["Amy+Bo > Cy+Di"]
    assert rated("play,player,place / 1,Ana|Bo,1 / 1,Cy,2", team_separator="|") == ["Ana+Bo > Cy"]
    assert "lacks the partner's name" in refusal(sheet("winner,loser / Ana &,Bo"))


def test_the_options_are_saved_in_a_layout(tmp_path):
    (path := tmp_path / "plays.csv").write_text(sheet("p1,p2,result / A & B,C & D,=)"))
    options = ["--value", "=)=win", "--team-separator", ""]
    assert palmares("rank", path, *options, "--save-layout", tmp_path / "own.toml").code == 0
    assert outline(read(path, layout=tmp_path / "own.toml")) == ["A & B > C & D"]
    assert "one of: win, loss" in palmares("rank", path, "--value", "x=won").err


def test_dates_are_kept_in_a_compound_id_and_found_as_unix_times():
    text = sheet("Date,Round,player,place / 2025-01-09,1,Ana,1 / 2025-01-09,1,Bo,2")
    play = log_of(text, columns={"play": ["Date", "Round"]}).play(0)
    assert (play.date, play.round) == ("2025-01-09", "1")
    log = log_of(sheet("winner,loser,completed,match id / Ana,Bo,1740000000,1234567890"))
    assert log.date(0).startswith("2025-02-19")


@pytest.mark.parametrize(
    "text",
    [
        "p1,p2,score / Ana,Bo,11-7 9-11 11-5",
        "p1,p2,score / Ana,Bo,2-1 (11-7; 9-11; 11-5)",
        "p1,p2,set1,set2,set3,set4 / Ana,Bo,11:7,9:11,11:5,0:0",
        "p1,p2,s1 p1,s1 p2,s2 p1,s2 p2,s3 p1,s3 p2 / Ana,Bo,11,7,9,11,11,5",
        "p1,p2,sets1,sets2,set1,set2,set3 / Ana,Bo,2,1,11:7,9:11,11:5",
        "p1,p2,score1,score2,details / Ana,Bo,2,1,11-7 9-11 11-5",
        "winner,loser,score / Ana,Bo,11-7 9-11 11-5",
        "winner,loser,score / Ana,Bo,7-11 11-9 5-11",
        "Winner,Loser,W1,L1,W2,L2,W3,L3 / Ana,Bo,11,7,9,11,11,5",
    ],
)
def test_sets_are_kept(text):
    entries = log_of(sheet(text)).play(0).entries
    assert [(one.player, one.score, one.sets) for one in entries] == [
        ("Ana", 2, (11, 9, 11)),
        ("Bo", 1, (7, 11, 5)),
    ]


def test_a_score_at_half_time_is_not_a_set():
    entries = log_of(sheet("home,away,result / Ana,Bo,3:1 (1:0; 2:1)")).play(0).entries
    assert [(one.score, one.sets) for one in entries] == [(3, ()), (1, ())]


def test_the_context_is_kept_from_a_row_per_duel():
    header = "Turnier,Runde,Ort,Speed,white,white id,black,black id,result"
    play = log_of(sheet(f"{header} / Open,3,Pub,Blitz,Ana,240011,Bo,240022,1-0")).play(0)
    assert (play.event, play.round, play.location, play.pace) == ("Open", "3", "Pub", "blitz")
    assert [entry.player_id for entry in play.entries] == ["240011", "240022"]


DOUBLES = " / ".join(
    f"Ana,Bo,Cy,Di,10,{n} / Cy,Ana,Di,Bo,{n},10 / Di,Ana,Bo,Cy,10,{n} / Bo,Di,Ana,Cy,10,{n}"
    for n in (4, 7)
)


@pytest.mark.parametrize("header", ["", "p1,p2,p3,p4,x,y / ", "甲,乙,丙,丁,分,数 / "])
def test_four_names_and_two_scores_are_doubles(header):
    log = log_of(sheet(header + DOUBLES))
    winners = [{entry.player for entry in play.entries if entry.place == 1} for play in log]
    assert winners == [{"Ana", "Bo"}, {"Di", "Bo"}, {"Di", "Ana"}, {"Bo", "Di"}] * 2


def test_four_names_whose_headers_alternate_are_asked_about():
    assert "side1" in str(refusal(sheet(f"DX,DY,FX,FY,x,y / {DOUBLES}")))


def test_a_result_may_stand_under_game():
    assert rated("player 1,player 2,game / Ana,Bo,1-0 / Cy,Bo,0-1") == ["Ana > Bo", "Bo > Cy"]


def test_dates_may_be_written_out_in_portuguese_or_spanish():
    log = log_of(
        sheet("date,winner,loser / 25 de fevereiro de 2021,Ana,Bo / 3 de mayo del 2021,Bo,Ana")
    )
    assert [str(play.date) for play in log] == ["2021-02-25", "2021-05-03"]


def test_one_clubs_own_record_is_offered_as_a_reading(tmp_path):
    text = "boisko,klub,rywal,wynik / Brzeg,Sowy,Lisy,2-1 / Opole,Sowy,Wilki,0-3"
    assert pasted(tmp_path, sheet(text)) == [["Sowy > Lisy", "Wilki > Sowy"]]


def test_sets_follow_their_numbers_and_not_their_columns():
    (play,) = log_of(sheet("p1,p2,set 2,set 1 / Ana,Bo,11-8,11-5"))
    assert [entry.sets for entry in play.entries] == [(11, 11), (5, 8)]
