import pytest
from web.processes import duel_json

from palmares.web.models import Play, Player

ANA = {"players": ["Ana"], "place": 1}


def test_a_posted_play_is_rated(club):
    response = club.api("post", "plays", duel_json("Anne", "Michel"))
    assert (response.status_code, response.json()["id"]) == (201, Play.objects.get().id)
    table = club.table("rules=elo")
    assert (table["plays"], table["skipped"], table["rules"]["k"]) == (1, [], 16)
    first = {"rank": 1, "player": "Anne", "value": 1508, "deviation": None, "plays": 1}
    assert first.items() <= table["standings"][0].items()


def test_a_key_stores_its_play_once(club):
    key = {"Idempotency-Key": "any text " * 100}
    first, again = (club.api("post", "plays", duel_json("Ana", "Bo"), **key) for _ in range(2))
    assert (again.status_code, again.json()) == (201, first.json())
    assert club.api("post", "plays", duel_json("Cy", "Di"), **key).status_code == 409
    assert Play.objects.count() == 1
    club.api("post", "plays", duel_json("Ana", "Bo"))
    assert Play.objects.count() == 2


def test_teams_guests_and_scores(club):
    sides = [
        {"players": ["Ana", "Bo"], "score": 7},
        {"players": ["Cy"], "guests": ["Ana"], "score": 9},
    ]
    club.api("post", "plays", {"sides": sides})
    assert club.values() == {"Cy": 1516, "Ana": 1484, "Bo": 1484}


@pytest.mark.parametrize(
    "body",
    [
        "{not json",
        [],
        {"sides": []},
        {"sides": [ANA, {"players": []}]},
        {"sides": [ANA, {"players": ["ana"], "place": 2}]},
        {"sides": [ANA, {"players": ["Bo"], "plcae": 2}]},
        {"sides": [ANA, {"players": ["Bo"], "place": 0}]},
        {"sides": [ANA, {"players": ["Bo"], "seat": 10**400}]},
        {"sides": [ANA, {"players": ["B\0o"]}]},
        {"sides": [ANA, {"players": ["x" * 300]}]},
        '{"sides": [{"players": ["\\ud800"]}]}',
        '{"sides": [{"players": ["Ana"], "score": NaN}]}',
        duel_json("Ana", "Bo", date="2025-02-30"),
        duel_json("Ana", "Bo") | {"game": "x" * 2**21},
    ],
    ids=lambda body: str(body)[:50],
)
def test_a_wrong_play_is_refused_and_leaves_nothing(club, body):
    response = club.api("post", "plays", body)
    assert response.status_code in (400, 413, 422)
    assert response.json()["detail"]
    assert not Play.objects.exists()
    assert not Player.objects.exists()


def test_reading_correcting_and_voiding(club):
    address = f"plays/{club.record('Ana', 'Bo').id}"
    play = club.api("get", address).json()
    play["sides"][0]["place"] = 3
    assert club.api("put", address, play).status_code == 200
    assert club.values() == {"Bo": 1516, "Ana": 1484}
    assert club.api("put", address, play | {"game": "Go"}).status_code == 409
    assert club.api("delete", address).status_code == 204
    assert club.values() == {}


def test_rules_are_a_presets_name_and_never_a_file(club, tmp_path):
    (tmp_path / "rules.toml").write_text("k = 99")
    assert club.api("get", f"standings?rules={tmp_path}/rules.toml").status_code == 422
    assert club.api("get", "standings?board=none").status_code == 404
    assert [board["slug"] for board in club.api("get", "boards").json()] == ["main"]
