import csv
import io
import os
import pty
import subprocess
import sys

import pytest
from commands import palmares
from python_calamine import CalamineWorkbook

PLAYS = """play,date,game,player,place
1,2025-01-09,Go,NA,1
1,2025-01-09,Go,007,2
1,2025-01-09,Go,[red],3
2,2025-01-16,Azul,=1+1,1
2,2025-01-16,Azul,"Roe, Ana",2
3,2025-01-16,Azul,NA,1
"""
GAMES = "game,luck,duration,difficulty\nGo,5,5,5\nAzul,3,2,1\n"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "plays.csv").write_text(PLAYS)
    (tmp_path / "games.csv").write_text(GAMES)
    return tmp_path


def sheets(path):
    book = CalamineWorkbook.from_path(path)
    return {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}


def test_rank_in_a_pipe():
    outcome = palmares("rank", "plays.csv")
    assert outcome.out == (
        "rank  player      value  plays  wins  draws  losses\n"
        "   1  =1+1      1508.00      1     1      0       0\n"
        "   1  NA        1508.00      1     1      0       0\n"
        "   3  007       1500.00      1     0      0       1\n"
        "   4  [red]     1492.00      1     0      0       1\n"
        "   4  Roe, Ana  1492.00      1     0      0       1\n"
    )
    assert "2 plays rated under elo; skipped: 1 solo." in outcome.err


def test_rank_in_a_terminal_is_styled_and_names_cannot_command_it(files):
    (files / "plays.csv").write_text(PLAYS.replace("007", "Bo\x1b[2J"))
    ours, theirs = pty.openpty()
    subprocess.run(
        [sys.executable, "-m", "palmares", "rank", "plays.csv"], stdout=theirs, check=True
    )
    shown = os.read(ours, 10_000).decode()
    os.close(ours), os.close(theirs)
    assert "\x1b[1mplayer" in shown
    assert "[red]" in shown
    assert "\x1b[2J" not in shown


def test_rank_as_json():
    result = palmares("rank", "plays.csv", "--set", "k=24", "--format", "json").json()
    assert (result["rules"]["k"], result["plays"]) == (24, 2)
    assert result["skipped"] == [{"where": "plays.csv, row 7", "reason": "solo"}]
    leader = {"rank": 1, "player": "=1+1", "value": 1512, "deviation": None, "plays": 1}
    assert leader.items() <= result["standings"][0].items()


def test_no_name_becomes_a_formula(files):
    rows = list(csv.DictReader(io.StringIO(palmares("rank", "plays.csv", "--format", "csv").out)))
    assert [row["player"] for row in rows][:3] == ["'=1+1", "NA", "007"]
    palmares("rank", "plays.csv", "-o", "table.xlsx")
    assert [row[1] for row in sheets(files / "table.xlsx")["Standings"]][1:4] == [
        "=1+1",
        "NA",
        "007",
    ]


def test_the_play_by_play_sheet(files):
    (files / "plays.csv").write_text(PLAYS + "4,2025-02-01,Go,NA,1\n4,2025-02-01,Go,[red],2\n")
    arguments = ["--rules", "club-points", "--games", "games.csv", "--game", "go", "--play-by-play"]
    outcome = palmares("rank", "plays.csv", *arguments, "--format", "csv")
    assert outcome.out == "play,date,NA,007,[red]\n1,2025-01-09,3,0,-2\n4,2025-02-01,4,,-2\n"


def test_explain():
    (entry,) = palmares("explain", "plays.csv", "--player", "na", "--format", "json").json()[
        "entries"
    ]
    assert [entry[key] for key in ("play", "date", "game", "before", "change", "after")] == [
        "1",
        "2025-01-09",
        "Go",
        1500,
        8,
        1508,
    ]
    assert entry["terms"]["expected"] == 0.5


def test_duel():
    assert palmares("duel", 2300, 1800, "--winner", 1).out == "2300.85 / 1799.15\n"
    arguments = ["--winner", 2, "--rules", "elo-fide-2011", "--plays", "0,30", "--format", "json"]
    result = palmares("duel", 1500, 1500, *arguments).json()
    assert (result["expected"], result["after"]) == ([0.5, 0.5], [1485, 1507.5])


def test_the_workbook_from_compare_has_a_sheet_per_title(files):
    rules = ["--rules", "elo", "--rules", "club-points", "--games", "games.csv", "--set", "k=32"]
    palmares("compare", "plays.csv", *rules, "-o", "debate.xlsx")
    book = sheets(files / "debate.xlsx")
    assert list(book) == ["Standings", "Azul", "Go"]
    assert book["Standings"][1] == ["=1+1", 1516, 1, 1, 2, -1]
    assert len(book["Azul"]) == 3


def test_games_keeps_grades_that_were_already_typed(files):
    (files / "games.csv").write_text("game,luck,duration,difficulty\nGo,5,5,5\nHive,5,1,3\n")
    assert palmares("games", "plays.csv", "-o", "games.csv").code == 0
    lines = (files / "games.csv").read_text("utf-8-sig").splitlines()
    assert lines[1:] == ["Azul,,,,,2", "Go,5,5,5,,1", "Hive,5,1,3,,0"]


def test_rules():
    assert "club-points-step2" in palmares("rules").out
    assert palmares("rules", "elo-stepped", "--format", "json").json()["floor"] == 300


def test_predict_and_balance_know_names_with_commas():
    sides = ["--side", "Roe, Ana,NA", "--side", "007", "--format", "json"]
    result = palmares("predict", "plays.csv", *sides).json()
    assert [(side["players"], side["win"]) for side in result["sides"]] == [
        (["Roe, Ana", "NA"], 0.5),
        (["007"], 0.5),
    ]
    assert (
        palmares("balance", "plays.csv", "--players", "NA,=1+1,[red],Roe, Ana").out.count("50.00")
        == 2
    )


def test_audit_and_report(files):
    assert "Everyone has played equally often" in palmares("audit", "plays.csv", "--trials", 5).out
    assert palmares("report", "plays.csv", "-o", "club.html").code == 0
    assert "1508.00" in (files / "club.html").read_text()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("rank absent.csv", "absent.csv"),
        ("rank plays.csv --set kk=1", 'Did you mean "k"'),
        ("rank plays.csv --set k", "k=24"),
        ("rank plays.csv --rules club-points", "Azul, Go"),
        ("rank plays.csv --season soon", "not a season"),
        ("rank plays.csv --as-of 31/01/2025", "2025-01-31"),
        ("rank plays.csv -o table.pdf", ".csv, .json or .xlsx"),
        ("rank plays.csv -o plays.csv", "one of the inputs"),
        ("rank plays.csv --games games.csv -o games.csv", "one of the inputs"),
        ("rank plays.csv -o absent/table.csv", "cannot be written"),
        ("rank plays.csv --play-by-play", "--game"),
        ("explain plays.csv --player Nobody", "no player called"),
        ("compare plays.csv --rules elo", "at least twice"),
        ("compare plays.csv --rules elo --rules elo --set kk=1", "unknown key"),
        ("duel nan 1500 --winner 1", "nan"),
        ("duel 1500 1500 --winner 3", "1, 2, or 0"),
        ("duel 1500 1500 --winner 1 --plays 3", "two numbers"),
        ("duel 1500 1500 --winner 1 --rules club-points", "no calculator"),
        ("report plays.csv -o club.csv", ".html"),
    ],
)
def test_bad_input_exits_2_and_loses_nothing(files, arguments, cause):
    outcome = palmares(*arguments.split())
    assert (outcome.code, outcome.out) == (2, "")
    assert cause in outcome.err
    assert {file.name: file.read_text() for file in files.iterdir()} == {
        "plays.csv": PLAYS,
        "games.csv": GAMES,
    }


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        ("--help", {"numpy", "polars", "django"}),
        ("duel 1500 1500 --winner 1", {"polars", "numba", "scipy", "django"}),
        ("rank plays.csv", {"numba", "scipy", "django"}),
    ],
)
def test_small_jobs_load_nothing_heavy(arguments, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "palmares", *arguments.split()]
    environment = {key: value for key, value in os.environ.items() if key != "PALMARES_COMPILE"}
    log = subprocess.run(
        command, capture_output=True, text=True, check=True, env=environment
    ).stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "typer" in loaded
    assert not loaded & unwanted
