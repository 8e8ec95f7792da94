"""What the players of one game or another write without thinking of it. All are invented."""

import pytest
from typed_sheets import pasted, sheet
from uploads import log_of, plays_in, refusal

from palmares import Title


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Player 1,SL,Player 2,SL,Won by / Ana,7,Bo,4,Bo / Bo,5,Cy,3,Bo / Cy,2,Ana,6,Cy",
            ["Bo > Ana", "Bo > Cy", "Cy > Ana"],
        ),
        (
            "Black,White,Black points,White points,Komi / Ana,Bo,52,47,6.5 / Bo,Ana,54,45,6.5",
            ["Bo > Ana", "Bo > Ana"],
        ),
        ("Black,White,Black points,White points,Komi / Ana,Bo,52,47.5,6.5", ["Ana > Bo"]),
        (
            "Game no,Player,VP,Coins (tiebreak) / 1,Ana,55,1 / 1,Bo,55,7 / 1,Cy,40,9"
            " / 2,Ana,50,3 / 2,Bo,50,3",
            ["Bo > Ana > Cy", "Ana = Bo"],
        ),
        (
            "Home,Away,Home goals,Away goals,Penalties / Ana,Bo,2,2,3-4 / Bo,Cy,1,1, / Cy,Ana,1,0,",
            ["Bo > Ana", "Bo = Cy", "Cy > Ana"],
        ),
        (
            "Team A Player 1,Team A Player 2,Team B Player 1,Team B Player 2,G1 A,G1 B,G2 A,G2 B"
            " / Ana,Bo,Cy,Di,21,13,21,16 / Ana,Cy,Bo,Di,9,21,17,21",
            ["Ana+Bo > Cy+Di", "Bo+Di > Ana+Cy"],
        ),
        (
            "Preneur,Contrat,Bouts,Ana,Bo,Cy / Bo,Garde,2,40,-80,40 / Ana,Petite,1,50,-25,-25"
            " / Cy,Garde,3,-60,-60,120 / Bo,Petite,0,-30,60,-30 / Ana,Garde,2,-90,45,45",
            ["Ana = Cy > Bo", "Ana > Bo = Cy", "Cy > Ana = Bo", "Bo > Ana = Cy", "Bo = Cy > Ana"],
        ),
        (
            "Team 1,Team 2,Goals 1,Goals 2,Pens 1,Pens 2 / Ana,Bo,4,4,4,5 / Bo,Cy,1,1,,",
            ["Bo > Ana", "Bo = Cy"],
        ),
        (
            "Winner,First out,Second out,Third out / Ana,Bo,Cy,Di / Bo,Ana,Di,",
            ["Ana > Di > Cy > Bo", "Bo > Di > Ana"],
        ),
        (
            "East,South,West,East score,South score,West score / Ana,Bo,Cy,34000,38300,2700"
            " / Cy,Ana,Bo,20700,11500,42800",
            ["Bo > Ana > Cy", "Bo > Cy > Ana"],
        ),
        (
            "Date,Game,Player,Score / 2025-01-14,Azul,Ana,50 / ,,Bo,40"
            " / 2025-01-14,Azul,Ana,30 / ,,Bo,45",
            ["Ana > Bo", "Bo > Ana"],
        ),
        ("White,Black,White score,Black score,Komi / Ana,Bo,0,1,6.5", ["Bo > Ana"]),
        ("game,player1,player2,result / Minigolf,Ana,Bo,2-1", ["Ana > Bo"]),
        ("Ana,Bo,Cy / 1:18.68,1:58.16,1:20.05", ["Ana > Cy > Bo"]),
        (
            "Board,Player 1,Player 2 / Lane 1,Bo 70,Ana 38 / Lane 2,Ana 61,Bo 55",
            ["Bo > Ana", "Ana > Bo"],
        ),
        (
            "white,white first name,white last name,black,black first name,black last name,result"
            " / cy1,Cy,Cox,ana1,Ana,Ash,1-0",
            ["cy1 > ana1"],
        ),
        (
            "Ana,Bo,Cy,Winner,Moons / 93,77,58,Cy,1 / 62,70,69,Ana,0 / 60,50,99,Bo,1"
            " / 41,86,59,Ana,2",
            ["Cy > Bo > Ana", "Ana > Cy > Bo", "Bo > Ana > Cy", "Ana > Cy > Bo"],
        ),
        (
            "Game no,PlayerName,CourseName,Total,+/- / 1,Ana,Park,68,14 / 1,Bo,Park,50,-4",
            ["Bo > Ana"],
        ),
        (
            "Ana,Bo,Cy,Di / W,x,x, / x,W,,x / ,x,x,W / W,,x,x",
            ["Ana > (Bo, Cy)", "Bo > (Ana, Di)", "Di > (Bo, Cy)", "Ana > (Cy, Di)"],
        ),
        ("reporter,opponent,result / Ana,Bo,loss / Cy,Ana,win", ["Bo > Ana", "Cy > Ana"]),
        ("Home,Away,Result / Ana,Bo,2-1 / Bo,Cy,P-P", ["Ana > Bo", "no result: (Bo, Cy)"]),
        ("Game,Ana,Bo,Cy / Hearts,117,28,52 / Azul,117,28,52", ["Bo > Cy > Ana", "Ana > Cy > Bo"]),
        (
            "Partie;Spieler;Strafpunkte / 1;Ana;21 / 1;Bo;86 / 2;Ana;40 / 2;Bo;0",
            ["Ana > Bo", "Bo > Ana"],
        ),
        (
            "Match,Seat,Player,Score / 1,E,Ana,24300 / 1,S,Bo,32800 / 1,W,Cy,17900",
            ["Bo > Ana > Cy"],
        ),
        (
            "Match,Player,Legs won,Checkout / 1,Ana,3,70 / 1,Bo,0,113 / 2,Bo,3,40 / 2,Cy,2,55",
            ["Ana > Bo", "Bo > Cy"],
        ),
        (
            "Date,Team,Players,Total / 2025-01-14,Owls,4,25 / 2025-01-14,Bears,3,32"
            " / 2025-01-21,Owls,5,30 / 2025-01-21,Bears,3,28",
            ["Bears > Owls", "Owls > Bears"],
        ),
        (
            "Date,Pos,Names / 2025-01-14,1,Ana & Bo / 2025-01-14,2,Cy & Di"
            " / 2025-01-21,1,Bo & Cy / 2025-01-21,2,Di & Ana"
            " / 2025-01-28,1,Ana & Bo / 2025-01-28,2,Cy & Di",
            ["Ana+Bo > Cy+Di", "Bo+Cy > Ana+Di", "Ana+Bo > Cy+Di"],
        ),
        (
            'Game,Scores / Azul,"Ana 51, Bo 37, Cy 52" / Azul,"Bo 60, Ana 48"',
            ["Cy > Ana > Bo", "Bo > Ana"],
        ),
        (
            "Cats,Birds,Mice / Ana (30),Bo (12),Cy (16) / Bo (30),Cy (12),Ana (29)",
            ["Ana > Cy > Bo", "Bo > Ana > Cy"],
        ),
    ],
)
def test_a_game_s_own_way_of_keeping_score(text, expected):
    assert plays_in(sheet(text)) == expected


def test_a_club_may_play_hearts_its_own_way():
    text = sheet("Game,Ana,Bo / Hearts,117,28 / Hearts,60,90")
    assert "In Hearts, the lowest score wins" in log_of(text).notices[0]
    assert plays_in(text, values={"lowest": "loss"}) == ["Ana > Bo", "Bo > Ana"]
    assert plays_in(text, games=[Title("Hearts", lowest_wins=False)]) == ["Ana > Bo", "Bo > Ana"]


def test_a_tie_break_in_a_title_needs_to_know_which_score_wins(tmp_path):
    text = "play,game,player,score,tiebreak / 1,Rummy,Ana,10,1 / 1,Rummy,Bo,10,2 / 1,Rummy,Cy,5,0"
    expected = [["Bo > Ana > Cy"], ["Cy > Bo > Ana"], ["Ana = Bo > Cy"]]
    assert pasted(tmp_path, sheet(text)) == expected
    assert plays_in(sheet(text.replace("Rummy", "Hearts"))) == expected[1]


def test_the_fastest_time_wins():
    text = sheet("Race,Driver,Time / 1,Ana,2:01.781 / 1,Bo,1:59.935")
    assert plays_in(text, columns={"score": "Time"}) == ["Bo > Ana"]


@pytest.mark.parametrize(
    ("written", "date"),
    [
        ("2025年01月09日", "2025-01-09"),
        ("2025년 1월 9일", "2025-01-09"),
        ("2025-01-09 1830", "2025-01-09 18:30"),
    ],
)
def test_more_spellings_of_a_date(written, date):
    assert log_of(sheet(f"played,winner,loser / {written},Ana,Bo")).play(0).date.startswith(date)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            "Host,Bubble,Fish,Runner-up,Winner / Ana,Ana,Bo,Cy,Di / Ed,Cy,Ed,Ana,Bo"
            " / Bo,Di,Ana,Bo,Ed / Cy,Ed,Cy,Di,Ana",
            "Di beat Ana, Bo, Cy",
        ),
        ("Stage,Cats,Birds / Level 1,Ana 30,Bo 12 / Level 2,Bo 7,Ana 9", "free text"),
        ("Date,Ana,Bo / 2025-01-14,x, / 2025-01-21,x,x", "no columns say who played"),
        ("Home,Away,Starts / Ana,Bo,18:00 / Bo,Cy,19:07 / Cy,Ana,20:49", "nothing says who won"),
        ("Your name,Preferred partner / Ana,Bo / Bo,Ana / Cy,Di / Di,Cy", "too little to be sure"),
        (
            "Date,Player,Games played / 2025-01-31,Ana,4 / 2025-01-31,Bo,2"
            " / 2025-02-28,Ana,3 / 2025-02-28,Bo,7",
            "too little to be sure",
        ),
        ("Ana,Bo,Cy" + " / 1,1,0 / 1,1,1 / 0,1,1" * 4, "Do the marks say who came?"),
        (
            "Player,Win %,Last played / Ana,60,2025-09-04 / Bo,35,2025-11-07",
            "A table of standings cannot be read",
        ),
        (
            "Date,Rank,Player,W,L,Pts / 2025-01-14,1,Ana,9,2,27 / 2025-01-14,2,Bo,5,6,15",
            "seems to hold totals",
        ),
        (
            "2025-01-14: Ana 10,Bo 8,Cy 7 / 2025-01-21: Bo 10,Cy 9,Ana 7"
            " / 2025-01-28: Cy 10,Bo 9,Ana 3",
            "free text",
        ),
    ],
)
def test_nobody_is_left_out_and_nothing_is_made_a_play(text, cause):
    assert cause in refusal(sheet(text))


def test_at_tarot_three_defenders_share_a_score():
    rows = [[3 * (20 + n) if seat == n % 4 else -20 - n for seat in range(4)] for n in range(12)]
    text = sheet(" / ".join(["Ana,Bo,Cy,Di", *(",".join(map(str, row)) for row in rows)]))
    assert [play.split(" > ")[0] for play in plays_in(text)] == ["Ana", "Bo", "Cy", "Di"] * 3


def test_a_title_that_is_given_is_known_too():
    text = sheet("Ana,Bo,Where / 104,18,Pub / 33,101,Home")
    assert plays_in(text, title="Hearts") == ["Bo > Ana", "Ana > Bo"]


def test_the_question_about_a_tie_break_comes_without_a_play_number_too():
    night = "{0},Azul,Ana,80,3 / {0},Azul,Bo,80,5 / {0},Azul,Cy,61,9"
    nights = " / ".join(map(night.format, ("2025-01-14", "2025-01-21")))
    text = sheet(f"Date,Title,Player,Score,Tiebreak / {nights}")
    assert "Which score wins there?" in refusal(text)
    assert "which rows make one play" in refusal(text, columns={"play": []})


def test_both_parts_of_a_name_may_be_marked():
    text = sheet("Vorname,Nachname,Vorname,Nachname,Ergebnis / Ana,Roe,Bo,Lund,1-0")
    assert plays_in(text, columns={"side1": [1, 2], "side2": [3, 4]}) == ["Ana Roe > Bo Lund"]


def test_a_file_that_is_named_after_such_a_game_is_asked_about(tmp_path):
    scores, marks = sheet("Ana,Bo / 104,18"), sheet("Ana,Bo,Cy / 0,0,1")
    assert pasted(tmp_path, scores, "Skyjo 2025.csv") == [["Ana > Bo"], ["Bo > Ana"]]
    assert pasted(tmp_path, marks, "durak.csv") == [["Ana = Bo > (Cy)"], ["Cy > (Ana, Bo)"]]


@pytest.mark.parametrize("scores", ["s1,s2 / Skyjo,Ana,Bo,10,50", "score / Skyjo,Ana,Bo,10-50"])
def test_the_lowest_score_wins_between_two_sides_too(scores):
    assert plays_in(sheet(f"game,player1,player2,{scores}")) == ["Ana > Bo"]
