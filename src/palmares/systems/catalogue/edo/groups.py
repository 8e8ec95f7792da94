"""Who is linked to whom by a chain of plays. Ratings in different groups cannot be compared."""

import numpy as np

from palmares.arrays import Ints
from palmares.systems.shared.bradley_terry.posterior import Posterior


def groups_of(optimum: Posterior) -> Ints:
    """Each player-period's group, numbered from 0."""
    log, career = optimum.duels.log, np.cumsum(optimum.increment_prior.opens_career) - 1
    one = career[optimum.duels.rating_index]
    other = one[log.play_entries[log.entry_play]]
    root = np.arange(np.count_nonzero(optimum.increment_prior.opens_career))
    # Each round joins every group to its lowest neighbour, so there are few rounds.
    while (apart := one != other).any():
        one, other = one[apart], other[apart]
        np.minimum.at(root, np.maximum(one, other), np.minimum(one, other))
        while not np.array_equal(higher := root[root], root):
            root = higher
        one, other = root[one], root[other]
    group: Ints = np.unique(root, return_inverse=True)[1][career]
    return group
