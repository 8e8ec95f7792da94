"""PGN and TRF."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from uploads import log_of, outline, plays_in, refusal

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
