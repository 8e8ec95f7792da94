"""Teams, handicaps and tie-breaks that only the other columns show. All sheets are invented."""

import random

import pytest
from typed_sheets import pasted, sheet
from uploads import log_of, plays_in, refusal

from palmares import InputError

NAMES = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


def made(header, play, count=30):
    """`play` gives a row, or several, and the outline that it stands for."""
    rng = random.Random(5)
    rows, plays = zip(*(play(rng, *rng.sample(NAMES, 4)) for _ in range(count)), strict=True)
    dated = [
        f"2025-01-{day:02},{line}" for day, row in enumerate(rows, 1) for line in row.split("\n")
    ]
    return "\n".join([f"Date,{header}", *dated]), list(plays)


def duel(first, second, lead):
    one, other = ("+".join(sorted(side.split())) for side in (first, second))
    if not lead:
        return " = ".join(sorted([one, other]))
    return f"{one} > {other}" if lead > 0 else f"{other} > {one}"


def across(rng, a, b, c, d):
    x, y = rng.sample(range(10, 160), 2)
    return f"{a},{b},{c},{d},{x},{y}", duel(f"{a} {c}", f"{b} {d}", x - y)


def with_handicaps(rng, a, b, *_others):
    x, y = rng.sample(range(120, 220, 2), 2)
    own, other = rng.randrange(2, 60, 2), rng.randrange(1, 60, 2)
    row = f"{a},{x},{own},{x + own},{b},{y},{other},{y + other}"
    return row, duel(a, b, x + own - y - other)


def race(rng, a, b, *_others):
    targets, winner = [rng.randint(3, 9), rng.randint(3, 9)], rng.randrange(2)
    x, y = (n if at == winner else rng.randrange(n) for at, n in enumerate(targets))
    return f"{a},{b},{targets[0]},{targets[1]},{x},{y}", duel(a, b, 0.5 - winner)


def shoot_out(cell):
    def play(rng, a, b, *_others):
        x, y = rng.randint(1, 3), rng.randint(1, 3)
        p, q = rng.sample(range(2, 6), 2)
        level, other = cell.split("|")
        row = (level if x == y else other).format(x=x, y=y, p=p, q=q)
        return f"{a},{b},{row}", duel(a, b, x - y or p - q)

    return play


def named_when_level(rng, a, b, *_others):
    x, y, winner = rng.randint(1, 4), rng.randint(1, 4), rng.choice([a, b])
    lead = x - y or (1 if winner == a else -1)
    return f"{a},{b},{x},{y},{winner if x == y else ''}", duel(a, b, lead)


def best_of_three(rng, a, b, *_others):
    games = rng.choices([a, b], k=3)
    games = games[:2] if games[0] == games[1] else games
    return ",".join([a, b, *games, ""][:5]), duel(a, b, games.count(a) - games.count(b))


def with_characters(rng, a, b, *_others):
    x, y = rng.choices(["Fox", "Owl", "Elk", "Ram", "Yak", "Emu"], k=2)
    return f"{a} ({x}),{b} ({y})", duel(a, b, 1)


def with_a_margin(rng, *_names):
    x, y = rng.sample(range(200, 450), 2)
    return f"{x},{y},{x - y}", duel("Ana", "Bo", x - y)


def low_scores(last):
    def play(rng, *_names):
        scores = rng.sample(range(5, 99), 3)
        order = [name for _score, name in sorted(zip(scores, NAMES, strict=False))]
        return ",".join([*map(str, scores), last.format(*order)]), " > ".join(order)

    return play


def sides_in_rows(rng, a, b, c, d):
    sides, winner = {a: "Red", b: "Blue", c: "Red", d: "Blue"}, rng.choice(["Red", "Blue"])
    rows = [f"{name},{side},{winner}" for name, side in sides.items()]
    first, second = duel(f"{a} {c}", f"{b} {d}", 1 if winner == "Red" else -1).split(" > ")
    return "\n".join(rows), f"{first} > ({second})"


@pytest.mark.parametrize(
    ("header", "play"),
    [
        ("North,East,South,West,NS,EW", across),
        ("N,E,S,W,NS,EW", across),
        ("Player 1,Player 2,Player 3,Player 4,Score 1 & 3,Score 2 & 4", across),
        ("Player 1,Score 1,Hcp 1,Total 1,Player 2,Score 2,Hcp 2,Total 2", with_handicaps),
        ("Player A,Player B,Race A,Race B,Score A,Score B", race),
        ("Home,Away,Score,Nájezdy", shoot_out("{x}:{y},{p}:{q}|{x}:{y},")),
        ("Home,Away,Score", shoot_out("{x}-{y} ({p}-{q} pens)|{x}-{y}")),
        ("Player 1,Player 2,Score 1,Score 2,Overtime", named_when_level),
        ("Player 1,Player 2,Game 1 winner,Game 2 winner,Game 3 winner", best_of_three),
        ("Winner,Loser", with_characters),
        ("Ana,Bo,Écart", with_a_margin),
        ("Ana,Bo,Cy,Notes", low_scores("{0} won")),
        ("Player,Colour,Winner", sides_in_rows),
    ],
)
def test_the_other_columns_show_who_won(header, play):
    text, plays = made(header, play)
    assert plays_in(text) == plays


def test_a_heading_may_say_that_the_lowest_wins():
    text = sheet(
        "Rummy: lowest score wins,, / ,, / Date,Ana,Bo / 2025-01-09,31,12 / 2025-01-10,8,44"
    )
    assert plays_in(text) == ["Bo > Ana", "Ana > Bo"]
    assert plays_in(text, values={"lowest": "loss"}) == ["Ana > Bo", "Bo > Ana"]


def test_a_declarer_is_not_dropped_for_a_duel_of_the_defenders():
    def play(rng, a, b, c, _d):
        return f"{a},{b},{c},{rng.choice(['won', 'lost'])}", ""

    with pytest.raises(InputError):
        log_of(made("Declarer,Defender 1,Defender 2,Result", play)[0])


def test_a_title_that_never_has_a_loser_is_cooperative():
    text = sheet(
        "Date,Game,Players,Winner / 2025-01-09,Hanabi,Ana+Bo,Ana+Bo / 2025-01-10,Azul,Ana+Bo,Bo"
        " / 2025-01-11,Hanabi,Ana+Bo,Ana+Bo / 2025-01-12,Azul,Ana+Bo,Ana+Bo"
        " / 2025-01-13,Go,Ana+Bo,Ana+Bo"
    )
    assert list(log_of(text).rated) == [False, True, False, True, True]
    assert log_of(text, values={"shared": "draw"}).rated.all()


def test_counts_of_wins_for_each_pair_are_not_wins():
    rows = [
        f"2025-01-0{day},{a},{b},{int((a < b) == day % 2)}"
        for day in range(1, 5)
        for a in NAMES[:3]
        for b in NAMES[:3]
        if a != b
    ]
    with pytest.raises(InputError, match="totals"):
        log_of("\n".join(["Date,Winner,Loser,Count", *rows]))


GOLF = "Date,Course,Ana,Bo,Cy / 2025-05-01,Hill,82,90,77 / 2025-05-08,Lake,80,0,83"


def test_a_zero_in_golf_neither_hides_the_question_nor_wins():
    with pytest.raises(InputError, match="may be golf"):
        log_of(sheet(GOLF))
    with pytest.raises(InputError, match="absent"):
        log_of(sheet(GOLF), values={"lowest": "win"})
    plays = plays_in(sheet(GOLF), values={"lowest": "win", "0": "absent"})
    assert plays == ["Cy > Ana > Bo", "Ana > Cy"]


def test_golf_over_two_rounds_is_asked_about():
    text = "Date,Course,Player,R1,R2 / 2025-05-01,Hill,Ana,82,80 / 2025-05-01,Hill,Bo,90,88"
    with pytest.raises(InputError, match="may be golf"):
        log_of(sheet(text), columns={"play": "Date", "player": "Player", "score": ["R1", "R2"]})


def test_a_team_with_a_tables_name_is_not_dropped_from_a_short_sheet():
    text = "Date,Bears,Table 5,Owls / 2025-05-01,41,44,38 / 2025-05-08,47,35,40"
    with pytest.raises(InputError, match="Table 5"):
        log_of(sheet(text))


def test_no_choice_for_four_bare_names_drops_two_of_them(tmp_path):
    text = sheet("A,B,C,D / Ana,Bo,Cy,Di / Cy,Ana,Bo,Ed / Bo,Di,Ed,Ana / Ana,Di,Cy,Bo")
    firsts = [plays[0] for plays in pasted(tmp_path, text)]
    assert firsts == ["Ana+Bo > Cy+Di", "Cy+Di > Ana+Bo", "Ana > Bo > Cy > Di"]


def test_sets_won_are_kept_beside_rows_that_list_their_sets():
    log = log_of(sheet("winner,loser,score / Ana,Bo,3-1 / Bo,Cy,6-4 3-6 7-5"))
    assert [[entry.score for entry in play.entries] for play in log] == [[3, 1], [2, 1]]


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        ("red card", "Ana"),
        ("notes", "Ana won the toss"),
        ("replay", "19:30"),
    ],
)
def test_other_things_beside_level_scores_do_not_decide_them(header, cell):
    rows = f"Ana,Bo,3,1, / Ana,Bo,1,1,{cell} / Bo,Cy,0,2, / Cy,Ana,2,2,{cell}"
    plays = plays_in(sheet(f"player1,player2,score1,score2,{header} / {rows}"))
    assert plays == ["Ana > Bo", "Ana = Bo", "Cy > Bo", "Ana = Cy"]


def test_a_loser_beside_level_scores_has_lost():
    rows = "Ana,Bo,3,1, / Ana,Bo,1,1,Ana / Bo,Cy,0,2, / Cy,Ana,2,2,"
    plays = plays_in(sheet(f"player1,player2,score1,score2,lost on penalties / {rows}"))
    assert plays == ["Ana > Bo", "Bo > Ana", "Cy > Bo", "Ana = Cy"]


def test_a_heading_about_a_tie_break_does_not_reverse_the_sheet():
    text = "Most points wins; on a tie the lowest wins,, / Date,Ana,Bo / 2025-01-09,31,12"
    assert plays_in(sheet(text)) == ["Ana > Bo"]


def test_the_net_score_counts_wherever_it_stands():
    def play(rng, a, b, *_others):
        (x, y), (own, other) = rng.sample(range(60, 80), 2), rng.sample(range(1, 25), 2)
        return f"{a},{x},{own},{x + own}\n{b},{y},{other},{y + other}", duel(a, b, y - x)

    text, plays = made("Player,Net,Handicap,Gross", play)
    assert plays_in(text) == plays


def test_age_groups_stay_in_the_teams_names():
    def play(rng, a, b, *_others):
        age = rng.choice(["U8", "U10", "U12", "U14", "U16"])
        return f"{a} ({age}),{b} ({age})", f"{a} ({age}) > {b} ({age})"

    text, plays = made("Winner,Loser", play)
    assert plays_in(text) == plays


def test_a_title_whose_plays_are_called_draws_is_rated():
    text = "game,players,winner / Go,Ana+Bo,Ana / Chess,Ana+Bo,draw / Chess,Bo+Cy,draw"
    assert log_of(sheet(text)).rated.all()


def test_a_winner_does_not_get_the_losers_score_where_the_lowest_may_win():
    log = log_of(sheet("game,winner,loser,score / Catan,Ana,Bo,10-7 / Rummy,Bo,Cy,40-102"))
    assert [[entry.score for entry in play.entries] for play in log] == [[10, 7], [None, None]]


def under_their_names(won, lost):
    def play(rng, a, b, c, d):
        loss = lost or rng.randrange(20)
        cells = {a: won, b: won, c: loss, d: loss}
        return ",".join(str(cells.get(name, "")) for name in NAMES), duel(f"{a} {b}", f"{c} {d}", 1)

    return ",".join(NAMES), play


def in_a_row_each(rng, a, b, c, d):
    x, y = rng.sample(range(30), 2)
    return f"{a},{x}\n{c},{y}\n{d},{y}\n{b},{x}", duel(f"{a} {b}", f"{c} {d}", x - y)


def with_a_result_each(rng, a, b, c, d):
    won, lost = "Win (21-9 kills)", "Loss (9-21 kills)"
    return f"{a},{won}\n{c},{lost}\n{d},{lost}\n{b},{won}", duel(f"{a} {b}", f"{c} {d}", 1)


def hidden_roles(rng, *_names):
    table, count = rng.sample(NAMES, 5), rng.choice([2, 3])
    won, lost = " ".join(table[:count]), " ".join(table[count:])
    return f'"{", ".join(sorted(table))}","{", ".join(table[:count])}"', duel(won, lost, 1)


def three_pairs(rng, *_names):
    table = rng.sample(NAMES, 6)
    scores = dict(zip(table, (9, 9, 7, 7, 2, 2), strict=True))
    teams = ("+".join(sorted(table[at : at + 2])) for at in (0, 2, 4))
    return ",".join(str(scores.get(name, "")) for name in NAMES), " > ".join(teams)


@pytest.mark.parametrize(
    ("header", "play"),
    [
        under_their_names("W", "L"),
        under_their_names(21, None),
        ("Player,Score", in_a_row_each),
        ("Player,Result", with_a_result_each),
        ("Players,Winners", hidden_roles),
        (",".join(NAMES), three_pairs),
    ],
)
def test_those_who_always_share_a_result_are_a_team(header, play):
    text, plays = made(header, play)
    # Where only the winners are marked, the other side is unplaced.
    assert [one.replace("(", "").replace(")", "") for one in plays_in(text)] == plays
    assert "read as a team" in log_of(text).notices[0]
    assert not any("+" in one for one in plays_in(text, values={"shared": "draw"}))


def test_ties_stay_ties_in_another_title_under_places_and_in_the_plain_form():
    tables = ["Whist,7,7,6,6", "Whist,4,9,4,9", "Whist,8,5,5,8"]
    tables += ["Azul,50,50,41,41", "Azul,60,52,41,30", "Azul,33,52,41,30"]
    text = "\n".join(["game,Ana,Bo,Cy,Di", *tables])
    assert plays_in(text)[2:4] == ["Ana+Di > Bo+Cy", "Ana = Bo > Cy = Di"]
    places = "Ana,Bo,Cy,Di\n1,1,3,3\n3,1,1,3\n1,3,1,3\n1,3,3,1"
    assert plays_in(places)[0] == "Ana = Bo > Cy = Di"
    rows = [f"{n},,,{NAMES[at]},,,{9 - at // 2},,," for n in range(5) for at in range(4)]
    plain = "\n".join(["play,date,game,player,team,place,score,seat,handicap,experience", *rows])
    assert plays_in(plain) == ["Ana = Bo > Cy = Di"] * 5


def test_a_couple_with_a_column_for_each_game_are_no_teams():
    rows = "Ana,Bo,Bo,Bo,Ana / Ana,Bo,Bo,Ana,Ana / Bo,Ana,Ana,Ana,Bo / Bo,Bo,Ana,Bo,Bo"
    assert "not clear" in refusal(sheet(f"Winner,Darts,Pool,Chess,Cards / {rows}"))
