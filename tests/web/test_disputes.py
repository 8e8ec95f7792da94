"""Disputes and confirmation. Elo has K = 32, so a first win gives 1516."""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import invented
import pytest
from commands import palmares
from django.utils import timezone
from web.clubs import form_of, text_of
from web.phones import sqlite_only
from web.processes import duel_json
from web.test_following import FIRST, REVERSED
from web.test_whole_club import export, files_of, new_club

from palmares.plays import records
from palmares.web.accounts.services import accounts, links
from palmares.web.core.actors import Actor, Forbidden
from palmares.web.hosting.backups import back_up
from palmares.web.hosting.maintenance import Task
from palmares.web.models import Change, Member, Play, Role
from palmares.web.plays.services import plays, reviews

ANA_WON, BO_WON = {"Ana": 1516, "Bo": 1484}, {"Bo": 1516, "Ana": 1484}
SETTINGS = {"name": "Club", "language": "en", "time_zone": "UTC", "confirmation_days": 3}


@pytest.fixture
def ana(club):
    return club.join("Ana")


@pytest.fixture
def bo(club):
    return club.join("Bo")


@pytest.fixture
def confirming(club):
    club.send("/organise/settings/", SETTINGS, confirmation="on")


def result(*finish, **more):
    return invented.play(*finish, date="2025-01-09", game="Chess", **more)


def record(member, *finish):
    return plays.record(Actor.of(member), result(*finish))


def correct(member, play, *finish, **more):
    seen = Play.objects.get(id=play.id).revision
    plays.correct(Actor.of(member), play.id, result(*finish)._replace(**more), seen)


def answer(browser, play, do, **more):
    fields = {"do": do, "revision": Play.objects.get(id=play.id).revision} | more
    return browser.post(f"/plays/{play.id}/review/", fields).status_code


def is_asked(browser):
    return "need your answer: 1" in text_of(browser.get("/"))


def days_pass(monkeypatch, days):
    later = timezone.now() + timedelta(days=days)
    monkeypatch.setattr(timezone, "now", lambda: later)


def test_a_disputed_play_counts_nowhere_until_the_dispute_is_withdrawn(club, ana, bo):
    play = record(ana, "Ana", "Bo")
    assert "Chess" in text_of(bo.browser.get("/me/plays/"))
    assert "Chess" not in text_of(ana.browser.get("/me/plays/"))
    assert answer(club.member, play, "dispute") == 403
    assert answer(bo.browser, play, "dispute", reason="x" * 301) == 400
    answer(bo.browser, play, "dispute", reason="I <b>won</b>")

    assert (club.values(), club.table()["skipped"][0]["reason"]) == ({}, "disputed")
    assert "Bo disputes this play. I <b>won</b>" in club.page(f"/plays/{play.id}/")
    assert "Chess disputed" in club.page("/plays/", on_hold="on")
    assert [is_asked(each) for each in (ana.browser, club.organiser, bo.browser)] == [
        True,
        True,
        False,
    ]
    body = club.api("get", f"plays/{play.id}").json()
    assert club.api("put", f"plays/{play.id}", body).json()["on_hold"] == "disputed"
    club.publish()
    assert "won" not in text_of(club.visitor.get(f"/plays/{play.id}/"))

    assert answer(ana.browser, play, "withdraw") == answer(ana.browser, play, "settle") == 403
    answer(bo.browser, play, "withdraw")
    assert club.values() == ANA_WON
    assert "Dispute of play" in club.page("/organise/history/")
    club.undo()
    assert club.values() == {}


def test_a_disputed_play_adds_no_experience_here_or_in_the_command(club, bo, tmp_path):
    club.upload("game,luck,duration,difficulty\nChess,5,5,5\n", path="/organise/grades/")
    club.add_board("Points", "club-points-original")
    answer(bo.browser, club.record("Ana", "Bo"), "dispute")
    club.record("Ana", "Bo", date="2025-01-10")
    # Category 5, at the first step of 0.2, times placements of 2 and -1.
    assert club.values("board=points") == {"Ana": 2, "Bo": -1}
    for name in ("plays.csv", "games.csv"):
        (tmp_path / name).write_bytes(club.organiser.get(f"/organise/export/{name}").getvalue())
    files = [tmp_path / "plays.csv", "--games", tmp_path / "games.csv"]
    printed = palmares("rank", *files, "--rules", "club-points-original", "--format", "json").json()
    assert printed["standings"] == club.table("board=points")["standings"]
    assert printed["skipped"][0]["reason"] == "disputed"


def test_the_recorder_may_correct_an_old_play_only_while_another_disputes_it(
    club, ana, bo, monkeypatch
):
    play = record(ana, "Ana", "Bo")
    days_pass(monkeypatch, 30)
    answer(ana.browser, play, "dispute")
    with pytest.raises(Forbidden):
        correct(ana, play, "Bo", "Ana")
    answer(bo.browser, play, "dispute")
    correct(ana, play, "Ana", "Bo", note="It was so")
    assert club.values() == {}
    correct(ana, play, "Bo", "Ana")
    assert club.values() == BO_WON
    with pytest.raises(Forbidden):
        correct(ana, play, "Ana", "Bo")
    club.undo()
    assert "Bo disputes" in club.page(f"/plays/{play.id}/")


def test_an_organiser_settles_for_good_and_a_merged_player_keeps_their_say(club, bo):
    play = club.record("Ana", "Bob")
    club.send(club.player("Bo") + "name/", into="Bob")
    answer(bo.browser, play, "dispute")
    assert answer(club.organiser, play, "settle", revision=play.revision) == 409
    answer(club.organiser, play, "settle")
    assert answer(bo.browser, play, "dispute") == 403
    assert club.values() == {"Ana": 1516, "Bob": 1484}


def test_a_later_export_does_not_overrule_a_dispute(club, bo):
    club.import_file(FIRST, "first.json")
    play = Play.objects.get()
    answer(bo.browser, play, "dispute")
    club.import_file(REVERSED, "later.json")
    assert club.values() == {}
    answer(bo.browser, play, "withdraw")
    club.import_file(REVERSED, "later.json")
    assert club.values() == BO_WON


def test_only_an_opponent_confirms_and_a_correction_needs_it_again(club, confirming, ana, bo):
    cy = club.join("Cy")
    team = [records.Entry(name, 1, "A") for name in ("Ana", "Cy")]
    play = plays.record(Actor.of(ana), records.Play([*team, records.Entry("Bo", 2)], "2025-01-09"))
    assert club.table()["skipped"][0]["reason"] == "unconfirmed"
    assert [is_asked(each.browser) for each in (ana, cy, bo)] == [False, False, True]
    for browser in (ana.browser, cy.browser, club.member):
        assert answer(browser, play, "confirm") == 403
    answer(bo.browser, play, "confirm")
    assert club.table()["plays"] == 1
    correct(ana, play, "Ana", "Bo")
    assert answer(bo.browser, play, "confirm", revision=play.revision) == 409
    assert club.values() == {}
    answer(bo.browser, play, "confirm")
    assert club.values() == ANA_WON
    assert "The change is undone" in club.undo(club.last_change())
    assert club.values() == {}


def test_who_is_believed_at_once(club, confirming, ana, bo):
    club.record("Cy", "Di")
    club.import_file("winner,loser\nEd,Flo\n")
    club.api("post", "plays", duel_json("Gus", "Hal"))
    record(ana, "Ana")
    assert not Play.objects.filter(review__isnull=False).exists()

    links.link_new_player(club.actor, club.olga.id, "Olga")
    own = record(Member.objects.get(id=club.olga.id), "Olga", "Bo")
    assert answer(club.organiser, own, "confirm") == 403
    assert answer(club.organiser, record(club.max, "Olga", "Bo"), "confirm") == 403

    token = accounts.issue_token(club.actor, "Scoreboard", Role.MEMBER)
    sent = Play.objects.get(
        id=club.api("post", "plays", duel_json("Ana", "Bo"), token).json()["id"]
    )
    assert (answer(ana.browser, sent, "confirm"), answer(bo.browser, sent, "confirm")) == (403, 302)
    assert answer(club.organiser, record(ana, "Ana", "No account"), "confirm") == 302


def test_the_days_confirm_a_play_once_unless_it_is_disputed(club, confirming, ana, bo, monkeypatch):
    play = record(ana, "Ana", "Bo")
    answer(bo.browser, record(ana, "Ana", "Bo"), "dispute")
    days_pass(monkeypatch, 2.9)
    reviews.confirm_overdue()
    assert club.values() == {}
    days_pass(monkeypatch, 0.2)
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(Task.run, [Task("Confirming", reviews.confirm_overdue, 1)] * 2))
    assert club.values() == ANA_WON
    assert Change.objects.filter(action="auto-confirm").count() == 1
    assert "2nd Bo Automatically" in club.page(f"/plays/{play.id}/")
    assert "The change is undone" in club.undo(play.added)
    assert club.values() == {}


@sqlite_only
def test_a_server_confirms_what_became_due_while_it_was_stopped(
    club, confirming, ana, server, monkeypatch
):
    days_pass(monkeypatch, -4)
    record(ana, "Ana", "Bo")
    server.run("restore", back_up().resolve())
    server.start()
    deadline = time.monotonic() + 30
    while not server.call("/api/standings", club.token)[1]["plays"]:
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_plays_stop_waiting_when_the_club_stops_asking(club, confirming, ana):
    record(ana, "Ana", "Bo")
    club.send("/organise/settings/", SETTINGS)
    assert club.values() == ANA_WON


def test_turning_a_result_by_its_scoring_needs_a_new_confirmation(club, ana, bo, confirming):
    rows = {"player": "Ana", "score": 4}, {"player": "Bo", "score": 9}
    ana.browser.post("/record/", form_of(*rows, mode="highest"))
    answer(bo.browser, play := Play.objects.get(), "confirm")
    sent = form_of(*rows, mode="lowest", revision=Play.objects.get().revision)
    said = text_of(ana.browser.post(f"/plays/{play.id}/correct/", sent, follow=True))
    assert club.values() == {}
    assert "Corrected." in said and "Title changed: Chess" in club.page("/organise/history/")
    answer(bo.browser, play, "confirm")
    assert club.values() == ANA_WON


def test_plays_go_on_waiting_when_the_club_moves(club, ana, bo, confirming, monkeypatch):
    record(ana, "Ana", "Bo")
    disputed = record(ana, "Cy", "Bo")
    answer(bo.browser, disputed, "dispute", reason="I won")
    data = export(club)
    assert b"I won" not in b"".join(files_of(data).values())
    club = new_club()
    club.import_file(data, "club.zip")
    assert club.values() == {}
    days_pass(monkeypatch, 4)
    reviews.confirm_overdue()
    assert club.values() == ANA_WON
    assert "disputed before the club moved" in club.page(f"/plays/{disputed.id}/")
    answer(club.organiser, disputed, "settle")
    assert "Cy" in club.values()
