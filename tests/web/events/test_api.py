"""Events through the API: each system to its end, and what is sent twice or wrongly."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from web.events.running import Run, names
from web.processes import Server, duel_json

from palmares.web.models import Change, Event, Play, Player


@pytest.mark.parametrize(
    ("system", "entrants", "more", "plays"),
    [
        ("swiss", 5, {"rounds": 3}, 6),
        ("round-robin", 3, {}, 3),
        ("round-robin", 6, {"groups": 2, "qualifiers": 2}, 9),
        ("double-round-robin", 2, {}, 2),
        ("knockout", 5, {"third_place": True}, 5),
        ("double-knockout", [["Ana", "Zed"], ["Bo", "Yan"], ["Cy", "Xi"]], {}, 4),
        ("tables", 7, {"rounds": 2}, 4),
        ("tables", 6, {"rounds": 2, "by_standing": True, "table_size": 3}, 4),
    ],
)
def test_each_system_is_played_to_its_end(club, system, entrants, more, plays):
    table = Run(club, system, entrants, **more).play_out()
    assert table["standings"][0]["player"].startswith("Ana")
    assert club.table()["plays"] == plays
    assert set(Play.objects.values_list("event", flat=True)) == {"Open"}
    assert Event.objects.get().finished


def test_a_swiss_waits_for_its_results(club):
    run = Run(club, "swiss", rounds=3)
    assert [each["sides"] for each in run.open()] == [[["Ana"], ["Cy"]], [["Dee"], ["Bo"]]]
    play = run.win("Cy", "Ana")
    refusal = run.pair()
    assert (refusal.status_code, "Dee – Bo" in refusal.json()["detail"]) == (409, True)
    stored = club.api("get", f"plays/{play}").json()
    assert (stored["game"], stored["event"], stored["round"]) == ("Chess", "Open", "1")
    assert {side["players"][0]: side["seat"] for side in stored["sides"]} == {"Ana": 1, "Cy": 2}


def test_a_result_sent_twice_is_one_and_another_is_refused(club):
    run = Run(club, "knockout", 2)
    number, key = run.open()[0]["id"], {"Idempotency-Key": "a"}
    sent = [run.send(number, [["Bo"], ["Ana"]], **each) for each in (key, key, {})]
    assert [each.json()["id"] for each in sent] == [Play.objects.get().id] * 3
    assert run.send(number, [["Ana"], ["Bo"]]).status_code == 409
    by_name = {"event": "open", "round": 1, "sides": [{"players": ["Ana"], "place": 1}]}
    by_name["sides"].append({"players": ["Bo"], "place": 2})
    assert club.api("post", "plays", by_name).status_code == 409
    assert Play.objects.count() == 1


def test_wrong_results_store_nothing(club):
    run = Run(club, "swiss")
    number, lines = run.open()[0]["id"], Change.objects.count()
    assert run.send(number, [["Ana"], ["Bo"]]).status_code == 422
    assert run.send(number, [["Ana"], ["Cy"], ["Newcomer"]]).status_code == 422
    assert run.send(number, [["Ana"]]).status_code == 422
    assert run.send(number + 99, [["Ana"], ["Cy"]]).status_code == 409
    assert (Change.objects.count(), Player.objects.count()) == (lines, 4)


@pytest.mark.parametrize(
    "wrong",
    [
        {"system": "suisse"},
        {"entrants": ["Ana"]},
        {"entrants": ["Ana", "ana "]},
        {"entrants": ["Ana", []]},
        {"entrants": ["Ana", ""]},
        {"entrants": [f"P{at}" for at in range(1001)]},
        {"rounds": 0},
        {"rounds": 10**9},
        {"name": " "},
        {"name": "A\0"},
        {"points": [0, 1, 2]},
        {"tie_breaks": ["XX"]},
    ],
)
def test_a_wrong_event_is_refused_whole(club, wrong):
    body = {"name": "Open", "game": "Go", "system": "swiss", "entrants": ["Ana", "Bo"]} | wrong
    assert club.api("post", "events", body).status_code == 422
    assert not Event.objects.exists() and not Player.objects.exists()


def test_two_processes_make_one_round_and_one_result(server):
    token = server.run("token")
    with Server(server.folder, server.environment.get("DATABASE_URL")) as other:
        both = [server.start(), other.start()] * 3

        def at_once(path, body):
            with ThreadPoolExecutor(len(both)) as pool:
                return list(pool.map(lambda each: each.call(path, token, body), both))

        event = {"name": "Open", "system": "swiss", "entrants": ["Ana", "Bo", "Cy", "Dee"]}
        created = at_once("/api/events", event)
        assert sorted(status for status, _body in created) == [201] + [422] * 5
        paired = at_once("/api/events/1/rounds", {})
        assert sorted(status for status, _body in paired) == [200] + [409] * 5
        (only,) = other.call("/api/events/1", token)[1]["rounds"]
        assert list(map(names, only["pairings"])) == [["Ana", "Cy"], ["Dee", "Bo"]]
        result = duel_json("Cy", "Ana") | {"pairing": only["pairings"][0]["id"]}
        answers = at_once("/api/plays", result)
        assert {(status, body["id"]) for status, body in answers} == {(201, 1)}
