"""Run the readings over a log, weigh them, and give the chances that follow."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from palmares.arrays import Floats
from palmares.kernels import Kernel
from palmares.plays.log import Log
from palmares.systems.catalogue.shared_skill.beliefs import Reading, Terms, first_beliefs
from palmares.systems.catalogue.shared_skill.blend import READINGS, Mornings, learn_weights, view
from palmares.systems.catalogue.shared_skill.buffers import cells
from palmares.systems.catalogue.shared_skill.facts import Facts, facts_of
from palmares.systems.catalogue.shared_skill.learning import Notes, Table, read
from palmares.systems.pairs import Pairs, check_pair_count, gaps, side_means
from palmares.systems.shared.logistic import logistics


class Model(NamedTuple):
    """The parameters and the starting ratings, in logits."""

    readings: Sequence[Reading]
    worth: Terms
    experience_plays: float
    memory: float
    start: Floats
    """Per player, like the next two. NaN where nothing was brought."""
    deviation: Floats
    plays: Floats


class Study(NamedTuple):
    """Its arrays have a row per reading. See `Notes` for the last three."""

    facts: Facts
    mornings: Mornings
    weights: Floats
    """Per play, as they were just before it."""
    before: Terms
    after: Terms
    decisiveness: Floats


def study(
    log: Log, model: Model, *, before: bool = False, after: bool = False, by_title: bool = False
) -> Study:
    """`before` and `after` say whether to note the players' skill around each play."""
    sizes = np.diff(log.sides).astype(np.int64)
    duels = int(sizes @ (sizes - 1)) // 2
    check_pair_count(duels)
    facts = facts_of(log, model.plays, model.experience_plays, by_title)
    lengths = len(log.place), before * len(log.player), after * len(log.player)
    noted = [Terms(*np.empty((2, READINGS, length))) for length in lengths]
    decisiveness = np.empty((READINGS, len(log)))
    table = Table(*map(cells, np.empty((len(Table._fields), sizes.max(initial=0)))))
    # A third of the true time, since this kernel takes three times as long as most to compile.
    kernel = Kernel(read, 5e-6 * len(log.player) + 1e-6 * duels)
    for at, reading in enumerate(model.readings):
        beliefs = first_beliefs(reading, model.worth, log, facts, model.start, model.deviation)
        morning, earlier, later = (Terms(cells(t.mean[at]), cells(t.variance[at])) for t in noted)
        notes = Notes(morning, earlier, later, cells(decisiveness[at]), by_title)
        kernel(reading, facts, beliefs, table, notes)
    mornings = Mornings(side_means(log, np.nan_to_num(model.start)[log.player]), *noted[0])
    weights = learn_weights(facts, mornings, model.readings[0].overlap, model.memory, duels)
    return Study(facts, mornings, weights.T, noted[1], noted[2], decisiveness)


def expected_scores(found: Study, pairs: Pairs) -> Floats:
    """From the strengths and the weights that were held before each pair's day."""
    start, strengths, variances = found.mornings
    days = np.asarray(found.facts.days)
    opening = np.repeat(days[:-1], np.diff(days))[pairs.play]
    logits = start_gap = gaps(pairs, start)
    for weight, strength, variance in zip(found.weights, strengths, variances, strict=True):
        doubt = variance[pairs.first] + variance[pairs.second]
        logits = logits + weight[opening] * view(gaps(pairs, strength), doubt, start_gap)
    return logistics(logits)
