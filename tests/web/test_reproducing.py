"""The command gives any leaderboard's table from the club's downloads."""

import invented
from commands import palmares

from palmares.formats.plain import plain_table
from palmares.web.club.services.exports import csv_bytes
from palmares.web.models import Title

# Perudo has no grades, so club points sets its plays aside.
GRADES = "game,luck,duration,difficulty\nAzul,3,2,1\nGo,5,4,5\n"
BOARDS = [
    ("elo", "teams", [], {}, []),
    ("glicko2", "singles", ["Go", "Azul"], {}, ["--game", "Go", "--game", "Azul"]),
    ("shared-skill", "any", ["Go"], {}, ["--only-game", "Go"]),
    ("club-points", "singles", [], {}, []),
    ("fide", "any", [], {"initial": 1800}, ["--set", "initial=1800"]),
]


def test_the_command_reproduces_each_kind_of_board(club, tmp_path):
    club.import_file(csv_bytes(plain_table(invented.random_log(3, 120))))
    club.upload(GRADES, path="/organise/grades/")
    for name in ("plays.csv", "games.csv"):
        (tmp_path / name).write_bytes(club.organiser.get(f"/organise/export/{name}").getvalue())
    files = [tmp_path / "plays.csv", "--games", tmp_path / "games.csv"]
    for rules, sides, titles, values, options in BOARDS:
        ids = Title.objects.filter(name__in=titles).values_list("id", flat=True)
        board = club.add_board(rules, rules, sides, list(ids), **values)
        options = [*options, *([] if sides == "any" else ["--sides", sides]), "--skip-unrateable"]
        printed = palmares("rank", *files, "--rules", rules, *options, "--format", "json").json()
        table = club.table(f"board={board.slug}")
        assert 0 < table["plays"] < 120, rules
        for key in ("plays", "standings", "inactive", "unranked"):
            assert table[key] == printed[key], rules
