"""Files in and out."""

import io
import zipfile

import invented
import pytest
from web.clubs import in_order, text_of

import palmares
from palmares.formats.plain import plain_table
from palmares.formats.sources import Upload
from palmares.web.club.services.exports import csv_bytes
from palmares.web.imports.services.imports import import_log
from palmares.web.models import Play, Player, Title

HEADER = "date,game,winner,loser\n"
REMATCH = "2025-01-09,Chess,Ana,Bo\n"


def test_a_preview_stores_nothing(club):
    page = club.page(club.upload(HEADER + 2 * REMATCH).url)
    assert "New plays 2 Already here 0 New names 2" in page
    assert not Play.objects.exists()
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    "header", [HEADER, "ignored,game,winner,loser\n"], ids=["dated", "undated"]
)
def test_a_longer_file_adds_only_what_is_new_rematches_included(club, header):
    club.record("Cy", "Di")
    row = REMATCH if header == HEADER else "x,Chess,Ana,Bo\n"
    assert "2 added, 0 already present" in club.import_file(header + 2 * row)
    assert "0 added, 2 already present" in club.import_file(header + 2 * row)
    assert "1 added, 2 already present" in club.import_file(header + 3 * row)
    assert club.table()["plays"] == 4
    assert "2 added, 0 already present" in club.import_file(header + 2 * row, all_new="on")


def test_corrected_voided_and_renamed_plays_do_not_come_back(club):
    sheet = HEADER + REMATCH + "2025-01-10,Chess,Cy,Bo\n2025-01-11,Chess,Cy,Ana\n"
    club.import_file(sheet)
    first, second, _ = Play.objects.order_by("id")
    club.send(f"/plays/{first.id}/correct/", in_order("Bo", "Ana", revision=first.revision))
    club.send(f"/plays/{second.id}/void/")
    club.send(club.player("Cy") + "name/", name="Cyril")
    assert "0 added, 3 already present" in club.import_file(sheet)


def test_a_play_recorded_by_hand_is_known_in_a_sheet(club):
    club.record("Ana", "Bo")
    sheet = "play,date,game,player,place\n7,2025-01-09,CHESS,bo,2\n7,2025-01-09,CHESS,ana,1\n"
    assert "0 added, 1 already present" in club.import_file(sheet)


def test_an_undone_import_takes_its_names_along_and_can_be_made_again(club):
    club.import_file(HEADER + REMATCH)
    imported = club.last_change()
    club.record("Ana", "Cy", game="Go")
    club.undo(imported)
    assert club.values() == {"Ana": 1516, "Cy": 1484}
    assert sorted(Player.objects.values_list("name", flat=True)) == ["Ana", "Cy"]
    assert Title.objects.get().name == "Go"
    assert "1 added" in club.import_file(HEADER + REMATCH)


def test_columns_can_be_mapped(club):
    address = club.upload("x;y;z\n09.01.2025;Zoé;Bo\n").url
    assert "Nothing was imported" in club.page(address)
    mapping = {"column-1": "date", "column-2": "loser", "column-3": "winner"}
    club.send(address, mapping, columns="True None", dates="day-first", do="import")
    assert club.values() == {"Bo": 1516, "Zoé": 1484}
    assert Play.objects.get().date == "2025-01-09"


@pytest.mark.parametrize(
    "text",
    [
        "Hall,Player,Opponent,Win\nNorth,Ana,Bo,1\nSouth,Bo,Ana,0\n",
        "Hall,p1,p2,result,notes\nNorth,Ana,Bo,1-0,\nSouth,Ana,Bo,1-0,\nSouth,Bo,Ana,1-0,forfeit\n",
        "Hall,play,player,total,par\nN,1,Ana,70,72\nN,1,Bo,80,72\nS,2,Ana,71,72\nS,2,Bo,75,72\n",
    ],
    ids=["flags", "forfeit", "golf"],
)
def test_marking_one_column_leaves_the_rest_of_the_reading_alone(club, text):
    club.send(club.upload(text).url, {"column-1": "location"}, columns="True None", do="import")
    # Two wins at K = 32: 16, and then 32 / (1 + 10 ** (32 / 400)).
    assert club.values() == pytest.approx({"Ana": 1530.53, "Bo": 1469.47}, abs=0.01)


def test_ticks_for_the_locations_of_a_column_that_is_now_ignored_leave_no_play_out(club):
    address = club.upload("Venue,winner,loser\nNorth,Ana,Bo\nSouth,Bo,Cy\n").url
    ticks = {"column-1": "", "locations_shown": "1", "location": ["North", "South"]}
    club.send(address, ticks, columns="True None", do="import")
    assert Play.objects.count() == 2


def test_an_unclear_sheet_is_read_only_once_its_reading_is_confirmed(club):
    address = club.upload("2025-01-09,Ana,Bo\n2025-01-09,Bo,Cy\n").url
    assert "Ana beat Bo Bo beat Ana" in club.page(address)
    assert "Nothing was imported" in club.send(address, columns="True None", do="import")
    club.send(address, columns="True None", as_marked="on", do="import")
    assert Play.objects.count() == 2
    assert max(club.values(), key=club.values().get) == "Ana"


def test_words_and_the_separator_of_team_mates_can_be_stated(club):
    address = club.upload("p1,p2,result\nAna|Bo,Cy|Di,jee\n").url
    assert "must be a word" in club.send(address, values="jee=won", do="import")
    club.send(address, values="jee=win, höh=loss", team_separator="|", do="import")
    assert club.values() == {"Ana": 1516, "Bo": 1516, "Cy": 1484, "Di": 1484}


def test_plays_that_were_imported_without_their_sets_are_known_again(club):
    assert "1 added" in club.import_file("winner,loser\nAna,Bo\n")
    assert "0 added" in club.import_file("winner,loser,score\nAna,Bo,6-4 6-3\n")


def test_names_are_matched_and_remembered(club):
    club.record("Ana", "Bo")
    address = club.upload(HEADER + "2025-02-01,Chess,Anna,Cy\n").url
    assert "Anna Same as Ana?" in club.page(address)
    assert "Cy is in this play twice" in club.send(address, {"same-as:Anna": "Cy"}, do="import")
    club.send(address, {"same-as:Anna": "Ana"}, do="import")
    assert club.values()["Ana"] == 1531.26
    club.record("Anna", "Di")
    assert "Anna" not in club.values()


def test_a_match_that_makes_every_play_present_is_kept_too(club):
    club.record("Ana", "Bo")
    sheet = HEADER + "2025-01-09,Chess,Annie,Bo\n"
    address = club.upload(sheet).url
    assert "Already here 1 New names 1" in club.send(address, {"same-as:Annie": "Ana"})
    club.send(address, {"same-as:Annie": "Ana"}, do="import")
    assert "0 added, 1 already present" in club.import_file(sheet)


def test_undoing_an_import_leaves_the_names_in_a_published_table(club):
    club.import_file(HEADER + REMATCH)
    imported = club.last_change()
    club.send("/boards/main/2025/close/")
    club.undo(imported)
    assert "1 Ana 1 1516" in club.page("/", season=2025)


def test_wrong_rows_stop_an_import_unless_they_are_left_out(club):
    sheet = HEADER + REMATCH + "2025-01-10,Chess,Ana,Ana\n"
    assert "plays.csv, row 3" in club.import_file(sheet)
    assert not Play.objects.exists()
    assert "1 added" in club.import_file(sheet, skip_invalid="on")


def test_an_oversized_or_unknown_file_is_refused(club):
    assert "The file is over 20 MB" in text_of(club.upload(b"a" * (20 * 2**20 + 1)))
    assert "not a kind of file" in club.page(club.upload(b"%PDF-1.7", "plays.pdf").url)


@pytest.mark.parametrize("name", ["plays.csv", "club.xlsx"])
def test_an_export_holds_the_whole_log_and_is_known_again(club, name):
    log = invented.random_log(3)
    club.import_file(csv_bytes(plain_table(log)))
    club.send("/record/", in_order("=1+1", "P1", date="2026-01-01"))
    exported = club.organiser.get(f"/organise/export/{name}").content
    plays = list(palmares.read(Upload(name, exported)))
    assert [play.entries for play in plays[:-1]] == [play.entries for play in log]
    assert plays[-1].entries[0].player == "=1+1"
    assert b",=1+1" not in exported
    assert "0 added, 61 already present" in club.import_file(exported, name)


def test_the_archive_gives_the_command_the_same_table(club, tmp_path):
    club.add_board("Points", "club-points", category_scale=5)
    club.import_file(csv_bytes(plain_table(invented.random_log(4))))
    grades = "game,luck,duration,difficulty\nAzul,3,2,1\nGo,5,4,5\nPerudo,1,1,1\n"
    club.upload(grades, path="/organise/grades/")
    archive = club.organiser.get("/organise/export/club.zip").content
    zipfile.ZipFile(io.BytesIO(archive)).extractall(tmp_path)
    log = palmares.read(tmp_path / "plays.csv", games=tmp_path / "games.csv")
    ranking = palmares.rate(log, tmp_path / "rules" / "points.toml")
    assert invented.values(ranking) == club.values("board=points")


@pytest.mark.parametrize("order", [(True, False), (False, True)])
def test_an_alias_given_to_the_command_is_remembered_and_doubles_nothing(club, order):
    file = Upload("plays.csv", (HEADER + REMATCH + "2025-01-10,Chess,Anna,Cy\n").encode())
    for aliased in order:
        log = palmares.read(file, aliases={"Anna": "Ana", "Zed": "Zoé"} if aliased else None)
        import_log(club.actor, log, file.name)
    assert club.values() == {"Ana": 1531.26, "Cy": 1484.74, "Bo": 1484}
    assert Player.objects.count() == 4


def test_the_preview_has_words_for_every_role():
    from palmares.formats.layout import ROLES
    from palmares.web.core.wording import role_labels

    assert set(role_labels()) == set(ROLES)
