"""Leaderboards, seasons, the lab, and the pages that show them."""

import re
import threading

import invented
import pytest
from commands import palmares
from django.db import connection
from django.test.utils import CaptureQueriesContext
from web.clubs import browser_of, text_of
from web.phones import sqlite_only

from palmares import rate
from palmares.formats.plain import plain_table
from palmares.rules.loading import preset, preset_names
from palmares.systems.catalogue.glicko import Glicko
from palmares.web.boards.views.rules_form import RulesForm
from palmares.web.club.services.exports import csv_bytes
from palmares.web.imports.services.imports import import_log
from palmares.web.models import Board, Title

pytestmark = sqlite_only

GRADES = "game,luck,duration,difficulty\nAzul,3,2,1\nGo,5,4,5\nPerudo,1,1,1\n"


def rule_fields(rules, **values):
    return RulesForm(None, preset(rules).updated(values)).query()


@pytest.mark.parametrize("rules", preset_names())
def test_every_preset_gives_the_commands_standings_and_shows_its_pages(club, rules, tmp_path):
    duels = preset(rules).system.abilities.duels_only
    log = invented.random_log(7, 80, **({"teams": False, "sides": 2} if duels else {}))
    (tmp_path / "plays.csv").write_bytes(csv_bytes(plain_table(log)))
    (tmp_path / "games.csv").write_text(GRADES)
    club.import_file((tmp_path / "plays.csv").read_bytes())
    club.upload(GRADES, path="/organise/grades/")
    # FIDE rates nobody unless someone is rated already.
    values = {"initial": 1800} if rules == "fide" else {}
    fields = rule_fields(rules, **values)
    club.send(f"/organise/board/?preset={rules}", fields, name="New", sides="any")
    assert Board.objects.get(slug="new").values == values

    files = [str(tmp_path / "plays.csv"), "--games", str(tmp_path / "games.csv")]
    changes = [f"--set={key}={value}" for key, value in values.items()]
    expected = palmares("rank", *files, *changes, "--rules", rules, "--format", "json").json()
    assert expected["plays"] == 80
    for table in map(club.table, ["board=new"] if values else ["board=new", f"rules={rules}"]):
        for key in ("plays", "standings", "inactive", "unranked"):
            assert table[key] == expected[key]

    tonight = "/tonight/?player=P1&player=P2&split=together&game=Go&"
    for path in ("/?", club.player("P1") + "?", club.title("Go") + "?", tonight):
        assert "P2" in club.page(f"{path}board=new&season=all")
    assert "→" in club.page(f"/plays/{club.record('P1', 'P2', game='Go').id}/")


def test_every_preset_has_an_empty_table_before_the_first_play(club):
    assert [club.values(f"rules={name}") for name in preset_names()] == len(preset_names()) * [{}]


def test_plays_of_an_ungraded_title_wait_until_it_is_graded(club):
    club.add_board("Points", "club-points")
    play = club.record("Ana", "Bo", game="Go")
    assert "1 play is waiting" in club.page("/boards/points/")
    assert "Not rated: waiting for the title's grades." in club.page(f"/plays/{play.id}/")
    assert club.values("board=points") == {}
    assert "5 no luck" in club.page(club.title("Go") + "grades/")
    club.send(club.title("Go") + "grades/", luck=5, duration=5, difficulty=5)
    # Category 4 x experience 0.2 x placements 2 and -1, rounded outward.
    assert club.values("board=points") == {"Ana": 2, "Bo": -1}


def test_waiting_is_said_only_where_grades_are_what_is_missing(club):
    club.add_board("Points", "club-points")
    club.record("Ana", "Bo", game="Go")
    club.record("Ana", "Bo", game="Rescue", unrated="co-operative")
    assert "appears as soon as a title is graded" in club.page("/boards/points/")
    assert "Go waiting 1 Grade Go Rescue 1 –" in club.page("/titles/")
    club.send(club.title("Go") + "grades/", luck=5, duration=5, difficulty=5)
    club.record("Ana", "Bo", game="Azul")
    assert "left out for want of grades: 1." in club.send("/boards/points/2025/close/")


def test_a_team_play_does_not_take_down_a_board_of_duels(club):
    club.add_board("Chess", "fide")
    club.record("Ana+Bo", "Cy+Di")
    assert "1 play is left out" in club.page("/boards/chess/")


def test_rules_that_refuse_the_log_say_why_and_leave_the_other_boards_in_reach(club):
    club.add_board("Chess", "fide")
    assert "K 32" in club.page(f"/plays/{club.record('Ana', 'Bo').id}/")
    page = club.page("/boards/chess/")
    assert page.startswith("Main Chess")
    assert "no one can ever earn a rating" in page


def test_filters_and_movement(club):
    club.record("Ana", "Bo", date="2024-05-01")
    for _ in range(2):
        club.record("Bo", "Ana", date="2025-05-01", game="Go")
    go = Title.objects.get(name="Go").id
    assert "1 ▲1 Bo 3" in club.page("/")
    assert "2 ▼1 Ana 3" in club.page("/")
    assert "1 Ana 1 1516" in club.page("/", season=2024)
    assert "1 Bo 2 1530.5" in club.page("/", title=go)
    club.add_board("Go", "elo", titles=[go], k=32)
    assert club.values("board=go") == {"Bo": 1530.53, "Ana": 1469.47}


def test_the_sheet_tells_absence_from_zero(club):
    club.record("Ana=Bo")
    club.record("Ana", "Cy")
    page = club.organiser.get(club.title("Chess")).content.decode()
    assert page.count('class="absent"') == page.count('<span class="level">0</span>') == 2


def test_a_closed_season_keeps_its_table_through_corrections_and_new_rules(club):
    play = club.record("Ana", "Bo", date="2024-05-01")
    club.record("Ana", "Cy", date="2025-05-01")
    club.send("/boards/main/2024/close/")
    club.send(f"/plays/{play.id}/void/")
    club.send("/boards/main/edit/", rule_fields("elo", k=10), name="Main", sides="any")
    club.send(club.player("Ana") + "name/", name="Anna")
    assert club.values("board=main&season=2024") == {"Anna": 1516, "Bo": 1484}
    assert club.table("board=main&season=2024")["rules"]["k"] == 32
    assert "Final table, as published" in club.page("/", season=2024)
    assert club.values() == {"Anna": 1505, "Cy": 1495}
    club.send("/boards/main/2024/reopen/")
    assert club.values("board=main&season=2024") == {}


def test_a_wrong_parameter_is_explained(club):
    fields = rule_fields("elo") | {"rule-k": "-1", "rule-k_bands": "[1, 2"}
    page = club.send("/boards/main/edit/", fields, name="Main", sides="any")
    assert "can move a rating (K) It must be above 0." in page
    assert page.count("Write pairs like") == 2
    assert "k_bands" not in page
    assert Board.objects.get().values == {"k": 32}


def test_the_lab_compares_tests_audits_and_tunes(club):
    import_log(club.actor, invented.random_log(2, 120), "plays.csv")
    before, fields = club.values(), rule_fields("elo", k=8)
    page = club.page("/boards/main/lab/", do="compare", **fields)
    slower = invented.values(rate(invented.random_log(2, 120), "elo", k=8))
    assert f"{before['P0']:.1f}" in page
    assert f"{slower['P0']:.1f}" in page
    assert "coin 0.6931" in page
    assert page.count("still comes first") == 2
    assert "(K) 32 → " in club.page("/boards/main/lab/", do="tune", **fields)
    assert club.values() == before


def test_the_report_is_a_download_in_the_readers_language(club):
    club.record("Ana", "Bo")
    club.member.get("/language/ru/")
    response = club.member.get("/boards/main/report/")
    assert response["Content-Disposition"] == 'attachment; filename="main.html"'
    assert '<html lang="ru">' in response.content.decode()


def test_the_calculator_is_open_to_all(club):
    query = {"first": 2300, "second": 1800, "winner": 1, "rules": "elo"}
    page = text_of(club.visitor.get("/calculator/", query))
    assert "2300.85 / 1799.15" in page
    assert "K 16 x (result 1 - expected 0.947)" in page
    assert "2292.85 / 1807.15" in text_of(club.visitor.get("/calculator/", query | {"winner": 0}))


def test_teams_are_balanced(club):
    club.upload("player,rating\nA,1800\nB,1600\nC,1400\nD,1200\n", path="/boards/main/start/")
    page = club.page("/tonight/", player=list("ABCD"), split="teams")
    assert "A + D 50%" in page
    assert "B + C 50%" in page
    assert "Table 1 A 76%" in club.page("/tonight/", player=list("ABCD"), split="tables")


def test_a_long_fit_holds_up_nobody_else(club, monkeypatch):
    finish, replay = threading.Event(), Glicko.replay
    monkeypatch.setattr(Glicko, "replay", lambda *given: finish.wait() and replay(*given))
    monkeypatch.setattr("palmares.web.core.jobs.TIMEOUT_SECONDS", 0)
    club.add_board("Slow", "glicko")
    club.publish()
    try:
        assert browser_of().get("/boards/slow/").status_code == 202
        club.record("Ana", "Bo")
        assert club.values() == {"Ana": 1516, "Bo": 1484}
    finally:
        finish.set()
    assert list(club.values("board=slow")) == ["Ana", "Bo"]


def test_query_counts_do_not_grow_with_the_log(club):
    def counts():
        with CaptureQueriesContext(connection) as recording:
            play = club.record("P1", "P2", game="Go")
        found = [len(recording)]
        pages = ["/", "/plays/", "/players/", "/titles/", "/record/", "/organise/history/"]
        for path in [*pages, f"/plays/{play.id}/", club.player("P1"), club.title("Go")]:
            with CaptureQueriesContext(connection) as queries:
                assert club.organiser.get(path).status_code == 200
            found.append(len(queries))
        return found

    import_log(club.actor, invented.random_log(1, 10), "few.csv")
    few = counts()
    many = (play._replace(date="2024-06-06") for play in invented.random_plays(2, 400, players=60))
    import_log(club.actor, invented.log_of(*many), "many.csv")
    for number in range(10):
        club.record("P1", f"New {number}")
    assert counts() == few


def test_a_draw_is_no_win_but_a_shared_first_place_is(club):
    club.import_file(
        "play,player,place\n1,Ana,1\n1,Bo,1\n2,Ana,1\n2,Bo,1\n2,Cy,3\n3,Ana,1\n3,Bo,\n"
    )
    assert "Plays 3 Wins, draws and losses 2–1–0" in club.page(club.player("Ana"))


def test_tonight_knows_a_name_with_a_comma(club):
    club.record("Roe, Alba", "Bo")
    page = club.organiser.get("/tonight/", {"others": "Bo, roe, alba", "split": "together"})
    assert re.findall(r"player=([^&]+)&amp;team", page.content.decode()) == ["Bo", "Roe%2C+Alba"]
