"""Sheets that are nearly what they seem, and tables that are no plays. All are invented."""

from itertools import permutations
from random import Random

import pytest
from typed_sheets import pasted, sheet
from uploads import log_of, plays_in, refusal, upload

from palmares.formats.preview import preview

NAMES = ["Ana", "Bo", "Cy", "Di", "Ed"]
PAIRS = list(permutations(NAMES, 2))
FOURS = list(permutations(NAMES, 4))[::7]
FIRST_WINS = [f"{a} > {b}" for a, b in PAIRS]


def lines(header, rows):
    return "\n".join([header, *rows]) + "\n"


def figures(header, *ranges, rows=12):
    chance = Random(1)
    return lines(header, (",".join(str(chance.randint(*r)) for r in ranges) for _ in range(rows)))


@pytest.mark.parametrize(
    "text",
    [
        figures("hit_rate,miss_rate,run_count", (0, 30), (0, 30), (0, 30)),
        figures("Low Score,High Score", (0, 30), (0, 30)),
        figures("Weight,Speed,Reach,Luck", (70, 130), (30, 75), (10, 33), (0, 12), rows=40),
        sheet("Ana,Bo,Cy / 1012.5113,987.1,1000.3"),
        sheet("Ana,Bo,Cy / 0.1234,0.2345,0.9876 / 0.7654,0.3456,0.1357"),
    ],
)
def test_measures_are_not_players(text):
    assert "seem to be measures" in refusal(text)


def test_measures_are_read_once_they_are_confirmed(tmp_path):
    text = sheet("bot_fast,bot_slow / 31,17 / 12,45")
    assert pasted(tmp_path, text) == [["bot_fast > bot_slow", "bot_slow > bot_fast"]]


@pytest.mark.parametrize("names", ["top_gun,big_bo", "Red,Blue", "A,T", "Ana Low,Bo"])
def test_any_name_may_head_a_column(names):
    first, second = names.split(",")
    rows = (f"2025-01-{day},{day + 20},{day + 11}" for day in (10, 22, 14, 27, 11, 19, 25, 12, 21))
    assert plays_in(lines(f"date,{names}", rows)) == [f"{first} > {second}"] * 9


def test_handles_are_players_if_their_winnings_add_up():
    text = sheet("bot_x,bot_y,bot_z / 30,-10,-20 / -15,25,-10")
    assert plays_in(text) == ["bot_x > bot_y > bot_z", "bot_y > bot_z > bot_x"]


def test_a_row_with_only_the_winners_points_is_no_solo_play():
    assert "only one result" in refusal(sheet("Ana,Bo,Cy / 3,, / ,1, / ,,2 / 4,,"))


@pytest.mark.parametrize(
    "text",
    [
        sheet("Club,Pld,W,L / Ash,4,3,1 / Elm,4,1,3 / Fir,4,4,0 / Oak,4,0,4"),
        sheet("Hand,Won,Lost / pair,64.1%,24.4% / flush,80.5%,10.5%"),
        lines(
            "year,player,place,wins,losses",
            (
                f"{year},{NAMES[(n + year) % 3]},{n + 1},{9 - n},{n + 2}"
                for year in (2023, 2024)
                for n in range(3)
            ),
        ),
    ],
)
def test_totals_are_not_plays(text):
    assert "seems to hold totals" in refusal(text, skip_invalid=True)


def test_a_nights_table_is_a_play():
    rows = (
        f"2025-01-{day},{NAMES[(n + day) % 3]},{n + 1},{4 - n}"
        for day in (10, 17)
        for n in range(3)
    )
    assert plays_in(lines("date,player,place,wins", rows)) == ["Bo > Cy > Ana", "Cy > Ana > Bo"]


def test_team_mates_statistics_are_not_their_places():
    rows = (
        f"{match},{name},{rival},{(n + match) % 3}"
        for match, rival in enumerate(("Ash", "Elm", "Oak"), 1)
        for n, name in enumerate(NAMES[:3])
    )
    assert '"opponent" seems to name players' in refusal(lines("match,player,opponent,goals", rows))


def test_a_players_club_is_no_partner():
    club = dict(zip(NAMES, ("Ash", "Ash", "Elm", "Elm", "Oak"), strict=True))
    rows = (f"{club[a]},{a},{club[b]},{b},1-0" for a, b in PAIRS)
    assert plays_in(lines("white team,white,black team,black,result", rows)) == FIRST_WINS


def test_two_partners_meet_two_opponents():
    text = lines(
        "partner1,partner2,opponent1,opponent2,score1,score2", [f"{','.join(FOURS[0])},11,4"]
    )
    assert plays_in(text) == ["Ana+Bo > Cy+Di"]


def test_doubles_with_ids_and_countries():
    header = "winner1_id,loser1_id,winner1_name,winner1_ioc,winner2_name,loser1_name,loser2_name"
    assert plays_in(lines(header, ["1001,1003,Ana,FRA,Bo,Cy,Di"])) == ["Ana+Bo > Cy+Di"]


def test_a_side_is_known_by_the_name_that_it_has_as_an_opponent():
    rows = [f"t{NAMES.index(a)},{a},{b},W" for a, b in PAIRS]
    assert plays_in(lines("team id,owner,opponent,result", rows)) == FIRST_WINS


def test_both_sides_rows_count_once_after_a_slip():
    duels = [(a, b) for a, b in PAIRS for _ in range(8)]
    rows = [row for a, b in duels for row in (f"{a},{b},W", f"{b},{a},L")]
    rows[1] = "Bo,Ana,W"
    log = log_of(lines("player,opponent,result", rows), skip_invalid=True)
    assert (len(log), len(log.rejected)) == (len(duels), 1)


def test_both_sides_rows_that_disagree_go_by_the_scores():
    rows = (
        row
        for n, (a, b) in enumerate(PAIRS)
        for row in (f"{a},{b},21,{n},{a}", f"{b},{a},{n},21,{b if n % 2 else a}")
    )
    text = lines("team,opponent,team score,opponent score,winner", rows)
    assert plays_in(text) == FIRST_WINS
    assert '"winner" could not be read' in log_of(text).notices[0]
    assert "name different winners" in refusal(text, columns={"winner": "winner"})


def test_days_and_months_are_no_results():
    rows = (f"{n % 9 + 11}/{9 + n // 10},{a},{b}" for n, (a, b) in enumerate(PAIRS))
    assert "nothing says who won" in refusal(lines("data,casa,ospite", rows))


def test_counts_of_meetings_are_no_sides():
    rows = (
        f"{a},{b},{(1, 2, 1, 1, 2, 1, 1, 2, 1, 1, 2, 1, 1, 2, 1, 1, 2, 3, 4, 5)[n]}"
        for n, (a, b) in enumerate(PAIRS)
    )
    assert refusal(lines("p1,p2,sets", rows)).count("is not a result") > 3


def test_the_host_is_not_the_winner():
    rows = (
        f"2025-01-{10 + n // 3},{','.join(FOURS[n // 3])},{FOURS[n // 3][n // 3 % 4]}"
        for n in range(18)
    )
    assert "For “" in refusal(lines("date,player1,player2,player3,player4,casa", rows))


def test_places_beat_scores_that_mostly_agree():
    rows = (
        f"{play},{name},{30 - 10 * n + 15 * (n == 1 and play % 6 == 0)},{n + 1}"
        for play, four in enumerate(FOURS)
        for n, name in enumerate(four)
    )
    text = lines("game id,player,score,ending position", rows)
    assert plays_in(text) == [" > ".join(four) for four in FOURS]


def test_games_won_in_a_short_match():
    rows = (f"{a},{b},2,{n % 2},{int(n == 4)}" for n, (a, b) in enumerate(PAIRS))
    assert plays_in(lines("player1,player2,player1Wins,player2Wins,draws", rows)) == FIRST_WINS


def test_a_list_of_winners_says_what_it_lacks():
    rows = (f"2025-01-{10 + n},{a}" for n, (a, _b) in enumerate(PAIRS))
    assert 'only under "winner"' in refusal(lines("date,winner", rows))


def test_a_result_written_as_a_text_formula():
    assert plays_in('white;black;result\nAna;Bo;"=""0 - 1"""\n') == ["Bo > Ana"]


@pytest.mark.parametrize(
    ("written", "options", "meant"),
    [
        (
            "Tue Feb 20 2024 19:30:00 GMT+0100 (Central European Standard Time)",
            {},
            "2024-02-20T19:30",
        ),
        ("29.08.2025 17.33.07", {}, "2025-08-29T17:33"),
        ("25-01-09", {"dates": "year-first"}, "2025-01-09"),
        ("25/1/9 19:30", {"dates": "year-first"}, "2025-01-09T19:30"),
    ],
)
def test_more_spellings_of_dates(written, options, meant):
    (play,) = log_of(f"date,winner,loser\n{written},Ana,Bo\n", **options)
    assert play.date.replace(" ", "T").startswith(meant)


def test_partners_are_not_dropped_where_most_names_are_doubled():
    rows = [f"{a},{a},{b},{b},1-0" for a, b in PAIRS] + [
        f"{','.join(four)},1-0" for four in FOURS[:3]
    ]
    header = "PlayerA1_name,PlayerA2_name,PlayerB1_name,PlayerB2_name,result"
    assert plays_in(lines(header, rows))[-3] == "Ana+Bo > Cy+Di"
    assert "seems to name players too" in refusal(lines("us,mate,foe,aide,result", rows))


def test_an_opponent_0_who_never_scores_is_a_bye():
    rows = [
        f"{NAMES.index(a) + 1},{NAMES.index(b) + 1},{90 + n},70" for n, (a, b) in enumerate(PAIRS)
    ]
    log = log_of(lines("team_id,opponent_id,team_score,opponent_score", [*rows, "3,0,88,0"]))
    assert log.rated.tolist() == [True] * 20 + [False]


def test_the_value_of_a_hand_is_no_player():
    text = sheet("Ana,Bo,Cy,Val / 4,-1,-3,2 / -5,6,-1,3 / -1,-2,3,1 / 8,-5,-3,4")
    assert plays_in(text) == ["Ana > Bo > Cy", "Bo > Cy > Ana", "Cy > Ana > Bo", "Ana > Cy > Bo"]


def test_totals_that_rise_and_fall_are_not_scores():
    chance, totals, hands, running = Random(3), [0, 0, 0], [], []
    for _ in range(30):
        hand = chance.sample([5, -1, -4], 3)
        totals = [total + own for total, own in zip(totals, hand, strict=True)]
        hands.append(",".join(map(str, hand)))
        running.append(",".join(map(str, totals)))
    assert "running totals" in refusal(lines("Ana,Bo,Cy", running))
    assert len(log_of(lines("Ana,Bo,Cy", hands))) == 30


def test_each_side_has_a_row_with_only_its_own_score():
    weeks = (("Ana", "Bo", "Cy", "Di"), ("Cy", "Ana", "Di", "Bo"), ("Bo", "Ana", "Cy", "Di"))
    rows = (
        f"{week},{four[n]},{four[n ^ 1]},{100 - 7 * n}"
        for week, four in enumerate(weeks, 1)
        for n in (0, 2, 1, 3)
    )
    assert plays_in(lines("week,name,opponent,score", rows)) == [
        f"{four[n]} > {four[n + 1]}" for four in weeks for n in (0, 2)
    ]


def test_scores_with_decimals_need_no_header():
    chance = Random(2)
    scores = [(chance.randint(7000, 15000), chance.randint(7000, 15000)) for _ in PAIRS * 3]
    duels = list(zip(PAIRS * 3, scores, strict=True))
    text = "".join(f"{a},{x / 100},{b},{y / 100}\n" for (a, b), (x, y) in duels)
    assert plays_in(text) == [f"{a} > {b}" if x > y else f"{b} > {a}" for (a, b), (x, y) in duels]


@pytest.mark.parametrize(
    "text",
    [
        "Aff,Neg,Judge,Win / Ana,Bo,Kim,Aff / Cy,Di,Lou,Neg / Ed,Flo,Max,Neg",
        "version_a,version_b,winner / Ana,Bo,Version A / Cy,Di,Version B / Ed,Flo,Version B",
    ],
)
def test_a_winner_is_called_by_the_sides_header(text):
    assert plays_in(sheet(text)) == ["Ana > Bo", "Di > Cy", "Flo > Ed"]


@pytest.mark.parametrize("odd", [["Ana,,Bye,,W"], ["Ana,Bo,Cy,Di,W", "Di,Cy,Bo,Ana,L"]])
def test_both_sides_rows_count_once_among_byes_and_doubles(odd):
    rows = [row for a, b in PAIRS for row in (f"{a},,{b},,W", f"{b},,{a},,L")]
    log = log_of(lines("player,partner,opponent 1,opponent 2,result", rows + odd))
    assert len(log) == len(PAIRS) + 1


def test_wo_is_a_walkover_unless_it_scores():
    duels = "player1,player2,score1,score2 / Ana,Bo,3,1 / Ana,WO,3,0 / WO,Bo,{},3"
    assert log_of(sheet(duels.format(0))).rated.tolist() == [True, False, False]
    assert log_of(sheet(duels.format(2))).rated.all()


def test_a_list_of_fixtures_in_markdown():
    pubs = ["Ash", "Elm", "Rose & Crown A", "Rose & Crown B", "Oak", "Fir"]
    duels = list(permutations(pubs, 2))
    log = log_of("".join(f"- {a} vs {b} | 5-4\n" for a, b in duels))
    assert sorted(log.players) == sorted(pubs)
    assert len(log) == len(duels)


def test_dates_without_marks_are_not_serial_numbers():
    days = ["291224", "301224", "311224", "50125"]
    log = log_of(lines("date,winner,loser", (f"{day},Ana,Bo" for day in days)))
    assert [play.date for play in log] == [""] * 4


def test_a_walkover_is_no_win_as_a_result_or_as_an_opponent():
    assert not log_of(sheet("winner,loser,score / Ana,Bo,Walkover")).rated.any()
    assert not log_of(sheet("white,black,result / Ana,Walkover,1-0")).rated.any()


@pytest.mark.parametrize("header", ["W,L", "Won,Lost"])
def test_games_won_and_lost_are_the_first_sides(header):
    text = sheet(f"player,opponent,{header} / Ana,Bo,2,0 / Cy,Ana,1,2 / Bo,Cy,0,2")
    assert plays_in(text) == ["Ana > Bo", "Ana > Cy", "Cy > Bo"]


def test_the_winners_and_the_losers_number_are_no_games():
    assert plays_in(sheet("p1,p2,winner,loser / Ana,Bo,2,1 / Cy,Ana,1,2")) == [
        "Bo > Ana",
        "Cy > Ana",
    ]


def test_own_scores_are_read_beside_a_stated_round():
    rows = (f"{n},{a},{b},90.5\n{n},{b},{a},70" for n, (a, b) in enumerate(PAIRS))
    text = lines("week,manager,opponent,points", rows)
    assert plays_in(text) == plays_in(text, columns={"round": "week"}) == FIRST_WINS


def test_a_players_tally_is_no_player():
    text = sheet("Mum,Dad,Mum wins so far,Dad wins so far / 308,270,1,0 / 227,307,1,1")
    assert plays_in(text) == ["Mum > Dad", "Dad > Mum"]


def test_partners_sit_opposite():
    rows = (
        f"{','.join(four)},{300 + n * 7 % 11},{140 + n * 5 % 9}" for n, four in enumerate(FOURS)
    )
    assert plays_in(lines("North,East,South,West,NS score,EW score", rows))[0] == "Ana+Cy > Bo+Di"


def test_a_question_about_the_players_keeps_the_date():
    shown = preview(upload(sheet("date,bot_fast,bot_slow / 2025-01-14,31,17")))
    assert (shown.roles, shown.asks) == ({"date": [1]}, False)


def test_rows_that_are_mostly_level_are_asked_about():
    rows = (f"{a},{b},{1 + (move == 0)},1" for a, b in PAIRS for move in range(4))
    assert "would be draws" in refusal(lines("name,opponent,points,opponent points", rows))


def test_the_points_of_a_hand_are_no_players():
    text = sheet("Hand Points,Points Ana,Points Bo / 9,31,12 / 14,20,45")
    assert plays_in(text) == ["Ana > Bo", "Bo > Ana"]


@pytest.mark.parametrize("both_sides", [True, False])
def test_a_long_sheet_that_is_sorted_by_player(both_sides):
    chance = Random(4)
    duels = [(*chance.sample(range(40), 2), n) for n in range(1, 11_001)]
    rows = [f"P{a},P{b},{n},0" for a, b, n in duels]
    rows += [f"P{b},P{a},0,{n}" for a, b, n in duels if both_sides]
    assert len(log_of(lines("player,opponent,score,opponent score", sorted(rows)))) == len(duels)


def test_a_bye_in_one_cell_with_its_opponent():
    log = log_of(sheet("match,score / Ana vs Bo,5-4 / Cy vs Free Week,0-0 / Bo vs Cy,2-7"))
    assert log.rated.tolist() == [True, False, True]


def test_chess_may_be_mostly_drawn():
    rows = (f"{a},{b},{result}" for a, b in PAIRS for result in ("1,0", "0.5,0.5", "0.5,0.5"))
    assert len(log_of(lines("white,black,white score,black score", rows))) == 60


def test_a_players_initial_may_begin_the_word_score():
    assert plays_in(sheet("Score K,Score S,Score M / 31,12,40")) == ["M > K > S"]


def table(header, groups, row):
    chance = Random(2)
    rows = (row(group, at + 1, name, chance) for group in groups for at, name in enumerate(NAMES))
    return lines(header, (",".join(map(str, cells)) for cells in rows))


@pytest.mark.parametrize(
    "text",
    [
        table(
            "method,item,score", ("mean", "median"), lambda g, at, n, r: (g, n, r.randint(1, 50))
        ),
        table("year,rank,team,rating", (2024, 2025), lambda g, at, n, r: (g, at, n, 1900 - 9 * at)),
        table("Location,Deck,Total", ("Inn", "Shop"), lambda g, at, n, r: (g, n, r.randint(1, 9))),
    ],
)
def test_a_sorted_table_is_not_yet_a_list_of_plays(text):
    assert "are one play" in refusal(text)


def test_a_year_may_have_one_tournament():
    text = sheet("Year,Name,Rank,Rebuys / 2024,Ana,2,0 / 2024,Bo,1,3 / 2025,Ana,1,2 / 2025,Bo,2,0")
    assert plays_in(text) == ["Bo > Ana", "Ana > Bo"]


def test_totals_between_two_players_are_not_a_duel():
    rows = (f"{a},{b},0.{at + 20},{400 + 7 * at},{500 - 5 * at}" for at, (a, b) in enumerate(PAIRS))
    text = lines("team,opponent,win_pct,points_for,points_against", rows)
    assert "seems to hold totals" in refusal(text)


def test_the_parts_of_a_name_are_not_places():
    text = sheet("primeiroNome,segundoNome,idade / Ana,Dias,49 / Rui,Pinto,53 / Eva,Lobo,40")
    assert "nothing says who won" in refusal(text)


def test_a_list_of_defeats_may_have_the_higher_score_first():
    rows = (f"{a},{b},{90 + at}-{40 + at}" for at, (a, b) in enumerate(PAIRS))
    assert "header of losses" in refusal(lines("home,away,final loss", rows))


def test_a_number_that_fills_most_cells_may_be_an_absence():
    rows = ["2,2,2,2,2", *(",".join("10222"[at:] + "10222"[:at]) for at in [*range(5)] * 2)]
    assert 'does "2" mean that the player was absent' in refusal(lines(",".join(NAMES), rows))


def test_a_week_beside_a_name_is_not_its_score():
    chance = Random(3)
    duels = [(a, b, *chance.sample(range(60, 140), 2)) for a, b in chance.sample(PAIRS, 20)]
    rows = (f"2025,{at // 2 + 1},{a},{x},{b},{y}" for at, (a, b, x, y) in enumerate(duels))
    expected = [f"{a} > {b}" if x > y else f"{b} > {a}" for a, b, x, y in duels]
    assert plays_in("\n".join(rows) + "\n") == expected


def test_those_who_win_are_the_players():
    text = "seed,moves,Ana points,Bo points,winner / 70,31,4,7,Bo / 12,55,7,2,Ana / 33,40,7,5,Ana"
    assert plays_in(sheet(text)) == ["Bo > Ana", "Ana > Bo", "Ana > Bo"]


def test_a_play_that_is_repeated_for_each_of_its_details_is_asked_about(tmp_path):
    rows = (f"{n},{','.join(FOURS[n])},{kind}" for n in range(1, 4) for kind in ("bluff", "flush"))
    text = lines("play,1st,2nd,3rd,4th,big hand", rows)
    assert "Is each another play?" in refusal(text)
    assert len(pasted(tmp_path, text)[0]) == 6


def test_the_numbers_of_a_match_s_games_are_no_titles():
    text = sheet("match,game,winner,loser / A,1,Ana,Bo / A,2,Bo,Ana / B,1,Cy,Di")
    assert {play.game for play in log_of(text)} == {""}
    assert [play.game for play in log_of(text, columns={"game": "game"})] == ["1", "2", "1"]


@pytest.mark.parametrize(("top", "rated"), [(lambda n: 21, 24), (lambda n: 1 + n % 3, 25)])
def test_a_row_each_with_0_is_a_play_to_come_unless_the_scores_are_goals(top, rated):
    rows = [f"{n},Ana,{top(n)}\n{n},Bo,{top(n) - 1}" for n in range(24)] + ["24,Ana,0\n24,Bo,0"]
    text = lines("play,player,score", rows)
    assert log_of(text).rated.sum() == rated
    assert log_of(text, values={"0-0": "draw"}).rated.all()


def test_a_table_of_three_who_all_have_0_has_not_played():
    text = sheet("play,player,score / 1,Ana,7 / 1,Bo,0 / 1,Cy,0 / 2,Ana,0 / 2,Bo,0 / 2,Cy,0")
    assert log_of(text).rated.tolist() == [True, False]


def test_the_notice_says_what_a_1_was_taken_for():
    text = sheet("Ana,Bo,Cy / 1,0,0 / 0,0,1")
    assert "Does it mark the loser?" in log_of(text).notices[0]
    assert plays_in(text, values={"1": "loss", "0": "win"})[0] == "Bo = Cy > (Ana)"


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("play,name,score / 1,Ana,3 / 1,Bo,2 / 2,Ana,1 / 2,Bo,4", {"player": []}),
        ("Player,Week 1,Week 2 / Ana,1,2 / Bo,2,1", {"player": 1, "place": []}),
        (",Ana,Bo / Ana,X,1 / Bo,0,X", {"player": 1, "result": []}),
    ],
)
def test_a_role_that_is_turned_off_is_not_found_again(text, columns):
    assert "plays.csv" in refusal(sheet(text), columns=columns)


@pytest.mark.parametrize("header", ["History,Science,Music", "scored,conceded,shots"])
def test_one_teams_own_figures_are_not_players(header):
    assert "seem to be measures" in refusal(figures(header, (3, 10), (3, 10), (3, 10)))


def test_a_leagues_tables_are_not_duels_between_numbers():
    rows = [
        f"{stage},{name},{(stage + at) % 6},{5 - (stage + at) % 6}"
        for stage in (1, 2, 3)
        for at, name in enumerate(NAMES)
    ]
    assert "seems to hold totals" in refusal(lines("stage,club,won,lost", rows))


def test_a_header_may_ask_whether_its_player_won():
    assert plays_in(sheet("Ana_win,Bo_win / 1,0 / 0,1")) == ["Ana > (Bo)", "Bo > (Ana)"]


def test_the_same_two_names_beside_their_scores_need_no_header():
    rows = [f"Ana,Bo,{own},{other}" for own, other in [(11, 4), (9, 11), (11, 7)] * 3]
    assert plays_in("\n".join(rows)) == ["Ana > Bo", "Bo > Ana", "Ana > Bo"] * 3


def test_columns_of_numbers_beside_words_are_offered_as_players(tmp_path):
    rows = "Big Blue,150,2,1 / Cheese Land,Mirror,1,4 / Big Blue,150,3,1"
    by_place, _by_score = pasted(tmp_path, sheet(f"Circuit,CC,Ana,Bo / {rows}"))
    assert by_place == ["Bo > Ana", "Ana > Bo", "Bo > Ana"]


def test_a_table_of_pairs_holds_no_duels_between_partners():
    header = "date,player 1,player 2,games played,wins,losses"
    rows = "2025-04-20,Ana,Bo,3,3,0 / 2025-04-20,Cy,Di,3,1,2 / 2025-04-20,Ed,Flo,2,0,2"
    assert "seems to hold totals" in refusal(sheet(f"{header} / {rows}"))
