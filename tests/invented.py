"""Invented plays for the tests."""

import random
from datetime import date, timedelta

from palmares import Entry, Log, Play, Title

TITLES = [Title("Azul", 3, 2, 1), Title("Go", 5, 4, 5), Title("Perudo", 1, 1, 1)]


def play(*finish, date=None, game="", **more):
    """play("Ana", "Bo=Cy", "Di+Ed", "?Flo"): Ana first, a tie, a team, and an unplaced side."""
    entries = []
    for place, tied in enumerate(finish, 1):
        for side in tied.split("="):
            names = side.lstrip("?").split("+")
            team = side if len(names) > 1 else ""
            entries += [Entry(name, None if side[0] == "?" else place, team) for name in names]
    return Play(entries, date, game, **more)


def log_of(*plays):
    return Log.from_plays(plays)


def values(ranking):
    return {row.player: row.value for row in ranking.standings}


def random_plays(seed, count=60, players=9, *, teams=True, sides=5, unplaced=True):
    """A club's mix of titles, ties, teams and winner-only plays, over a year or two."""
    rng = random.Random(seed)
    skill = {f"P{number}": rng.gauss(0, 1) for number in range(players)}
    day, plays = date(2024, 1, 4), []
    for _ in range(count):
        day += timedelta(days=rng.choice([0, 0, 7, 21]))
        size = 2 if teams and rng.random() < 0.2 else 1
        names = rng.sample(sorted(skill), size * rng.randint(2, min(sides, players // size)))
        groups = [names[at : at + size] for at in range(0, len(names), size)]
        form = [
            round(2 * (sum(skill[name] for name in group) + rng.gauss(0, 1))) for group in groups
        ]
        winner_only = unplaced and rng.random() < 0.15
        entries = []
        for seat, (group, score) in enumerate(zip(groups, form, strict=True), 1):
            place = 1 + sum(other > score for other in form)
            place = None if winner_only and place > 1 else place
            entries += [
                Entry(name, place, f"T{seat}" if size > 1 else "", seat=seat) for name in group
            ]
        plays.append(Play(entries, day, rng.choice(TITLES).name))
    return plays


def random_log(seed, *arguments, **options):
    return Log.from_plays(random_plays(seed, *arguments, **options)).with_titles(TITLES)
