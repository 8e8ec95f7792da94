"""The table of fields, and the fields that follow from it alone."""

import io

import pandas as pd
import polars as pl
import pytest

import palmares
from palmares import Entry, InputError, Log, Play, Title
from palmares.arrays import is_constant
from palmares.formats.plain import plain_table
from palmares.formats.sources import Upload
from palmares.plays.fields import DETAILS, ENTRY_DETAILS, PLAY_DETAILS
from palmares.plays.reasons import Reason
from palmares.tables.writing import write_csv

FULL = """play,date,player,team,sets,event,round,location,pace,play_note,player_id
1,2025-01-09,Ana,red,11 9 11,Open,1,Hall,Blitz,Windy,7
1,2025-01-09,Bo,red,,,,,,,
1,2025-01-09,Cy,,7 11 5,open,1,\uff28all,blitz,,9
2,2025-01-10,Ana,,3,,,,,,7
2,2025-01-10,Cy,,11,,,,,,9
"""


def read(*texts, **options):
    return palmares.read([Upload("plays.csv", text.encode()) for text in texts], **options)


def converted(log):
    text = io.StringIO()
    write_csv(plain_table(log), text)
    return text.getvalue()


def results(log):
    return [[(entry.player, entry.place, entry.score) for entry in play.entries] for play in log]


def test_the_typed_attributes_match_the_table():
    assert DETAILS.keys() <= Log.__dataclass_fields__.keys()
    for record, details, others in (
        (Entry, ENTRY_DETAILS, {"player", "place", "team", "guest"}),
        (Play, PLAY_DETAILS, {"entries", "date", "game", "id", "unrated"}),
    ):
        blanks = {field.attribute: field.kind.value(field.kind.cell(None)) for field in details}
        assert set(record._fields) == others | blanks.keys()
        assert blanks.items() <= record._field_defaults.items()


def test_the_first_release_s_positions_stay():
    entry = ("player", "place", "team", "score", "seat", "handicap", "experience", "guest", "note")
    assert Entry._fields[:9] == entry
    assert Play._fields[:5] == ("entries", "date", "game", "id", "unrated")


def test_absent_columns_take_no_memory():
    log = read("play,player,place\n1,Ana,1\n1,Bo,2\n", "play,player,place\n1,Cy,1\n1,Bo,2\n")
    for name in ("sets", "event", "round", "location", "pace", "play_note", "player_id", "note"):
        assert is_constant(getattr(log, name).codes), name


def test_every_field_is_read_and_comes_back_from_convert():
    log = read(FULL)
    first = log.play(0)
    assert first[5:] == ("Open", "1", "Hall", "blitz", "Windy")
    assert [(entry.sets, entry.player_id) for entry in first.entries] == [
        ((11, 9, 11), "7"),
        ((11, 9, 11), ""),
        ((7, 11, 5), "9"),
    ]
    assert results(log) == [
        [("Ana", 1, 2), ("Bo", 1, 2), ("Cy", 2, 1)],
        [("Ana", 2, 0), ("Cy", 1, 1)],
    ]
    frame = pl.read_csv(FULL.encode())
    columns = {name: frame[name] for name in frame.columns}
    others = [Log.from_frame(frame), Log.from_frame(pd.DataFrame(frame.to_dict(as_series=False)))]
    for other in (read(converted(log)), Log.from_plays(log), Log.from_columns(**columns), *others):
        assert list(other) == list(log)


def test_matches_of_one_set_come_back_from_convert():
    log = Log.from_plays([Play([Entry("Ana", sets=[11]), Entry("Bo", sets=[7])])])
    assert list(read(converted(log))) == list(log)


def test_most_sets_wins_even_where_the_lowest_score_does():
    log = Log.from_plays([Play([Entry("Ana", sets=(3, 3)), Entry("Bo", sets=(1, 3))], game="Golf")])
    turned = log.with_titles([Title("Golf", lowest_wins=True)])
    assert results(turned) == [[("Ana", 1, 1), ("Bo", 2, 0)]]


def test_places_come_before_sets():
    log = read("play,player,place,sets\n1,Ana,2,11 4\n1,Bo,1,5 2\n")
    assert results(log) == [[("Ana", 2, 2), ("Bo", 1, 0)]]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("1,Ana,,,11 11\n1,Bo,,,7", "row 3: Bo has fewer sets"),
        ("1,Ana,,,11 11\n1,Bo,,,", "row 3: Bo has fewer sets"),
        ("1,Ana,,1,11 11\n1,Bo,,0,7 7", "row 2: Ana has a score of 1, but the sets give 2"),
        ("1,Ana,,,11 11\n1,Bo,,,7 x\n2,Ana,,,1 1\n2,Bo,,,0 0", '"7 x" is not valid under sets'),
        ("1,Ana,a,,11 11\n1,Cy,a,,11 12\n1,Bo,,,7 7", "team-mate differ in their sets"),
    ],
)
def test_wrong_sets_are_refused(rows, cause):
    with pytest.raises(InputError, match=cause):
        read(f"play,player,team,score,sets\n{rows}\n")


def test_a_pace_is_one_of_four_words():
    with pytest.raises(InputError, match="Write classical, rapid, blitz or bullet"):
        Log.from_plays([Play([Entry("Ana", 1), Entry("Bo", 2)], pace="slow")])
    with pytest.raises(InputError, match='row 2: "slow" is not valid under pace'):
        read("play,player,place,pace\n1,Ana,1,slow\n1,Bo,2,slow\n", columns={"pace": "pace"})


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("round", ("9", "7")),
        ("event", ("fell", "flat tyre")),
        ("location", ("home", "away")),
        ("pace", ("4:30", "4:50")),
        ("pace", ("blitz", "daily")),
        ("sets", ("3", "1")),
        ("sets", ("11-7 11-9", "7-11 9-11")),
        ("sets", ("base", "base")),
    ],
)
def test_a_column_with_other_contents_is_not_used(header, cells):
    log = read(f"play,player,place,score,{header}\n1,Ana,1,30,{cells[0]}\n1,Bo,2,20,{cells[1]}")
    assert list(log) == list(read("play,player,place,score\n1,Ana,1,30\n1,Bo,2,20"))
    assert f"Not used: {header}." in log.notices[0]


def duels(*rows):
    lines = [
        f"{play},2025-01-{play:02},{name},{place},{id}"
        for play, row in enumerate(rows, 1)
        for place, (name, _colon, id) in enumerate((one.partition(":") for one in row.split()), 1)
    ]
    return "\n".join(["play,date,player,place,player_id", *lines])


def names(log):
    return [" > ".join(entry.player for entry in play.entries) for play in log]


def test_an_id_tells_namesakes_apart():
    log = read(duels("Ana:1 Ana:2", "Ana:2 Bo:0", "Cy:0 Ana:001"))
    assert names(log) == ["Ana > Ana (2)", "Ana (2) > Bo", "Cy > Ana"]
    assert 'listed as "Ana (2)"' in log.notices[1]
    assert names(read(converted(log))) == names(log)
    with pytest.raises(InputError, match='row 4: several players are called "Ana"'):
        read(duels("Ana:1 Ana:2", "Ana Bo"))


def test_an_id_follows_a_change_of_spelling_across_files():
    later = duels("Cy Bo", "Cy Bo", "Anna:1 Bo")
    log = read(later, duels("Ana:1 Bo:2", "Ana Cy"))
    assert sorted(log.players) == ["Anna", "Bo", "Cy"]
    assert log.find_player("Ana") == log.find_player("Anna")


def test_namesakes_merged_by_an_alias_stay_merged_after_convert():
    log = read(duels("Ana:1 Bo:3", "Ana:2 Bo:3"), aliases={"Ana (2)": "Ana"})
    assert names(read(converted(log))) == names(log) == ["Ana > Bo", "Ana > Bo"]


@pytest.mark.parametrize(
    "rows",
    [
        ("Ana:1 Bo:2", "Bo:1 Cy:2", "Cy:1 Ana:2"),
        ("Ana:1 Bo:2", "Bo:3 Ana:4", "Ana:5 Bo:6"),
    ],
)
def test_numbers_of_seats_or_of_rows_are_no_ids(rows):
    log = read(duels(*rows))
    assert names(log) == [" > ".join(one[:-2] for one in row.split()) for row in rows]


def test_a_reason_is_a_code_and_the_user_s_text_is_apart():
    duel = [Entry("Ana", 1), Entry("Bo", 2)]
    words = ["", "co-operative", "rain", "cooperative"]
    log = Log.from_plays([*(Play(duel, unrated=each) for each in words), Play(duel[:1])])
    assert [(log.reason[at], log.reason_text[at]) for at in range(5)] == [
        ("", ""),
        (Reason.COOPERATIVE, ""),
        (Reason.OTHER, "rain"),
        (Reason.OTHER, "cooperative"),
        (Reason.SOLO, ""),
    ]
    assert [play.unrated for play in log] == [*words, "solo"]
