"""One history, written in the many ways in which clubs write it. All of it is invented."""

import json
from itertools import permutations

import pytest
from typed_sheets import pasted, rated, sheet
from uploads import log_of, outline, refusal

NAMES = ["Ana", "Bo", "Cy", "Di"]
PAIRS = list(permutations(NAMES, 2))
FOURS = list(permutations(NAMES))[::2]
STANDINGS = ["Rank,Name,Points", "1,Ana,9", "2,Bo,6", "3,Cy,3", "4,Di,0"]


def duel_cells(n, a, b):
    """The name that comes first in the alphabet wins."""
    scores = (10, n % 7) if a < b else (n % 7, 10)
    return {
        "a": a,
        "b": b,
        "won": min(a, b),
        "lost": max(a, b),
        "s1": scores[0],
        "s2": scores[1],
        "low": n % 7,
        "n": n + 1,
        "rating": 1400 + 7 * n,
        "id_a": NAMES.index(a) + 11,
        "id_b": NAMES.index(b) + 11,
        "id_won": NAMES.index(min(a, b)) + 11,
    }


def duels(header, row, words=("", "")):
    """`{word}` is the first of the words if the first side won."""
    rows = (row.format(word=words[a > b], **duel_cells(n, a, b)) for n, (a, b) in enumerate(PAIRS))
    return "\n".join([header, *rows]).lstrip() + "\n"


def winners(log):
    return ["+".join(sorted(e.player for e in play.entries if e.place == 1)) for play in log]


@pytest.mark.parametrize(
    "case",
    [
        ("Who are you?,Who did you play?,Did you win?", "{a},{b},{word}", ("Yes", "No")),
        (
            "Your name,Who did you play?,Did you win?,Score",
            "{a},{b},{word},10-{low}",
            ("Yes", "No"),
        ),
        ("Player 1,Player 2,Player 2 Result", "{a},{b},{word}", ("L", "W")),
        (
            "white,black,white result,black result",
            "{a},{b},{word}",
            ("win,resigned", "timeout,win"),
        ),
        ("Home,180s,Legs,Legs,180s,Away", "{a},{low},{s1},{s2},1,{b}"),
        ("Match,Score", "{a} vs {b},{s1}-{s2} 4-4 {s1}-{s2}"),
        ("Joueur 1,Joueur 2,Gagnant(e)", "{a},{b},{won}"),
        ("White,Black,Result", "{a} ({rating}),{b} ({rating}),{word}", ("1-0", "0-1")),
        ("White,Black,Result", "{a},{b},{word} wins by resignation", ("White", "Black")),
        ("model_1,model_2,verdict,len_1,len_2", "{a},{b},{word},{n}01,6{low}0", ("A>B", "B>>A")),
        ("model_1,model_2,pick,len_1,len_2", "{a},{b},{won},{n}01,6{low}0"),
        ("winnerId,winnerName,loserId,loserName", "u{id_won},{won},x{lost},{lost}"),
        ("Player,Opponent,Our Score,Their Score,Shuttles", "{a},{b},{s1},{s2},{low}"),
        ("Blancas,Negras,Resultado", "{a},{b},Ganan {word}", ("blancas", "negras")),
        ("Noir,Blanc,Résultat", "{a},{b},{word} +{low}.5", ("Noir", "Blanc")),
        ("| Winner | Loser |", "| **{won}** | {lost} |"),
        (
            "Home,Home Projected,Home Actual,Away,Away Projected,Away Actual",
            "{a},{s2},{s1}.2,{b},{s1},{s2}.2",
        ),
        ("Model A,Model B,Verdict", "{a},{b},{word}", ("A is better", "B much better")),
        ("Otros,goles_otros,Local,goles_local,res_local", "{a},{s1},{b},{s2},{word}", ("P", "G")),
        ("left,right,choice", "{a},{b},{word}", ("left", "right")),
        ("matchup,winner", "{a}_vs_{b},{word}", ("agent1", "agent2")),
        ("Match,Score 1,Score 2", "{a} vs {b},{s1},{s2}"),
        ("Player,Opponent,Result", "{a},{b},{word} 10-{low}", ("Won", "Lost")),
        ("Player,Opponent,Result", "{a},{b},{s1}-{s2} {word}", ("W", "L")),
        ("Player 1,Player 2,Score,Status", "{a},{b},10-{low},{word}", ("Victory", "Defeat")),
        ("Player 1,Player 2,Result", "{a},{b},{won} wins 2-1"),
        ("Player 1,Result,Player 2,Result", "{a},{word},{b},", ("W", "L")),
        ("選手1,選手2,勝敗", "{a},{b},{word}", ("○", "×")),
        ("Voittaja,Häviäjä", "{won},{lost}"),
        ("p1_id,p1_name,p2_id,p2_name,winner_id", "{id_a},{a},{id_b},{b},{id_won}"),
        ("Player,Opponent,Goals against,Goals for", "{a},{b},{s2},{s1}"),
        ("Player,Opponent,Opp Score,Score", "{a},{b},{s2},{s1}"),
        ("Team,Score_2,Opponent,Score", "{a},{s1},{b},{s2}"),
        ("Away,Home,Score 1,Score 2", "{a},{b},{s1},{s2}"),
        ("", "{a},{b},{word}", ("A", "B")),
        ("", "{won},win,{lost}"),
        ("", "{n}) {a} vs. {b}: {s1}-{s2}"),
        ("", "{a} - {b} {s1} - {s2}"),
    ],
    ids=lambda case: case[0] or case[1],
)
def test_duels(case):
    log = log_of(duels(*case))
    assert winners(log) == [min(pair) for pair in PAIRS]
    assert [{e.player for e in play.entries} for play in log] == list(map(set, PAIRS))


def test_marks_from_both_sides_beside_the_winners_score():
    text = duels("Player,Opponent,Score,Status", "{a},{b},10-4,{word}", ("Victory", "Defeat"))
    assert outline(log_of(text)) == [f"{a} > {b}" for a, b in PAIRS if a < b]


def test_a_winner_by_a_part_of_the_name():
    text = duels("p1,p2,winner", "{a} Roe,{b} Roe,{won[0]}")
    assert winners(log_of(text)) == [f"{min(pair)} Roe" for pair in PAIRS]


def test_numbers_in_brackets_that_tell_namesakes_apart_stay():
    text = "winner,loser / Ana (1),Ana (2) / Ana (2),Bo (1) / Bo (1),Ana (1)"
    assert len(log_of(sheet(text)).players) == 3
    changing = duels("winner,loser", "{won} ({rating}),{lost} ({rating})")
    assert len(log_of(changing, team_separator="").players) == 24


@pytest.mark.parametrize(
    "case",
    [
        ("p1,p2,Balls left 1,Balls left 2", "{a},{b},{s1},{s2}"),
        ("p1,p2,Score,Uzvarētājs", "{a},{b},10-{low},{won}"),
    ],
)
def test_what_may_mean_the_opposite_is_asked_about(tmp_path, case):
    assert pasted(tmp_path, duels(*case))[0] == [f"{min(pair)} > {max(pair)}" for pair in PAIRS]


def test_a_line_of_another_form_is_pointed_out():
    assert "row 13" in refusal(duels("", "{a} vs {b}: {s1}-{s2}") + "Ana beat Bo somehow\n")


def test_partners_are_those_with_the_sign_of_one_score():
    rows = [f"{a},{b},{c},{d},10,4" for a, b, c, d in FOURS]
    names = "Player 1A,Player 2A,Player 1B,Player 2B"
    assert rated(" / ".join([f"{names},Score A,Score B", *rows]))[0] == "Ana+Bo > Cy+Di"
    assert rated(" / ".join([f"{names},Score 1,Score 2", *rows]))[0] == "Ana+Cy > Bo+Di"


def test_two_columns_of_winners():
    rows = [f"{a},{b},{c},{d},{c},{d}" for a, b, c, d in FOURS]
    text = " / ".join(["T1P1,T1P2,T2P1,T2P2,Winner Player 1,Winner Player 2", *rows])
    assert winners(log_of(sheet(text))) == ["+".join(sorted(four[2:])) for four in FOURS]


def participants(header, row):
    """In each play the first name scores most, and wins what the others lose."""
    rows = (
        row.format(
            n=n + 1,
            name=name,
            score=score + n,
            low=200 - score - n,
            net=net,
            odd=odd,
            seat=four.index(name) + 1,
        )
        for n, four in enumerate(FOURS)
        for name, score, net, odd in sorted(
            zip(four, (80, 61, 45, 32), (60, 5, -25, -40), (3, 40 + n, 7, 12), strict=True)
        )
    )
    return "\n".join([header, *rows]) + "\n"


@pytest.mark.parametrize(
    "case",
    [
        ("Partita,Giocatore,BuyIn,Profitto", "{n},{name},{odd},{net}"),
        ("Game,Player,Total,P&L", "{n},{name},{odd},{net}"),
        ("Game,Player,Bonus Points,Final", "{n},{name},{odd},{score}"),
        ("Game,Player,Result", "{n},{name},{net}"),
        ("Oyun,Oyuncu,Puan", "{n},{name},{score}"),
        ("Game,Player,Score,Lowest wins", "{n},{name},{low},yes"),
        ("Game,Player,Score,High score wins", "{n},{name},{low},FALSE"),
        ("Game,Player,Score,High score wins", "{n},{name},{score},"),
        ("Game,Player,Total,Par", "{n},{name},{low},72"),
        ("Game,Player,Gross,Hcp,Net", "{n},{name},{low},{odd},{low}"),
        ("Game,Player,1,2,3,4,5,6,7,8,9,Total", "{n},{name},3,4,5,3,4,5,3,4,5,{low}"),
        ("Game,Player,1,2,3,4,5,6,7,8,9,Total", "{n},{name},0,1,9,8,0,7,3,8,9,{score}"),
        ("Game,userId,displayName,Score", "{n},{odd},{name},{score}"),
        ("Game,name,player,Points", "{n},{name},{seat},{score}"),
        ("Game,Player,Points,Par", "{n},{name},{score},72"),
    ],
    ids=lambda case: case[0],
)
def test_a_row_per_participant(case):
    assert winners(log_of(participants(*case))) == [four[0] for four in FOURS]


def test_a_golf_card_with_a_row_for_the_par():
    card = [("Par", 3), ("Ana", 5), ("Bo", 4)]
    holes = ",".join(f"Hole{n}" for n in range(1, 10))
    rows = (f"2025-05-07,{name},{9 * each}" + f",{each}" * 9 for name, each in card)
    text = "\n".join([f"Date,PlayerName,Total,{holes}", *rows]) + "\n"
    assert outline(log_of(text)) == ["Bo > Ana"]
    assert outline(log_of(text, values={"lowest": "loss"})) == ["Ana > Bo > Par"]


def test_flags_beside_teams_that_are_called_0_and_1():
    text = (
        "play,player,position,team,win / 1,Ana,mid,1,1 / 1,Bo,top,1,1 / 1,Cy,mid,0,0 / 1,Di,top,0,0"
    )
    assert rated(text) == ["Ana+Bo > (Cy+Di)"]


def test_plays_that_are_numbered_anew_each_season():
    rows = [f"{2024 + n // 6},{n % 6 + 1},{name},{place}" for n, four in enumerate(FOURS)
            for place, name in enumerate(four, 1)]  # fmt: skip
    text = " / ".join(["season,game,player,place", *rows])
    assert winners(log_of(sheet(text))) == [four[0] for four in FOURS]


@pytest.mark.parametrize("ticks", [("x", ""), ("1", "0"), ("TRUE", "FALSE"), ("1.00", "0.00")])
def test_ticks_for_who_took_part(ticks):
    rows = [",".join([*(ticks[name == four[3]] for name in NAMES), four[0]]) for four in FOURS]
    log = log_of(sheet(" / ".join(["Ana,Bo,Cy,Di,Winner", *rows])))
    assert winners(log) == [four[0] for four in FOURS]
    assert [{e.player for e in play.entries} for play in log] == [set(f[:3]) for f in FOURS]
    slip = " / ".join(["Ana,Bo,Cy,Di,Winner", *rows, f"{ticks[0]},maybe,{ticks[0]},,Ana"])
    assert '"maybe"' in refusal(sheet(slip))
    assert winners(log_of(sheet(slip), skip_invalid=True)) == winners(log)


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Winner,Player 2,Player 3,Player 4", "{0},{1},{2},{3}"),
        ("Winner,Runner-up,Other players", '{0},{1},"{2}, {3}"'),
        ("player_1,player_2,player_3,player_4,winning_seat", "{1},{2},{3},{0},4"),
        ("Who played,Who won", '"{1}, {0}, {3}, {2}",{0}'),
        ("Winner,Other players", "{0},{1}; {2}; {3}"),
        ("1位,2位,3位,4位", "{0},{1},{2},{3}"),
        ("1º,2º,3º,4º", "{0},{1},{2},{3}"),
        ("Quem jogou,Quem ganhou,Último", "{1};{0};{3};{2},{0},{3}"),
    ],
)
def test_a_row_per_play_of_four(header, row):
    log = log_of("\n".join([header, *(row.format(*four) for four in FOURS)]) + "\n")
    assert winners(log) == [four[0] for four in FOURS]
    assert {len(play.entries) for play in log} == {4}
    assert not any(entry.team for play in log for entry in play.entries)


def test_more_colours_than_two_are_more_sides():
    colours = ["Red", "Blue", "White", "Orange"]
    rows = [",".join([*four, colours[four.index("Bo")]]) for four in FOURS]
    log = log_of(sheet(" / ".join([",".join([*colours, "Winner"]), *rows])))
    assert winners(log) == ["Bo"] * len(FOURS)


def test_a_player_under_another_header_is_not_left_out(tmp_path):
    rows = [",".join([*four, four[n % 4]]) for n, four in enumerate(FOURS)]
    text = sheet(" / ".join(["My deck,Person1,Person2,Person3,Winner", *rows]))
    assert pasted(tmp_path, text)[0][0] == "Ana > (Bo, Cy, Di)"


def test_ordinals_that_the_scores_contradict_are_asked_about(tmp_path):
    rows = [",".join(f"{name},{ord(name[0])}" for name in four) for four in FOURS]
    text = sheet(" / ".join(["First,Score,Second,Score,Third,Score,Fourth,Score", *rows]))
    by_score, by_place = pasted(tmp_path, text)
    assert (by_score[0], by_place[0]) == ("Di > Cy > Bo > Ana", "Ana > Bo > Cy > Di")


def test_each_rows_highest_and_mean_are_no_players():
    scores = [(50 + 3 * n, 71 - 2 * n, 40 + 7 * n % 30, 33 + n * n % 40) for n in range(8)]
    rows = [",".join(map(str, [*row, max(row), sum(row) / 4])) for row in scores]
    assert log_of(sheet(" / ".join(["Ana,Bo,Cy,J,Max,Mean", *rows]))).players == (
        "Ana", "Bo", "Cy", "J",
    )  # fmt: skip


def test_ratings_in_every_other_row_are_no_plays():
    rows = []
    for n in range(14):
        rows += [f"{1500 + 8 * n},{1480 - 5 * n},{1520 - 3 * n}", f"{n % 5},{9 - n % 4},{n % 7}"]
    assert "carry over" in refusal(sheet(" / ".join(["Ana,Bo,Cy", *rows])))


def test_standings_beside_or_below_the_plays_are_left_out():
    lines = participants("Game,Player,Score", "{n},{name},{score}").splitlines()
    beside = [f"{line},,{more}" for line, more in zip(lines, STANDINGS, strict=False)]
    for text in ([*beside, *lines[len(beside) :]], [*lines, "", *STANDINGS]):
        assert winners(log_of("\n".join(text) + "\n")) == [four[0] for four in FOURS]


def test_clubs_that_have_joined_keep_one_name():
    clubs = ["Hill/Vale", "Vale/Bay", *(f"Club {letter}" for letter in "ABCDEFGHIJKL")]
    text = " / ".join(["winner,loser", *(f"{a},{b}" for a, b in permutations(clubs, 2))])
    assert len(log_of(sheet(text)).players) == 14


def test_a_time_column_beside_dates_that_have_their_times():
    log = log_of(sheet("start,time,winner,loser / 2025-05-06 17:45:00,17:45,Ana,Bo"))
    assert log.play(0).date == "2025-05-06 17:45:00"


RECORDS = [duel_cells(n, a, b) for n, (a, b) in enumerate(PAIRS)]
ROSTER = [{"id": 11 + at, "name": name} for at, name in enumerate(NAMES)]
BY_ID = [{"p1": one["id_a"], "p2": one["id_b"], "winner": one["id_won"]} for one in RECORDS]
NAMED = [{"p1": one["a"], "p2": one["b"], "winner": one["won"]} for one in RECORDS]
DOCUMENTS = {
    "ids": {"players": ROSTER, "matches": BY_ID},
    "players under their ids": {
        "players": {str(one["id"]): {"name": one["name"]} for one in ROSTER},
        "matches": BY_ID,
    },
    "ids without digits": {f"-N{chr(97 + n)}": one for n, one in enumerate(NAMED)} | {"v": 2},
    "seasons and weeks": [{"weeks": [{"matches": NAMED[:5]}, {"matches": NAMED[5:]}]}],
    "rounds of lists": {
        "t1": [[list(one.values()) for one in NAMED[:6]]],
        "t2": [[list(one.values()) for one in NAMED[6:]]],
    },
    "pairs": [{"scores": [[one["a"], one["s1"]], [one["b"], one["s2"]]]} for one in RECORDS],
    "two players": [
        {"players": [one["a"], one["b"]], "winner": "AB"[one["a"] > one["b"]]} for one in RECORDS
    ],
    "a final table first": {
        "date": "2025-05-07",
        "standings": [{"rank": at + 1, "name": name} for at, name in enumerate(NAMES)],
        "rounds": [
            {"p1": one["a"], "p2": one["b"], "p1_wins": one["s1"] // 5, "p2_wins": one["s2"] // 5}
            for one in RECORDS
        ],
    },
}


@pytest.mark.parametrize("document", DOCUMENTS.values(), ids=DOCUMENTS)
def test_json(document):
    assert winners(log_of(json.dumps(document))) == [min(pair) for pair in PAIRS]


def test_namesakes_in_a_list_of_players_stay_apart():
    roster = [one | {"name": "Ana"} if one["id"] == 12 else one for one in ROSTER]
    log = log_of(json.dumps({"players": roster, "matches": BY_ID}))
    assert set(log.players) == {"Ana (11)", "Ana (12)", "Cy", "Di"}


def test_plays_under_months_days_and_maps():
    days = {
        f"2025-05-0{day + 1}": {"Haven": NAMED[2 * day], "Dunes": NAMED[2 * day + 1]}
        for day in range(6)
    }
    log = log_of(json.dumps({"year": "2025", "month": {"May": days}}))
    assert winners(log) == [min(pair) for pair in PAIRS]
    assert log.play(11).date == "2025-05-06"


def test_the_first_two_of_many_hands_are_not_the_two_sides_scores():
    header = "Name,Opponent,Score: Hand 1,Score: Hand 2,Score: Hand 3"
    assert "--column" in refusal(duels(header, "{a},{b},{s1},{s2},{low}"))


SCORES = "Game,Ana,Bo,Cy / Azul,50,41, / Azul,30,62,44 / Azul,71,20,35 / Azul,45,46,47 / Azul,9,,80"


@pytest.mark.parametrize(
    "text",
    [
        SCORES + " / ,205,169,206",
        SCORES + " / Yhteensä,205,169,206 / Wins,2,1,2 / Win rate,40%,25%,50%",
        SCORES.replace("Cy / ", "Cy / Kaikki,205,169,206 / Start,1000,1000,1000 / "),
        SCORES + " / Azul,0,0,0",
    ],
)
def test_rows_that_sum_up_or_wait_to_be_filled_are_no_plays(text):
    assert [play.split()[0] for play in rated(text)] == ["Ana", "Bo", "Ana", "Cy", "Cy"]


@pytest.mark.parametrize(
    ("header", "usual", "last"),
    [
        ("status", "confirmed", "Ana,Bo,10,3,deleted"),
        ("state", "complete", "Ana,Bo,4,3,in progress"),
        ("deleted", "false", "Ana,Bo,10,3,true"),
        ("finished", "1", "Ana,Bo,4,3,0"),
        ("note", "", "Ana,-bye-,10,0,"),
        ("note", "", "TBD,TBD,,,"),
        ("note", "", "Week 2,,,,"),
    ],
)
def test_a_last_row_that_is_no_result(header, usual, last):
    text = duels(f"p1,p2,score1,score2,{header}", "{a},{b},{s1},{s2}," + usual)
    assert log_of(f"{text}{last}\n").rated.sum() == len(PAIRS)


def in_teams(header, row):
    """The first two of each four win, 10 to 4, though the best player is on the other side."""
    rows = (
        row.format(
            n=n + 10,
            name=four[at],
            mate=four[at ^ 1],
            them=",".join(four[2 - at // 2 * 2 :][:2]),
            team="AB"[at // 2],
            own=(10, 4)[at // 2],
            other=(4, 10)[at // 2],
            mark=("Victory", "Defeat")[at // 2],
            goals=(1, 2, 9, 0)[at] + n,
        )
        for n, four in enumerate(FOURS)
        for at in ((0, 1, 2, 3), (2, 3, 0, 1))[n % 2]
    )
    return "\n".join([header, *rows]) + "\n"


@pytest.mark.parametrize(
    "case",
    [
        ("Game,Player,Team,Team Score,Opponent Score", "{n},{name},{team},{own},{other}"),
        ("Game,Player,Team,Goals,Team Goals", "{n},{name},{team},{goals},{own}"),
        ("Game,Player,Score,Outcome", "{n},{name},{goals},{mark}"),
        (
            "Date,Player,Partner,Opponent 1,Opponent 2,Result",
            "2025-01-{n},{name},{mate},{them},{mark}",
        ),
    ],
    ids=lambda case: case[0],
)
def test_teams_with_a_row_for_each_player(case):
    assert winners(log_of(in_teams(*case))) == ["+".join(sorted(four[:2])) for four in FOURS]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Name,Against,Points,Points against", "{a},{b},{s1},{s2}\n{b},{a},{s2},{s1}"),
        ("Koti,Vieras,score1,score2", "{a},{b},{s1},{s2}\n{b},{a},{s2},{s1}"),
        (
            "Date,Player,Opponent,Result",
            "2025-01-{n:02} 19:00:01,{a},{b},{s1}-{s2}\n2025-01-{n:02} 19:00:02,{b},{a},{s2}-{s1}",
        ),
    ],
)
def test_each_duel_followed_by_its_reverse_counts_once(header, row):
    assert winners(log_of(duels(header, row))) == [min(pair) for pair in PAIRS]


def test_return_games_with_the_same_winners_all_count():
    assert len(log_of(duels("White,Black,Winner", "{a},{b},{won}\n{b},{a},{won}"))) == 24


def test_the_user_may_say_that_the_lowest_score_wins():
    text = participants("Game,Player,Score", "{n},{name},{low}")
    assert winners(log_of(text, values={"lowest": "win"})) == [four[0] for four in FOURS]


def test_the_buy_in_is_taken_off_the_cash_out():
    text = "Game id,Name,Buy In,Cash Out / 1,Ana,20,45 / 1,Bo,100,90 / 1,Cy,40,25"
    play = log_of(sheet(text + " / 2,Ana,20,0 / 2,Bo,20,40")).play(0)
    assert [(e.player, e.score, e.place) for e in play.entries] == [
        ("Ana", 25, 1), ("Bo", -10, 2), ("Cy", -15, 3),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Ana,Bo,Cy,Di", ("W", "x", "x", "")),
        ("Ana,Bo,Cy,Di,Check", ("+30", "▲10", "-20", "", "0")),
        (",".join(f"Place [{name}]" for name in NAMES), ("1st", "2nd", "3rd", "")),
    ],
)
def test_a_column_per_player(header, cells):
    rows = [",".join([*(cells[four.index(name)] for name in NAMES), *cells[4:]]) for four in FOURS]
    log = log_of("\n".join([header, *rows]) + "\n")
    assert winners(log) == [four[0] for four in FOURS]
    assert [{e.player for e in play.entries} for play in log] == [set(f[:3]) for f in FOURS]


def test_dashes_for_absences_beside_a_column_of_words():
    rows = [
        "Azul," + ",".join(("1st", "2nd", "3rd", "-")[f.index(n)] for n in NAMES) for f in FOURS
    ]
    log = log_of(sheet(" / ".join(["What we tried,Ana,Bo,Cy,Di", *rows])))
    assert winners(log) == [four[0] for four in FOURS]


def test_places_among_a_larger_field_are_asked_about():
    rows = [f"{1 + n % 9},{1 + (n + 2) % 12},{1 + (n + 7) % 12}" for n in range(9)] * 2
    assert "places or scores" in refusal(sheet(" / ".join(["Ana,Bo,Cy", *rows])))


@pytest.mark.parametrize("first", [0, 2], ids=["sometimes a player", "never a player"])
def test_whoever_kept_the_score_is_no_player(first):
    rows = [
        f"{a},{b},3-{n % 3},{(a, b, c, d)[max(first, n % 4)]}"
        for n, (a, b, c, d) in enumerate(FOURS)
    ]
    assert rated(" / ".join(["Koti,Vieras,Tulos,Kirjuri", *rows])) == [
        f"{a} > {b}" for a, b, *_ in FOURS
    ]


def test_a_winner_that_is_an_index_into_the_teams():
    def team(names):
        return [{"name": name, "mmr": 1500} for name in names]

    plays = [{"teams": [team(f[:2]), team(f[2:])], "winner": n % 2} for n, f in enumerate(FOURS)]
    won = ["+".join(sorted(four[2 * (n % 2) :][:2])) for n, four in enumerate(FOURS)]
    assert winners(log_of(json.dumps(plays))) == won


def test_a_winners_mark_that_all_in_each_play_share_is_asked_about():
    assert "too little" in refusal(participants("Game,Player,Winner", "{n},{name},yes"))
