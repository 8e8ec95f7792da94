"""The parameters of one submodel, and the estimates that it keeps. All are in logits."""

from typing import NamedTuple

import numpy as np

from palmares.arrays import Bools, Floats
from palmares.plays.log import Log
from palmares.systems.catalogue.shared_skill.buffers import writable
from palmares.systems.catalogue.shared_skill.inputs import Inputs

DECISIVENESS_BY_LUCK = (0.25, 0.55, 0.8, 1.0, 1.2, 1.4)
"""From pure luck to none. An ungraded title starts at 1."""
TITLE_SEAT_DEVIATION = 0.1


class Submodel(NamedTuple):
    """How much players differ, and how fast they change. Standard deviations, unless noted."""

    spread: float
    affinity: float
    drift: float
    """The change in level, per square root of a year."""
    play_drift: float
    reversion: float
    """The share of level that wears off in a year."""
    form: float
    form_years: float
    home: float
    luck: float
    """The deviation of the logarithm of a title's decisiveness."""
    company: float
    """The share of their first opponents' level that a newcomer is credited with."""
    margin: float
    """The share of a scored result that goes by its margin."""
    overlap: float
    """The correlation between two of a side's duels in one play."""


class Players(NamedTuple):
    start: Floats
    """The rating brought from elsewhere. The rest is learnt on top of it."""
    is_new: Bools
    """True until their first play, unless they have a starting rating."""
    level: Floats
    level_variance: Floats
    form: Floats
    form_variance: Floats
    covariance: Floats
    """The covariance of level and form."""
    home: Floats
    home_variance: Floats
    plays: Floats
    """How many plays of named titles they have had."""
    affinity_sum: Floats
    """Summed over those plays. Divided by `plays`, it is their affinity for their usual titles."""
    variance_sum: Floats


class Normals(NamedTuple):
    """Independent normal distributions."""

    mean: Floats
    variance: Floats


class Beliefs(NamedTuple):
    players: Players
    affinity: Normals
    """Per slot: one player at one title."""
    slot_plays: Floats
    coefficients: Normals
    """Per side feature: what experience, the first seat and so on are worth to anyone."""
    seat: Normals
    """Per title, what the first seat is worth in addition."""
    decisiveness: Normals
    """Per title, its logarithm."""


def prior_beliefs(
    submodel: Submodel,
    coefficients: Normals,
    log: Log,
    inputs: Inputs,
    start: Floats,
    deviation: Floats,
) -> Beliefs:
    """`start` and `deviation` are per player, and NaN where none was given."""
    slot = np.asarray(inputs.slot)
    opens_titled = np.zeros(len(start))
    opens_titled[log.player[::-1]] = slot[::-1] >= 0
    # A stated deviation is that of level, form and affinity together.
    usual = submodel.spread**2 + submodel.form**2 + opens_titled * submodel.affinity**2
    scale = np.nan_to_num(deviation**2 / usual, nan=1.0)
    players = Players(*np.zeros((len(Players._fields), len(start))))._replace(
        start=np.nan_to_num(start),
        is_new=np.isnan(start),
        level_variance=scale * submodel.spread**2,
        form_variance=scale * submodel.form**2,
        home_variance=np.full(len(start), submodel.home**2),
        variance_sum=scale * opens_titled * submodel.affinity**2,
    )
    affinity = np.zeros(slot.max(initial=-1) + 1)
    affinity[slot[slot >= 0]] = scale[log.player[slot >= 0]] * submodel.affinity**2
    named = np.array([bool(title.name) for title in log.titles], np.float64)
    graded = [1.0 if t.luck is None else DECISIVENESS_BY_LUCK[t.luck] for t in log.titles]
    return Beliefs(
        players=Players(*map(writable, players)),
        affinity=_normals(0 * affinity, affinity),
        slot_plays=writable(0 * affinity),
        coefficients=_normals(*coefficients),
        seat=_normals(0 * named, TITLE_SEAT_DEVIATION**2 * named),
        decisiveness=_normals(np.log(graded), submodel.luck**2 * named),
    )


def _normals(mean: Floats, variance: Floats) -> Normals:
    return Normals(writable(mean.copy()), writable(variance.copy()))
