"""Readings that the cells must decide, whatever else the sheet holds. All are invented."""

import io
import json
from itertools import permutations

import polars as pl
import pytest
from typed_sheets import pasted, rated, sheet
from uploads import log_of, outline, plays_in, refusal

NAMES = ["Ana", "Bo", "Cy", "Di", "Ed"]
PAIRS = list(permutations(NAMES, 2))
# The name that comes first in the alphabet wins.
WON = [f"{min(pair)} > {max(pair)}" for pair in PAIRS]


def duels(header, row):
    """Every pairing. `row` is given the names, whether the first won, and a third name."""
    rows = (row(a, b, a < b, min({*NAMES} - {a, b})) for a, b in PAIRS)
    return "\n".join([header, *rows]).lstrip() + "\n"


def scores(won, mark=","):
    return mark.join(["11", "4"] if won else ["7", "11"])


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("", lambda a, b, won, _: f"{a} {b} {scores(won, ' ')}"),
        ("", lambda a, b, won, _: f"{a} {scores(won, ':')} {b}"),
        ("", lambda a, b, won, _: f"{a}:{b}:{scores(won, ':')}"),
        ("winner   loser", lambda a, b, won, _: f" {min(a, b):8} {max(a, b)} "),
        ("p1,p2,score1,score2,winner", lambda a, b, won, _: f"{a},{b},{scores(won)},{1 - won}"),
        (
            "p1,p2,score1,score2,winner",
            lambda a, b, won, _: f"{a},{b},{scores(won)},{'Red' if won else 'Gold'}",
        ),
        ("p1,p2,winner", lambda a, b, won, _: f"{a},{b},{'Human' if won else b}"),
        ("p1,p2,result", lambda a, b, won, _: f"{a},{b},{min(a, b)} wins"),
        ("p1,p2,result", lambda a, b, won, _: f"{a},{b},{1 if won else -1}"),
        ("blue,red,winner", lambda a, b, won, _: f"{a},{b},{'B' if won else 'R'}"),
        ("player_x,player_o,winner", lambda a, b, won, _: f"{a},{b},{'X' if won else 'O'}"),
        ("player0,player1,winner", lambda a, b, won, _: f"{a},{b},{1 - won}"),
        ("BotA,BotB,winner", lambda a, b, won, _: f"{a},{b},team{2 - won}"),
        ("p1,p2,p2 won", lambda a, b, won, _: f"{a},{b},{not won}"),
        ("first,second,winner", lambda a, b, won, _: f"{a},{b},{min(a, b)}"),
        ("Oyuncu 1,Oyuncu 2,Võitja,Hakem", lambda a, b, won, c: f"{a},{b},{min(a, b)},{c}"),
        ("Sfida 1,Sfida 2,Gol 1,Gol 2,Arbitro", lambda a, b, won, c: f"{a},{b},{scores(won)},{c}"),
        ("team,opponent,home,score", lambda a, b, won, _: f"{a},{b},{1 * won},{scores(won, '-')}"),
        ("p1,p2,result,x1 score,x2 score", lambda a, b, won, _: f"{a},{b},odd!,{scores(won)}"),
    ],
)
def test_one_history_of_duels(header, row):
    assert plays_in(duels(header, row)) == WON


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("p1,p2,winner", lambda a, b, won, _: f"{a},{b},{'Red' if won else 'Gold'}"),
        ("p1,p2,winner", lambda a, b, won, _: f"{a},{b},{'X' if won else 'O'}"),
        ("p1,p2,winner", lambda a, b, won, _: f"{a},{b},{'black' if won else 'white'}"),
        ("p1,p2,winner", lambda a, b, won, _: f"{a},{b},{1 - won}"),
        (
            "Bey A,Bey B,Aloitti,Bey B voitti",
            lambda a, b, won, c: f"{a},{b},{a if c < 'B' else b},{not won}",
        ),
    ],
)
def test_where_nothing_tells_the_side_one_remedy_gives_the_history(tmp_path, header, row):
    assert WON in pasted(tmp_path, duels(header, row))


@pytest.mark.parametrize(
    "row",
    [lambda a, b, won, _: f"{a},{b},{min(a, b)}", lambda a, b, won, _: f"{a},{b},{scores(won)}"],
)
def test_players_known_by_numbers_without_a_header(row):
    def numbered(text):
        for number, name in enumerate(NAMES, 21):
            text = text.replace(name, str(number))
        return text

    assert plays_in(numbered(duels("", row))) == list(map(numbered, WON))


def test_spaces_do_not_part_given_names_from_family_names():
    text = duels("", lambda a, b, won, _: f"{a} {a}son {b} {b}son {scores(won, ' ')}")
    assert "free text" in refusal(text)


@pytest.mark.parametrize(
    "text",
    [
        'team1,team2,result\n"[0,1]","[2, 3]",1-0\n',
        "winners;losers\n['0', '1'];['2', '3']\n",
        '[{"team1": [0, 1], "team2": [2, 3], "score": [10, 4]}]',
        '[{"teams": [[2, 3], [0, 1]], "scores": [4, 10]}]',
    ],
)
def test_lists_of_ids_are_teams(text):
    assert plays_in(text) == ["0+1 > 2+3"]


@pytest.mark.parametrize("kind", ["csv", "ndjson", "parquet"])
@pytest.mark.parametrize("one_hot", [None, pl.Int8, pl.Boolean])
def test_votes_on_models(kind, one_hot):
    votes = pl.DataFrame(
        {
            "model_a": ["x-7b", "y-9b", "x-7b", "z-1b", "y-9b"],
            "model_b": ["y-9b", "z-1b", "z-1b", "y-9b", "x-7b"],
            "prompt": ['Say "who", and\nwinner;loser;score;date\n' * 20] * 5,
            "winner": ["model_a", "model_b", "tie", "tie (bothbad)", "both_bad"],
        }
    )
    if one_hot:
        won = {f"winner_{side}": pl.col("winner") == side for side in ("model_a", "model_b")}
        won["winner_tie"] = ~pl.col("winner").str.starts_with("model")
        votes = votes.with_columns(**{k: v.cast(one_hot) for k, v in won.items()}).drop("winner")
    getattr(votes, f"write_{kind}")(file := io.BytesIO())
    assert plays_in(file.getvalue()) == [
        *("x-7b > y-9b", "z-1b > y-9b"),
        *("x-7b = z-1b", "y-9b = z-1b", "x-7b = y-9b"),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "p1,p2,winner,status / Ana,Bo,Ana,mate / Ana,Cy,,stalemate / Bo,Cy,,",
            "Ana > Bo|Ana = Cy",
        ),
        ("p1,p2,winner / Ana [1],Bo,Ana [1] / Cy,Ana,Ana", "Ana > Bo|Ana > Cy"),
        ("Ana,Bo,Draw / Bo,Cy,Bo / Cy,Ana,Ana", "Ana = Bo|Bo > Cy|Ana > Cy"),
        ("match,score / Ana - Bo,3-1 / Bo - Cy,0-2", "Ana > Bo|Cy > Bo"),
        ("p1,p2,result,winner / Ana,Bo,mate,Ana / Bo,Cy,time,Cy", "Ana > Bo|Cy > Bo"),
        ("p1,p2,winner / 7,9.0,9 / 9,7.0,9.0", "9 > 7|9 > 7"),
        ("n/a,Ana,Bo,9,1 / 2,Bo,Cy,9,4 / 3,Cy,Ana,2,9", "Ana > Bo|Bo > Cy|Ana > Cy"),
        (
            "Ana,9,Bo,1,,,, / Bo,9,Cy,5,Di,3,Ana,1 / Cy,9,Ana,5,Bo,3,Di,1",
            "Ana > Bo|Bo > Cy > Di > Ana|Cy > Ana > Bo > Di",
        ),
        (
            "p1,p2,score,tasan / Ana,Bo,3-1,0 / Cy,Bo,0-0,1 / Ana,Cy,0-0,1",
            "Ana > Bo|Bo = Cy|Ana = Cy",
        ),
        ("Ana score,Bo score,Map,Kesto / 9,4,Hill,30 / 2,8,Lake,45", "Ana > Bo|Bo > Ana"),
        ("Ana,Bo,NA / 50,40,60", "NA > Ana > Bo"),
        ("1st,2nd,3rd / NA,Bo,Cy / Bo,Cy,NA", "NA > Bo > Cy|Bo > Cy > NA"),
        ("winner,loser,notes / Ana,Bo, / Bo,Cy,draw", "Ana > Bo|Bo = Cy"),
        ("p1,p2,p3,winner / Ana,Bo,Cy,p3 / Ana,Bo,N/A,p1", "Cy > (Ana, Bo)|Ana > (Bo)"),
        ("p1,p2,p3,winner / Ana,Bo,Cy,3 / Ana,Bo,Cy,1", "Cy > (Ana, Bo)|Ana > (Bo, Cy)"),
        (
            "WO,WD,LO,LD / Ana,Bo,Cy,Di / Cy,Ana,Di,Bo / Bo,Di,Ana,Cy",
            "Ana+Bo > Cy+Di|Ana+Cy > Bo+Di|Bo+Di > Ana+Cy",
        ),
        ("play,player,team,score,winner / 1,Ana,red,1,red / 1,Bo,blue,9,red", "Ana > Bo"),
        (
            "p1,p2,score,played / Ana,Bo,3-1,yes / Cy,Bo,0-0,yes / Ana,Cy,0-0,no / Bo,Cy,0-0,no",
            "Ana > Bo|Bo = Cy",
        ),
        (
            "date,play,player,place / 2025-01-09,1,Ana,1 / 2025-01-09,1,Bo,2 / 2025-01-16,1,Bo,1"
            " / 2025-01-16,1,Ana,2",
            "Ana > Bo|Bo > Ana",
        ),
        (
            "play,player,birds,round goals,eggs,x / 1,Ana,9,1,5,15 / 1,Bo,2,7,1,10"
            " / 2,Ana,1,8,2,11 / 2,Bo,9,3,8,20",
            "Ana > Bo|Bo > Ana",
        ),
        (
            "Peli,Ana,Bo,Cy / 1,50,40, / 2,,30,20 / 3,9,,8 / 4,1,2,",
            "Ana > Bo|Bo > Cy|Ana > Cy|Bo > Ana",
        ),
        (
            "date,team1,team2,score / 2025-01-09,Ana,Bo,3-1 / 2025-01-09,Bo,Ana,1-3"
            " / 2025-01-16,Cy,Ana,2-0 / 2025-01-16,Ana,Cy,0-2",
            "Ana > Bo|Cy > Ana",
        ),
    ],
)
def test_the_columns_beside_a_result_are_heeded(text, expected):
    assert rated(text) == expected.split("|")


def test_a_winner_without_the_higher_score_is_pointed_out():
    text = "winner,loser,win score,lose score / Ana,Bo,9,1 / Bo,Cy,0,0 / Cy,Ana,2,5"
    assert "without the higher score: rows 3, 4." in log_of(sheet(text)).notices[0]


def test_a_duel_listed_once_among_duels_listed_twice_counts_once():
    twice = [f"{a},{b},W / {b},{a},L" for a, b in PAIRS if a < b]
    found = rated(" / ".join(["player,opponent,result", *twice, "Ana,Zed,L"]))
    assert found == [f"{a} > {b}" for a, b in PAIRS if a < b] + ["Zed > Ana"]


def test_rematches_that_pair_off_by_chance_all_count():
    assert len(rated("player,opponent,result" + " / Ana,Bo,W / Bo,Ana,L" * 5 + " / Ana,Bo,W")) == 11


def test_the_minutes_beside_the_players_scores_are_asked_about(tmp_path):
    text = "Ana,Bo,Cy,Kesto / 50,40,,9 / ,30,60,12 / 70,,80,8 / 45,55,,11"
    assert [plays[0] for plays in pasted(tmp_path, sheet(text))] == ["Ana > Bo", "Ana > Bo > Kesto"]


def test_standings_after_each_week_are_not_taken_for_plays():
    totals = {"Ana": [3, 6, 7, 10, 13], "Bo": [0, 1, 4, 5, 8], "Cy": [1, 2, 2, 5, 9]}
    rows = [f"{week + 1},{name},{totals[name][week]}" for week in range(5) for name in totals]
    assert "too little to be sure" in refusal(sheet(" / ".join(["week,player,points", *rows])))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "No,Name,Fed,1,2 / 1,,FRA,3w1,2b½ / 2,,GER,4b1,1w½ / 3,,ITA,1b0,4w0 / 4,,ESP,2w0,3b1",
            '"Name" has no names',
        ),
        (
            "p1,p2,result / Ana,Bo,V / Bo,Cy,D / Cy,Ana,V / Ana,Bo,N / Ana,Cy,P",
            '"P" is not a result',
        ),
        ("p1,p2,result / Ana,Bo,1-0 / Ana,null,1-0", "row 3: a player's name is missing"),
        (
            "p1,p2,rank1,rank2 / Ana,Bo,4,7 / Bo,Cy,7,9 / Cy,Ana,9,4 / Ana,Cy,4,9",
            "nothing says who won",
        ),
        (
            "p1,p2,winner" + " / Ana,Bo,Ana / Ana,Bo,Bo" * 4 + " / Ana,Bo,Even" * 3,
            "--value Even=draw",
        ),
    ],
)
def test_what_cannot_be_known_is_refused(text, words):
    assert words in refusal(sheet(text))


def test_skipping_is_not_offered_where_most_plays_are_wrong():
    assert "--skip-invalid" not in refusal(sheet("winner,loser" + " / Ana,Ana" * 3))
    assert "--skip-invalid" in refusal(sheet("winner,loser" + " / Ana,Ana / Ana,Bo" * 3))


def test_dates_without_a_year_leave_the_plays_undated_in_their_order():
    text = sheet("date,winner,loser / 30-12,Ana,Bo / 31-12,Bo,Cy / 01-01,Cy,Ana")
    log = log_of(text)
    assert (outline(log), log.date(0)) == (["Ana > Bo", "Bo > Cy", "Cy > Ana"], "")
    assert '"30-12" and the like are not whole dates' in log.notices[0]
    assert "is not a date" in refusal(text, columns={"date": "date"})


def test_sides_nested_in_json_with_a_start_and_an_end():
    players = {
        side: {"user": {"name": name}, "rating": 1500}
        for side, name in (("white", "Ana"), ("black", "Bo"))
    }
    game = {"createdAt": 1740000000000, "lastMoveAt": 1740000300000, "players": players}
    games = [game | {"winner": "black", "status": "mate"}, game | {"status": "draw"}]
    log = log_of("\n".join(json.dumps({"match": each}) for each in games))
    assert (outline(log), log.date(0)[:10]) == (["Bo > Ana", "Ana = Bo"], "2025-02-19")


DOUBTFUL = {
    "a table and minutes beside the players": "Peli,Dora,Lea,Gus,Jun,Pia,Pöytä,Kesto / "
    "1,95,59,36,,46,1,18 / 2,57,41,88,,27,1,32 / 3,,28,94,75,64,1,34 / 4,83,84,46,,45,4,38 / "
    "5,41,70,81,,109,1,32",
    "two sides by their ids": "Tiim a,Tiim b,Võitja,Masa,Başlayan / 4,10,Tiim a,3,4 / "
    "1,4,Tiim a,1,4 / 17,14,Tiim b,2,17 / 4,1,Tiim b,2,4 / 4,17,Tiim a,1,4 / 1,4,Tiim a,4,1",
    "a referee and a table after the places": "Bo,3,39,Milo,1,77,Ana,4,34,Ivo,2,40,Flo,4 / "
    "Kim,3,33,Pia,2,56,Nora,1,97,Ivo,4,31,Milo,1 / Bo,1,118,Dora,4,33,Milo,2,96,Cy,3,61,Kim,1 / "
    "Flo,2,105,Ivo,4,36,Bo,3,71,Ana,1,118,Cy,2 / Pia,3,72,Milo,4,20,Nora,1,115,Kim,2,114,Ana,2 / "
    "Nora,2,70,Milo,1,119,Pia,3,52,Lea,4,36,Bo,1",
    "a referee for a side": "bot_a,bot_b,Winner,Referee / Lea,Pia,1,Jun / Lea,Ana,2,Gus / "
    "Kim,Cy,1,Ivo / Ed,Jun,1,Ivo / Ana,Bo,1,Cy / Di,Milo,2,Gus",
}


@pytest.mark.parametrize("text", DOUBTFUL.values(), ids=DOUBTFUL)
def test_a_reading_that_may_take_the_wrong_columns_is_asked_about(text):
    assert "--column" in refusal(sheet(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("name,20250114,20250121 / Ana,30,-12 / Bo,-30,12", ["Ana > Bo", "Bo > Ana"]),
        (
            "model_a,model_b,preference / ax,by,a-is-better / by,cz,b-is-slightly-better",
            ["ax > by", "cz > by"],
        ),
        (
            "left_A,left_B,is_A_selected / ax,by,1 / by,cz,0 / cz,ax,1",
            ["ax > by", "cz > by", "cz > ax"],
        ),
        (
            "game,gpt-4,gpt-4-cot,gpt-3,gpt-3-cot / Go,0,1,, / Go,,1,0, / Go,1,,,0 / Go,,,0,1",
            [
                "gpt-4-cot > (gpt-4)",
                "gpt-4-cot > (gpt-3)",
                "gpt-4 > (gpt-3-cot)",
                "gpt-3-cot > (gpt-3)",
            ],
        ),
    ],
)
def test_what_programs_write(text, expected):
    assert plays_in(sheet(text)) == expected
