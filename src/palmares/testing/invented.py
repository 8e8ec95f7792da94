"""Invented plays, for the conformance suite and for a plug-in's own tests."""

import datetime
import random
from collections.abc import Callable, Iterable
from typing import Any

from palmares.plays.records import Entry, Play
from palmares.plays.titles import Title

TITLES = [Title("Azul", 3, 2, 1), Title("Go", 5, 4, 5), Title("Perudo", 1, 1, 1)]
FIRST_DAY = datetime.date(2024, 1, 4)


def play(
    *finish: str, date: datetime.date | str | None = None, game: str = "", **more: Any
) -> Play:
    """play("Ana", "Bo=Cy", "Di+Ed", "?Flo"): Ana first, a tie, a team, and an unplaced side."""
    entries = []
    for place, tied in enumerate(finish, 1):
        for side in tied.split("="):
            names = side.lstrip("?").split("+")
            team = side if len(names) > 1 else ""
            entries += [Entry(name, None if side[0] == "?" else place, team) for name in names]
    return Play(entries, date, game, **more)


def random_plays(
    seed: int,
    count: int = 60,
    players: int = 9,
    *,
    teams: bool = True,
    sides: int = 5,
    unplaced: bool = True,
) -> list[Play]:
    """A club's mix of titles, ties, teams and winner-only plays, over a year or two."""
    rng = random.Random(seed)
    skill = {f"P{number}": rng.gauss(0, 1) for number in range(players)}
    day, plays = FIRST_DAY, []
    for _ in range(count):
        day += datetime.timedelta(days=rng.choice([0, 0, 7, 21]))
        size = 2 if teams and rng.random() < 0.2 else 1
        names = rng.sample(sorted(skill), size * rng.randint(2, min(sides, players // size)))
        groups = [names[at : at + size] for at in range(0, len(names), size)]
        form = [
            round(2 * (sum(skill[name] for name in group) + rng.gauss(0, 1))) for group in groups
        ]
        winner_only = unplaced and rng.random() < 0.15
        entries = []
        for seat, (group, score) in enumerate(zip(groups, form, strict=True), 1):
            rank = 1 + sum(other > score for other in form)
            place = None if winner_only and rank > 1 else rank
            entries += [
                Entry(name, place, f"T{seat}" if size > 1 else "", seat=seat) for name in group
            ]
        plays.append(Play(entries, day, rng.choice(TITLES).name))
    return plays


def edited(plays: Iterable[Play], edit: Callable[[Entry], Entry]) -> list[Play]:
    """The same plays, with each entry changed."""
    return [play._replace(entries=[edit(entry) for entry in play.entries]) for play in plays]
