"""What Python's functions take: frames, paths, unpackaged systems and starting ratings."""

from datetime import date

import numpy as np
import pandas as pd
import polars as pl
import pytest
from commands import palmares as command

import palmares
from palmares import Entry, InputError, Log, Play, Rater, rate
from palmares.report.page import report
from palmares.systems.catalogue.elo import Elo
from palmares.systems.frame import System
from palmares.systems.parameters import parameter
from palmares.systems.replay import Replay, Working

DUELS = {
    "date": ["2025-01-09", "2025-01-16", "2025-02-06"],
    "winner": ["Ana", "Cy", "Ana"],
    "loser": ["Bo", "Di", "Cy"],
}
# Each duel is between equals, so it moves 8 points.
ELO = {"Ana": 1516, "Cy": 1500, "Bo": 1492, "Di": 1492}
LOG = Log.from_duels(DUELS["winner"], DUELS["loser"], [1, 1, 1], DUELS["date"])


class Stakes(System):
    """The winner takes the stake"""

    stake: float = parameter(10.0, "What a win earns", gt=0)

    def replay(self, log, setting):
        value = setting.starting("rating", 0)
        before, after = np.empty((2, len(log.player)))
        for entry, player in enumerate(log.player):
            before[entry] = value[player]
            value[player] += self.stake if log.place[entry] == 1 else -self.stake
            after[entry] = value[player]
        return Replay(value=value, working=Working(before=before, after=after))


def values(ranking):
    return {row.player: row.value for row in ranking.standings}


@pytest.fixture(params=["pandas", "polars", "lazy", "path", "text", "plays"])
def plays(request, tmp_path):
    frame, path = pl.DataFrame(DUELS), tmp_path / "duels.csv"
    frame.write_csv(path)
    forms = {"pandas": pd.DataFrame(DUELS), "polars": frame, "lazy": frame.lazy()}
    return (forms | {"path": path, "text": str(path), "plays": list(LOG)})[request.param]


def test_plays_come_in_any_form(plays):
    assert values(rate(plays)) == ELO
    assert Rater.from_log(plays)["Ana"].value == 1516


@pytest.mark.parametrize("rules", ["elo", Stakes, Stakes(stake=20)], ids=["name", "class", "one"])
def test_every_function_takes_a_frame_and_any_rules(rules):
    frame, given = pd.DataFrame(DUELS), {"start": {"Di": 1}, "aliases": {"Ana": "Anne"}}
    assert palmares.backtest(frame, rules, **given).results[0].plays == 1
    assert palmares.tune(frame, rules, **given).name in ("elo", "Stakes")
    assert palmares.compare(frame, [rules, "elo"], **given).standings[0].player == "Anne"
    assert palmares.predict(frame, ["Anne", "Di"], rules, **given).sides[0].win > 0.5
    assert "newcomer" not in str(palmares.balance(frame, ["Anne", "Di"], rules, **given).notices)
    assert palmares.honours(frame, rules, **given).seasons[0].champions == ["Anne"]
    assert palmares.audit(frame, rules, trials=2, **given).sentences
    assert Rater.from_log(frame, rules, **given).standings[0].player == "Anne"
    assert "Anne" in report(frame, rules, **given)


def test_a_system_keeps_its_parameters_and_takes_others():
    assert values(rate(LOG, Stakes))["Ana"] == 20
    assert values(rate(LOG, Stakes(stake=20), start={"Ana": 1800}))["Ana"] == 1840
    assert values(rate(LOG, Stakes(stake=20), stake=1))["Ana"] == 2
    assert values(rate(LOG, Elo(k=10)))["Ana"] == 1510


@pytest.mark.parametrize(
    "start",
    [
        {"Ana": 1800.125, 7: np.float64(1400)},
        {"Ana": {"rating": 1800.125}, "7": {"rating": 1400}},
        pd.Series({"Ana": 1800.125, "7": 1400}),
        pd.DataFrame({"player": ["Ana", 7], "rating": [1800.125, 1400]}),
        pd.DataFrame({"player": ["Ana", 7], "rating": [1800.125, 1400]}).set_index("player"),
        pl.DataFrame({"player": ["Ana", "7"], "value": [1800.125, 1400]}),
    ],
)
def test_starting_ratings_come_in_any_form(start):
    found = values(rate(LOG, Stakes, start=start))
    assert (found["Ana"], found["7"]) == (1820.125, 1400)


@pytest.mark.parametrize("rules", ["elo", "trueskill"])
def test_going_on_from_earlier_standings_equals_one_replay(rules):
    before, later = rate(LOG.filter(as_of="2025-01-31"), rules), LOG.filter(since="2025-02-01")
    whole = pytest.approx(values(rate(LOG, rules)))
    for start in (before, before.standings, before.to_frame(), before.to_frame("pandas")):
        assert values(rate(later, rules, start=start)) == whole


def test_a_ranking_hands_on_its_volatility_and_those_without_a_row():
    season = rate(LOG, "glicko2", since="2025-02-01")
    handed = {each.player: each for each in season.final_ratings()}
    assert {name: each.plays for name, each in handed.items()} == {
        "Ana": 2,
        "Cy": 2,
        "Bo": 1,
        "Di": 1,
    }
    assert handed["Ana"].volatility == pytest.approx(0.06, abs=0.001)


def test_grades_may_be_a_frame():
    games = pd.DataFrame({"game": ["Go"], "luck": [5], "duration": [2], "difficulty": [4]})
    ranking = rate(pd.DataFrame(DUELS), "club-points", games=games, title="Go")
    assert ranking.log.titles[0].grades == (5, 2, 4)


WRONG = {
    "log cannot be of type dict": lambda: rate(DUELS),
    "log cannot be of type NoneType": lambda: palmares.backtest(None),
    r"log cannot be of type list\[tuple\]": lambda: rate([("Ana", "Bo")]),
    "log cannot be of type Ranking": lambda: palmares.predict(rate(LOG), ["Ana", "Bo"]),
    "log cannot be of type int": lambda: LOG + 1,
    "rules cannot be of type int": lambda: palmares.compare(LOG, ["elo", 3]),
    "rules cannot be of type list": lambda: rate(LOG, ["elo"]),
    "rules cannot be of type type": lambda: rate(LOG, dict),
    "Give it a `replay` method": lambda: rate(LOG, System),
    "start cannot be of type int": lambda: rate(LOG, start=1500),
    r"start cannot be of type list\[int\]": lambda: Rater(start=[1500]),
    "Ana cannot start with rating 'high'": lambda: rate(LOG, start={"Ana": {"rating": "high"}}),
    r"start\['Ana'\]\['elo'\]. Use: born": lambda: rate(LOG, start={"Ana": {"elo": 1}}),
    "start: None cannot": lambda: rate(LOG, start={None: 1}),
    "needs a header like player,rating": lambda: rate(LOG, start=pd.DataFrame(DUELS)),
    "games cannot be of type dict": lambda: rate(LOG, games={"Go": 1}),
    "progress cannot be of type bool": lambda: rate(LOG, progress=True),
    "seed cannot be of type str": lambda: palmares.tune(LOG, seed="1"),
    "trials cannot be of type float": lambda: palmares.audit(LOG, trials=1.5),
    "sides cannot be of type str": lambda: palmares.predict(LOG, "Ana"),
    "teams cannot be of type str": lambda: palmares.balance(LOG, ["Ana", "Bo"], teams="2"),
    "today cannot be of type int": lambda: palmares.honours(LOG, today=2025),
    "player: None cannot": lambda: rate(LOG).curve(None),
    "game cannot be of type str": lambda: Log.from_duels(["A", "B"], ["C", "D"], [1, 1], game="Go"),
    "result cannot be of type int": lambda: Log.from_duels(["Ana"], ["Bo"], 1),
    "plays cannot be of type list": lambda: Log.from_plays([1]),
    'Did you mean "player"': lambda: LOG.filter(players="Ana"),
    r"log.filter\(game=": lambda: palmares.backtest(LOG, game="Go"),
    "where the log is read or made": lambda: rate(LOG, exact_names=True),
    '"NaT" is not a date': lambda: rate(LOG, as_of=pd.NaT),
    "seed cannot be -1": lambda: palmares.backtest(LOG, seed=-1),
    "path cannot be of type int": lambda: Rater().save(3),
    "plays cannot be of type int": lambda: palmares.duel(1500, 1500, 1, plays=3),
    r"column cannot be of type list\[list": lambda: Log.from_duels([["A", "B"]], ["C"], [1]),
    "keep cannot be of type str": lambda: LOG.filter("Ana"),
}


@pytest.mark.parametrize("message", WRONG)
def test_a_wrong_argument_is_named(message):
    with pytest.raises(InputError, match=message):
        WRONG[message]()


CASES = {"winner": ["Ana", "Ana", "ANA"], "loser": ["Bo", "Cy", "Bo"]}
MERGED = 'count as one player: "ANA" = "Ana". To keep them apart'


@pytest.mark.parametrize(
    "make",
    [
        lambda **how: Log.from_frame(pd.DataFrame(CASES), **how),
        lambda **how: Log.from_duels(*CASES.values(), [1, 1, 1], **how),
        lambda **how: (
            Log.from_columns([1, 1, 2, 2], ["Ana", "Bo", "Ana", "Cy"], [1, 2] * 2, **how)
            + Log.from_plays([Play([Entry("ANA", 1), Entry("Bo", 2)])], **how)
        ),
        lambda **how: palmares.read(pl.DataFrame(CASES)[:2], pl.DataFrame(CASES)[2:], **how),
    ],
)
def test_merged_names_are_said_once_and_can_be_kept_apart(make):
    for notices in (make().notices, rate(make()).notices):
        assert sum(MERGED in notice for notice in notices) == 1
    apart = rate(make(exact_names=True))
    assert len(apart.standings) == 4
    assert "letter case" not in repr(apart)


def test_the_command_names_its_own_option_once(tmp_path):
    pl.DataFrame(CASES).write_csv(path := tmp_path / "duels.csv")
    assert command("rank", str(path)).err.count("--exact-names") == 1
    assert "exact_names" not in report(path)


def test_spaces_guests_and_aliases_need_no_notice():
    assert Log.from_duels(["Ana", " Ana "], ["Bo", "Bo"], [1, 1]).notices == ()
    for options in ({"guests": "ana"}, {"aliases": {"ANA": "Ana"}}):
        assert "letter case" not in repr(rate(pd.DataFrame(CASES), **options))


def test_joined_logs_are_in_date_order_and_hold_each_play_once():
    january, late = LOG.filter(season="2025-01"), LOG.filter(since=date(2025, 1, 10))
    assert [play.date for play in late + january] == DUELS["date"]
    assert "all_new=True" in (late + january).notices[0]
    assert values(rate([late, january])) == values(rate(sum([late, january]))) == ELO
    assert len(late.join(january, all_new=True)) == 4
    assert values(rate(LOG.filter(since="2030-01-01") + LOG)) == ELO


def test_joining_follows_player_ids():
    def duel(name, number):
        return Log.from_columns([1, 1], [name, "Bo"], [1, 2], player_id=[number, None])

    joined = duel("Ana", 1).join(duel("Ana", 2), duel("Anne", 1), all_new=True)
    plays = {row.player: row.plays for row in rate(joined).standings}
    assert plays == {"Anne": 2, "Ana": 1, "Bo": 3}


def test_filters_combine():
    assert [play.date for play in LOG.filter(player=["Bo", "Di"])] == DUELS["date"][:2]
    kept = LOG.filter(lambda play: play.entries[0].player == "Ana", player="Cy")
    assert values(rate(kept)) == {"Ana": 1508, "Cy": 1492}


@pytest.mark.parametrize("library", [pd, pl])
def test_lists_in_cells_are_teams(library):
    frame = library.DataFrame(
        {"winner": [["Ana", "Bo"]], "loser": [["Cy", "Di"]], "date": ["2025-01-09"]}
    )
    rows = palmares.rate(frame).to_frame().select("player", "wins").rows()
    assert rows == [("Ana", 1), ("Bo", 1), ("Cy", 0), ("Di", 0)]


@pytest.mark.parametrize("library", [pd, pl])
def test_other_nested_cells_are_left_alone(library):
    frame = library.DataFrame({"winner": ["Ana"], "loser": ["Bo"], "talk": [[{"said": "hi"}]]})
    assert palmares.rate(frame).log.players == ("Ana", "Bo")


@pytest.mark.parametrize("start", [{" ": 1800}, {"Ana": True}])
def test_a_blank_name_or_a_flag_is_no_starting_rating(start):
    with pytest.raises(InputError, match="start"):
        palmares.rate(pd.DataFrame(DUELS), start=start)


def test_every_forecast_points_out_a_starting_name_in_another_case():
    frame, start = pd.DataFrame(DUELS), {"ANA": 1800}
    assert '"ANA" = "Ana"' in palmares.predict(frame, ["Ana", "Bo"], start=start).notices[0]
    assert '"ANA" = "Ana"' in palmares.backtest(frame, "elo", start=start).notices[0]


@pytest.mark.parametrize("dates", [["2025-01-01"] * 4, None])
def test_the_parts_of_a_log_add_up_to_it(dates):
    log = Log.from_duels(["Ana"] * 4, ["Bo"] * 4, [1] * 4, dates)
    assert len(log[:2] + log[2:]) == len(log[:3] + log[1:]) == len(log + log) == 4
    assert len(log[:1] + log[1:2] + log[2:]) == 4


def test_a_misspelt_name_among_the_starting_ratings_is_pointed_out():
    log = Log.from_duels(["Ana"], ["Bo"], [1], ["2025-01-01"])
    assert rate(log, start={"Anna": 1800}).notices == (
        "Anna has a starting rating, but no plays. Is that Ana, who has none?",
    )
    assert rate(log, start={"Anna": 1800, "Ana": 1700, "Cy": 1600}).notices == ()


def test_a_forecast_between_groups_that_never_met_says_so():
    log = Log.from_duels(["Ana", "Cy"], ["Bo", "Di"], [1, 1])
    assert "never met" in palmares.predict(log, ["Ana", "Cy"], "bradley-terry").notices[0]
