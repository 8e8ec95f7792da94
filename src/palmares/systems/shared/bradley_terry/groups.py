"""Who is linked to whom by a chain of plays. Ratings in different groups cannot be compared."""

import numpy as np

from palmares.arrays import Ints
from palmares.plays.log import Log
from palmares.systems.shared.bradley_terry.posterior import Posterior


def groups_of(optimum: Posterior) -> Ints:
    """Each player-period's group, numbered from 0."""
    opens, duels = optimum.increment_prior.opens_career, optimum.duels
    career = np.cumsum(opens) - 1
    group: Ints = linked_groups(duels.log, career[duels.rating_index], int(opens.sum()))[career]
    return group


def linked_groups(log: Log, who: Ints, count: int) -> Ints:
    """The group of each of `count` players, numbered from 0. `who` gives each entry's player."""
    one, other, root = who, who[log.play_entries[log.entry_play]], np.arange(count)
    # Each round joins every group to its lowest neighbour, so there are few rounds.
    while (apart := one != other).any():
        one, other = one[apart], other[apart]
        np.minimum.at(root, np.maximum(one, other), np.minimum(one, other))
        while not np.array_equal(higher := root[root], root):
            root = higher
        one, other = root[one], root[other]
    group: Ints = np.unique(root, return_inverse=True)[1]
    return group
