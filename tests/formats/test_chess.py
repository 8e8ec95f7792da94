"""PGN and TRF."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from uploads import log_of, outline, plays_in, refusal, upload

from palmares import InputError, StartRating, rate, read
from palmares.formats.apps.paces import pace_timed
from palmares.formats.plain import plain_json

NAMES = st.text('abcXé, .\\"[]{};%', min_size=1, max_size=8).map(lambda text: f"N{text}n")
MOVES = [
    "1. e4 e5",
    '1. e4 {[White "Nobody"]\n\n[Event "x"] 0-1} e5',
    "1. O-O (1. 0-0-0) ; 1-0 {\n",
    "",
]
PLACES = {"1-0": [1, 2], "0-1": [2, 1], "1/2-1/2": [1, 1], "*": [None, None]}


def pgn(white="Ana", black="Bo", result="1-0", moves="1. e4 e5", **more):
    tags = {"Event": "Club", "Date": "2025.01.09", "White": white, "Black": black, "Result": result}
    escaped = {
        tag: text.replace("\\", "\\\\").replace('"', '\\"') for tag, text in (tags | more).items()
    }
    return (
        "".join(f'[{tag} "{text}"]\n' for tag, text in escaped.items()) + f"\n{moves} {result}\n\n"
    )


@given(
    st.lists(st.tuples(NAMES, st.sampled_from(list(PLACES)), st.sampled_from(MOVES)), min_size=1),
    st.sampled_from(["\n", "\r\n"]),
)
def test_pgn_games_are_read_whatever_their_names_and_comments(games, line_end):
    log = log_of("".join(pgn(white, "Bo", *rest) for white, *rest in games).replace("\n", line_end))
    assert [[entry.place for entry in play.entries] for play in log] == [
        PLACES[g[1]] for g in games
    ]
    assert [play.entries[0].player.lower() for play in log] == [
        " ".join(g[0].lower().split()) for g in games
    ]


@given(st.data())
def test_a_pgn_file_cut_inside_a_game_is_refused(data):
    whole = pgn() + pgn("Cy", moves=MOVES[1])
    end = data.draw(st.integers(len(pgn()) + 1, len(whole.rstrip()) - 1))
    assert "cut short" in refusal(whole[:end])


def test_pgn_rounds_order_a_day_and_are_not_decimals():
    text = pgn("Cy", Round="3.10") + pgn("Di", Round="3.2")
    assert plays_in(text) == ["Di > Bo", "Cy > Bo"]


def test_pgn_details():
    log = log_of(pgn("?", Date="1998.??.??") + pgn(result="*") + pgn(result="+/-", moves=""))
    assert outline(log) == ["? > Bo", "unfinished: (Ana, Bo)", "forfeit: Ana > Bo"]
    first = log.play(0)
    assert (first.date, first.game) == ("1998-??-??", "Chess")
    assert [(entry.seat, entry.guest) for entry in first.entries] == [(1, True), (2, False)]


def test_pgn_tags_without_moves():
    text = '[White "Ana"]\n[Black "Bo"]\n[Result "0-1"]\n\n'
    assert plays_in(text * 2) == ["Bo > Ana"] * 2


def trf(players, top="042 2025/01/09\n"):
    lines = [
        f"001 {start:4}      {name:33}{'':33} 0.0     " + "".join(f"  {cell:>8}" for cell in cells)
        for start, (name, cells) in enumerate(players.items(), 1)
    ]
    return f"012 Invented open\n{top}" + "\n".join(lines) + "\n"


@given(
    st.lists(
        st.tuples(st.permutations(range(5)), st.tuples(*[st.sampled_from("1=0")] * 2)),
        min_size=1,
        max_size=6,
    )
)
def test_trf_lists_each_game_twice_and_it_is_read_once(rounds):
    names = ["Ana", "Roe, Bo", "Zoé", "Ольга", "Ed"]
    cells, expected = {name: [] for name in names}, []
    for order, results in rounds:
        cells[names[order[4]]].append("       U")
        for white, black, result in zip(order[:4:2], order[1::2], results, strict=True):
            cells[names[white]].append(f"{black + 1} w {result}")
            cells[names[black]].append(
                f"{white + 1} b {dict(zip('1=0', '0=1', strict=True))[result]}"
            )
            expected.append(
                (names[white], names[black], {"1": (1, 2), "=": (1, 1), "0": (2, 1)}[result])
            )
    read = [play.entries for play in log_of(trf(cells))]
    assert sorted((w.player, b.player, (w.place, b.place)) for w, b in read) == sorted(expected)


def test_trf_forfeits_are_kept_unrated_and_byes_are_not_plays():
    players = {
        "Ana": ["2 - +", "4 w 1", "0000   -"],
        "Bo": ["1 - -", "0000 - H", "0000   -"],
        "Cy": ["0000 - F", "", "0000   -"],
        "spielfrei": ["", "1 b 0"],
    }
    log = log_of(trf(players))
    assert outline(log) == ["forfeit: Ana > Bo"]
    assert "tournament points: Ana 1, Bo 0.5, Cy 1." in log.notices[1]


TWO_ROUNDS = {"Ana": ["2 w 1", "2 b 1"], "Bo": ["1 b 0", "1 w 0"]}


@pytest.mark.parametrize(
    ("top", "dates"),
    [
        ("042 May 29, 2020\n132\n", ["2020-05-29"] * 2),
        ("042 05. 07. 2005\n052 28. 07. 2005\n", ["2005-07-05"] * 2),
        (f"042 01/02/2025\n132{'':88}25/02/01  25/02/08\n", ["2025-02-01", "2025-02-08"]),
        ("042\n", ["", ""]),
    ],
)
def test_trf_dates(top, dates):
    assert [play.date for play in log_of(trf(TWO_ROUNDS, top))] == dates


def test_trf_names_padded_by_bytes():
    text = trf(TWO_ROUNDS).replace("Ana" + " " * 7, "Ольга")
    assert plays_in(text) == ["Ольга > Bo"] * 2


def test_trf_that_is_cut_or_contradicts_itself():
    whole = trf(TWO_ROUNDS)
    assert "cut short" in refusal(whole[: whole.rindex("001")])
    assert "cut short" in refusal(whole[:-11])
    assert "round 2 does not agree" in refusal(whole.replace("1 w 0", "1 w 1"))


@pytest.mark.parametrize("comment", ["; a note\n", "{a note}\n", "% escaped\n", "\n"])
def test_a_comment_among_the_tags_does_not_split_a_game(comment):
    assert plays_in(pgn().replace("[Black", comment + "[Black")) == ["Ana > Bo"]


@pytest.mark.parametrize(
    "game", [pgn(result="0-0"), pgn(result="1/2-0"), pgn(result="0-1/2"), pgn(moves="{absent}")]
)
def test_pgn_games_that_were_not_played_out_are_unrated(game):
    assert [play.unrated for play in log_of(game + pgn() + pgn() + game)] == [
        *("forfeit", "", "", "forfeit")
    ]


def test_a_list_of_results_with_one_full_game_is_rated():
    assert log_of(pgn() + 3 * pgn(moves="")).rated.all()


def test_end_times_order_a_day_across_downloads_that_overlap():
    def game(white, time):
        return pgn(white, Site="Chess.com", Event="Live Chess", EndTime=f"{time} PST")

    first = game("Cy", "19:30:45") + game("Ana", "9:15:02")
    log = read(upload(first), upload(game("Di", "18:02:11") + game("Cy", "19:30:45")))
    assert outline(log) == ["Ana > Bo", "Di > Bo", "Cy > Bo"]
    assert (log.date(0), log.play(0).event) == ("2025-01-09", "")


@pytest.mark.parametrize(
    ("tags", "id"),
    [
        ({"Site": "https://lichess.org/Ab12Cd34"}, "lichess:Ab12Cd34"),
        ({"Site": "https://lichess.org/Ab12Cd34/black"}, "lichess:Ab12Cd34"),
        ({"Site": "https://lichess.org/study/Ab12Cd34"}, None),
        ({"Site": "https://lichess.org/analysis"}, None),
        ({"Link": "https://www.chess.com/game/live/123"}, "chesscom:live/123"),
        ({"Link": "https://www.chess.com/live/game/123"}, "chesscom:live/123"),
    ],
)
def test_online_games_have_lasting_ids(tags, id):
    assert log_of(pgn(**tags)).global_ids == [id]


def test_the_engine_is_no_member_and_chess960_is_one_title():
    variants = "".join(pgn(Variant=name) for name in ("Chess960", "Fischerandom", "Chess 960"))
    log = log_of(variants + pgn("lichess AI level 3"))
    assert [play.game for play in log] == ["Chess960"] * 3 + ["Chess"]
    assert [row.player for row in rate(log).everyone] == ["Ana", "Bo"]


@pytest.mark.parametrize(
    ("control", "site", "pace"),
    [
        ("60+0", "lichess.org", "bullet"),
        ("600+0", "lichess.org", "rapid"),
        ("1800+0", "lichess.org", "classical"),
        ("600", "Chess.com", "rapid"),
        ("1/86400", "Chess.com", ""),
        ("600", "", "blitz"),
        ("900+10", "", "rapid"),
        ("40/5400+30:1800+30", "", "classical"),
        ("90+30", "", "classical"),
        ("3'+2\"", "", "blitz"),
        ("10 min + 5 sec", "", "rapid"),
        ("40/120, 60", "", "classical"),
        ("1h30", "", "classical"),
        ("-", "", ""),
    ],
)
def test_the_pace_of_a_time_control(control, site, pace):
    assert pace_timed(control, site) == pace


def test_pgn_context_is_kept():
    tags = {"Site": "Lyon", "Round": "3.2", "TimeControl": "180+2"}
    log = log_of(
        pgn("Roe,A", WhiteFideId="7", **tags) + pgn("Roe, Ana", WhiteFideId="7", BlackFideId="-1")
    )
    first = log.play(0)
    assert (first.event, first.round, first.location, first.pace) == (
        "Club",
        "3.2",
        "Lyon",
        "blitz",
    )
    assert [(e.player, e.player_id) for e in first.entries] == [("Roe, Ana", "7"), ("Bo", "")]


def rated_trf(top="042 2025/01/09\n022 Lyon\n122 90 min + 30 sec\n", second="?"):
    return (
        f"012 Invented open\n{top}"
        f"001    1 w    {'Ana':33} 1800 FRA {11:11} 2010/05/01  1.0    1"
        f"     2 w 1     2 b {second}\n"
        f"001    2 m    {'Bo':33} 1800 FRA {22:11} 1980        0.0    2"
        f"     1 b 0     1 w {second}\n"
    )


def test_trf_context_is_kept_and_an_unknown_result_is_unrated():
    first, second = log_of(rated_trf())
    assert (first.event, first.round, first.location) == ("Invented open", "1", "Lyon")
    assert (first.pace, second.round, second.unrated) == ("classical", "2", "unfinished")
    assert [entry.player_id for entry in first.entries] == ["11", "22"]


@pytest.mark.parametrize(
    ("top", "dates"),
    [
        ("042 26/09/22\n052 26/09/22\n", ["2026-09-22"] * 2),
        ("042 21/09/22\n052 23/09/22\n", ["2022-09-21"] * 2),
        ("042 2022/09/21\n052 2022/09/23\n132 21/09/22 23/09/22\n", ["2022-09-21", "2022-09-23"]),
        ("042 21/09/22\n132 22/09/21 22/09/23\n", ["2022-09-21", "2022-09-23"]),
        ("042 21.09.22\n", ["2022-09-21"] * 2),
    ],
)
def test_trf_dates_are_read_the_way_that_agrees(top, dates):
    assert [play.date for play in log_of(rated_trf(top))] == dates


def test_doubtful_trf_dates_are_pointed_out():
    text = rated_trf("042 21/09/22\n")
    assert "two readings" in log_of(text).notices[1]
    assert log_of(text, dates="day-first").date(0) == "2022-09-21"
    late = rated_trf("042 2020/01/04\n052 2020/01/05\n132 20/01/04 20/03/05\n")
    assert "round 2 is dated 2020-03-05" in log_of(late).notices[1]


def fide_values(log, **options):
    return {row.player: row.value for row in rate(log, "fide", **options).standings}


def test_fide_starts_from_the_file_and_other_rules_do_not():
    log = log_of(rated_trf())
    # Equal ratings expect a half. K is 40 for the junior and 20 for the adult.
    assert fide_values(log) == {"Ana": 1820, "Bo": 1790}
    assert fide_values(log_of(json.dumps(plain_json(log)))) == {"Ana": 1820, "Bo": 1790}
    assert fide_values(log, start=[StartRating("Bo", peak=2400)]) == {"Ana": 1820, "Bo": 1795}
    assert fide_values(log, start=[StartRating("Ana", 1801, born=1970)])["Ana"] == 1811
    assert fide_values(log, initial=1500, listed_ratings=False) == {"Ana": 1520, "Bo": 1480}
    assert [row.value for row in rate(log).standings] == [1508, 1492]


def test_a_rating_counts_from_the_month_that_first_lists_it():
    january = pgn(WhiteElo="2000", BlackElo="?")
    march = pgn(Date="2025.03.01", WhiteElo="2100", BlackElo="2000")
    assert fide_values(log_of(january + march)) == {"Ana": 2010, "Bo": 1990}


def test_fide_rates_one_pace_and_other_rules_say_that_they_mix():
    slow = pgn(TimeControl="5400+30", WhiteElo="2000", BlackElo="2000")
    log = log_of(pgn(result="0-1", TimeControl="180+2", WhiteElo="1600", BlackElo="1600") + slow)
    with pytest.raises(InputError, match=r'one pace at a time.*pace="classical"'):
        rate(log, "fide")
    assert fide_values(log, pace="blitz") == {"Bo": 1610, "Ana": 1590}
    assert fide_values(log, skip_unrateable=True) == {"Ana": 2010, "Bo": 1990}
    assert "classical (1), blitz (1)" in rate(log).notices[0]
    assert not rate(log, pace="blitz").notices


def test_a_pgn_whose_games_have_a_move_number_and_no_moves():
    game = '[White "Ana"]\n[Black "Bo"]\n[Result "{}"]\n\n1. \n\n'
    assert outline(log_of(game.format("1-0") + game.format("0-1"))) == ["Ana > Bo", "Bo > Ana"]
