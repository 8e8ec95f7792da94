import pytest

from palmares import Log, load_rules, rate
from palmares.language import speaking
from palmares.rules.loading import preset_names
from palmares.standings.doubles import pair_standings
from palmares.standings.figures import recent_form, title_figures
from palmares.standings.guide import caption, how_it_works
from palmares.standings.outcomes import form_text
from palmares.standings.selection import Selection
from palmares.testing.invented import TITLES, play, random_plays

MIXED = Log.from_plays(
    [
        play("Ana", "Bo", date="2024-12-01", game="Go"),
        play("Ana=Bo", date="2025-01-01", game="Go"),
        play("Ana=Bo", "Cy", date="2025-01-02", game="Azul"),
        play("Ana=Bo=Cy", date="2025-01-03", game="Azul"),
        play("Cy", "?Ana", "?Bo", date="2025-01-04", game="Azul"),
        play("Bo+Ana", "Cy+Di", date="2025-01-05", game="Belote"),
        play("Ana+Bo=Cy+Di", date="2025-01-06", game="Belote"),
        play("Ana+Cy", "Bo+Di+Ed", date="2025-01-07", game="Belote"),
    ]
)


def results(ranking):
    return {row.player: (row.wins, row.draws, row.losses) for row in ranking.everyone}


def test_wins_draws_and_losses_of_many_sides_teams_and_the_unplaced():
    assert results(rate(MIXED)) == {
        "Ana": (4, 3, 1),
        "Bo": (2, 3, 3),
        "Cy": (2, 2, 2),
        "Di": (0, 1, 2),
        "Ed": (0, 0, 1),
    }


def test_results_follow_the_choice_of_plays():
    assert results(rate(MIXED, game="Go")) == {"Ana": (1, 1, 0), "Bo": (0, 1, 1)}
    row = rate(MIXED, game="Go", season=2025).as_json()["standings"][0]
    assert (row["player"], row["wins"], row["draws"], row["losses"]) == ("Ana", 0, 1, 0)


def test_form_is_the_last_five_results():
    form = recent_form(rate(MIXED), ["Ana", "Ed"])
    assert {name: form_text(each) for name, each in form.items()} == {"Ana": "DLWDW", "Ed": "L"}


def test_a_players_titles():
    ranking = rate(MIXED)
    rows = title_figures(ranking, "Ana")
    assert [row[:5] for row in rows] == [
        ("Azul", 3, 1, 1, 1),
        ("Belote", 3, 2, 1, 0),
        ("Go", 2, 1, 1, 0),
    ]
    assert 1500 + sum(row.change for row in rows) == pytest.approx(ranking.standings[0].value)


def test_pairs_are_teams_of_two_in_either_order():
    assert pair_standings(rate(MIXED)) == [
        (1, ("Ana", "Bo"), 2, 1, 1, 0),
        (1, ("Ana", "Cy"), 1, 1, 0, 0),
        (3, ("Cy", "Di"), 2, 0, 1, 1),
    ]
    assert [pair.rank for pair in pair_standings(rate(MIXED), "di")] == [3]
    assert pair_standings(rate(MIXED, game="Go")) == []


@pytest.mark.parametrize("rules", ["glicko2", "club-points", "shared-skill"])
def test_a_titles_table_is_the_same_from_the_whole_ranking(rules):
    log = Log.from_plays(random_plays(3, 90)).with_titles(TITLES)
    wanted = rate(log, rules, season=2025, game="Go").as_json()
    assert wanted["plays"]
    assert rate(log, rules, season=2025).for_title("Go").as_json() == wanted


def test_provisional_players_can_be_listed_apart():
    ranking = rate(MIXED, provisional_plays=4, provisional_apart=True)
    assert {row.player for row in ranking.standings} == {"Ana", "Bo", "Cy"}
    assert {(row.player, row.rank) for row in ranking.unranked} == {("Di", None), ("Ed", None)}


def test_a_caption_gives_the_actual_rules_and_choice():
    choice = Selection.of(game="Hive", sides="singles", season="2025-03")
    wanted = "Elo with K = 24 · Hive · Singles only · Season March 2025"
    assert caption(load_rules("elo", k=24), choice) == wanted
    assert caption(load_rules("elo-stepped")) == "Elo with K from 10 to 25"
    assert "1400" in caption(load_rules("fide"))
    assert "1400" not in caption(load_rules("fide", floor=1000))


def test_the_guide_gives_the_actual_figures():
    notes = dict(how_it_works(load_rules("glicko2", min_plays=7, provisional_apart=True, tau=0.3)))
    assert "above 110" in notes["Provisional"]
    assert "listed apart" in notes["Provisional"]
    assert "at least 7 plays" in notes["Plays needed"]
    assert "±" in notes
    assert "0.3" in notes.values()
    assert "earns 12" in dict(how_it_works(load_rules("elo", k=24)))["K"]
    assert "from 0 to 5" in dict(how_it_works(load_rules("club-points-original")))["Category"]


@pytest.mark.parametrize("name", preset_names())
def test_every_preset_is_explained_in_russian(name):
    english = {note.meaning for note in how_it_works(load_rules(name))}
    with speaking("ru"):
        assert english.isdisjoint(note.meaning for note in how_it_works(load_rules(name)))
