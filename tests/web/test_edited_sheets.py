"""Whatever is done to a sheet, its next import is exactly right or asks.

PALMARES_SEEDS=30 tries every story, and more sheets than the one of each kind that runs by default.
"""

import os
import random
from collections import Counter

import pytest
from formats.test_each_play_once import sheet
from web.edited_sheets import Sheet, judge, row_of
from web.phones import sqlite_only

import palmares
from palmares.formats.sources import Upload
from palmares.web.core.snapshot import snapshot
from palmares.web.imports.queries.asking import Answer
from palmares.web.imports.queries.choosing import Part
from palmares.web.imports.queries.planning import plan_import
from palmares.web.imports.services.imports import import_log, run_import

SEEDS = range(int(os.environ.get("PALMARES_SEEDS", 1)))
PASTS = ["", "roll", "delete", "sort:winner", "roll roll", "next_week"]
STORIES = [
    *("next_week", "prepend", "roll", "drop append", "delete append", "sort append"),
    *("fix:2 append", "fix:3", "fix:3 append", "fix fix fix append", "fix:2 sort append"),
    *("move append", "move fix:2 append", "move:top:foot", "move:foot:top append"),
    *("roll fix", "roll fix:2", "roll delete", "roll move", "roll sort"),
    *("restore append", "restore fix:2", "bring_back append", "bring_back fix:2 append"),
]
SCORED = pytest.mark.parametrize("scored", [True, False], ids=["scores", "winners"])
DATED = pytest.mark.parametrize("dated", [True, False], ids=["dated", "undated"])


def imported(club, players, size, past="", seed=0, **kind):
    games = Sheet(random.Random(f"{seed} {players} {size} {kind}"), players, **kind)
    games.append(size)
    run_import(club.actor, games.asked())
    for story in past.split():
        later = games.after(story)
        word, said = judge(games, later)
        if word in ("right", "asked", "one by one"):
            run_import(club.actor, later.asked(**said))
            games = later
    return games


def word_for(games, story):
    return judge(games, games.after(story)).word


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("sides", [2, 4])
@SCORED
@DATED
@sqlite_only
def test_no_edit_is_silently_wrong(club, dated, scored, sides, seed):
    rng = random.Random(f"{seed} {dated} {scored} {sides}")
    players, past = rng.choice([sides, 4, 6, 8]), rng.choice(PASTS)
    kind = {"dated": dated, "scored": scored, "sides": sides}
    games = imported(club, players, rng.choice([20, 40]), past, seed, **kind)
    for story in rng.sample(STORIES, len(STORIES) if len(SEEDS) > 1 else 8):
        later = games.after(story)
        word = judge(games, later).word
        assert word not in ("wrong", "unanswerable"), (story, games.written(), later.written())


@pytest.mark.parametrize("past", ["delete", "roll roll"])
@DATED
@sqlite_only
def test_added_rows_and_one_fix_need_no_answer_whatever_has_left_the_sheet(club, dated, past):
    games = imported(club, 6, 30, past, dated=dated, scored=True)
    assert [word_for(games, story) for story in ("append", "fix:score append:3")] == ["right"] * 2


@pytest.mark.parametrize(("players", "name"), [(2, "plays.csv"), (4, "week {}.csv")])
@sqlite_only
def test_the_last_40_winners_are_followed_with_one_answer_a_week(club, players, name):
    games = imported(club, players, 40, dated=False, scored=False)
    for week in range(4):
        games = games.after("append:9 drop:9")
        assert plan_import(games.asked(name.format(week)), snapshot()).possible_copies
        assert not run_import(club.actor, games.asked(name.format(week), later_copy=True))[0].held
        assert Counter(map(row_of, snapshot().log)) == games.all_rows()


@pytest.mark.parametrize(
    ("dated", "past", "story"),
    [
        (False, "", "append move:top:foot"),
        (False, "roll", "bring_back fix:name"),
        (True, "delete", "bring_back fix:name:sides"),
        (True, "", "fix:later:sides append sort_by_date"),
    ],
)
@SCORED
@sqlite_only
def test_a_new_row_that_may_be_a_missing_play_is_asked_about(club, dated, past, story, scored):
    games = imported(club, 8, 12, past, dated=dated, scored=scored)
    assert word_for(games, story) == "asked"


@DATED
@sqlite_only
def test_a_deleted_play_is_remembered_after_a_row_was_held_back_for_it(club, dated):
    games = imported(club, 2 if dated else 8, 12, dated=dated, scored=True).after("delete append")
    assert run_import(club.actor, games.asked())[0].held == 1
    assert run_import(club.actor, games.asked(answer=Answer.NEW))[0].added == 1
    assert word_for(games, "append") == "right"
    assert word_for(games, "bring_back fix:name:score") == "asked"


@sqlite_only
def test_plays_outside_the_chosen_dates_are_not_missing(club):
    games = imported(club, 4, 8, dated=True, scored=True).after("prepend")
    games.order = "reversed"
    part = Part.from_json({"locations": None, "since": None, "until": "2025-01-10"})
    done = run_import(club.actor, games.asked(part=part, copy_of=source_of(games)))[0]
    assert (done.added, done.held) == (len(games.rows) - 8, 0)


def source_of(games):
    return plan_import(games.asked(), snapshot()).found.copies[0].source.key


@pytest.mark.parametrize(
    ("story", "said"),
    [
        ("append fix:sides", None),
        ("next_week", {"answer": Answer.NEW}),
        ("append:6 drop:6", {"later_copy": True}),
        ("sort:winner append", {"later_copy": True}),
    ],
)
@sqlite_only
def test_a_list_that_has_not_plainly_grown_waits_for_one_answer(club, story, said):
    games = imported(club, 4, 20, dated=False, scored=False).after(story)
    plan = run_import(club.actor, games.asked())[1]
    assert bool(plan.possible_copies) == bool(said)
    assert not run_import(club.actor, games.asked(**said or {}))[0].held
    assert Counter(map(row_of, snapshot().log)) == games.all_rows()
    assert word_for(games, "append") == "right"


@DATED
@pytest.mark.parametrize("story", ["restore fix:2", "bring_back fix:name append"])
@sqlite_only
def test_last_weeks_rows_are_known_in_this_weeks_sheet(club, dated, story):
    games = imported(club, 8, 12, "next_week", dated=dated, scored=True, sides=4)
    assert word_for(games, story) == "asked"


@pytest.mark.parametrize(
    "copies",
    [
        ["Ana,Bo Ana,Cy Cy,Di", "Ana,Cy Cy,Di", "Ana,Bo Cy,Di"],
        ["Ana,Cy Ana,Di Cy,Di", "Ana,Ed Cy,Di"],
    ],
    ids=["into a lost play's equal", "beside a deleted play"],
)
@sqlite_only
def test_an_edit_that_may_be_of_another_play_is_asked_about(club, copies):
    def run(duels):
        lines = ["2025-01-02,Ed,Flo", *(f"2025-01-09,{duel}" for duel in duels.split())]
        file = Upload("plays.csv", sheet("date,winner,loser", *lines, "2025-01-16,Flo,Ed").encode())
        return import_log(club.actor, palmares.read(file), file.name)

    *_earlier, done = map(run, copies)
    assert (done.added, done.updated, done.held) == (0, 0, 1)


@pytest.mark.parametrize("fix", ["date", "title", "name", "sides", "title:name", "name:score"])
@sqlite_only
def test_a_sheet_of_one_corrected_row_is_not_doubled(club, fix):
    games = imported(club, 4, 1, dated=True, scored=True)
    assert {word_for(games, f"fix:{fix} {then}") for then in ("", "append")} <= {"right", "asked"}


@pytest.mark.parametrize("others", [0, 5])
@sqlite_only
def test_one_duel_alone_with_a_corrected_date_is_asked_about(club, others):
    games = imported(club, 4, 1 + others, dated=True, scored=True)
    number, row = games.rows.popitem()
    before = Counter(games.rows.values())
    games.rows = {number: row._replace(date="2025-06-01")}
    assert run_import(club.actor, games.asked())[0].held == 1
    run_import(club.actor, games.asked(answer=Answer.REPLACE))
    assert Counter(map(row_of, snapshot().log)) == before + games.all_rows()
