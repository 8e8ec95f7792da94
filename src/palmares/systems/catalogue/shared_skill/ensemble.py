"""Run the submodels over a log, weigh them, and give the chances that follow."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from palmares.arrays import Floats
from palmares.kernels import Kernel
from palmares.plays.log import Log
from palmares.systems.catalogue.shared_skill.beliefs import Normals, Submodel, prior_beliefs
from palmares.systems.catalogue.shared_skill.blend import (
    SUBMODELS,
    DayStart,
    contribution,
    learn_weights,
)
from palmares.systems.catalogue.shared_skill.buffers import writable
from palmares.systems.catalogue.shared_skill.inputs import Inputs, inputs_of
from palmares.systems.catalogue.shared_skill.learning import PlaySides, Record, run_filter
from palmares.systems.pairs import Pairs, check_pair_count, gaps, pair_counts, side_means
from palmares.systems.shared.logistic import logistic_array


class Model(NamedTuple):
    """The parameters and the starting ratings, in logits."""

    submodels: Sequence[Submodel]
    coefficients: Normals
    experience_plays: float
    memory: float
    start: Floats
    """Per player, like the next two. NaN where none was given."""
    deviation: Floats
    plays: Floats


class Ensemble(NamedTuple):
    """Its arrays have a row per submodel. See `Record` for the last three."""

    inputs: Inputs
    day_start: DayStart
    weights: Floats
    """Per play, as they were just before it."""
    before: Normals
    after: Normals
    decisiveness: Floats


def run_ensemble(
    log: Log, model: Model, *, before: bool = False, after: bool = False, by_title: bool = False
) -> Ensemble:
    """`before` and `after` say whether to record the players' skill around each play."""
    duels, widest = int(pair_counts(log).sum()), np.diff(log.sides).max(initial=0)
    check_pair_count(duels)
    inputs = inputs_of(log, model.plays, model.experience_plays, by_title)
    lengths = len(log.place), before * len(log.player), after * len(log.player)
    recorded = [Normals(*np.empty((2, SUBMODELS, length))) for length in lengths]
    decisiveness = np.empty((SUBMODELS, len(log)))
    play_sides = PlaySides(*map(writable, np.empty((len(PlaySides._fields), widest))))
    # A third of the true time, since this kernel takes three times as long as most to compile.
    kernel = Kernel(run_filter, 5e-6 * len(log.player) + 1e-6 * duels)
    for at, submodel in enumerate(model.submodels):
        beliefs = prior_beliefs(
            submodel, model.coefficients, log, inputs, model.start, model.deviation
        )
        strength, earlier, later = (
            Normals(writable(t.mean[at]), writable(t.variance[at])) for t in recorded
        )
        record = Record(strength, earlier, later, writable(decisiveness[at]), by_title)
        kernel(submodel, inputs, beliefs, play_sides, record)
    day_start = DayStart(side_means(log, np.nan_to_num(model.start)[log.player]), *recorded[0])
    weights = learn_weights(inputs, day_start, model.submodels[0].overlap, model.memory, duels)
    return Ensemble(inputs, day_start, weights.T, recorded[1], recorded[2], decisiveness)


def expected_scores(ensemble: Ensemble, pairs: Pairs) -> Floats:
    """From the strengths and the weights that were held before each pair's day."""
    start, strengths, variances = ensemble.day_start
    days = np.asarray(ensemble.inputs.days)
    opening = np.repeat(days[:-1], np.diff(days))[pairs.play]
    logits = start_gap = gaps(pairs, start)
    for weight, strength, variance in zip(ensemble.weights, strengths, variances, strict=True):
        gap, pair_variance = gaps(pairs, strength), variance[pairs.first] + variance[pairs.second]
        logits = logits + weight[opening] * contribution(gap, pair_variance, start_gap)
    return logistic_array(logits)
