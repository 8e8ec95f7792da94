import pytest
from uploads import log_of, plays_in, refusal, upload

from palmares import read


def play(*players, id=1, more=""):
    seats = "".join(f"<player {player}/>" for player in players)
    inside = f'<item name="Azul"/><players>{seats}</players>'
    return f'<play id="{id}" date="2025-01-09" {more}>{inside}</play>'


def page(*plays, total=1):
    return (
        f'<?xml version="1.0" encoding="utf-8"?>\n<plays total="{total}">{"".join(plays)}</plays>\n'
    )


DUEL = ('name="Ana" win="1"', 'name="Bo" win="0"')


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        (
            play('name="Ana" score="5" win="1"', 'name="Bo" score="9"', 'name="Cy" score="7"'),
            "Ana > Bo > Cy",
        ),
        (play('name="Ana" score="5"', 'name="Bo" score="9"'), "Bo > Ana"),
        (play('name="Ana" score=""', 'name="Bo" score=""'), "no result: (Ana, Bo)"),
        (play('name="Ana" win="1"', 'name="Bo" win="1"'), "co-operative: Ana = Bo"),
        (play(*DUEL, more='incomplete="1"'), "unfinished: Ana > (Bo)"),
        (play(*DUEL, more='nowinstats="1"'), "marked as not counting: Ana > (Bo)"),
        (play(*DUEL, more='quantity="3"'), "Ana > (Bo)"),
        (play('name="" username="ana7" win="1"', DUEL[1]), "ana7 > (Bo)"),
        (play(DUEL[0]), "solo: Ana"),
        (play(), "no players:"),
    ],
)
def test_who_won(record, expected):
    assert plays_in(page(record)) == [expected]


def test_a_shared_win_is_a_tie_where_the_title_has_losers_too():
    shared = play('name="Ana" win="1"', 'name="Bo" win="1"', id=2)
    assert plays_in(page(play(*DUEL), shared)) == ["Ana > (Bo)", "Ana = Bo"]


def test_a_score_in_words_is_unknown_and_kept():
    entries = log_of(page(play('name="Ana" score="about 50" win="1"', DUEL[1]))).play(0).entries
    assert [(e.place, e.score, e.note) for e in entries] == [
        (1, None, "about 50"),
        (None, None, ""),
    ]


def test_anonymous_nameless_and_repeated_players_are_guests():
    log = log_of(page(play(*DUEL, 'name="Anonymous player"', 'name=""', 'name="Bo"')))
    assert [entry.guest for entry in log.play(0).entries] == [False, False, True, True, True]


def test_an_account_is_one_player_under_any_name():
    names = enumerate(["Ana", "Ana R", "Ana"], 1)
    plays = [play(f'name="{name}" username="ana7" win="1"', DUEL[1], id=at) for at, name in names]
    assert log_of(page(*plays)).players == ("Ana", "Bo")


def test_winners_show_that_the_lowest_score_wins():
    seats = ('name="Ana" score="1" win="1"', 'name="Bo" score="9"', 'name="Cy" score="5"')
    assert plays_in(page(*(play(*seats, id=at) for at in (1, 2, 3)))) == ["Ana > Cy > Bo"] * 3


def test_overlapping_pages_count_each_play_once():
    first, second = (page(*(play(*DUEL, id=at) for at in ids), total=3) for ids in ((1, 2), (2, 3)))
    log = read(upload(first), upload(second))
    assert sorted(log.label) == ["bgg:1", "bgg:2", "bgg:3"]
    assert "1 play was already present and counts once; 1 added" in " ".join(log.notices)
    assert "other pages" not in " ".join(log.notices)
    assert len(log_of(first + second)) == 3
    assert "one page, with 2 of 3 plays" in log_of(first).notices[-1]


def test_entities_are_never_expanded():
    text = '<!DOCTYPE plays [<!ENTITY a "Ana">]><plays>' + play('name="&a;"') + "</plays>"
    assert "DOCTYPE" in refusal(text)


def test_an_empty_last_page_is_no_error_among_others():
    log = read(upload(page(play(*DUEL, more='location="Home"'))), upload(page()))
    assert [each.location for each in log] == ["Home"]
    assert "holds no plays" in refusal(page())


def test_a_saved_refusal_is_not_taken_for_a_sheet():
    assert "needs a token" in refusal(
        "Unauthorized. See https://boardgamegeek.com/using_the_xml_api"
    )
