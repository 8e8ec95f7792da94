"""Helpers for the systems whose ratings are bell curves."""

import numpy as np

from palmares import Entry, Log, Play, StartRating, rate

NEW = (25, 25 / 3)


def one_play(rules, teams, places, **parameters):
    """Each player's mean and deviation afterwards. A team lists its players' before the play."""
    players = [
        (f"{side}.{member}", side, rating)
        for side, team in enumerate(teams)
        for member, rating in enumerate(team)
    ]
    log = Log.from_plays(
        [Play([Entry(name, places[side], f"T{side}") for name, side, _ in players])]
    )
    start = [StartRating(name, *rating) for name, _, rating in players]
    after = ratings(rate(log, rules, start=start, **parameters))
    return np.array([after[name] for name, _, _ in players])


def ratings(ranking):
    return {row.player: (row.value, row.deviation) for row in ranking.standings}


def sides_of(play):
    """Each side's place and players, in finishing order."""
    sides = {}
    for entry in play.entries:
        sides.setdefault((entry.place, entry.team or entry.player), []).append(entry.player)
    return [(place, players) for (place, _), players in sorted(sides.items())]


def assert_close(found, wanted, tolerance):
    assert found.keys() == wanted.keys()
    np.testing.assert_allclose([found[key] for key in wanted], [*wanted.values()], 0, tolerance)
