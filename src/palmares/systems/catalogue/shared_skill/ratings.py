"""A study as ratings.

A rating is the forecast against a known player of the initial rating, written on Elo's scale. It
is taken after each of a player's plays and stands until their next, so its changes add up.
"""

import numpy as np

from palmares.arrays import Floats, Ints, reduce_runs
from palmares.kernels import Kernel
from palmares.plays.experience import title_slots
from palmares.plays.log import Log
from palmares.plays.places import finishing_order
from palmares.systems.catalogue.shared_skill.beliefs import Terms
from palmares.systems.catalogue.shared_skill.blend import FIRST_WEIGHTS
from palmares.systems.catalogue.shared_skill.buffers import cells, fixed
from palmares.systems.catalogue.shared_skill.careers import YEAR
from palmares.systems.catalogue.shared_skill.learning import caution
from palmares.systems.catalogue.shared_skill.study import Model, Study, expected_scores, study
from palmares.systems.pairs import pairs_of
from palmares.systems.replay import Replay, Setting, Working
from palmares.systems.shared.logistic import Q


def rate(log: Log, setting: Setting, model: Model, initial: float) -> Replay:
    by_title = setting.game is not None
    found = study(log, model, before=setting.explain, after=True, by_title=by_title)
    value = setting.starting("rating", initial)
    start = value[log.player]
    estimate, doubt = _blended(log, found.weights, found.after, start)
    before, after = _published(
        log, title_slots(log)[0] if by_title else log.player, start, estimate
    )

    latest = np.full(setting.players, -1, np.int32)
    shown = log.game[log.entry_play] == setting.game if by_title else slice(None)
    latest[log.player[shown]] = np.arange(len(log.player))[shown]
    played, last = latest >= 0, latest[latest >= 0]
    value[played] = after[last]
    newcomer = [np.hypot(reading.spread, reading.form) for reading in model.readings]
    deviation = setting.starting("deviation", np.average(newcomer, weights=FIRST_WEIGHTS) / Q)
    idle_drift = _idle_drift(log, model, found.weights, log.entry_play[last], setting.end_day)
    deviation[played] = np.hypot(doubt[last], idle_drift)
    if not setting.explain:
        return Replay(value=value, deviation=deviation)

    on_the_day, doubt_before = _blended(log, found.weights, found.before, start)
    terms = _results(log, found) | {
        "decisiveness": _weighted(found.weights, found.decisiveness)[log.entry_play],
        "earned": estimate - on_the_day,
        "meanwhile": on_the_day - before,
        "held": after - estimate,
    }
    working = Working(
        before=before,
        after=after,
        deviation_before=doubt_before,
        deviation_after=doubt,
        terms=terms,
    )
    return Replay(value=value, deviation=deviation, working=working)


def _blended(log: Log, weights: Floats, skill: Terms, start: Floats) -> tuple[Floats, Floats]:
    """Per entry, a rating and its deviation."""
    logits, deviation = np.zeros((2, len(start)))
    for weight, mean, variance in zip(weights, *skill, strict=True):
        logits += weight[log.entry_play] * mean * caution(variance)
        deviation += weight[log.entry_play] * np.sqrt(variance)
    return start + logits / Q, deviation / weights.sum(axis=0)[log.entry_play] / Q


def _weighted(weights: Floats, per_reading: Floats) -> Floats:
    mean: Floats = (weights * per_reading).sum(axis=0) / weights.sum(axis=0)
    return mean


def _idle_drift(log: Log, model: Model, weights: Floats, plays: Ints, end_day: int) -> Floats:
    """How far a rating may have wandered since each of these plays."""
    drifts = np.array([[reading.drift] for reading in model.readings])
    years = (end_day - log.day[plays]) / YEAR if log.dated else 0.0
    points: Floats = _weighted(weights[:, plays], drifts) * np.sqrt(years) / Q
    return points


def _published(log: Log, key: Ints, start: Floats, estimate: Floats) -> tuple[Floats, Floats]:
    """Per entry, the rating before and after. Entries with the same key share a rating.

    It follows the estimate, except that a sole winner never falls and a sole last never rises.
    """
    order = finishing_order(log.place)
    direction = np.zeros(len(order), np.int32)
    for sign, extreme in ((1, np.minimum), (-1, np.maximum)):
        there = order == reduce_runs(extreme, order, log.sides)[log.side_play]
        alone = reduce_runs(np.add, there.astype(np.int32), log.sides)[log.side_play] == 1
        direction[there & alone] = sign
    before, after = start.copy(), estimate.copy()
    columns = fixed(key), fixed(direction[log.entry_side]), cells(before), cells(after)
    Kernel(_follow, 5e-7 * len(key))(int(key.max(initial=0)) + 1, *columns)
    return before, after


def _follow(keys: int, key: Ints, direction: Ints, before: Floats, after: Floats) -> None:
    previous = np.full(keys, -1)
    for entry in range(len(key)):
        if previous[key[entry]] >= 0:
            before[entry] = after[previous[key[entry]]]
        if direction[entry] * (after[entry] - before[entry]) < 0:
            after[entry] = before[entry]
        previous[key[entry]] = entry


def _results(log: Log, found: Study) -> dict[str, Floats]:
    """Per entry, its side's mean score over its duels, and the morning's forecast of that."""
    pairs = pairs_of(log)
    sides = np.concatenate([pairs.first, pairs.second])
    duels = np.bincount(sides, minlength=len(log.place))

    def mean(score: Floats) -> Floats:
        total = np.bincount(sides, np.concatenate([score, 1 - score]), len(log.place))
        return (total / duels)[log.entry_side]

    return {
        "result": mean(pairs.result),
        "expected": mean(expected_scores(found, pairs)),
        "margin": ~np.isnan(found.facts.performance)[log.entry_side],
    }
