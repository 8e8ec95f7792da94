"""Turn the submodels' estimates into ratings.

A rating is the forecast against a known player of the initial rating, written on Elo's scale. It
is taken after each of a player's plays and stands until their next, so its changes add up.
"""

import numpy as np

from palmares.arrays import Floats, Ints, reduce_runs
from palmares.kernels import Kernel
from palmares.plays.experience import title_slots
from palmares.plays.log import Log
from palmares.plays.places import finishing_order
from palmares.systems.catalogue.shared_skill.beliefs import Normals
from palmares.systems.catalogue.shared_skill.blend import FIRST_WEIGHTS
from palmares.systems.catalogue.shared_skill.buffers import read_only, writable
from palmares.systems.catalogue.shared_skill.careers import YEAR
from palmares.systems.catalogue.shared_skill.ensemble import (
    Ensemble,
    Model,
    expected_scores,
    run_ensemble,
)
from palmares.systems.catalogue.shared_skill.learning import attenuation
from palmares.systems.pairs import pair_batches
from palmares.systems.replay import Replay, Setting, Working
from palmares.systems.shared.logistic import Q


def rate(log: Log, setting: Setting, model: Model, initial: float) -> Replay:
    by_title = setting.game is not None
    ensemble = run_ensemble(log, model, before=setting.explain, after=True, by_title=by_title)
    value = setting.starting("rating", initial)
    start = value[log.player]
    estimate, deviation_after = _blended(log, ensemble.weights, ensemble.after, start)
    before, after = _published(
        log, title_slots(log)[0] if by_title else log.player, start, estimate
    )

    latest = np.full(setting.players, -1, np.int32)
    shown = log.game[log.entry_play] == setting.game if by_title else slice(None)
    latest[log.player[shown]] = np.arange(len(log.player))[shown]
    played, last = latest >= 0, latest[latest >= 0]
    value[played] = after[last]
    newcomer = [np.hypot(submodel.spread, submodel.form) for submodel in model.submodels]
    deviation = setting.starting("deviation", np.average(newcomer, weights=FIRST_WEIGHTS) / Q)
    idle_drift = _idle_drift(log, model, ensemble.weights, log.entry_play[last], setting.end_day)
    deviation[played] = np.hypot(deviation_after[last], idle_drift)
    if not setting.explain:
        return Replay(value=value, deviation=deviation)

    just_before, deviation_before = _blended(log, ensemble.weights, ensemble.before, start)
    terms = _results(log, ensemble) | {
        "decisiveness": _weighted(ensemble.weights, ensemble.decisiveness)[log.entry_play],
        "earned": estimate - just_before,
        "meanwhile": just_before - before,
        "held": after - estimate,
    }
    working = Working(
        before=before,
        after=after,
        deviation_before=deviation_before,
        deviation_after=deviation_after,
        terms=terms,
    )
    return Replay(value=value, deviation=deviation, working=working)


def _blended(log: Log, weights: Floats, skill: Normals, start: Floats) -> tuple[Floats, Floats]:
    """Per entry, a rating and its deviation."""
    logits, deviation = np.zeros((2, len(start)))
    for weight, mean, variance in zip(weights, *skill, strict=True):
        logits += weight[log.entry_play] * mean * attenuation(variance)
        deviation += weight[log.entry_play] * np.sqrt(variance)
    return start + logits / Q, deviation / weights.sum(axis=0)[log.entry_play] / Q


def _weighted(weights: Floats, per_submodel: Floats) -> Floats:
    mean: Floats = (weights * per_submodel).sum(axis=0) / weights.sum(axis=0)
    return mean


def _idle_drift(log: Log, model: Model, weights: Floats, plays: Ints, end_day: int) -> Floats:
    """How far a rating may have wandered since each of these plays."""
    drifts = np.array([[submodel.drift] for submodel in model.submodels])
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
        sole = reduce_runs(np.add, there.astype(np.int32), log.sides)[log.side_play] == 1
        direction[there & sole] = sign
    before, after = start.copy(), estimate.copy()
    columns = (
        read_only(key),
        read_only(direction[log.entry_side]),
        writable(before),
        writable(after),
    )
    Kernel(_hold_changes, 5e-7 * len(key))(int(key.max(initial=0)) + 1, *columns)
    return before, after


def _hold_changes(keys: int, key: Ints, direction: Ints, before: Floats, after: Floats) -> None:
    previous = np.full(keys, -1)
    for entry in range(len(key)):
        if previous[key[entry]] >= 0:
            before[entry] = after[previous[key[entry]]]
        if direction[entry] * (after[entry] - before[entry]) < 0:
            after[entry] = before[entry]
        previous[key[entry]] = entry


def _results(log: Log, ensemble: Ensemble) -> dict[str, Floats]:
    """Per entry, its side's mean score over its duels, and the forecast of that."""
    duels, result, expected = np.zeros((3, len(log.place)))
    for pairs in pair_batches(log):
        sides = np.concatenate([pairs.first, pairs.second])
        duels += np.bincount(sides, minlength=len(duels))
        for total, score in ((result, pairs.result), (expected, expected_scores(ensemble, pairs))):
            total += np.bincount(sides, np.concatenate([score, 1 - score]), len(total))
    return {
        "result": (result / duels)[log.entry_side],
        "expected": (expected / duels)[log.entry_side],
        "margin": ~np.isnan(ensemble.inputs.performance)[log.entry_side],
    }
