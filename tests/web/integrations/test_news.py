"""What is announced and sent to webhooks, for each way that the club can change."""

import pytest
from django.db import transaction
from standardwebhooks import Webhook
from web.events.running import Run
from web.integrations.receivers import Receiver, send_what_is_due
from web.processes import duel_json

from palmares.web.boards.services.seasons import close_season
from palmares.web.core.actors import COMMAND_LINE, Actor
from palmares.web.integrations.services import destinations
from palmares.web.models import Club, Delivery, Message, Play, Player
from palmares.web.names.services.erasing import erase_player
from palmares.web.plays.services import plays, reviews


@pytest.fixture
def receiver(club):
    with Receiver() as receiver:
        _row, receiver.secret = destinations.add_webhook(COMMAND_LINE, receiver.url)
        destinations.add_announcement(COMMAND_LINE, receiver.apprise)
        yield receiver


def news(receiver):
    """The webhooks and the announcements since the last call."""
    receiver.requests.clear()
    send_what_is_due()
    assert not Message.objects.exists()
    return [(each["type"], each["data"]) for each in receiver.hooks], receiver.said


def test_a_result_comes_with_its_changes_and_a_signature(club, receiver):
    play = club.record("Ana", "Bo")
    ((topic, data),), said = news(receiver)
    assert said == [
        "Ana beat Bo · Chess · 9 Jan 2025\n"
        "Main: Ana 1516 (+16), Bo 1484 (-16)\n"
        "New leader in Main: Ana"
    ]
    assert (topic, data["id"], data["sides"][0]["players"]) == ("play.recorded", play.id, ["Ana"])
    assert data["changes"] == club.api("get", f"plays/{play.id}/changes").json()["changes"]
    assert data["new_leaders"] == [{"board": "main", "players": ["Ana"]}]
    request = next(each for each in receiver.requests if each.path.startswith("/hook"))
    assert Webhook(receiver.secret).verify(request.body, request.headers)["data"] == data

    club.record("Ana", "Cy")
    assert "leader" not in news(receiver)[1][0]


def test_a_draw_is_told_as_one_with_its_event(club, receiver):
    sides = [{"players": [name], "place": 1} for name in ("Ana", "Bo")]
    club.api("post", "plays", {"date": "2025-01-09", "game": "Go", "event": "Cup", "sides": sides})
    assert news(receiver)[1][0].startswith("A draw between Ana and Bo · Go · Cup · 9 Jan 2025\n")


def test_announcements_are_in_the_clubs_language(club, receiver):
    Club.objects.update(language="fr")
    club.record("Ana", "Bo")
    assert "Désormais en tête de Main" in news(receiver)[1][0]


def test_every_change_to_a_play_is_told(club, receiver):
    bo = Actor.of(club.join("Bo"))
    number = club.record("Ana", "Bo").id

    def correct(**edits):
        body = club.api("get", f"plays/{number}").json() | edits
        assert club.api("put", f"plays/{number}", body).status_code == 200

    def told():
        ((topic, data),), said = news(receiver)
        winners = [each["player"] for each in data["changes"] if each["change"] > 0]
        return topic, data["cause"], winners, [text.split(" ")[0] for text in said]

    news(receiver)
    correct(sides=duel_json("Bo", "Ana")["sides"])
    assert told() == ("play.corrected", "corrected", ["Bo"], ["Corrected:"])
    club.undo()
    assert told() == ("play.corrected", "corrected", ["Ana"], ["Corrected:"])
    correct(note="Close")
    assert told() == ("play.corrected", "corrected", ["Ana"], [])
    reviews.dispute(bo, number)
    assert told() == ("play.corrected", "held", [], ["Ana"])
    assert "disputed" in receiver.said[0]
    reviews.settle(club.actor, number, Play.objects.get().revision)
    assert told() == ("play.corrected", "released", ["Ana"], ["Now"])
    plays.void(club.actor, number)
    plays.void(club.actor, number)
    assert told() == ("play.voided", "voided", [], ["Voided:"])
    plays.restore(club.actor, number)
    assert told() == ("play.recorded", "restored", ["Ana"], ["Restored:"])


def test_what_is_not_stored_is_not_told(club, receiver):
    with transaction.atomic():
        club.record("Ana", "Bo")
        assert Message.objects.exists()
        transaction.set_rollback(True)
    for _time in range(2):
        club.api("post", "plays", duel_json("Cy", "Di"), **{"Idempotency-Key": "once"})
    assert [data["sides"][0]["players"] for _topic, data in news(receiver)[0]] == [["Cy"]]


def test_an_import_is_one_message_and_so_is_undoing_it(club, receiver):
    sheet = "date,winner,loser\n2025-01-01,Ana,Bo\n2025-01-02,Ana,Cy\n2025-01-03,Bo,Cy\n"
    club.import_file(sheet)
    change = club.last_change()
    ((topic, data),), (said,) = news(receiver)
    assert (topic, data["added"]) == ("import.finished", 3)
    assert said.endswith("Added: 3. Changed: 0. Voided: 0.\nNew leader in Main: Ana")
    club.undo(change)
    assert [topic for topic, _data in news(receiver)[0]] == ["import.undone"]


def test_a_closed_season_names_its_champion(club, receiver):
    club.record("Ana", "Bo")
    news(receiver)
    close_season(club.actor, club.board, "2025")
    ((topic, data),), said = news(receiver)
    assert (topic, data["season"], data["champions"]) == ("season.closed", "2025", ["Ana"])
    assert said == ["Season 2025 of Main is closed.\nChampion: Ana"]


@pytest.mark.parametrize(
    ("system", "more", "rounds"),
    [("swiss", {"rounds": 2}, [1, 2]), ("round-robin", {}, [1, 2, 3]), ("knockout", {}, [1, 2])],
)
def test_each_round_is_told_once_and_then_the_finish(club, receiver, system, more, rounds):
    run = Run(club, system, **more)
    first, (opening,) = news(receiver)
    assert first[0][1]["pairings"] == run.read()["rounds"][0]["pairings"]
    assert opening.startswith("Open · Round 1\nTable 1: Ana – ")
    run.play_out()
    later, said = news(receiver)
    assert [data["round"] for topic, data in first + later if topic == "round.paired"] == rounds
    headings = [text.split("\n")[0] for text in said if text.startswith("Open")]
    assert headings == [*(f"Open · Round {n}" for n in rounds[1:]), "Open has finished."]
    assert (later[-1][0], later[-1][1]["standings"][0]["player"]) == ("event.finished", "Ana")


def test_an_erased_name_leaves_the_outbox(club, receiver):
    run = Run(club, "knockout", ["Zebulon", "Bo"])
    run.win("Zebulon", "Bo")
    club.record("Zebulon", "Bo", note="Zebulon was late")
    close_season(club.actor, club.board, "2025")
    receiver.status = 503
    send_what_is_due()
    erase_player(club.actor, Player.objects.get(name="Zebulon").id)
    receiver.status = 200
    Delivery.objects.update(due_at=Message.objects.first().at)
    hooks, said = news(receiver)
    assert len(hooks) == len(said) == 5
    assert "Zebulon" not in repr((hooks, said))
