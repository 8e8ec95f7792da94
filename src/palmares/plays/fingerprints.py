"""Digests by which a play without a global id is known again."""

from collections.abc import Callable
from hashlib import blake2b
from itertools import pairwise

import numpy as np

from palmares.plays.building import build
from palmares.plays.dates import DAY, Precision
from palmares.plays.log import Log
from palmares.plays.names import name_key


def fingerprints(log: Log, player: Callable[[str], str] = str) -> list[str]:
    """Per play: its date, title, sides, places, scores and seats, in whatever order written.

    `player` turns a name into the one to compare. Stored plays hold these digests,
    so changing what goes into one needs a migration.
    """
    names = [name_key(player(name)) for name in log.players]
    titles = [name_key(each.name) for each in log.titles]
    entries = [
        f"{names[who]!r} {score + 0.0} {seat}"
        for who, score, seat in zip(
            log.player.tolist(), log.score.tolist(), log.seat.tolist(), strict=True
        )
    ]
    sides = [
        f"{place} {sorted(entries[start:end])}"
        for place, (start, end) in zip(
            log.place.tolist(), pairwise(log.entries.tolist()), strict=True
        )
    ]
    # Without a stated time, the seconds only order the day.
    moment = np.where(log.precision == Precision.DAY, log.moment // DAY * DAY, log.moment)
    moments = np.where(log.precision, moment, 0).tolist()
    return [
        blake2b(
            f"{moment} {titles[game]!r} {sorted(sides[start:end])}".encode(), digest_size=16
        ).hexdigest()
        for moment, game, (start, end) in zip(
            moments, log.game.tolist(), pairwise(log.sides.tolist()), strict=True
        )
    ]


def fingerprints_as_written(log: Log) -> list[str]:
    """Per play, the digest that 0.1.0 stored for it. Blank where the file was read as it stands."""
    digests: dict[tuple[str, object], str] = {}
    for draft in log.as_written:
        written = build(draft, skip_invalid=True)
        digests |= zip(_places_in_file(written), fingerprints(written), strict=True)
    return (
        [digests.get(place, "") for place in _places_in_file(log)] if digests else [""] * len(log)
    )


def _places_in_file(log: Log) -> list[tuple[str, object]]:
    return [(log.where(at), label) for at, label in enumerate(log.label.tolist())]
