"""What Bradley-Terry's deviations are measured from, and how they are scaled."""

import numpy as np

from palmares.arrays import Floats, Ints
from palmares.systems.shared.bradley_terry.posterior import Posterior
from palmares.systems.shared.bradley_terry.variances import from_mean

# In units of information, of which an even duel gives a quarter: the weight of the group's ratio
# in a player's own, and of the ratio 1 in the group's.
_GROUP_WEIGHT, _UNIT_WEIGHT = 25.0, 1.0
# Doubt about the mean may add this share to a well-known player's variance: 22% to the interval.
_MOST_ADDED = 0.5
_PASSES = 4


def from_known_players(covariance: Floats, weight: Floats) -> Floats:
    """One group's variances, measured from the mean with these weights if that is known well.

    Doubt about a newcomer is doubt about the mean, but it moves all the other ratings together and
    says nothing of their order. Where it would widen their intervals, the mean is taken over the
    best-known players alone: as many of them as make it surest, and two at least.
    """
    plain = from_mean(covariance, weight)
    members = np.flatnonzero(weight == weight.max())
    if len(members) < 3:
        return plain
    # Each pass weighs the doubtful less, until little of their doubt is left in the others'.
    own = plain
    for _pass in range(_PASSES):
        own = from_mean(covariance, weight / np.maximum(own, np.sort(own[members])[1] + 1e-30))
    ordered = np.sort(own[members])
    of_mean = np.cumsum(ordered) / np.arange(1, len(members) + 1) ** 2
    last = 1 + int(of_mean[1:].argmin())
    if of_mean[-1] <= of_mean[last] + _MOST_ADDED * np.median(ordered[: last + 1]):
        return plain
    return from_mean(covariance, weight * (own <= ordered[last] * (1 + 1e-6)))


def dispersion(optimum: Posterior, group: Ints) -> Floats:
    """Per rating, how much results really scatter, against independent wins and losses.

    The pairs of one play are not independent, and draws scatter less than wins. So, as in a
    quasi-likelihood, each variance is scaled by the player's squared surprises, summed play by
    play, over their expected value. A player with few plays takes mostly the ratio of their group.
    """
    duels = optimum.duels
    times = duels.times[duels.log.entry_play]
    surprise = duels.weight * (duels.result - optimum.chances[0])
    per_play = duels.shares(surprise, -surprise) / times
    squared = per_play**2 + duels.result_variance[duels.log.entry_play]
    scatter = np.bincount(duels.rating_index, times * squared, duels.count)
    expected = duels.totals(optimum.information, optimum.information, power=2)
    # Fitting a player and their opponents takes up the scatter of about two plays.
    plays = np.bincount(duels.rating_index, times, duels.count)
    free = np.maximum(1 - 2 / plays, 0)
    scatter, expected = scatter * (free > 0), expected * free
    overall = (np.bincount(group, scatter) + _UNIT_WEIGHT) / (
        np.bincount(group, expected) + _UNIT_WEIGHT
    )
    ratio: Floats = (scatter + _GROUP_WEIGHT * overall[group]) / (expected + _GROUP_WEIGHT)
    return ratio
