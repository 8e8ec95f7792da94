"""Simulated logs, each with the true strengths of its players P0, P1 and so on."""

import math

import numpy as np

from palmares import Log

SCALE = 400 / math.log(10)


def votes(rng, players, count, draws=0.0):
    """Draws come from chance alone, and leave each pair's expected score as it is."""
    truth = rng.normal(0, 100, players)
    first = rng.integers(players, size=count)
    second = (first + rng.integers(1, players, size=count)) % players
    chance = 1 / (1 + np.exp((truth[second] - truth[first]) / SCALE))
    drawn, luck = 2 * draws * np.minimum(chance, 1 - chance), rng.random(count)
    result = np.where(luck < drawn, 0.5, 1.0 * (luck < chance + drawn / 2))
    return 1500 + truth - truth.mean(), first, second, result


def duels(first, second, result):
    return Log.from_duels([f"P{p}" for p in first], [f"P{p}" for p in second], result)


def votes_log(rng, *arguments):
    truth, *columns = votes(rng, *arguments)
    return truth, duels(*columns)


def races(rng, players, count, sides):
    """Gumbel noise gives every pair of a race Bradley and Terry's chances."""
    truth = rng.normal(0, 100, players)
    who = np.argsort(rng.random((count, players)))[:, :sides]
    score = truth[who] / SCALE + rng.gumbel(size=who.shape)
    names = [f"P{p}" for p in who.ravel()]
    log = Log.from_columns(np.repeat(np.arange(count), sides), names, score=score.ravel())
    return 1500 + truth - truth.mean(), log


def doubles(rng, players, count):
    truth = rng.normal(0, 100, players)
    who = np.argsort(rng.random((count, players)))[:, :4]
    gap = truth[who[:, :2]].mean(axis=1) - truth[who[:, 2:]].mean(axis=1)
    won = rng.random(count) < 1 / (1 + np.exp(-gap / SCALE))
    places = np.where(won[:, None], [1, 1, 2, 2], [2, 2, 1, 1]).ravel()
    names, plays = [f"P{p}" for p in who.ravel()], np.repeat(np.arange(count), 4)
    return 1500 + truth - truth.mean(), Log.from_columns(
        plays, names, places, team=[*"AABB"] * count
    )
