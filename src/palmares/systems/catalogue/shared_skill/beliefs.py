"""What one reading assumes before the log, and what it believes as it goes. All in logits."""

from typing import NamedTuple

import numpy as np

from palmares.arrays import Bools, Floats
from palmares.plays.log import Log
from palmares.systems.catalogue.shared_skill.buffers import cells
from palmares.systems.catalogue.shared_skill.facts import Facts

DECISIVENESS_BY_LUCK = (0.25, 0.55, 0.8, 1.0, 1.2, 1.4)
"""From pure luck to none. An ungraded title starts at 1."""
TITLE_SEAT_DEVIATION = 0.1


class Reading(NamedTuple):
    """One idea of how much players differ, and how fast they change. Deviations, unless noted."""

    spread: float
    affinity: float
    drift: float
    """Of level, per square root of a year."""
    play_drift: float
    reversion: float
    """The share of level that wears off in a year."""
    form: float
    form_years: float
    home: float
    luck: float
    """Of the logarithm of a title's decisiveness."""
    company: float
    """The share of their first opponents' level that a newcomer is credited with."""
    margin: float
    """The share of a scored result that goes by its margin."""
    overlap: float
    """The correlation between two of a side's duels in one play."""


class Players(NamedTuple):
    start: Floats
    """The rating brought from elsewhere. The rest is learnt on top of it."""
    unknown: Bools
    """Until their first play, unless they brought a rating."""
    level: Floats
    level_variance: Floats
    form: Floats
    form_variance: Floats
    covariance: Floats
    """Between level and form."""
    home: Floats
    home_variance: Floats
    plays: Floats
    """Of named titles."""
    affinity_sum: Floats
    """Over those plays, so that affinity_sum / plays is the affinity for their usual titles."""
    variance_sum: Floats


class Terms(NamedTuple):
    """Independent Gaussians."""

    mean: Floats
    variance: Floats


class Beliefs(NamedTuple):
    players: Players
    affinity: Terms
    """Per slot."""
    slot_plays: Floats
    worth: Terms
    """Per column of the edges: what experience, the first seat and so on are worth to anyone."""
    seat: Terms
    """Per title, on top of that."""
    decisiveness: Terms
    """Per title, its logarithm."""


def first_beliefs(
    reading: Reading, worth: Terms, log: Log, facts: Facts, start: Floats, deviation: Floats
) -> Beliefs:
    """`start` and `deviation` are per player, and NaN where nothing was brought."""
    slot = np.asarray(facts.slot)
    opens_titled = np.zeros(len(start))
    opens_titled[log.player[::-1]] = slot[::-1] >= 0
    # A stated deviation is that of level, form and affinity together.
    usual = reading.spread**2 + reading.form**2 + opens_titled * reading.affinity**2
    scale = np.nan_to_num(deviation**2 / usual, nan=1.0)
    players = Players(*np.zeros((len(Players._fields), len(start))))._replace(
        start=np.nan_to_num(start),
        unknown=np.isnan(start),
        level_variance=scale * reading.spread**2,
        form_variance=scale * reading.form**2,
        home_variance=np.full(len(start), reading.home**2),
        variance_sum=scale * opens_titled * reading.affinity**2,
    )
    affinity = np.zeros(slot.max(initial=-1) + 1)
    affinity[slot[slot >= 0]] = scale[log.player[slot >= 0]] * reading.affinity**2
    named = np.array([bool(title.name) for title in log.titles], np.float64)
    graded = [1.0 if t.luck is None else DECISIVENESS_BY_LUCK[t.luck] for t in log.titles]
    return Beliefs(
        players=Players(*map(cells, players)),
        affinity=_terms(0 * affinity, affinity),
        slot_plays=cells(0 * affinity),
        worth=_terms(*worth),
        seat=_terms(0 * named, TITLE_SEAT_DEVIATION**2 * named),
        decisiveness=_terms(np.log(graded), reading.luck**2 * named),
    )


def _terms(mean: Floats, variance: Floats) -> Terms:
    return Terms(cells(mean.copy()), cells(variance.copy()))
