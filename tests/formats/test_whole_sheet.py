"""What only the sheet as a whole can show. All the results are invented."""

import json
from itertools import permutations

import polars as pl
import pytest
from typed_sheets import pasted, rated, sheet
from uploads import log_of, outline, plays_in, refusal

from palmares import Log

NAMES = ["Ana", "Bo", "Cy", "Di", "Ed"]
PAIRS = list(permutations(NAMES, 2))


def lines(header, rows):
    return "\n".join([header, *rows]).lstrip() + "\n"


def places(log):
    return [{entry.player: entry.place for entry in play.entries} for play in log]


def days(log):
    return [play.date[:10] for play in log]


@pytest.mark.parametrize("skip_invalid", [False, True])
def test_numbers_that_meet_only_names_are_no_players(skip_invalid):
    rows = (f"{a},{b},{'WL'[at % 2]},{5 + at % 4}" for at, (a, b) in enumerate(PAIRS))
    message = refusal(lines("rival1,rival2,result,team", rows), skip_invalid=skip_invalid)
    assert '"team" would name players' in message
    assert "not who played them" in message


def test_a_record_of_one_side_says_what_it_lacks():
    rows = (f"{('WIN', 'LOSS')[at % 3 > 0]},{a}" for at, (a, _b) in enumerate(PAIRS))
    assert "only one side" in refusal(lines("res,foe", rows))


def test_a_crosstable_with_two_lines_a_player():
    log = log_of(
        "Pair | Player Name |Total|Round|Round|\n"
        "Num  | ID / Rtg    | Pts |  1  |  2  |\n"
        "   1 | Ana         |2.0  |W   3|W   2|\n"
        "  ON | 111 / 1700  |N:2  |W    |B    |\n"
        "   2 | Bo          |1.0  |W   4|L   1|\n"
        "  MI | 222 / 1600  |N:2  |B    |W    |\n"
        "   3 | Cy          |0.5  |L   1|D   4|\n"
        "  MI | 333 / 1500  |     |B    |W    |\n"
        "   4 | Di          |0.5  |L   2|D   3|\n"
        "  MI | 444 / 1400  |     |W    |B    |\n"
    )
    assert outline(log) == ["Ana > Cy", "Bo > Di", "Ana > Bo", "Cy = Di"]
    whites = [entry.player for play in log for entry in play.entries if entry.seat == 1]
    assert whites == ["Ana", "Di", "Bo", "Cy"]


@pytest.mark.parametrize("whose", [lambda a, b: (a, b), lambda a, b: ("team1", "team2")])
def test_a_row_for_each_sides_details_counts_once(whose):
    rows = [f"{a},{b},13,{n % 9},{one}" for n, (a, b) in enumerate(PAIRS) for one in whose(a, b)]
    text = lines("team1,team2,score1,score2,about", rows)
    log = log_of(text)
    assert outline(log) == [f"{a} > {b}" for a, b in PAIRS]
    (remedy,) = log.notices[0].remedies
    assert len(log_of(text, columns=remedy.arguments["options"].columns)) == 40


def test_rematches_with_a_column_for_who_began_all_count():
    rows = [f"{a},{b},11,{n},{one}" for a, b in PAIRS for n, one in enumerate((a, b))]
    assert len(log_of(lines("p1,p2,score1,score2,began", rows))) == 40


@pytest.mark.parametrize(
    "text",
    [
        "game,Ana,Bo,Cy,Winner / Hearts,20,55,101,Ana / Hearts,70,30,9, / Azul,40,50,60,",
        "game,p1,s1,p2,s2,p3,s3,winner / Hearts,Ana,20,Bo,55,Cy,101,Ana / "
        "Hearts,Ana,70,Bo,30,Cy,9, / Azul,Ana,40,Bo,50,Cy,60,",
        "play,game,player,score,won / 1,Hearts,Ana,20,x / 1,Hearts,Bo,55, / 1,Hearts,Cy,101, / "
        "2,Hearts,Ana,70, / 2,Hearts,Bo,30, / 2,Hearts,Cy,9, / "
        "3,Azul,Ana,40, / 3,Azul,Bo,50, / 3,Azul,Cy,60,",
    ],
)
def test_the_winners_show_that_the_lowest_score_wins(text):
    log = log_of(sheet(text))
    assert outline(log) == ["Ana > Bo > Cy", "Cy > Bo > Ana", "Cy > Bo > Ana"]
    assert "lowest score wins in: Hearts." in log.notices[0]


def test_duels_show_it_too_unless_the_winners_score_is_written_first():
    header = "p1,p2,score1,score2,winner / Ana,Bo,5,3,Bo / Cy,Bo,7,2,Bo / "
    assert rated(header + "Ana,Cy,1,4,Ana / Ana,Di,9,6,")[-1] == "Di > Ana"
    assert rated(header + "Ana,Cy,4,1,Cy / Ana,Di,9,6,")[-1] == "Ana > Di"


def test_scores_that_happen_to_count_up_are_asked_about(tmp_path):
    rows = (f"2025-01-{n + 10},{51 + n},{40 + n * 7 % 30},{70 - n * 11 % 30}" for n in range(12))
    without, every = pasted(tmp_path, lines("date,Ana,Bo,Cy", rows))
    assert (without[0], every[0]) == ("Cy > Bo", "Cy > Ana > Bo")


def test_a_chess_result_is_whites():
    text = "player,color,opponent,result / Ana,white,Bo,1-0 / Ana,black,Cy,1-0 / Ana,black,Di,0-1"
    log = log_of(sheet(text))
    assert outline(log) == ["Ana > Bo", "Cy > Ana", "Ana > Di"]
    assert [e.player for play in log for e in play.entries if e.seat == 1] == ["Ana", "Cy", "Di"]
    own = rated(text, values={"1-0": "win", "0-1": "loss"})
    assert own == ["Ana > Bo", "Ana > Cy", "Di > Ana"]


@pytest.mark.parametrize("from_black", ["1-0", "0-1"])
def test_chess_games_from_both_sides_count_once(from_black):
    rows = (f"{a},white,{b},1-0\n{b},black,{a},{from_black}" for a, b in PAIRS)
    log = log_of(lines("player,color,opponent,result", rows))
    assert outline(log) == [f"{a} > {b}" for a, b in PAIRS]


def test_a_list_is_always_a_team():
    records = [{"winner": ["Ana", "Bo"], "loser": ["Cy"]}]
    for log in (log_of(json.dumps(records)), Log.from_frame(pl.DataFrame(records))):
        assert places(log) == [{"Ana": 1, "Bo": 1, "Cy": 2}]


def test_rare_joint_names_that_share_a_word_stay_whole():
    rows = [f"Club {n},Club {n + 1}" for n in range(30)] + [
        "Hill/Vale A,Club 1",
        "Hill/Bay B,Club 2",
    ]
    assert len(log_of(lines("winner,loser", rows)).players) == 33


@pytest.mark.parametrize(
    ("scores", "plays"),
    [
        (["1,0", "2,1", "0,3", "4,2", "0,2"], 31),
        (["11,4", "9,11", "12,10"], 30),
        (["88,70", "61,95"], 30),
    ],
)
def test_a_goalless_draw_counts_where_scores_are_like_goals(scores, plays):
    rows = [f"Ana,Bo,{scores[n % len(scores)]}" for n in range(30)] + ["Ana,Cy,0,0"]
    text = lines("home,away,score1,score2", rows)
    assert log_of(text).rated.sum() == plays
    assert log_of(text, values={"0-0": "unplayed"}).rated.sum() == 30


@pytest.mark.parametrize(
    ("row", "counts"),
    [
        ("2,1,Bo forfeited set 2", True),
        ("2,0,Bo forfeited set 2", True),
        ("2,0,nearly a forfeit", True),
        ("2,1,forfeit talk", True),
        ("2,0,Bo forfeited", False),
    ],
)
def test_a_remark_about_a_part_of_the_play(row, counts):
    text = sheet(f"p1,p2,score1,score2,notes / Ana,Bo,{row} / Cy,Di,0,2,")
    assert log_of(text).rated.tolist() == [counts, True]
    assert log_of(text, columns={"unrated": []}).rated.all()
    for remedy in log_of(text).notices[0].remedies:
        assert log_of(text, values=remedy.arguments["options"].values).rated.all()


@pytest.mark.parametrize(
    "text",
    [
        "date,winner,loser / 2025-01-03,Ana,Bo / ,Cy,Di / 2025-01-10,Bo,Cy / ,Di,Ana",
        "date,winner,loser / 2025-01-03,, / ,Ana,Bo / ,Cy,Di / 2025-01-10,, / ,Bo,Cy / ,Di,Ana",
        "date,play,player,place / 2025-01-03,1,Ana,1 / ,1,Bo,2 / ,2,Cy,1 / ,2,Di,2 / "
        "2025-01-10,3,Bo,1 / ,3,Cy,2 / ,4,Di,1 / ,4,Ana,2",
    ],
)
def test_a_date_written_once_a_night_holds_below(text):
    assert days(log_of(sheet(text))) == ["2025-01-03"] * 2 + ["2025-01-10"] * 2


def test_blanks_among_repeated_dates_stay_undated():
    text = "date,winner,loser / 2025-01-03,Ana,Bo / 2025-01-03,Bo,Cy / ,Cy,Di / ,Di,Ana"
    assert days(log_of(sheet(text))) == ["2025-01-03", "2025-01-03", "", ""]


def test_dates_under_other_headers():
    assert days(log_of(sheet("Time,winner,loser / 9/27/18 15:23,Ana,Bo"))) == ["2018-09-27"]
    weekly = log_of(sheet("Kuupäev,Ana,Bo / 45658,3,1 / 45665,0,4 / 45679,5,2"))
    assert (days(weekly), weekly.players) == (
        ["2025-01-01", "2025-01-08", "2025-01-22"],
        ("Ana", "Bo"),
    )
    unsure = log_of(sheet("Kuupäev,winner,loser / 45658,Ana,Bo / 45659,Bo,Cy"))
    assert days(unsure) == ["", ""]
    assert 'Does "Kuupäev" say when' in unsure.notices[0]


@pytest.mark.parametrize("times", [30_000, 150_000])
def test_a_very_long_cell(times):
    text = f'prompt,model_a,model_b,winner\n"{"why, " * times}",Ana,Bo,model_b\nhow,Bo,Cy,model_a\n'
    assert outline(log_of(text)) == ["Bo > Ana", "Bo > Cy"]


def test_blocks_between_empty_lines_are_plays_unless_they_are_tables():
    text = "name,points / Ana,8 / Bo,5 / Cy,7 /  / Bo,9 / Ana,3 /  / Cy,6 / Bo,2"
    assert rated(text) == ["Ana > Cy > Bo", "Bo > Ana", "Cy > Bo"]
    assert "standings" in refusal(sheet("name,points / Ana,8 / Bo,5 /  / Cy,9 / Di,3"))


def test_a_block_of_ranks_after_the_names():
    header = "bot1no,bot1,bot2no,bot2,bot3no,bot3,bot1rank,bot2rank,bot3rank"
    rows = [f"-1,{a},-1,{b},-1,{c},3,1,2" for a, b, c in permutations(NAMES[:3])]
    assert outline(log_of(lines(header, rows * 2)))[0] == "Bo > Cy > Ana"


def test_texts_among_the_players_columns():
    text = "Ana,Bo,Out,Sore,Cy / 10,-3,Bo,FALSE, / 4,9,Draw,TRUE,12 / ,7,Bo,FALSE,-2 / 8,5,Ana,,"
    assert rated(text) == ["Ana > Bo", "Cy > Bo > Ana", "Bo > Cy", "Ana > Bo"]


def test_a_word_after_each_players_name():
    text = "Ana Puan,Bo Puan,Cy Puan,Võitja / 30,20,,Ana / ,25,40,Cy / 9,14,12,Bo / 7,,5,Ana"
    assert log_of(sheet(text)).players == ("Ana", "Bo", "Cy")


def test_rounds_in_which_everyone_is_on_both_sides():
    rounds = [{"fixtures": [{"teamA": a, "teamB": b, "scoreA": 2, "scoreB": 1}]} for a, b in PAIRS]
    assert outline(log_of(json.dumps(rounds))) == [f"{a} > {b}" for a, b in PAIRS]


def test_flags_under_w_l_beside_the_winners_points():
    rows = (
        f"{a},{b},{int(a < b)},{int(a > b)},{('', 1, '', 2, '', 1, 5)[n % 7]}"
        for n, (a, b) in enumerate(PAIRS)
    )
    log = log_of(lines("Team 1,Team 2,W/L Team 1,W/L Team 2,Cups left by winner", rows))
    assert outline(log) == [f"{min(pair)} > {max(pair)}" for pair in PAIRS]


@pytest.mark.parametrize("header", ["teammate,opponent1,opponent2", "compañero,rival1,rival2"])
def test_two_opponents_beside_a_partner_did_not_meet(header):
    rows = [f"{a},{b},{c},{'WL'[a < b]}" for a, b, c in permutations(NAMES, 3)]
    assert "not who played them" in refusal(lines(f"{header},result", rows))
    assert rated("opponent1,opponent2,result / Ana,Bo,1-0") == ["Ana > Bo"]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("date,home,away,score,scorer", "2025-01-{day},{a},{b},3-{goals},Player {k}"),
        ("game_id,player1,player2,move,winner", "{day},{a},{b},{k},{a}"),
    ],
)
def test_a_row_for_each_goal_or_move_counts_once(header, row):
    rows = [
        row.format(day=10 + n, a=a, b=b, goals=n % 3, k=k)
        for n, (a, b) in enumerate(PAIRS)
        for k in range(3)
    ]
    log = log_of(lines(header, rows))
    assert outline(log) == [f"{a} > {b}" for a, b in PAIRS]
    (remedy,) = log.notices[0].remedies
    assert len(log_of(lines(header, rows), columns=remedy.arguments["options"].columns)) == 60


def test_a_series_with_other_winners_is_no_repeat():
    rows = [
        f"2025-01-{10 + n},{a},{b},{b if n == k else a},map {k}"
        for n, (a, b) in enumerate(PAIRS)
        for k in range(3)
    ]
    assert len(log_of(lines("date,p1,p2,winner,map", rows))) == 60


@pytest.mark.parametrize("mark", ["|", " y ", "-", " "])
def test_any_mark_parts_partners_who_change_places(mark):
    rows = [f"{a}{mark}{b},{c}{mark}{d}" for a, b, c, d in permutations(NAMES[:4])]
    assert outline(log_of(lines("winner,loser", rows)))[0] == "Ana+Bo > Cy+Di"
    fixed = [f"{a}{mark}Roe,{b}{mark}Doe" for a, b in PAIRS]
    assert len(log_of(lines("winner,loser", fixed)).players) == 10


def test_ids_beside_the_winners_id_are_no_scores():
    rows = [f"{a},{b},{min(a, b)}" for a, b in permutations([3, 8, 11, 14, 17, 20], 2)]
    assert outline(log_of(lines("Tiim 1,Tiim 2,Võitja", rows)))[:2] == ["3 > 8", "3 > 11"]


def test_the_tables_of_groups_are_asked_about():
    text = "Grupo,Jugador,Puntos / Alto,Ana,9 / Alto,Bo,6 / Alto,Cy,0 / Bajo,Di,7 / Bajo,Ed,4"
    assert 'the same "Grupo" are one play' in refusal(sheet(text))


def test_an_empty_fixture_that_a_formula_calls_a_tie_is_not_played():
    rows = [f"{a},{b},{90 + n}.5,{70 + n},{a}" for n, (a, b) in enumerate(PAIRS)]
    rows += ["Ana,Bo,80,80,Tie", "Cy,Di,0,0,Tie"]
    text = lines("team1,team2,score1,score2,winner", rows)
    assert log_of(text).rated.tolist() == [True] * 21 + [False]
    assert log_of(text, values={"0-0": "draw"}).rated.all()


def from_both_sides(last):
    rows = (
        f"2025-01-09,{a},{b},11,{n}\n2025-01-09,{b},{a},{n},11"
        for n, (a, b) in enumerate(PAIRS[:10])
    )
    return lines("date,player,opponent,score1,score2", [*rows, "2025-01-16,Ana,Bo,11,3", last])


@pytest.mark.parametrize("last", ["2025-01-16,Bob,Ana,3,11", "2025-01-16,Bo,Ana,4,11"])
def test_a_duel_that_its_two_rows_tell_differently_is_pointed_out(last):
    assert "row 23: this seems to be the duel of row 22" in refusal(from_both_sides(last))
    assert len(log_of(from_both_sides(last), skip_invalid=True)) == 11


def test_the_two_rows_of_a_duel_may_use_two_spellings_of_one_player():
    assert len(log_of(from_both_sides("2025-01-16,bo,ANA,3,11"))) == 11
    assert len(log_of(from_both_sides("2025-01-16,Bob,Ana,3,11"), aliases={"Bob": "Bo"})) == 11
    rows = [f"{a},{b},13,{n % 9},{one}" for n, (a, b) in enumerate(PAIRS) for one in (a, b)]
    rows[1] = "Ana,Bob,13,0,Bob"
    assert len(log_of(lines("team1,team2,score1,score2,about", rows))) == 20


def test_ids_that_count_down_order_each_day():
    text = "play,date,winner,loser / 4,2025-01-09,Di,Ed / 3,2025-01-09,Cy,Di / 2,2025-01-02,Bo,Cy"
    assert rated(text + " / 1,2025-01-02,Ana,Bo") == ["Ana > Bo", "Bo > Cy", "Cy > Di", "Di > Ed"]


def test_times_in_several_zones_go_by_the_instant():
    text = (
        "date,winner,loser / 2025-10-26T02:40:00+02:00,Ana,Bo / 2025-10-26T02:10:00+01:00,Bo,Cy / "
        "2025-10-26T08:00:00+05:30,Cy,Di / 2025-10-26T04:00:00+01:00,Di,Ed"
    )
    log = log_of(sheet(text))
    assert [play.date[11:16] for play in log] == ["02:40", "03:10", "08:00", "08:30"]
    assert outline(log) == ["Ana > Bo", "Bo > Cy", "Cy > Di", "Di > Ed"]
    seasons = (
        "date,winner,loser / 2025-01-09T23:30:00+01:00,Ana,Bo / 2025-07-09T23:30:00+02:00,Bo,Cy"
    )
    assert days(log_of(sheet(seasons))) == ["2025-01-09", "2025-07-09"]


def test_two_tables_with_mixed_rows_are_asked_about(tmp_path):
    night = "{0},A,Ana,1 / {0},B,Cy,1 / {0},A,Bo,2 / {0},B,Di,2"
    text = f"Date,Division,Name,Place / {night.format('2025-01-14')} / {night.format('2025-01-21')}"
    assert pasted(tmp_path, sheet(text))[0] == ["Ana > Bo", "Cy > Di"] * 2


@pytest.mark.parametrize(
    "header",
    [
        "White First Name,White Last Name,Black First Name,Black Last Name,Result",
        "Vorname,Nachname,Vorname,Nachname,Ergebnis",
        "player1_firstname,player1_surname,player2_firstname,player2_surname,result",
    ],
)
def test_a_given_name_and_a_family_name_are_one_player(header):
    text = sheet(f"{header} / Ana,Roe,Bo,Lund,1-0 / Ana,Dias,Cy,,0-1 / Bo,Lund,Ana,Dias,1-0")
    assert plays_in(text) == ["Ana Roe > Bo Lund", "Cy > Ana Dias", "Bo Lund > Ana Dias"]


@pytest.mark.parametrize("parts", ["rating,awards,victory points", "bonus,score"])
def test_a_total_decides_and_not_the_part_that_is_called_the_score(parts):
    more = "1," * (parts.count(",") - 1)
    rows = [
        f"{n},Ana,{more}{n},{20 + n},{20 + 2 * n + len(more) // 2} / "
        f"{n},Bo,{more}{30 - n},{10 + n},{40 + len(more) // 2}"
        for n in range(1, 5)
    ]
    assert plays_in(sheet(f"play,player,{parts},total / " + " / ".join(rows))) == ["Bo > Ana"] * 4
