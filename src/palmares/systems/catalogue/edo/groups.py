"""Who is linked to whom by a chain of plays. Ratings in different groups cannot be compared."""

import numpy as np

from palmares.arrays import Ints
from palmares.systems.shared.bradley_terry.posterior import Posterior


def groups_of(summit: Posterior) -> Ints:
    """Each spell's group, numbered from 0."""
    log, career = summit.duels.log, np.cumsum(summit.ties.opens_career) - 1
    one = career[summit.duels.holder]
    other = one[log.play_entries[log.entry_play]]
    leader = np.arange(np.count_nonzero(summit.ties.opens_career))
    # Each round joins every group to its lowest neighbour, so there are few rounds.
    while (apart := one != other).any():
        one, other = one[apart], other[apart]
        np.minimum.at(leader, np.maximum(one, other), np.minimum(one, other))
        while not np.array_equal(higher := leader[leader], leader):
            leader = higher
        one, other = leader[one], leader[other]
    group: Ints = np.unique(leader, return_inverse=True)[1][career]
    return group
