"""A play that is read and sent back stays as it is, and an edit changes only what it says."""

import random

import pytest
from web.clubs import form_of

from palmares import Entry, Log, Play
from palmares.web import models
from palmares.web.imports.services.imports import import_log
from palmares.web.names.services import names
from palmares.web.names.services.erasing import erase_player

NAMES = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida"]
SHEET = """play,date,game,player,sets,event,round,location,pace,play_note,player_id
1,2025-01-09,Chess,Ana,11 9 11,Open,1,Hall,blitz,Windy,7
1,2025-01-09,Chess,Bo,7 11 5,Open,1,Hall,blitz,Windy,8
"""


def any_play(rng):
    pick, free = rng.choice, rng.sample(NAMES, 9)
    placed, with_sets, entries = rng.random() < 0.5, rng.random() < 0.2, []
    for side in range(pick([0, 1, 2, 2, 2, 3])):
        size = pick([1, 1, 2, 3])
        team = pick([f"Team {side}", str(3 - side)]) if size > 1 or rng.random() < 0.2 else ""
        place = pick([1, 2, 3, None]) if placed else None
        sets = (pick([3, 11]), pick([5, 10.5])) if with_sets else ()
        for _member in range(size):
            guest, name = rng.random() < 0.3, free.pop()
            entry = Entry(pick(["Guest", name]) if guest else name, place, team, guest=guest)
            entry = entry._replace(
                score=None if with_sets else pick([None, 0, 3, 5, 5, 2.5]),
                seat=pick([None, 1, 2]),
                handicap=pick([None, 0, 0.8]),
                experience=pick([None, 4]),
                note=pick(["", "DNF"]),
                sets=sets,
                player_id=pick(["", f"id-{name}"]),
            )
            entries.append(entry)
    return Play(
        rng.sample(entries, len(entries)),
        pick([None, "2024-??-??", "2025-03-??", "2025-01-09", "2025-01-09 20:30:05"]),
        pick(["", "Chess", "Golf"]),
        unrated=pick(["", "", "co-operative", "rain"]),
        event=pick(["", "Open"]),
        pace=pick(["", "rapid"]),
        note=pick(["", "x" * 1200]),
    )


def stored(club, *plays):
    import_log(club.actor, Log.from_plays(plays), "plays.csv", all_new=True)
    return list(models.Play.objects.order_by("id"))


def edited(club, number, edit):
    body = club.api("get", f"plays/{number}").json()
    edit(body)
    answer = club.api("put", f"plays/{number}", body)
    assert answer.status_code == 200, answer.content
    return answer.json()


def keep_first_release_keys(body):
    old = ("players", "guests", "place", "score", "seat", "handicap", "experience")
    body["sides"] = [{key: side[key] for key in old} for side in body["sides"]]
    for key in ("event", "round", "location", "pace", "note"):
        del body[key]


def test_sending_back_what_was_read_changes_nothing(club):
    rng = random.Random(1)
    crowd = Play([Entry(f"P{at}", 1 + (at > 0), "many" * (at > 0)) for at in range(202)])
    rows = stored(club, *(any_play(rng) for _ in range(25)), crowd)
    facts, last = [row.facts() for row in rows], club.last_change()
    for row in rows:
        edited(club, row.id, lambda body: None)
        edited(club, row.id, keep_first_release_keys)
    assert club.last_change() == last
    # With another key edited, the play is stored again, and must come out the same.
    for row, before in zip(rows, facts, strict=True):
        if len(before["entries"]) == len(crowd.entries):
            continue
        edited(club, row.id, lambda body: body.update(location="Hall"))
        row.refresh_from_db()
        assert row.facts() == before | {"location": "Hall"}


def test_editing_a_side_s_key_does_what_it_says(club):
    rng = random.Random(2)
    plays = [play for _ in range(50) if (play := any_play(rng)).entries]
    for row in stored(club, *(play for play in plays if not play.entries[0].sets)):
        body = club.api("get", f"plays/{row.id}").json()
        side = rng.choice(body["sides"])
        key, value = rng.choice(
            [
                *(("score", 6), ("score", 6), ("score", None), ("seat", 4), ("handicap", None)),
                *(("experience", 9), ("players", ["Zoé"]), ("players", [*side["players"], "Zoé"])),
                ("players", side["players"][::-1]),
                ("guests", [] if side["players"] else ["Visitor"]),
            ]
        )
        side[key] = value
        answer = club.api("put", f"plays/{row.id}", body).json()
        # A side shows its first member's seat, who may be the one that was taken out.
        figures = () if key in ("players", "guests") else ("seat", "handicap", "experience")
        keys = ("players", "guests", "score", *figures)
        for sent, now in zip(body["sides"], answer["sides"], strict=True):
            assert {key: now[key] for key in keys} == {key: sent[key] for key in keys}, (key, body)


@pytest.fixture
def teams(club):
    scores = {"Ana": 3, "Bo": 4, "Cy": 5, "Di": 5}
    entries = [Entry(name, team="AB"[name > "C"], score=scores[name]) for name in scores]
    return stored(club, Play(entries, "2025-01-09"))[0].id


def test_teams_show_the_scores_that_decide(club, teams):
    assert [side["score"] for side in edited(club, teams, lambda body: None)["sides"]] == [7, 10]
    assert club.values() == {"Cy": 1516, "Di": 1516, "Ana": 1484, "Bo": 1484}
    edited(club, teams, lambda body: body["sides"][0].update(score=8))
    assert club.values()["Cy"] == 1516


def test_a_member_s_own_score_can_be_edited(club, teams):
    answer = edited(club, teams, lambda body: body["sides"][0]["members"][0].update(score=9))
    assert [side["score"] for side in answer["sides"]] == [13, 10]
    assert club.values()["Ana"] == 1516
    body = answer
    body["sides"][0]["members"][0]["name"] = "Zoé"
    assert club.api("put", f"plays/{teams}", body).status_code == 422


def test_a_correction_keeps_the_spelling_that_a_merge_can_separate(club):
    row = club.record("Ann", "Bo")
    club.record("Anne", "Bo")
    ann, anne = (models.Player.objects.get(name=name).id for name in ("Ann", "Anne"))
    names.merge(club.actor, models.Player, ann, anne)
    edited(club, row.id, lambda body: body.update(note="Close"))
    assert row.facts()["entries"][0]["player_id"] == ann


def test_the_api_takes_sets_and_the_play_s_details(club):
    sides = [{"players": ["Ana"], "sets": [11, 9, 11]}, {"players": ["Bo"], "sets": [7, 11, 5]}]
    body = {"sides": sides, "note": "Windy", "location": "Hall", "round": 3, "pace": "Blitz"}
    play = club.api("get", f"plays/{club.api('post', 'plays', body).json()['id']}").json()
    assert [(side["sets"], side["score"]) for side in play["sides"]] == [
        ([11, 9, 11], 2),
        ([7, 11, 5], 1),
    ]
    assert [play[key] for key in ("note", "location", "round", "pace")] == [
        *("Windy", "Hall", "3", "blitz")
    ]
    assert club.values() == {"Ana": 1516, "Bo": 1484}
    uneven = [sides[0], sides[1] | {"sets": [7]}]
    for wrong in ({"pace": "slow"}, {"sides": uneven}, {"note": "x" * 1001}):
        assert club.api("post", "plays", body | wrong).status_code == 422


def exported(club):
    return club.organiser.get("/organise/export/plays.csv").getvalue().decode("utf-8-sig")


def test_a_correction_on_the_form_keeps_them_and_the_history_shows_the_difference(club):
    club.import_file(SHEET)
    row = models.Play.objects.get()
    address = f"/plays/{row.id}/correct/"
    assert 'value="11-7 9-11 11-5"' in club.organiser.get(address).content.decode()
    ana = {"player": "Ana", "score": 2, "sets": "11 9 11", "seat": 2}
    bo = {"player": "Bo", "score": 1, "sets": "7 11 5"}
    club.send(address, form_of(ana, bo, mode="scores", revision=row.revision))
    lines = exported(club).splitlines()
    assert lines[0].endswith("sets,event,round,location,pace,play_note,player_id")
    assert lines[1].endswith("11 9 11,Open,1,Hall,blitz,Windy,7")
    assert "Seat (Ana) = 2" in club.page("/organise/history/")


def test_erasing_a_player_takes_their_id_and_their_name_in_a_note(club):
    club.import_file(SHEET.replace("Windy", "Ana slipped").replace(",7\n", ",FIDE-7\n"))
    edited(club, models.Play.objects.get().id, lambda body: body.update(round="2"))
    erase_player(club.actor, models.Player.objects.get(name="Ana").id)
    everything = exported(club) + repr(list(models.Change.objects.values_list("before", "after")))
    assert "slipped" in everything
    assert "Ana" not in everything
    assert "FIDE-7" not in everything
