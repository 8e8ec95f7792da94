"""The parameters of one submodel, and the estimates that it keeps. All are in logits."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from palmares.arrays import Floats, Ints
from palmares.kernels import inlined
from palmares.plays.titles import Title
from palmares.systems.shared.logistic import Q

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
    is_new: Floats
    """1 until their first play, unless they have a starting rating."""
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


# The rows of `Players` that a prior fills. The last four are variances.
_START, _IS_NEW, _LEVEL, _FORM, _HOME, _AFFINITY = map(
    Players._fields.index,
    ("start", "is_new", "level_variance", "form_variance", "home_variance", "variance_sum"),
)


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


NOW, MORNING = range(2)


class Mornings(NamedTuple):
    """The day on which each player's, slot's and title's morning beliefs were set aside."""

    players: Ints
    slots: Ints
    titles: Ints


class Estimates(NamedTuple):
    """Every submodel's beliefs, as tables indexed by NOW or MORNING and then by submodel.

    A day's plays are forecast from its morning, which must be kept while more plays may come.
    """

    players: Floats
    slots: Floats
    titles: Floats
    coefficients: Floats
    scale: Floats
    """Per submodel and player: their stated variance, as a share of the usual one. NaN at first."""

    def admit_titles(self, submodels: Sequence[Submodel], first: int, new: Sequence[Title]) -> None:
        if not new:
            return
        named = np.array([bool(title.name) for title in new], np.float64)
        graded = [1.0 if title.luck is None else DECISIVENESS_BY_LUCK[title.luck] for title in new]
        for at, submodel in enumerate(submodels):
            self.titles[NOW, at, 1:, first : first + len(new)] = (
                TITLE_SEAT_DEVIATION**2 * named,
                np.log(graded),
                submodel.luck**2 * named,
            )


def beliefs_of(estimates: Estimates, when: int, submodel: int) -> Beliefs:
    """Views of the tables. Also for kernels, which cannot unpack an array."""
    p, slots = estimates.players[when, submodel], estimates.slots[when, submodel]
    titles, coefficients = estimates.titles[when, submodel], estimates.coefficients[when, submodel]
    return Beliefs(
        Players(p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7], p[8], p[9], p[10], p[11]),
        Normals(slots[0], slots[1]),
        slots[2],
        Normals(coefficients[0], coefficients[1]),
        Normals(titles[0], titles[1]),
        Normals(titles[2], titles[3]),
    )


@inlined
def admit(
    estimates: Estimates,
    submodels: tuple[Submodel, ...],
    initial: float,
    given: Floats,
    slot_day: Floats,
    player: Ints,
    slot: Ints,
) -> None:
    """Give the new players and slots of these entries their priors.

    `given` holds the starting ratings and their deviations, and `slot_day` is NaN for a new slot.
    """
    for entry in range(len(player)):
        who, own = player[entry], slot[entry]
        if math.isnan(estimates.scale[0, who]):
            start, deviation = Q * (given[0, who] - initial), Q * given[1, who]
            for at in range(len(submodels)):
                _admit_player(estimates, at, submodels[at], who, own >= 0, start, deviation)
        if own >= 0 and math.isnan(slot_day[own]):
            for at in range(len(submodels)):
                variance = estimates.scale[at, who] * submodels[at].affinity ** 2
                estimates.slots[NOW, at, 1, own] = variance


def _admit_player(
    estimates: Estimates,
    at: int,
    submodel: Submodel,
    who: int,
    opens_titled: bool,
    start: float,
    deviation: float,
) -> None:
    """`start` and `deviation` are NaN where they are not given."""
    affinity, own = opens_titled * submodel.affinity**2, estimates.players[NOW, at, :, who]
    # A stated deviation is that of level, form and affinity together.
    usual = submodel.spread**2 + submodel.form**2 + affinity
    estimates.scale[at, who] = scale = 1.0 if math.isnan(deviation) else deviation**2 / usual
    own[_START], own[_IS_NEW] = (0.0, 1.0) if math.isnan(start) else (start, 0.0)
    own[_LEVEL], own[_FORM] = scale * submodel.spread**2, scale * submodel.form**2
    own[_HOME], own[_AFFINITY] = submodel.home**2, scale * affinity


@inlined
def keep_morning(
    estimates: Estimates,
    kept: Mornings,
    day: int,
    opens: bool,
    player: Ints,
    slot: Ints,
    game: Ints,
) -> None:
    """Before plays of one day, set aside the beliefs that they are the first to change."""
    if opens:
        for column in range(estimates.coefficients.shape[3]):
            _copy_to_morning(estimates.coefficients, column)
    _set_aside(estimates.players, kept.players, player, day)
    _set_aside(estimates.slots, kept.slots, slot, day)
    _set_aside(estimates.titles, kept.titles, game, day)


def _set_aside(table: Floats, kept_on: Ints, columns: Ints, day: int) -> None:
    for column in columns:
        if column >= 0 and kept_on[column] != day:
            kept_on[column] = day
            _copy_to_morning(table, column)


def _copy_to_morning(table: Floats, column: int) -> None:
    for submodel in range(table.shape[1]):
        for row in range(table.shape[2]):
            table[MORNING, submodel, row, column] = table[NOW, submodel, row, column]
