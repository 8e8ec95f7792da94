"""The site's refusals point to its own fields, and following them works."""

import io
import re

import pytest
from web.phones import sqlite_only

from palmares.tables.table import Table
from palmares.tables.writing import write_workbook
from palmares.web.core.snapshot import snapshot
from palmares.web.models import Play

pytestmark = sqlite_only

OPTION = re.compile(r"--[a-z]")
DUEL = {"column-1": "winner", "column-2": "loser", "as_marked": "on"}


@pytest.mark.parametrize(
    ("sheet", "remedy", "answer"),
    [
        ("date,winner,loser\n01/02/2025,Ana,Bo\n", "The day comes first", {"dates": "day-first"}),
        ("away,home,score\nBo,Ana,3-1\n", "as “First side”", {}),
        ("player1,player2,result\nBo,Ana,0\n", "It is a loss", {"column-3": "score1"}),
        ("play,player,place\n1,Ana,0\n1,Bo,1\n", "Places start at 1", {"places_from_zero": "on"}),
        ("x,y\nAna,Bo\n", "Ana beat Bo Bo beat Ana", DUEL),
    ],
)
def test_a_refused_sheet_can_be_settled_on_the_page(club, sheet, remedy, answer):
    address = club.upload(sheet).url
    assert remedy in club.page(address)
    for language in ("fr", "ru", "en"):
        club.organiser.get(f"/language/{language}/")
        assert not OPTION.search(club.page(address))
    club.send(address, answer, columns="True None", do="import")
    assert club.values() == {"Ana": 1516, "Bo": 1484}


def test_a_first_row_that_is_a_play_is_not_lost_as_a_header(club):
    address = club.upload("Ana,Bo\nBo,Ana\n").url
    club.send(address, DUEL, columns="True None", do="import")
    assert Play.objects.count() == 2


def test_confirming_a_reading_keeps_the_date_the_title_and_the_location(club):
    address = club.upload("date,game,x,y,location\n2025-01-09,Go,Ana,Bo,Hall\n").url
    club.send(address, as_marked="on", columns="True None", do="import")
    (play,) = snapshot().log
    assert (play.date, play.game, play.location) == ("2025-01-09", "Go", "Hall")


def test_sheets_that_were_not_read_are_named(club):
    book = io.BytesIO()
    years = [Table(("winner", "loser"), [("Ana", "Bo")], year) for year in ("2024", "2025")]
    write_workbook(years, book)
    page = club.page(club.upload(book.getvalue(), "plays.xlsx").url)
    assert "were not read: 2025. Import each sheet in turn" in page


def test_rules_that_can_rate_nobody_take_no_page_down(club):
    club.add_board("Fide", "fide")
    club.record("Ana", "Bo")
    play = f"/plays/{Play.objects.get().id}/"
    for path in ("/boards/fide/", club.player("Ana"), club.title("Chess"), play):
        assert club.organiser.get(path, {"board": "fide"}).status_code == 200
        page = club.page(path, board="fide")
        assert "an organiser can add starting ratings" in page
        assert not OPTION.search(page)
