"""An evening's return games have its date and its pairs, and some end as the first games did."""

from collections.abc import Sequence

import numpy as np

from palmares.arrays import Bools
from palmares.plays.reconciling import rules
from palmares.plays.reconciling.copies import Copy, File
from palmares.plays.reconciling.pairing import Pairs
from palmares.plays.reconciling.traits import RESULT

_FEWEST = 2
_SHARE = 1 / 3


def possible_return_games(pairs: Pairs, files: Sequence[File], copies: Sequence[Copy]) -> Bools:
    """The paired rows of files with so many other results that the equal ones may be by chance."""
    found = np.zeros(len(pairs.new), np.bool_)
    if not pairs.paired.any():
        return found
    new, twins = pairs.new, pairs.old.take(np.maximum(pairs.twin, 0))
    duels = pairs.paired & new["dated"] & (new["id"] == 0) & twins["imported"]
    duels &= (new.key("day", "players") == twins.key("day", "players")) & (new["size"] == 2)
    duels &= ~rules.one_occasion(new, twins)
    differ, are_turned = ~rules.agree(new, twins, *RESULT), ~rules.agree(new, twins, "first_seat")
    for file in files:
        rows = file.plays & duels
        other, turned = (np.count_nonzero(rows & each) for each in (differ, are_turned))
        likely = other >= max(_FEWEST, _SHARE * rows.sum())
        if copy := next((one for one in copies if one.file is file), None):
            # A later copy corrects results, unless it has a single day.
            are_bare = not new["scored"][rows].any()
            renamed = other and not file.is_named_as(copy.source)
            most_differ = 2 * max(turned, other) > max(rows.sum(), _FEWEST)
            likely = (are_bare and (likely or renamed)) or most_differ
            is_one_day = len(np.unique(new["day"][file.plays])) == 1
            likely = likely and is_one_day and not (copy.same_bytes or file.is_a_copy)
        found |= rows & bool(likely)
    return found
