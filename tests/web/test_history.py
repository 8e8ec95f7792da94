"""Every change is noted and can be taken back. Names can be joined, changed and erased."""

import re

import pytest
from django.apps import apps
from django.conf import settings
from django.db import connection
from web.clubs import form_of, in_order

from palmares.web.models import Member, Play


def state(club):
    pages = [club.page(path) for path in ("/", "/titles/", "/organise/")]
    return club.table(), club.table("board=main&season=2025"), pages


CHANGES = {
    "record": lambda club, play: club.send("/record/", in_order("Bo", "Ana")),
    "correct": lambda club, play: club.send(
        f"/plays/{play.id}/correct/", in_order("Bo", "Ana", revision=play.revision)
    ),
    "void": lambda club, play: club.send(f"/plays/{play.id}/void/"),
    "merge": lambda club, play: club.send(club.player("Cy") + "name/", into="Ana"),
    "rename": lambda club, play: club.send(club.player("Cy") + "name/", name="Cyril"),
    "merge titles": lambda club, play: club.send(club.title("Go") + "name/", into="Chess"),
    "grade": lambda club, play: club.send(club.title("Go") + "grades/", luck=5),
    "remove board": lambda club, play: club.send("/boards/other/remove/"),
    "reorder": lambda club, play: club.send("/boards/other/first/"),
    "close season": lambda club, play: club.send("/boards/main/2025/close/"),
    "publish": lambda club, play: club.publish(),
    "start": lambda club, play: club.upload(
        "player,rating\nAna,1700\n", path="/boards/main/start/"
    ),
    "import": lambda club, play: club.import_file(
        "date,game,winner,loser\n2025-05-01,Hive,Ed,Bo\n"
    ),
}


@pytest.mark.parametrize("name", CHANGES)
def test_undoing_puts_everything_back(club, name):
    club.add_board("Other", "elo")
    play = club.record("Ana", "Bo")
    club.record("Cy", "Bo", game="Go")
    before = state(club)
    CHANGES[name](club, play)
    assert state(club) != before
    change = club.last_change()
    assert "Undone: " in club.undo(change)
    assert state(club) == before
    assert "cannot be undone, or has been already" in club.undo(change)


def test_the_history_says_who_changed_what(club):
    club.member.post("/record/", in_order("Ana", "Bo"))
    play = Play.objects.get()
    club.send(f"/plays/{play.id}/correct/", in_order("Bo", "Ana", revision=play.revision))
    page = club.page("/organise/history/")
    assert "1st Ana, 2nd Bo 9 Jan 2025 · Chess · 1st Bo, 2nd Ana Olga" in page
    assert "recorded 9 Jan 2025 · Chess · 1st Ana, 2nd Bo Max" in page


def test_an_older_change_is_not_undone_over_a_later_one(club):
    club.record("Ana", "Bo")
    club.send(club.title("Chess") + "grades/", luck=4)
    older = club.last_change()
    club.send(club.title("Chess") + "grades/", luck=5)
    assert "Undo the later change first" in club.undo(older)
    club.undo()
    assert "The change is undone" in club.undo(older)


def test_two_players_who_met_cannot_be_merged(club):
    play = club.record("Ana", "Anna")
    assert f"correct these plays: {play.id}." in club.send(
        club.player("Anna") + "name/", into="Ana"
    )
    club.send(f"/plays/{play.id}/void/")
    club.send(club.player("Anna") + "name/", into="Ana")
    assert "Ana is in this play twice" in club.send(f"/plays/{play.id}/restore/")
    assert "Ana is in this play twice" in club.send("/record/", in_order("Ana", "Anna"))


def test_a_former_name_still_matches_until_it_is_separated(club):
    club.record("Bo", "Ana")
    address = club.player("Bo") + "name/"
    assert "already exists" in club.send(address, name="ANA")
    club.send(address, name="Boris")
    club.record("Bo", "Cy")
    assert club.values()["Boris"] == 1531.26
    club.send(address, separate="bo")
    assert club.values()["Boris"] == club.values()["Bo"] == 1516


def test_erasing_a_name_leaves_no_trace_and_moves_no_rating(club):
    club.import_file("date,winner,loser\n2025-01-02,Maximilian,Maxine\n", "max_plays.csv")
    club.send(club.player("Maximilian") + "name/", name="Max")
    rows = [{"player": n, "team": "Max & co", "place": 1} for n in ("Max", "Bo")]
    club.send("/record/", form_of(*rows, {"player": "maximilian", "guest": "on", "place": 2}))
    club.send("/boards/main/2025/close/")
    club.upload("winner,loser\nMaximilian,Bo\n")
    before, address = club.values(), club.player("Max")

    offered = club.organiser.get(address + "erase/").content.decode()
    everything = re.findall(r'name="replace" value="(\w+)"', offered)
    club.send(address + "erase/", replace=everything, account=club.max.id)

    after = club.values()
    assert after.pop(f"Former player {address.split('/')[2]}") == before.pop("Max")
    assert after == before
    assert "Former player" in club.page("/boards/main/", season=2025)
    assert not Member.objects.get(id=club.max.id).is_active
    stored = repr(
        [list(model.objects.values()) for model in apps.get_app_config("club").get_models()]
    )
    assert "Maxine" in stored
    for trace in ("maximilian", "'max'", "max & co", "max_plays"):
        assert trace not in stored.lower()
    if connection.vendor == "sqlite":
        files = settings.DATA_FOLDER.glob("club.sqlite3*")
        assert not any(b"aximilian" in file.read_bytes() for file in files)
    again = club.import_file("date,winner,loser\n2025-01-02,Maximilian,Maxine\n")
    assert "0 added, 1 already present" in again


@pytest.mark.parametrize("merged_by", ["organiser", "import"])
def test_taking_a_merged_name_leaves_each_name_its_own_plays(club, merged_by):
    club.record("Anne", "Bo")
    sheet = "date,winner,loser\n" + "2025-01-02,Ann,Cy\n" * 3
    club.import_file(sheet, **({"same-as:Ann": "Anne"} if merged_by == "import" else {}))
    if merged_by == "organiser":
        club.send(club.player("Ann") + "name/", into="Anne")
    before = club.values()
    assert "Ann " in club.send(club.player("Anne") + "name/", name="Ann")
    assert club.values() == {"Ann": before.pop("Anne"), **before}
    club.record("Ann", "Bo")
    club.send(club.player("Ann") + "name/", separate="anne")
    plays = {row["player"]: row["plays"] for row in club.table()["standings"]}
    assert (plays["Ann"], plays["Anne"]) == (4, 1)


def test_taking_a_merged_titles_name_keeps_the_grades_and_the_leaderboards(club):
    club.record("Ana", "Bo", game="Chess")
    club.record("Ana", "Bo", game="Echecs")
    club.send(club.title("Chess") + "grades/", luck=5, duration=3, difficulty=4)
    club.add_board("Points", "club-points", titles=[int(club.title("Chess").split("/")[2])])
    club.send(club.title("Echecs") + "name/", into="Chess")
    before = club.values("board=points")
    club.send(club.title("Chess") + "name/", name="echecs")
    assert club.values("board=points") == before != {}
    assert "echecs" in club.page("/titles/")


def test_erasing_reaches_why_a_play_is_unrated_tokens_and_the_year_of_birth(club):
    club.record("Quentin", "Bo")
    club.record("Ana", "Bo", unrated="QUENTIN knocked the table over")
    club.upload(
        "player,rating,born\nQuentin,1600,1987\nAna,1500,1990\n", path="/boards/main/start/"
    )
    start = club.last_change()
    club.send("/organise/tokens/", name="Quentin's phone", role="member")
    club.send(club.player("Quentin") + "erase/")

    rows = [list(model.objects.values()) for model in apps.get_app_config("club").get_models()]
    assert "quentin" not in repr(rows).lower()
    assert "'born': 1987" not in repr(rows)
    assert "'born': 1990" in repr(rows)
    assert "knocked the table over" in club.page("/plays/")
    assert "The change is undone" in club.undo(start)
