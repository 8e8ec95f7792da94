"""A Rater against the replay, and what it does with bad matches and many threads."""

import datetime
import math
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from zoneinfo import ZoneInfo

import numpy as np
import polars as pl
import pytest

from palmares import (
    Entry,
    InputError,
    Log,
    Play,
    Rater,
    StartRating,
    Title,
    load_rules,
    predict,
    rate,
)
from palmares.rater import files
from palmares.systems.catalogue import elo
from palmares.testing.invented import TITLES, play, random_plays
from palmares.testing.live import record

START = [StartRating("P0", 1700, 80, plays=12), StartRating("P1", 1450), StartRating("Zoe", 1900)]
CASES = [
    ("elo-stepped", {"advantage": 40, "start": START, "inactive_days": 20, "min_plays": 12}),
    ("glicko", {"period": "week", "start": START}),
    ("glicko", {"period": "play"}),
    ("glicko2", {"period": "year", "advantage": 30, "conservative": 2}),
    ("glicko2", {"periods_per_day": 0.2, "start": START}),
    ("fide", {"start": [*START, StartRating("P2", 1800, born=2010), StartRating("P3", 2000)]}),
    ("fide", {"initial": 1410, "period": "play"}),
    ("trueskill", {"advantage": 2}),
    ("openskill", {"model": "bradley-terry"}),
    ("shared-skill", {"start": START}),
    ("league", {"best": 3, "mean": True}),
    ("ladder", {}),
    ("club-points", {}),
]


def figures(rows):
    return [cell for row in rows for cell in row]


def chances(prediction):
    sides = [[side.win, side.expected, *figures(side.stakes)] for side in prediction.sides]
    return [prediction.draw, *figures(sides)]


@pytest.mark.parametrize(("rules", "options"), CASES)
def test_tables_and_predictions_equal_those_of_the_log(rules, options, tmp_path):
    duels = rules in ("fide", "ladder")
    plays = random_plays(4, 70, teams=not duels, sides=2 if duels else 4)
    plays[40] = plays[40]._replace(date=None)
    first = plays[5].entries[0]
    plays[5] = plays[5]._replace(entries=[first._replace(guest=True), *plays[5].entries[1:]])
    plays[9] = plays[9]._replace(unrated="a teaching game")
    rater = Rater.from_log(Log.from_plays(plays[:10]), rules, games=TITLES, **options)
    for at, each in enumerate(plays[10:]):
        before = {name: rater[name].value for name in rater}
        for change in record(rater, each):
            found = [math.nan if value is None else value for value in change[1:]]
            wanted = [before.get(change.player, found[0]), rater[change.player].value]
            assert found == pytest.approx(wanted, nan_ok=True)
        if at % 25 == 3:
            rater.predict(["P1", "Nobody"], game="Chess")
            rater.save(tmp_path / "saved")
            rater = Rater.load(tmp_path / "saved")

    log = Log.from_plays(plays).with_titles(TITLES)
    ranking = rate(log, rules, **options)
    for found, wanted in zip(
        rater.lists, (ranking.standings, ranking.inactive, ranking.unranked), strict=True
    ):
        assert figures(found) == pytest.approx(figures(wanted), nan_ok=True)
    sides = ["P1", "New"] if duels else [["P1", "P2"], ["New"], ["P0"]]
    for names in (sides, ["P3", "P4"]):
        wanted = predict(log, names, rules, game="Go", seated=True, **options)
        found = rater.predict(names, game="Go", seated=True)
        assert chances(found) == pytest.approx(chances(wanted))
    assert "New" not in rater


def test_published_figures():
    winner, loser = Rater("trueskill").record(["Ana", "Bo"])
    assert winner == ("Ana", 25, pytest.approx(29.396, abs=1e-3))
    assert loser.change == pytest.approx(-4.396, abs=1e-3)
    rater = Rater("elo", start=[StartRating("Anne", 2300), StartRating("Michel", 1800)])
    rater.record(["Anne", "Michel"], places=[2, 1])
    assert rater["Michel"] == ("Michel", pytest.approx(1815.1482, abs=1e-4), None, 1)


def test_climbing_a_ladder_is_a_gain():
    rater = Rater("ladder")
    assert rater.record(["Ana", "Bo"]) == [("Ana", None, 1), ("Bo", None, 2)]
    winner, loser = rater.record(["Bo", "Ana"])
    assert (winner, winner.change, loser.change) == (("Bo", 2, 1), 1, -1)


def test_scores_and_sets_give_the_places_and_the_margin():
    golf = [Title("Golf", lowest_wins=True)]
    rater = Rater("shared-skill", games=golf)
    rater.record(["Ana", "Bo"], game="golf", scores=[80, 72])
    rater.record([["Ana", "Cy"], "Bo"], game="Squash", sets=[[9, 11, 2], [11, 5, 11]])
    team = [Entry(name, team="A", sets=(9, 11, 2)) for name in ("Ana", "Cy")]
    plays = [
        Play([Entry("Ana", score=80), Entry("Bo", score=72)], game="Golf"),
        Play([*team, Entry("Bo", sets=(11, 5, 11))], game="Squash"),
    ]
    wanted = rate(Log.from_plays(plays), "shared-skill", games=golf).standings
    assert figures(rater.standings) == pytest.approx(figures(wanted))
    assert (wanted[0].player, wanted[0].wins) == ("Bo", 2)


def test_ids_are_taken_exactly(tmp_path):
    ids = ["ana", "Ana", "Ana ", 1, "1", -(2**70), "\ud800"]
    rater = Rater("openskill")
    rater.record([*ids[:3], np.int64(1), *ids[4:]])
    rater.save(tmp_path / "saved")
    rater = Rater.load(tmp_path / "saved")
    assert list(rater) == ids
    assert {row.player for row in rater.standings} == set(ids)
    assert rater[1].value > rater["1"].value
    assert True not in rater
    with pytest.raises(KeyError):
        rater["ANA"]


def test_starting_ratings_take_ids_exactly_too():
    start = [StartRating(7, 1900), StartRating("ana", 1600), StartRating("Ana", 1400)]
    rater = Rater("elo", start=start)
    assert [change.before for change in rater.record([7, "7", "ana"])] == [1900, 1500, 1600]
    assert rater.standings[-1][1:3] == ("Ana", 1400)
    assert Rater("elo", start={7: 1900})[7].value == 1900


def test_a_number_that_the_log_has_as_text_is_not_taken_for_a_newcomer():
    rater = Rater.from_log(Log.from_duels([7], [8], [1]))
    assert rater.predict([7, 8]).notices == ()
    assert rater.record([7, 9])[0][:2] == (7, 1508)
    assert (rater[7].plays, list(rater)) == (2, ["7", "8", 9])
    with pytest.raises(InputError, match="7 is named twice"):
        rater.record([7, 10, "7"])
    assert 10 not in rater


BAD = [
    ({"sides": "AB"}, "Give it like"),
    ({"sides": {"Ana", "New"}}, "of type set"),
    ({"sides": [["New", "Ana"]]}, "two sides"),
    ({"sides": ["New", "Ana", []]}, "two sides"),
    ({"sides": ["New", ["Ana", "New"]]}, "named twice"),
    ({"sides": ["New", True]}, "not a player's id"),
    ({"sides": ["New", 1.0]}, "not a player's id"),
    ({"sides": ["New", None]}, "not a player's id"),
    ({"sides": ["New", " "]}, "not a player's id"),
    ({"places": [1]}, "one item for each side"),
    ({"places": "12"}, "one item for each side"),
    ({"places": [0, 1]}, "not a place"),
    ({"places": [1, math.nan]}, "not a place"),
    ({"places": [None, None]}, "at least one side"),
    ({"scores": [None, None]}, "at least one side|a place or a score"),
    ({"scores": [1, math.inf]}, "score"),
    ({"scores": [1, "many"]}, "score"),
    ({"sets": [[11, 11], [3]]}, "fewer sets"),
    ({"sets": [11, 3, 4]}, "one item for each side"),
    ({"date": "soon"}, "not a date"),
    ({"date": "2025-12-31"}, "earlier than the last"),
    ({"date": "2206-01-09"}, "check its year"),
    ({"game": 5}, "not a title"),
]


def assert_refused(rater, match, why, folder):
    def saved():
        rater.save(folder / "saved")
        return files.read(folder / "saved")

    before = saved()
    with pytest.raises(InputError, match=why):
        rater.record(**{"sides": ["New", "Ana"], "date": "2026-03-01", "game": "Hive"} | match)
    assert saved() == before


@pytest.mark.parametrize(("match", "why"), BAD)
def test_a_bad_match_changes_nothing(match, why, tmp_path):
    rater = Rater("glicko2")
    rater.record(["Ana", "Bo"], date="2026-01-09")
    assert_refused(rater, match, why, tmp_path)


@pytest.mark.parametrize(
    ("rules", "options", "match", "why"),
    [
        ("trueskill", {"draw_probability": 0}, {"places": [1, 1]}, "has a tie"),
        ("club-points", {"games": TITLES}, {}, "needs grades"),
        ("ladder", {}, {"sides": ["New", "Ana", "Bo"]}, "only duels"),
        ("glicko2", {}, {}, "have no date"),
    ],
)
def test_a_match_that_the_rules_refuse_changes_nothing(rules, options, match, why, tmp_path):
    rater = Rater(rules, **options)
    rater.record(["Ana", "Bo"], game="Go")
    assert_refused(rater, match, why, tmp_path)


def test_dates_may_begin_late_where_they_change_no_rating():
    rater = Rater("league", inactive_days=30)
    plays = [play("Ana", "Bo"), play("Bo", "Cy", date=datetime.date(2026, 1, 9))]
    for each in plays:
        record(rater, each)
    log = Log.from_plays(plays)
    assert rater.standings == rate(log, "league", inactive_days=30).standings
    assert chances(rater.predict(["Bo", "Cy"])) == chances(predict(log, ["Bo", "Cy"], "league"))


@pytest.mark.parametrize(
    "rules", ["whole-history", "edo", "chessmetrics", "trueskill-through-time"]
)
def test_rules_that_revise_the_past_are_refused(rules):
    with pytest.raises(InputError, match="revises earlier ratings"):
        Rater(rules)


def test_predict_rates_the_log_once(monkeypatch):
    log, rated, rate_plays = Log.from_plays(random_plays(1)), [], elo._Ratings.rate
    monkeypatch.setattr(
        elo._Ratings, "rate", lambda *given: rated.append(len(given[1])) or rate_plays(*given)
    )
    predict(log, ["P1", "P2", "P3", "P4"], "elo")
    assert [count for count in rated if count > 1] == [len(log)]


def test_a_system_with_only_a_replay_is_replayed():
    class Doubled(elo.Elo):
        def replay(self, log, setting):
            return elo.Elo(k=2 * self.k).replay(log, setting)

    rater = Rater(replace(load_rules("elo"), system=Doubled()))
    assert rater.record([1, 2]) == [(1, 1500, 1516), (2, 1500, 1484)]
    assert rater.predict([1, 2]).sides[0].win == pytest.approx(1 / (1 + 10 ** (-32 / 400)))


@pytest.mark.parametrize("rules", ["elo", "trueskill"])
def test_threads_lose_no_match(rules, tmp_path):
    rater = Rater(rules)

    def serve(thread):
        changes = [rater.record(["Ana", 1000 * thread + n])[0] for n in range(300)]
        rater.save(tmp_path / "saved")
        assert rater.standings[0].player == "Ana"
        return changes

    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            changes = sorted(figures(pool.map(serve, range(4))), key=lambda change: change.after)
    finally:
        sys.setswitchinterval(usual)
    assert [change.after for change in changes[:-1]] == [change.before for change in changes[1:]]
    assert Rater.load(tmp_path / "saved")["Ana"].plays == 1200


@pytest.mark.parametrize("start", [pl.DataFrame({"player": [7], "rating": [1800]}), "ranking"])
def test_a_number_that_a_table_of_ratings_has_as_text_is_not_taken_for_a_newcomer(start):
    rater = Rater(start=rate(Log.from_duels([7], [8], [1])) if isinstance(start, str) else start)
    assert rater.record([7, 9])[0].before > 1500


def test_a_table_of_ratings_keeps_letter_case_and_a_foreign_scale_is_noticed():
    rater = Rater(
        "trueskill", start=pl.DataFrame({"player": ["ana", "Ana"], "rating": [900, 1100]})
    )
    assert (rater["ana"].value, rater["Ana"].value) == (900, 1100)
    assert "lie around 1000" in rater.notices[0]


@pytest.mark.parametrize(
    ("rules", "options"),
    [("elo", {"margin_of_victory": True}), ("shared-skill", {}), ("league", {})],
)
def test_plain_scores_are_read_as_a_log_reads_them(rules, options):
    golf = [Title("Golf", lowest_wins=True)]
    rater, plays = Rater(rules, games=golf, **options), []
    for game, scores in [("Go", [3, 9.5, 3]), ("Golf", [80, 72, 75]), ("Go", [0, -1, 4])] * 2:
        rater.record(["Ana", "Bo", "Cy"], game=game, scores=scores)
        entries = [Entry(name, score=s) for name, s in zip(rater, scores, strict=True)]
        plays.append(Play(entries, game=game))
    wanted = rate(Log.from_plays(plays), rules, games=golf, **options).standings
    assert figures(rater.standings) == pytest.approx(figures(wanted))


def test_sets_may_be_an_array():
    assert Rater().record(["Ana", "Bo"], sets=np.array([[3, 4], [11, 11]]))[1].change == 8


@pytest.mark.parametrize(
    ("rules", "options"),
    [
        ("glicko2", {}),
        ("glicko2", {"period": "play", "periods_per_day": 0.2}),
        ("fide", {"initial": 1800}),
        ("league", {}),
        ("ladder", {}),
        ("club-points", {"ungraded": (3, 2, 2)}),
        ("shared-skill", {}),
    ],
)
def test_a_usual_match_makes_no_log_and_equals_the_replay(rules, options, monkeypatch):
    plays = [play(*pair, date=f"2026-01-{day} 20:00") for day in (10, 19) for pair in ("AB", "BC")]
    rater = Rater.from_log(Log.from_plays(plays[:1]), rules, **options)
    monkeypatch.setattr(Rater, "_advance_as_log", None)
    for each in plays[1:]:
        rater.record([entry.player for entry in each.entries], date=each.date)
    wanted = rate(Log.from_plays(plays), rules, **options).standings
    assert figures(rater.standings) == pytest.approx(figures(wanted))


PARIS = ZoneInfo("Europe/Paris")
CLOCKS_GO_BACK = [
    datetime.datetime(2025, 10, 26, hour, minute, tzinfo=PARIS, fold=fold)
    for hour, minute, fold in [(2, 30, 0), (2, 50, 0), (2, 10, 1), (2, 30, 1), (23, 30, 0)]
]
THREE_ZONES = [
    "2026-01-31T23:00+09:00",
    "2026-01-31T08:00-08:00",
    "2026-01-31T16:00Z",
    "2026-02-01T01:00:01+09:00",
    "2026-02-02T23:30-08:00",
]


@pytest.mark.parametrize("times", [CLOCKS_GO_BACK, THREE_ZONES])
@pytest.mark.parametrize("rules", ["elo", "glicko2"])
def test_times_with_a_zone_go_by_their_instant(rules, times, tmp_path):
    duels = list(zip("ABCAB", "BCABC", [1] * 5, times, strict=True))
    rater = Rater.from_log(Log.from_duels(*zip(*duels[:2], strict=True)), rules)
    for first, second, _result, time in duels[2:]:
        rater.save(tmp_path / "saved")
        rater = Rater.load(tmp_path / "saved")
        rater.record([first, second], date=time)
    log = Log.from_duels(*zip(*(duels[at] for at in (4, 1, 3, 2, 0)), strict=True))
    assert [each.entries[0].player for each in log] == list("ABCAB")
    assert log.date(4).endswith("23:30:00")
    assert figures(rater.standings) == pytest.approx(figures(rate(log, rules).standings))


def test_a_later_hour_on_the_wall_may_be_an_earlier_instant():
    rater = Rater()
    rater.record(["A", "B"], date="2026-01-31T12:00Z")
    with pytest.raises(InputError, match=r"11:00:00, is earlier than the last one, of .* 12:00"):
        rater.record(["A", "B"], date="2026-01-31T20:00+09:00")


@pytest.mark.parametrize("rules", ["shared-skill", "league"])
def test_plain_sets_and_scores_are_read_as_a_log_reads_them(rules, tmp_path):
    rng, plays = np.random.default_rng(3), []
    golf = [Title("Golf", lowest_wins=True)]
    rater = Rater(rules, games=golf)
    for at in range(130):
        names = [f"P{n}" for n in rng.choice(5 + at // 10, rng.integers(2, 5), replace=False)]
        points, game = rng.integers(4, size=(len(names), 3)).tolist(), ["Golf", "Go"][at % 2]
        if at % 3:
            entries = [Entry(name, sets=own) for name, own in zip(names, points, strict=True)]
            rater.record(names, date="2026-01-09", game=game, sets=points)
        else:
            entries = [Entry(name, score=own[0]) for name, own in zip(names, points, strict=True)]
            rater.record(names, date="2026-01-09", game=game, scores=[own[0] for own in points])
        plays.append(Play(entries, "2026-01-09", game))
    rater.save(tmp_path / "saved")
    wanted = figures(rate(plays, rules, games=golf).standings)
    assert figures(Rater.load(tmp_path / "saved").standings) == pytest.approx(wanted)


def test_a_spelling_that_the_first_log_merged_is_the_same_player(tmp_path):
    rater = Rater.from_log(Log.from_duels(["Ana", "Ana", "ana"], ["Bo"] * 3, [1] * 3), "elo")
    rater.save(tmp_path / "rater")
    for each in (rater, Rater.load(tmp_path / "rater")):
        each.record(["ana", "Bo"])
        assert [(row.player, row.plays) for row in each.standings] == [("Ana", 4), ("Bo", 4)]
