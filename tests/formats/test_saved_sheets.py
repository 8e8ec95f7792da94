"""A sheet as people and programs save it gives the same log as a clean one."""

import datetime
import gzip

import pytest
from uploads import log_of, outline, plays_in, refusal, workbook

from palmares.formats.sheets.load import delimited

CLEAN = "play,date,player,score\n1,2025-01-23,Zoé,1250.5\n1,2025-01-23,Bo,-3\n1,2025-01-23,Cy,980\n"
HEADER, _, BODY = CLEAN.partition("\n")
SEMICOLONS = CLEAN.replace(",", ";")
SAVED = {
    "semicolons and decimal commas": SEMICOLONS.replace(".", ","),
    "points for thousands": SEMICOLONS.replace("1250.5", "1.250,5"),
    "spaces for thousands": SEMICOLONS.replace("1250.5", "1\u202f250,5").replace("-3", "−3"),
    "commas for thousands": CLEAN.replace("1250.5", '"1,250.5"'),
    "padding": SEMICOLONS.replace(";", "  ;  "),
    "padded quotes": CLEAN.replace(",Bo", ', "Bo"'),
    "tabs": CLEAN.replace(",", "\t"),
    "a separator line": "sep=;\n" + SEMICOLONS,
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "a title": "Results, winter 2025\nDate,2025-02-01\n\n" + CLEAN,
    "empty rows": f"\n{HEADER}\n\n{BODY},,,\n  \n",
    "a repeated header": CLEAN.replace("1,2025-01-23,Cy", f"{HEADER.upper()}\n1,2025-01-23,Cy"),
    "a total": CLEAN + "Total,,,2227.5\n",
    "ids filled in ahead": CLEAN + "2,,,\n3,,,0\n",
    "a trailing separator": CLEAN.replace("\n", ",\n"),
    "every column of the spreadsheet": CLEAN.replace("\n", "," * 16_380 + "\n"),
    "Markdown": f"```\n|{HEADER}|\n|---,:-:,---,--:|\n{BODY.replace('1,2', '|1,2')}```\n".replace(
        ",", "|"
    ),
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "Windows Western": CLEAN.encode("cp1252"),
    "gzip": gzip.compress(CLEAN.encode()),
}


@pytest.fixture(params=["small", "large"])
def either_parser(request, monkeypatch):
    """Large files go through Polars, in chunks."""
    if request.param == "large":
        monkeypatch.setattr(delimited, "BULK_FROM", 0)
        monkeypatch.setattr(delimited, "CHUNK", 30)


@pytest.mark.parametrize("way", SAVED)
def test_same_log(way, either_parser):
    (play,) = log_of(SAVED[way])
    assert play.date == "2025-01-23"
    assert [(entry.player, entry.place, entry.score) for entry in play.entries] == [
        ("Zoé", 1, 1250.5),
        ("Bo", 3, -3),
        ("Cy", 2, 980),
    ]


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (("Élodie", "Bo"), "cp1252"),
        (("Müller", "João"), "cp1252"),
        (("Ольга", "Ян"), "cp1251"),
        (("Саша", "Вера"), "cp1251"),
        (("Zoé", "Léo"), "cp1252"),
        (("Борис Иванов", "Дмитрий Петров"), "cp1251"),
        (("Bo 👨‍💻 ✅", "Noël"), "utf-8"),
    ],
)
def test_encodings(names, encoding):
    assert log_of("winner,loser\n{},{}\n".format(*names).encode(encoding)).players == tuple(
        sorted(names)
    )


def test_names_stay_text(either_parser):
    text = 'winner,loser\nNA,007\n[red],"Roe,\nAna"\nJo "Ace" Doe,null\n5" Bo,7\n'
    assert plays_in(text) == ["NA > 007", "[red] > Roe, Ana", 'Jo "Ace" Doe > null', '5" Bo > 7']


def test_rows_are_numbered_as_a_spreadsheet_shows_them(either_parser):
    text = 'Ladder\n\nwinner,loser\n"Ana\nRoe",Bo\n\nBo,Cy\nCy,cy\n'
    assert "plays.csv, row 7:" in refusal(text)


def test_a_table_of_standings_beside_the_plays_is_left_alone():
    text = "winner,loser,,player,rank\nAna,Bo,,Ana,1\n,,,Bo,2\n"
    assert plays_in(text) == ["Ana > Bo"]


def test_a_number_with_two_readings_is_settled_by_its_column_or_refused():
    text = "play;player;score\n1;Ana;1.250\n1;Bo;{}\n"
    assert plays_in(text.format("7,5")) == ["Ana > Bo"]
    assert plays_in(text.format("7.5")) == ["Bo > Ana"]
    assert 'row 2: "1.250" could have' in refusal(text.format("7"))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('winner,loser\nAna,"Bo\nCy,Di\n', "row 2: a quotation mark is never closed"),
        (CLEAN + "2,2025-01-24,Bo,4\n2,2025-01-24,C", "row 6: the file stops"),
    ],
)
def test_a_file_cut_short(text, words, either_parser):
    assert words in refusal(text)


DUELS = [["date", "winner", "loser"], [datetime.date(2025, 1, 2), "Ana", 7]]


def test_workbook_cells_keep_their_meaning():
    log = log_of(workbook(Notes=[["Read me"], ["Rules"]], Plays=[["Ladder"], [], *DUELS]))
    assert (outline(log), log.date(0)) == (["Ana > 7"], "2025-01-02")
    assert log.where(0) == 'plays.csv, sheet "Plays", row 4'


def test_choosing_sheets():
    book = workbook(Spring=DUELS, Autumn=[DUELS[0], ["2025-09-01", "Bo", "Cy"]])
    assert "were not read: Autumn" in log_of(book).notices[1]
    assert plays_in(book, sheet="autumn") == ["Bo > Cy"]
    assert plays_in(book, sheet=["Autumn", "Spring"]) == ["Ana > 7", "Bo > Cy"]
    assert "Spring, Autumn" in refusal(book, sheet="Winter")


def test_merged_cells_hold_for_each_row():
    rows = [["play", "player", "team", "place"], [1, "Ana", "x"], [1, "Bo", "x"], [1, "Cy", "", 2]]
    book = workbook(lambda sheet: sheet.merge_range("D2:D3", 1), Plays=rows)
    assert plays_in(book) == ["Ana+Bo > Cy"]


def test_a_result_that_the_spreadsheet_took_for_a_time():
    rows = [["p1", "p2", "result"], ["Ana", "Bo", datetime.time(9, 11)]]
    assert plays_in(workbook(Plays=rows)) == ["Bo > Ana"]


def test_a_formula_error_is_not_a_blank():
    rows = [["play", "player", "score"], [1, "Ana", 3], [1, "Bo"]]
    book = workbook(lambda sheet: sheet.write_formula("C3", "=1/0", None, "#DIV/0!"), Plays=rows)
    assert 'row 3: the score "#DIV/0!"' in refusal(book)


@pytest.mark.parametrize("id", ["NaN", "#REF!", "#N/A", "n/a", "inf"])
def test_a_failed_play_id_does_not_split_its_play(id):
    text = f"play,player,place\n1,Ana,1\n{id},Bo,2\n1,Cy,3\n"
    assert "row 3: the play id is missing" in refusal(text)


def test_wide_digits_are_the_same_play_id():
    assert plays_in("play,player,place\n1,Ana,1\n１,Bo,2\n") == ["Ana > Bo"]
