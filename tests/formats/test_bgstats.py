import json

import pytest
from uploads import log_of, outline, plays_in, refusal, upload

from palmares import read

PLAYERS = [
    *(
        {"id": at, "uuid": f"p{at}", "name": name}
        for at, name in enumerate(["Ana ", "Bo", "Cy", "Di"])
    ),
    {"id": 4, "name": "Joueur anonyme", "isAnonymous": True},
    {"id": 5, "name": "Automa", "metaData": '{"isNpc": 1}'},
    {"id": 6, "uuid": "p6", "name": "Ana"},
]
GAMES = [
    {"id": 1, "name": "Azul", "highestWins": True, "minPlayTime": 30, "maxPlayTime": 50},
    {"id": 2, "name": "Golf", "highestWins": False},
    {"id": 3, "name": "Rescue", "cooperative": True},
    {"id": 4, "name": "Chess", "highestWins": False, "noPoints": True},
]


def play(*scores, uuid="a", game=1, **more):
    entries = [
        {"playerRefId": at, "rank": 0, "winner": False, **score} for at, score in enumerate(scores)
    ]
    when = {"playDate": "2025-01-09 10:00:00", "modificationDate": "2025-01-09 12:00:00"}
    return {"uuid": uuid, "gameRefId": game, "playerScores": entries, **when, **more}


def export(*plays, players=PLAYERS, **more):
    return json.dumps({"players": players, "games": GAMES, "plays": plays, **more})


def won(score=None, **more):
    return {"winner": True, "score": score, **more}


def lost(score=None, **more):
    return {"score": score, **more}


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        (play(won("10"), lost("50"), lost("12+50")), "Ana > Cy > Bo"),
        (play(lost("9"), won("9"), lost("")), "Bo > Ana > (Cy)"),
        (play(won("9"), won("8"), lost("7")), "Ana = Bo > Cy"),
        (play(lost(), won(), lost()), "Bo > (Ana, Cy)"),
        (play(lost("3"), lost("4")), "Bo > Ana"),
        (play(lost(rank="1"), won(rank=3), lost(rank=2)), "Bo > Ana > Cy"),
        (play(won("9", rank=1), lost("2"), lost("5")), "Ana > Cy > Bo"),
        (play(won("70"), lost("90"), lost("80"), game=2), "Ana > Cy > Bo"),
        (play(won("95"), lost("90"), lost("80"), game=2, scoringSetting=1), "Ana > Bo > Cy"),
        (play(won("70"), lost("90"), lost("80"), game=2, scoringSetting=1), "Ana > Cy > Bo"),
        (play(won("9"), lost("5"), lost("2"), game=4), "Ana > Bo > Cy"),
        (play(won(team="0"), lost(team="1"), lost(team="0"), usesTeams=True), "Ana+Cy > (Bo)"),
        (play(won(team="0"), lost(team="1"), lost(team="1")), "Ana > (Bo, Cy)"),
        (play(won(team="0"), lost(team="0"), usesTeams=True), "Ana > (Bo)"),
        (play(won(team="0"), won(team="0"), usesTeams=True), "co-operative: Ana = Bo"),
        (play(lost(), lost(), lost(), game=3), "co-operative: (Ana, Bo, Cy)"),
        (play(lost("0"), lost("0")), "no result: Ana = Bo"),
        (play(won(), lost(), ignored=True), "marked as not counting: Ana > (Bo)"),
        (play(won()), "solo: Ana"),
        (play(won(), lost(playerRefId=5)), "solo: Ana > (Automa)"),
        (play(), "no players:"),
        (play(won(), lost(playerRefId=6)), "Ana > (Ana (2))"),
    ],
)
def test_who_won(record, expected):
    assert plays_in(export(record)) == [expected]


def test_each_anonymous_seat_is_a_guest():
    log = log_of(export(play(won(), lost(playerRefId=4), lost(playerRefId=4))))
    assert [entry.guest for entry in log.play(0).entries] == [False, True, True]


def test_seats():
    log = log_of(
        export(play(won(startPosition="2"), lost(startPlayer=True), lost(startPosition="")))
    )
    assert [entry.seat for entry in log.play(0).entries] == [2, 1, None]


def test_playing_time_comes_from_the_plays_or_else_the_box():
    timed = [
        play(won(), lost(), uuid=str(length), durationMin=length) for length in (0, 80, 100, 200)
    ]
    assert log_of(export(*timed)).titles[0].minutes == 100
    assert log_of(export(timed[0])).titles[0].minutes == 40


def test_plays_at_one_time_keep_their_order_in_the_file():
    first = play(won(), lost(), uuid="a", entryDate="2025-01-09 20:00:00")
    second = play(lost(), won(), uuid="b", entryDate="2025-01-09 21:00:00")
    assert plays_in(export(second, first)) == ["Bo > (Ana)", "Ana > (Bo)"]


@pytest.mark.parametrize("order", [1, -1])
def test_the_later_export_corrects_renames_and_deletes(order):
    earlier = export(*(play(won(), lost(), uuid=uuid) for uuid in "abc"))
    later = export(
        play(lost(), won(), uuid="A", modificationDate="2025-03-01 00:00:00"),
        players=[{"id": 0, "uuid": "p0", "name": "Ana R."}, PLAYERS[1]],
        deletedObjects=[
            {"uuid": "b", "modificationDate": "2025-02-01 00:00:00"},
            {"uuid": "a", "modificationDate": "2025-02-01 00:00:00"},
        ],
    )
    log = read([upload(earlier), upload(later)][::order])
    assert sorted(outline(log)) == [
        "Ana R. > (Bo)",
        "Bo > (Ana R.)",
        "deleted in the app: Ana R. > (Bo)",
    ]


def test_plays_without_ids_are_known_by_what_they_hold():
    shared = upload(export(play(won(), lost(), uuid=None)), "evening.bgsplay")
    assert len(read(shared, shared)) == 1
    assert len(read(shared, shared, all_new=True)) == 2


def test_a_play_that_points_at_nobody_is_wrong():
    assert "play 1: the play names a player" in refusal(export(play(won(), lost(playerRefId=99))))


@pytest.mark.parametrize(
    ("record", "unrated"),
    [
        (play(won("9"), won("8"), scoringSetting=4), "co-operative"),
        (play(lost("9"), lost("8"), scoringSetting=6), "co-operative"),
        (play(won(), won(), game=3, scoringSetting=1), "co-operative"),
        (play(won(), lost(), game=3, scoringSetting=3), ""),
    ],
)
def test_a_plays_own_scoring_says_whether_it_is_cooperative(record, unrated):
    assert log_of(export(record)).play(0).unrated == unrated


def test_two_phones_agree_on_titles_and_people():
    def phone(title, bo, uuid):
        document = {
            "games": [{"id": 1, "name": title, "bggId": 9209}],
            "players": [
                {"id": 0, "uuid": f"{uuid}0", "name": "Ana"},
                {"id": 1, "uuid": f"{uuid}1", "name": bo, "bggUsername": "Bo77"},
            ],
            "locations": [{"id": 3, "name": "The pub"}],
            "plays": [play(won(), lost(), uuid=uuid, locationRefId=3)],
        }
        return upload(json.dumps(document))

    log = read(phone("Ticket to Ride", "Dad", "a"), phone("Zug um Zug", "Bo", "b"))
    assert outline(log) == ["Ana > (Bo)"]
    assert [(title.name, title.bgg_id) for title in log.titles] == [("Ticket to Ride", 9209)]
    assert (log.play(0).location, log.play(0).entries[1].player_id) == ("The pub", "bgg:bo77")
