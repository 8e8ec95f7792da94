"""Digests by which a play without a global id is known again."""

from collections.abc import Callable
from hashlib import blake2b
from itertools import pairwise

import numpy as np

from palmares.plays.log import Log
from palmares.plays.names import name_key


def fingerprints(
    log: Log, player: Callable[[str], str] = str, title: Callable[[str], str] = str
) -> list[str]:
    """Per play: its date, title, sides, places, scores and seats, in whatever order written.

    `player` and `title` turn a name into the one to compare. Stored plays hold these digests,
    so changing what goes into one needs a migration.
    """
    names = [name_key(player(name)) for name in log.players]
    titles = [name_key(title(each.name)) for each in log.titles]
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
    moments = np.where(log.precision, log.moment, 0).tolist()
    return [
        blake2b(
            f"{moment} {titles[game]!r} {sorted(sides[start:end])}".encode(), digest_size=16
        ).hexdigest()
        for moment, game, (start, end) in zip(
            moments, log.game.tolist(), pairwise(log.sides.tolist()), strict=True
        )
    ]
