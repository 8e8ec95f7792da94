"""Slips that would give a wrong table are refused, and services check who is asking."""

import io
import zipfile
from datetime import timedelta

import invented
import pytest
from web.clubs import in_order
from web.processes import duel_json

from palmares.rules.loading import preset
from palmares.web.accounts.services import accounts
from palmares.web.boards.services import boards
from palmares.web.core.actors import Actor, Forbidden
from palmares.web.core.changes import forget_cached_plays
from palmares.web.history.services import undoing
from palmares.web.imports.services import imports
from palmares.web.models import Board, Change, ClosedSeason, Club, Play, Player, Role
from palmares.web.names.services import erasing, names, titles
from palmares.web.plays.services import plays


@pytest.mark.parametrize(
    ("date", "cause"), [("2205-01-09", "is in the future"), ("0026-01-09", "is too long ago")]
)
def test_form_api_and_import_refuse_the_same_dates(club, date, cause):
    play = club.record("Ana", "Bo")
    assert cause in club.send("/record/", in_order("Ana", "Bo", date=date))
    corrected = in_order("Ana", "Bo", date=date, revision=play.revision)
    assert cause in club.send(f"/plays/{play.id}/correct/", corrected)
    assert cause in club.api("post", "plays", duel_json("Ana", "Bo", date)).json()["detail"]
    body = duel_json("Ana", "Bo", date) | {"revision": play.revision}
    assert club.api("put", f"plays/{play.id}", body).status_code == 422
    sheet = f"date,winner,loser\n2025-01-02,Cy,Di\n{date},Di,Cy\n"
    page = club.import_file(sheet)
    assert "row 3" in page and "Leave out wrong rows" in page
    assert list(Play.objects.values_list("date", flat=True)) == ["2025-01-09"]
    assert "1 added" in club.import_file(sheet, skip_invalid="on")


def test_tomorrow_and_old_chess_games_are_possible(club):
    today = Club.objects.get().today()
    for date, status in ((today + timedelta(1), 201), (today + timedelta(2), 422), ("1475", 201)):
        assert club.api("post", "plays", duel_json("Ana", "Bo", str(date))).status_code == status


@pytest.mark.parametrize(
    "edit",
    [
        lambda body: body.update(unrated="a friendly"),
        lambda body: body["sides"][0].update(handicap=0.8),
        lambda body: body["sides"][1].update(experience=9),
        lambda body: body["sides"][1].update(players=[], guests=["Bo"]),
    ],
    ids=["unrated", "handicap", "experience", "guest"],
)
def test_a_key_is_refused_for_a_play_that_differs_in_anything(club, edit):
    key, body = {"Idempotency-Key": "one"}, duel_json("Ana", "Bo")
    number = club.api("post", "plays", body, **key).json()["id"]
    club.send(club.player("Ana") + "name/", name="Anastasia")
    body["sides"].reverse()
    assert club.api("post", "plays", body, **key).json()["id"] == number
    body["sides"].reverse()
    edit(body)
    assert club.api("post", "plays", body, **key).status_code == 409
    assert Play.objects.count() == 1


def test_a_board_whose_plugin_is_gone_says_so_and_can_be_edited(club):
    play = club.record("Ana", "Bo")
    club.send("/boards/main/2025/close/")
    club.record("Ana", "Bo", date="2024-01-09")
    Board.objects.update(preset="gone", values={"stake": [20], "min_plays": 1})
    ClosedSeason.objects.update(preset="gone")
    forget_cached_plays()
    for path in ("/", f"/plays/{play.id}/", club.player("Ana"), club.title("Chess")):
        assert 'The plug-in "gone" is missing' in club.page(path, season="all"), path
        assert "1516" in club.page(path, season=2025), path
    for path in ("/titles/", "/organise/", "/tonight/", "/boards/main/lab/"):
        assert club.organiser.get(path).status_code == 200, path
    assert club.api("get", "boards").json()[0]["rules"]["stake"] == [20]
    archive = zipfile.ZipFile(io.BytesIO(club.organiser.get("/organise/export/club.zip").content))
    assert b"stake = [20]" in archive.read("rules/main.toml")

    def save(query=""):
        page = club.organiser.get(f"/boards/main/edit/{query}")
        assert page.status_code == 200
        rules = preset("elo").values() | {"min_plays": 1}
        sent = {f"rule-{key}": str(v) for key, v in rules.items() if v not in (None,)}
        club.send(f"/boards/main/edit/{query}", sent, name="Renamed", sides="any")
        return Board.objects.get()

    assert "gone this plug-in is missing" in club.page("/boards/main/edit/")
    board = save()
    assert (board.name, board.preset, board.values["stake"]) == ("Renamed", "gone", [20])
    assert save("?preset=elo").values == {"min_plays": 1}
    assert club.values()["Ana"] > 1500


def test_services_refuse_a_member_whatever_route_calls_them(club):
    play, member = club.record("Ana", "Bo"), Actor.of(club.max)
    ana, bo = (Player.objects.get(name=name).id for name in ("Ana", "Bo"))
    changes, other = Change.objects.count(), invented.play("Bo", "Ana", date="2025-01-09")
    for service, *arguments in [
        (plays.correct, play.id, other, play.revision),
        (plays.void, play.id),
        (imports.import_log, invented.log_of(other), "plays.csv"),
        (undoing.undo, club.last_change().id),
        (names.rename, Player, ana, "Anna"),
        (names.merge, Player, ana, bo),
        (erasing.erase_player, ana),
        (titles.grade_all, invented.TITLES),
        (boards.add_board, "Mine", preset("elo")),
        (boards.remove_board, club.board.id),
        (accounts.invite, Role.ORGANISER),
        (accounts.set_role, club.max.id, Role.ORGANISER),
        (accounts.password_link, club.olga),
        (accounts.issue_token, "mine"),
    ]:
        with pytest.raises(Forbidden):
            service(member, *arguments)
    assert Change.objects.count() == changes
    plays.void(member, plays.record(member, other).id)
