"""What an import keeps besides results, and how its text is read."""

import json

from palmares.web.models import Entry, Play, Player, Title
from palmares.web.names.services.erasing import erase_player

TRF = (
    "012 Invented open\n042 26/09/22\n"
    f"001    1 w    {'Ana':33} 1800 FRA {11:11} 2010/05/01  1.0    1     2 w 1\n"
    f"001    2 m    {'Bo':33} 1800 FRA {22:11} 1980        0.0    2     1 b 0\n"
)
PGN = "".join(
    f'[Date "2025.01.09"]\n[White "{white}"]\n[Black "Bo"]\n[Result "1-0"]\n[WhiteFideId "7"]\n'
    f'[Site "Chess.com"]\n[EndTime "{time}"]\n[Variant "{variant}"]\n\n1. e4 1-0\n\n'
    for white, time, variant in [("Roe,A", "9:00:00", ""), ("Roe, Ana", "10:00:00", "Fischerandom")]
)
STORED_BY_0_1_0 = [
    "8754632e889b60ca108af387d794b333",
    "31e739e203498c26e9c925f3dbe33757",
    "98c427a14376dfe8d43f4add4f56946c",
]


def test_the_preview_shows_a_guessed_encoding_and_takes_another(club):
    address = club.upload("winner,loser\nŁukasz,Paweł\nMichał,Łukasz\n".encode("cp1250")).url
    assert "guessed to be cp1252 (Western), which gives: £ukasz" in club.page(address)
    polish = club.organiser.get(address, headers={"Accept-Language": "en-GB,pl;q=0.5"})
    assert "which gives: Łukasz" in polish.content.decode()
    club.send(address, do="import", encoding="cp1250", title="Darts")
    assert Player.objects.filter(name="Paweł").exists()
    assert Title.objects.get().name == "Darts"


def test_a_fide_board_starts_from_the_file_and_years_of_birth_stay_private(club):
    club.add_board("Fide", "fide")
    club.import_file(TRF)
    play = f"plays/{Play.objects.get().id}"
    body = club.api("get", play).json()
    assert "2010" not in json.dumps(body)
    assert club.api("put", play, body | {"note": "A fine game"}).status_code == 200
    values = {row["player"]: row["value"] for row in club.table("board=fide")["standings"]}
    assert values == {"Ana": 1820, "Bo": 1790}
    erase_player(club.actor, Player.objects.get(name="Ana").id)
    assert set(Entry.objects.values_list("birth_year", flat=True)) == {None, 1980}


def test_chess_games_that_0_1_0_imported_are_known_again(club):
    # These rows stand for the three games, corrected since, with the digests of that release.
    club.import_file("winner,loser\n" + "Cy,Di\n" * 3)
    for play, origin in zip(Play.objects.all(), STORED_BY_0_1_0, strict=True):
        Play.objects.filter(id=play.id).update(origin=origin)
    assert "0 added, 2 already present" in club.import_file(PGN)
    assert "0 added, 1 already present" in club.import_file(TRF)


def test_a_title_is_known_by_its_id_under_another_name(club):
    players = '<players><player name="Ana" win="1"/><player name="Bo"/></players>'
    for id, title in enumerate(["Ticket to Ride", "Zug um Zug"], 1):
        item = f'<item name="{title}" objectid="9209"/>'
        club.import_file(
            f'<plays><play id="{id}" date="2025-01-0{id}">{item}{players}</play></plays>'
        )
    assert list(Title.objects.values_list("name", "bgg_id")) == [("Ticket to Ride", 9209)]
    assert Play.objects.count() == 2
