"""An evening's return games have its date and its pairs, and some end as the first games did."""

import numpy as np

from palmares.arrays import Bools
from palmares.plays.reconciling import rules
from palmares.plays.reconciling.copies import Copy, File
from palmares.plays.reconciling.pairing import Pairs
from palmares.plays.reconciling.traits import RESULT

_FEWEST = 2
_SHARE = 1 / 3


def possible_return_games(pairs: Pairs, file: File, copy: Copy | None) -> Bools:
    """The paired rows, if so many have another result that the equal ones may be so by chance."""
    new, twins = pairs.new, pairs.old.take(np.maximum(pairs.twin, 0))
    rows = file.plays & pairs.paired & new["dated"] & (new["id"] == 0) & twins["imported"]
    rows &= (new.key("day", "players") == twins.key("day", "players")) & (new["size"] == 2)
    rows &= ~rules.one_occasion(new, twins)
    other = np.count_nonzero(rows & ~rules.agree(new, twins, *RESULT))
    likely = other >= max(_FEWEST, _SHARE * rows.sum())
    if copy:
        # A later copy corrects results. It is taken for return games only if it has a single day.
        are_bare = not new["scored"][rows].any()
        turned = np.count_nonzero(rows & ~rules.agree(new, twins, "first_seat"))
        renamed = other and not file.is_named_as(copy.source)
        most_differ = 2 * max(turned, other) > max(rows.sum(), _FEWEST)
        likely = (are_bare and (likely or renamed)) or most_differ
        is_one_day = len(np.unique(new["day"][file.plays])) == 1
        likely = likely and is_one_day and not (copy.same_bytes or file.is_a_copy)
    found: Bools = rows & bool(likely)
    return found
