"""Dates that stand above or beside a block of rows, and not in each. All sheets are invented."""

import json

import pytest
from typed_sheets import sheet
from uploads import log_of, outline, plays_in

from palmares import InputError

ROUNDS = (
    "Runde 1 am 22.04.2024,,, / Brett,Weiß,Schwarz,Ergebnis / 1,Ana,Bo,1-0 / 2,Cy,Di,0-1 / ,,, / "
    "Runde 2 am 29.04.2024,,, / Brett,Weiß,Schwarz,Ergebnis / 1,Bo,Cy,1-0 / 2,Di,Ana,1-0"
)


@pytest.mark.parametrize(
    ("text", "plays", "days"),
    [
        (ROUNDS, ["Ana > Bo", "Di > Cy", "Bo > Cy", "Di > Ana"], [22, 22, 29, 29]),
        (
            "winner,loser / 22 April 2024, / Ana,Bo / Di,Cy / 29 April 2024, / Bo,Cy",
            ["Ana > Bo", "Di > Cy", "Bo > Cy"],
            [22, 22, 29],
        ),
        (
            "Date,Player,Score / 2024-04-22,Ana,9 / ,Bo,4 / 2024-04-22,Ana,3 / ,Bo,8"
            " / 2024-04-29,Cy,7 / ,Bo,5",
            ["Ana > Bo", "Bo > Ana", "Cy > Bo"],
            [22, 22, 29],
        ),
        (
            ",Game 1,Game 2,Game 3 / Date,2024-04-22,2024-04-22,2024-04-29"
            " / Ana,230,146, / Bo,154,237,160 / Cy,,,272",
            ["Ana > Bo", "Bo > Ana", "Cy > Bo"],
            [22, 22, 29],
        ),
    ],
)
def test_a_blocks_date_is_that_of_its_plays(text, plays, days):
    log = log_of(sheet(text))
    assert outline(log) == plays
    assert [play.date for play in log] == [f"2024-04-{day}" for day in days]


def test_the_headings_dates_can_be_turned_off():
    assert not any(play.date for play in log_of(sheet(ROUNDS), columns={"date": []}))


def test_a_races_rows_are_ordered_by_their_times():
    text = "Race,Driver,Time / 1,Ana,2:07.570 / 1,Bo,1:56.776 / 2,Bo,2:11.250 / 2,Ana,2:01.004"
    assert plays_in(sheet(text)) == ["Bo > Ana", "Ana > Bo"]


def test_bots_are_found_inside_their_matches():
    lines = [
        {"seed": n, "results": [{"bot": "greedy", "rank": n}, {"bot": "random", "rank": 3 - n}]}
        for n in (1, 2)
    ]
    assert plays_in(json.dumps(lines)) == ["greedy > random", "random > greedy"]


def test_a_zero_in_every_row_may_be_an_absence():
    text = "Date,Ana,Bo,Cy / 2024-04-22,10,0,7 / 2024-04-23,0,10,6 / 2024-04-24,8,4,0"
    with pytest.raises(InputError, match="absent"):
        log_of(sheet(text))


def test_dates_above_and_below_all_plays_are_not_theirs():
    text = "Printed 31.12.2024, / winner,loser / Ana,Bo / Bo,Cy / Cy,Ana / Next on 17.01.2025,"
    assert not any(play.date for play in log_of(sheet(text), skip_invalid=True))


def test_max_is_a_player_and_no_summary():
    text = "player,play,score / Ana,1,50 / Max,1,60 / Ana,2,41 / Max,2,44"
    assert plays_in(sheet(text)) == ["Max > Ana"] * 2


def test_plays_below_a_summary_or_far_above_the_others_are_kept():
    catan = [f"Catan,10,{2 + n % 7},{3 + n % 5}" for n in range(18)]
    text = " / ".join(["game,Ana,Bo,Cy", *catan, "Average,10,5,5", "Wingspan,88,71,93", catan[0]])
    assert len(log_of(sheet(text))) == 20
