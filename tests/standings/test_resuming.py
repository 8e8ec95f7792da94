"""Going on from an earlier replay gives what a whole replay gives, whatever has changed."""

from dataclasses import replace

import pytest

from palmares import Log, StartRating, Title, load_rules
from palmares.standings.ranking import rate_selection
from palmares.standings.resuming import Resumer
from palmares.standings.selection import Selection
from palmares.systems.state import SettledState
from palmares.testing.invented import TITLES, edited, play, random_plays

PLAYS = random_plays(3, 30)


def log_of(plays, titles=TITLES):
    return Log.from_plays(plays).with_titles(titles)


def same_table(resumer, log, rules, game=None, start=None):
    given = log, rules, Selection(game=game), start
    found = rate_selection(*given, resumer=resumer)
    wanted = rate_selection(*given)
    cells = [[cell for row in table.everyone for cell in row] for table in (found, wanted)]
    assert cells[0] == pytest.approx(cells[1], abs=1e-9)
    assert found.working.after == pytest.approx(wanted.working.after, abs=1e-9)
    assert [step.working for step in found.explain("P1")] == [
        step.working for step in wanted.explain("P1")
    ]


@pytest.mark.parametrize(
    ("name", "game"),
    [("elo", None), ("openskill", "Go"), ("shared-skill", None), ("shared-skill", "Go")],
)
def test_only_the_added_plays_are_rated(name, game, monkeypatch):
    rules, resumer = load_rules(name), Resumer(explain=True)
    same_table(resumer, log_of(PLAYS), rules, game)
    plays, sizes, extend = list(PLAYS), [], SettledState.extend

    def counted(state, log, *given, **named):
        if state.plays:
            sizes.append(len(log))
        return extend(state, log, *given, **named)

    monkeypatch.setattr(SettledState, "extend", counted)
    for finish, date in ((("P1", "P2"), PLAYS[-1].date), (("New", "P1+P3"), "2027-01-01")):
        plays.append(play(*finish, date=date, game="Go"))
        same_table(resumer, log_of(plays), rules, game)
    same_table(resumer, log_of(plays), rules, game)
    assert sizes == [1, 1, 0]


def with_first(edit):
    return log_of([*edited(PLAYS[:1], edit), *PLAYS[1:]])


@pytest.mark.parametrize(
    ("log", "start"),
    [
        (log_of(PLAYS[:-1]), None),
        (log_of([*PLAYS, play("P1", "P2", date=PLAYS[9].date, game="Go")]), None),
        (with_first(lambda entry: entry._replace(place=entry.seat)), None),
        (with_first(lambda entry: entry._replace(score=-7 * (entry.place or 9))), None),
        (log_of(PLAYS, [replace(TITLES[1], luck=0), Title("Azul", 3, 2, 1)]), None),
        (log_of([each._replace(date=None) for each in PLAYS]), None),
        (log_of(PLAYS), [StartRating("P1", 1900)]),
    ],
)
def test_any_other_change_is_replayed(log, start):
    rules, resumer = load_rules("shared-skill"), Resumer(explain=True)
    rate_selection(log_of(PLAYS), rules, Selection(), resumer=resumer)
    same_table(resumer, log, rules, start=start)


def test_a_rating_period_is_replayed():
    rules, resumer = load_rules("glicko2"), Resumer(explain=True)
    for count in (29, 30):
        same_table(resumer, log_of(PLAYS[:count]), rules)
