"""Turn the submodels' estimates into ratings.

A rating is the forecast against a known player of the initial rating, written on Elo's scale. It
is taken after each of a player's plays and stands until their next, so its changes add up.
"""

import math

import numpy as np

from palmares.arrays import Floats, Ints, reduce_runs
from palmares.kernels import Kernel
from palmares.plays.log import Log
from palmares.plays.places import finishing_order
from palmares.systems.catalogue.shared_skill.beliefs import Normals
from palmares.systems.catalogue.shared_skill.buffers import read_only, writable
from palmares.systems.catalogue.shared_skill.ensemble import Ensemble, expected_scores
from palmares.systems.catalogue.shared_skill.learning import attenuation
from palmares.systems.catalogue.shared_skill.memory import Memory
from palmares.systems.pairs import pair_batches
from palmares.systems.replay import Working
from palmares.systems.shared.logistic import Q


def publish(
    memory: Memory, log: Log, slot: Ints, ensemble: Ensemble, explain: bool
) -> Working | None:
    """Bring the ratings that `memory` shows up to the end of these plays."""
    model, start = memory.model, memory.given[0, log.player]
    start[np.isnan(start)] = model.initial
    estimate, deviation_after = _blended(log, ensemble.weights, ensemble.after, start)
    key = log.player if memory.game is None else slot
    before, after = _published(log, key, memory.held, start, estimate)

    shown = np.arange(len(log.player))
    if memory.game is not None:
        shown = shown[log.game[log.entry_play] == memory.game]
    drifts = np.array([[submodel.drift] for submodel in model.submodels])
    per_play = _weighted(ensemble.weights, drifts), log.day
    figures = after, deviation_after, *(figure[log.entry_play] for figure in per_play)
    # Where a player comes several times, the last assignment stands.
    for row, figure in zip(memory.shown, figures, strict=True):
        row[log.player[shown]] = figure[shown]
    if not explain:
        return None

    just_before, deviation_before = _blended(log, ensemble.weights, ensemble.before, start)
    terms = _results(log, ensemble) | {
        "decisiveness": _weighted(ensemble.weights, ensemble.decisiveness)[log.entry_play],
        "earned": estimate - just_before,
        "meanwhile": just_before - before,
        "held": after - estimate,
    }
    return Working(
        before=before,
        after=after,
        deviation_before=deviation_before,
        deviation_after=deviation_after,
        terms=terms,
    )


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


def _published(
    log: Log, key: Ints, held: Floats, start: Floats, estimate: Floats
) -> tuple[Floats, Floats]:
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
    Kernel(_hold_changes, 5e-7 * len(key))(writable(held), *columns)
    return before, after


def _hold_changes(held: Floats, key: Ints, direction: Ints, before: Floats, after: Floats) -> None:
    for entry in range(len(key)):
        if not math.isnan(held[key[entry]]):
            before[entry] = held[key[entry]]
        if direction[entry] * (after[entry] - before[entry]) < 0:
            after[entry] = before[entry]
        held[key[entry]] = after[entry]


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
