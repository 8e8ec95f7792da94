"""The command and the library, along the paths that use each dependency."""

import json
from pathlib import Path

import pytest

CLUB = "examples/plays.csv"
POINTS = ("--games", "examples/games.csv", "--rules", "club-points", "--season", "2025")


def standings(installed, *arguments, **variables):
    text = installed.run("rank", *arguments, "--format", "json", **variables)
    return {row["player"]: row["value"] for row in json.loads(text)["standings"]}


def test_it_is_the_wheel_that_runs(installed):
    place = installed.run("-c", "import palmares; print(palmares.__file__)", program="python")
    assert Path(place.strip()).resolve().is_relative_to(installed.scripts.parent.resolve())


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["--help"], "rank"),
        (["duel", "2300", "1800", "--winner", "1"], "2300.85 / 1799.15"),
        (["rank", CLUB, *POINTS], "Priya"),
        (["rank", CLUB, "--rules", "whole-history"], "Priya"),
        (["backtest", CLUB, "--rules", "elo", "--rules", "glicko2"], "glicko2"),
        (["pair", "--system", "swiss", "--players", "Ana,Bo,Cy"], "Cy"),
        (["audit", CLUB, *POINTS], "those who play often"),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, list) else "",
)
def test_commands(installed, arguments, expected):
    assert expected in installed.run(*arguments)


def test_bad_input_gets_a_message(installed):
    assert "nowhere.csv" in installed.run("rank", "nowhere.csv", status=2)


def test_names_come_back_from_a_written_workbook(installed):
    """Older releases of XlsxWriter take these names for markup."""
    (installed.folder / "plays.csv").write_text("winner,loser\n<r>x</r>,_x0041_\n")
    installed.run("convert", "plays.csv", "-o", "plays.xlsx")
    assert standings(installed, "plays.xlsx") == {"<r>x</r>": 1508, "_x0041_": 1492}


def test_a_report_in_french(installed):
    installed.run("report", CLUB, "--language", "fr", "-o", "club.html")
    page = (installed.folder / "club.html").read_text("utf-8")
    assert "Classement" in page and "Priya" in page


@pytest.mark.parametrize("rules", ["elo", "shared-skill"])
def test_compiled_code_gives_the_same_table(installed, rules):
    plain, compiled = (
        standings(installed, CLUB, "--rules", rules, PALMARES_COMPILE=choice)
        for choice in ("never", "always")
    )
    assert "Priya" in plain and compiled == pytest.approx(plain)


def test_a_large_file(installed):
    """A large CSV file has a reader of its own."""
    lines = ["date,winner,loser", *["2025-01-09,Ana,Bo"] * 40_000]
    (installed.folder / "large.csv").write_text("\n".join(lines), "utf-8")
    assert list(standings(installed, "large.csv")) == ["Ana", "Bo"]


ON_A_CLUSTER = """
from distributed import LocalCluster
from palmares.analysis.parallel import on_cluster, parallel_map

with LocalCluster(host="127.0.0.1", n_workers=1, dashboard_address=None) as cluster:
    with on_cluster(cluster.scheduler_address):
        print(parallel_map(abs, [-3, 1]))
"""


@pytest.mark.extras
def test_jobs_run_on_a_dask_cluster(installed):
    assert installed.run("-c", ON_A_CLUSTER, program="python") == "[3, 1]\n"
