"""Shared skill against a separate implementation of the equations in its page."""

import random
from datetime import date, timedelta
from math import inf

import pytest
import shared_skill_equations as equations

from palmares import Entry, Log, Play, StartRating, Title, rate
from palmares.systems.pairs import pairs_of

LUCK = {"Go": 5, "Perudo": 1}
START = {"P0": StartRating("P0", 1750, 60, plays=30), "P1": StartRating("P1", 1400)}


def history():
    """About ten years of a growing club, with long breaks, teams, ties, seats and scores."""
    rng, day, games = random.Random(11), date(2010, 1, 1).toordinal(), []
    for number in range(700):
        day += 200 if rng.random() < 0.01 else rng.choice([0, 0, 0, 1, 7, 14])
        title = rng.choice(["Go", "Perudo", "Golf", ""])
        pool = range(number // 100, 8 + number // 40)
        chosen = rng.sample(pool, 8)
        sizes = [rng.choice([1, 1, 1, 2]) for _ in range(rng.randint(2, 4))]
        teams = [[chosen.pop() for _ in range(size)] for size in sizes]
        points = [round(team[0] % 5 + rng.gauss(0, 2)) for team in teams]
        winner_only, seated = rng.random() < 0.15, rng.random() < 0.7
        sides = []
        for at, (team, own) in enumerate(zip(teams, points, strict=True)):
            place = 1 + sum(other > own for other in points)
            scored = title != "Go" and len(team) == 1
            sides.append(
                equations.Side(
                    [f"P{player}" for player in team],
                    inf if winner_only and place > 1 else place,
                    first_seat=seated and at == 0,
                    score=(72 - own if title == "Golf" else 10 * own) if scored else None,
                )
            )
        if title == "Golf" and len(sides) == 2 and number % 3:
            sides = in_sets(sides, random.Random(number))
        games.append(equations.Game(day, title, sides))
    return games


def in_sets(sides, rng):
    """Three sets, of which the first side wins two. It often has fewer points in all."""
    points = (11, rng.randint(0, 9), 11), (rng.randint(5, 9), 11, rng.randint(5, 9))
    return [
        equations.Side(side.players, place, side.first_seat, None, sets)
        for side, place, sets in zip(sides, (1, 2), points, strict=True)
    ]


def as_play(game):
    seated = game.sides[0].first_seat
    entries = [
        Entry(
            name,
            None if side.place == inf else side.place,
            f"Team {at}" if len(side.players) > 1 else "",
            score=side.score,
            sets=side.sets,
            seat=at if seated else None,
        )
        for at, side in enumerate(game.sides, 1)
        for name in side.players
    ]
    return Play(entries, date.fromordinal(game.day), game.title)


@pytest.mark.parametrize(("table", "batch"), [(None, 1 << 18), (None, 70), ("Golf", 110)])
def test_a_long_dated_history_follows_the_equations(table, batch, monkeypatch):
    monkeypatch.setattr("palmares.systems.shared.batches.BATCH_ENTRIES", batch)
    games = history()
    log = Log.from_plays(map(as_play, games)).with_titles([Title(*each) for each in LUCK.items()])
    ranking = rate(log, "shared-skill", start=list(START.values()), game=table)
    forecasts, standings = equations.rate(games, START, LUCK, table)

    rows = [row for row in ranking.everyone if row.plays]
    assert {row.player for row in rows} == standings.keys()
    for row in rows:
        assert (row.value, row.deviation) == pytest.approx(standings[row.player], abs=1e-6)
    found = ranking.rules.system.forecast(ranking.log, ranking.setting, pairs_of(ranking.log))
    assert found.score == pytest.approx(forecasts, abs=1e-9)


def test_time_away_makes_the_next_result_count_for_more():
    def earned(days_away):
        draws = [[Entry("Ana", 1), Entry("Bo", 1)]] * 40
        plays = [Play(entries, date(2020, 1, 1)) for entries in draws]
        back = Play([Entry("Ana", 1), Entry("Bo", 2)], date(2020, 1, 1) + timedelta(days_away))
        ranking = rate(Log.from_plays([*plays, back]), "shared-skill")
        return ranking.explain("Ana")[-1].terms["earned"]

    assert earned(3000) > 1.5 * earned(1) > 0
