"""Seeded duels drawn from known strengths, for checking what a model or a fit recovers."""

import numpy as np

from palmares import Log


def duels(seed, strength, count, *, seat=0.0, titles=("",), margins=False, per_day=5):
    """`strength` is in logits: one per player, or a row of them per title.

    Players are called P0, P1, ... and the first of each duel has seat 1.
    """
    rng = np.random.default_rng(seed)
    strength = np.broadcast_to(strength, (len(titles), np.shape(strength)[-1]))
    players = strength.shape[1]
    first = rng.integers(players, size=count)
    second = (first + rng.integers(1, players, size=count)) % players
    title = rng.integers(len(titles), size=count)
    lead = strength[title, first] - strength[title, second] + seat + rng.logistic(size=count)
    return Log.from_columns(
        play=np.repeat(np.arange(count), 2),
        player=[f"P{number}" for number in np.column_stack([first, second]).ravel()],
        place=np.column_stack([1 + (lead < 0), 1 + (lead > 0)]).ravel(),
        score=np.column_stack([50 + 5 * lead, 50 - 5 * lead]).ravel() if margins else None,
        seat=[1, 2] * count,
        game=np.repeat(np.array(titles)[title], 2).tolist(),
        date=np.repeat(np.datetime64("2024-01-01") + np.arange(count) // per_day, 2),
    )
