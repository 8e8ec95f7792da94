"""Choosing plays. Elo has K = 16, so a first win between newcomers gives 1508 and 1492."""

import pytest
from commands import palmares
from invented import TITLES, log_of, play, values

from palmares import InputError, compare, rate
from palmares.analysis.compare import title_tables
from palmares.report.page import report

SECOND_WIN = 16 / (1 + 10 ** (16 / 400))


@pytest.fixture
def log():
    return log_of(
        play("Ana+Bo", "Cy+Di", date="2024-05-01", game="Go"),
        play("Ana", "Cy", date="2025-03-01", game="Go"),
        play("Ed", "Flo", date="2025-04-01", game="Azul"),
        play("Gus", "Hal", date="2025-05-01", game="Perudo"),
    ).with_titles(TITLES)


def test_ratings_carry_over_a_first_day_and_points_start_there(log):
    ranking = rate(log, since="2025-03-01", as_of="2025-03-01")
    assert values(ranking) == pytest.approx({"Ana": 1508 + SECOND_WIN, "Cy": 1492 - SECOND_WIN})
    # Go has category 14 / 3 * 4 / 5. Both play it for the second time, which counts 0.4.
    points = rate(log, "club-points", since="2025-03-01", as_of="2025-03-31")
    assert values(points) == {"Ana": 3, "Cy": -2}


def test_a_first_day_narrows_a_season_and_never_widens_it(log):
    days = ("2020-01-01", "2025-03-02", "2026-01-01")
    assert [rate(log, season=2025, since=day).plays for day in days] == [3, 2, 0]


def test_singles_leave_team_plays_out_of_ratings_but_not_out_of_experience(log):
    assert values(rate(log, sides="singles", game="Go")) == {"Ana": 1508, "Cy": 1492}
    assert values(rate(log, "club-points", sides="singles", game="Go")) == {"Ana": 3, "Cy": -2}
    assert set(values(rate(log, sides="teams"))) == {"Ana", "Bo", "Cy", "Di"}


def test_several_titles_share_one_table(log):
    ranking = rate(log, game=["azul", "Perudo"])
    assert values(ranking) == {"Ed": 1508, "Flo": 1492, "Gus": 1508, "Hal": 1492}
    assert rate(log, game=["Azul", "Perudo"], only_games=["Go", "Azul"]).plays == 1
    comparison = compare(log, ["elo", "glicko2"], game=["Azul", "Perudo"])
    assert [table.title for table in title_tables(log, comparison)] == ["Azul", "Perudo"]


def test_plays_that_the_rules_cannot_rate_are_set_aside_on_request(log):
    with pytest.raises(InputError, match="rates only duels"):
        rate(log, "fide", initial=1800)
    ranking = rate(log, "fide", initial=1800, skip_unrateable=True)
    assert [skipped.reason for skipped in ranking.skipped] == ["these rules rate only duels"]


@pytest.mark.parametrize(
    ("options", "players"),
    [
        (["--event", "spring open"], {"Ana", "Bo", "Cy", "Di"}),
        (["--event", "Spring Open", "--pace", "blitz"], {"Cy", "Di"}),
        (["--pace", "Blitz", "--pace", "bullet"], {"Cy", "Di", "Ed", "Flo"}),
        (["--location", "Café"], {"Ed", "Flo", "Gus", "Hal"}),
        (["--location", "Café", "--from", "2025-01-04"], {"Gus", "Hal"}),
    ],
)
def test_the_command_chooses_by_event_location_and_pace(tmp_path, options, players):
    (path := tmp_path / "plays.csv").write_text(
        "date,winner,loser,event,location,pace\n"
        "2025-01-01,Ana,Bo,Spring Open,Hall,rapid\n"
        "2025-01-02,Cy,Di,Spring Open,Hall,blitz\n"
        "2025-01-03,Ed,Flo,,Café,bullet\n"
        "2025-01-04,Gus,Hal,,Café,\n",
        "utf-8",
    )
    table = palmares("rank", path, *options, "--format", "json").json()
    assert {row["player"] for row in table["standings"]} == players


def test_the_report_names_the_choice(log):
    page = report(log, game=["Go", "Azul"], sides="singles")
    assert "Go, Azul · Singles only · 2 plays" in page


@pytest.mark.parametrize(
    ("choice", "words"),
    [
        ({"game": ["Go", "Azull"]}, 'Did you mean "Azul"'),
        ({"event": "Open"}, 'No play has the event "Open"'),
        ({"game": 3}, "not a name"),
        ({"sides": "doubles"}, "singles, teams"),
        ({"since": "2025"}, "not a date"),
        ({"since": "2025-02-01", "as_of": "2025-01-01"}, "is after the last"),
    ],
)
def test_a_wrong_choice_is_refused(log, choice, words):
    with pytest.raises(InputError, match=words):
        rate(log, **choice)


@pytest.mark.parametrize("command", ["rank", "explain", "compare", "audit", "report"])
def test_every_command_that_takes_a_season_takes_the_other_choices(command):
    shown = palmares(command, "--help").out
    assert all(
        f"--{flag} " in shown for flag in ("season", "from", "sides", "event", "location", "pace")
    )
