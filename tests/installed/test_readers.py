"""Each kind of file, holding one invented play in which Zoé beats Bo. Add a format to FILES."""

import csv
import io
import json

import pytest
import xlwt
from opendocument import ods, row
from uploads import workbook

ROWS = [["date", "winner", "loser"], ["2025-01-09", "Zoé", "Bo"]]

BG_STATS = {
    "players": [{"id": 1, "name": "Zoé"}, {"id": 2, "name": "Bo"}],
    "games": [{"id": 1, "name": "Azul", "highestWins": True}],
    "plays": [
        {
            "uuid": "a",
            "gameRefId": 1,
            "playDate": "2025-01-09 20:00:00",
            "playerScores": [
                {"playerRefId": 1, "score": "50", "winner": True},
                {"playerRefId": 2, "score": "40", "winner": False},
            ],
        }
    ],
}

BOARDGAMEGEEK = """<?xml version="1.0" encoding="utf-8"?>
<plays total="1"><play id="1" date="2025-01-09"><item name="Azul"/><players>
<player name="Zoé" score="50" win="1"/><player name="Bo" score="40" win="0"/>
</players></play></plays>
"""

PGN = """[Date "2025.01.09"]
[White "Bo"]
[Black "Zoé"]
[Result "0-1"]

1. f3 e5 2. g4 Qh4# 0-1
"""

TRF = f"""012 Invented open
042 2025/01/09
001    1      {"Zoé":66} 1.0    1     2 w 1
001    2      {"Bo":66} 0.0    2     1 b 0
"""


def xls(rows):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Plays")
    for at, cells in enumerate(rows):
        for column, text in enumerate(cells):
            sheet.write(at, column, text)
    book.save(file := io.BytesIO())
    return file.getvalue()


FILES = {
    "plays.csv": "\n".join(map(",".join, ROWS)).encode(),
    "windows.csv": "\r\n".join(map(";".join, ROWS)).encode("cp1252"),
    "plays.xlsx": workbook(Plays=ROWS),
    "plays.xls": xls(ROWS),
    "plays.ods": ods(Plays=[row(*cells) for cells in ROWS]),
    "bgstats.json": json.dumps(BG_STATS).encode(),
    "boardgamegeek.xml": BOARDGAMEGEEK.encode(),
    "games.pgn": PGN.encode(),
    "tournament.trf": TRF.encode(),
}


@pytest.mark.parametrize("name", FILES)
def test_the_play_is_read(installed, name):
    (installed.folder / name).write_bytes(FILES[name])
    installed.run("convert", name, "-o", "plain.csv")
    entries = csv.DictReader((installed.folder / "plain.csv").read_text("utf-8-sig").splitlines())
    assert {(entry["date"][:10], entry["player"], entry["place"]) for entry in entries} == {
        ("2025-01-09", "Zoé", "1"),
        ("2025-01-09", "Bo", "2"),
    }


@pytest.mark.parametrize("name", ["boardgamegeek.xml", "plays.ods"])
def test_half_a_file_gets_a_message(installed, name):
    (installed.folder / name).write_bytes(FILES[name][: len(FILES[name]) // 2])
    assert name in installed.run("rank", name, status=2)
