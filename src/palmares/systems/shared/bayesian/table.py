"""The steps of a replay that do not depend on the formula: seat the sides, then settle up."""

from typing import NamedTuple

from palmares.arrays import Floats
from palmares.plays.places import UNPLACED
from palmares.systems.shared.kernel_log import Plays


class Skills(NamedTuple):
    """Each player's bell curve, which a kernel changes in place."""

    mean: Floats
    variance: Floats
    drift: Floats
    """Per entry, the variance that is added before the play."""
    record: Floats
    """Per entry: mean and variance before, the same after, and the side's pull. May be empty."""


# The columns of a table, which has a row for each side of one play, in finishing order.
SIDE, PLACE, SIZE, STRENGTH, VARIANCE, PULL, SHRINK = range(7)
_SEATED = 7  # How many sides have taken the place that starts at this row.
COLUMNS = 8


def seat(plays: Plays, skills: Skills, play: int, table: Floats) -> int:
    """Fill the table's first rows, and count the placed sides. The unplaced share the last place.

    The formula then sets PULL and SHRINK: a player of variance s gains s x PULL, and loses the
    share s x SHRINK of that variance.
    """
    first, end = plays.sides[play], plays.sides[play + 1]
    placed = end - first
    for row in range(end - first):
        table[row, _SEATED] = 0.0
    for side in range(first, end):
        place = plays.place[side]
        if place == UNPLACED:
            row = placed = placed - 1
            place = end - first
        else:
            row = place - 1 + int(table[place - 1, _SEATED])
            table[place - 1, _SEATED] += 1.0
        strength = plays.advantage if plays.first_seat[side] else 0.0
        variance = 0.0
        for entry in range(plays.entries[side], plays.entries[side + 1]):
            who = plays.player[entry]
            strength += skills.mean[who]
            variance += skills.variance[who] + skills.drift[entry]
        table[row, SIDE], table[row, PLACE] = side, place
        table[row, SIZE] = plays.entries[side + 1] - plays.entries[side]
        table[row, STRENGTH], table[row, VARIANCE] = strength, variance
    return int(placed)


def settle(plays: Plays, skills: Skills, table: Floats, count: int, least_kept: float) -> None:
    """Update the players. Each keeps at least the share `least_kept` of their variance."""
    record = skills.record
    for row in range(count):
        side, pull, shrink = int(table[row, SIDE]), table[row, PULL], table[row, SHRINK]
        for entry in range(plays.entries[side], plays.entries[side + 1]):
            who = plays.player[entry]
            mean, variance = skills.mean[who], skills.variance[who] + skills.drift[entry]
            skills.mean[who] = mean + variance * pull
            skills.variance[who] = variance * max(1.0 - variance * shrink, least_kept)
            if record.shape[1]:
                record[0, entry], record[1, entry] = mean, variance
                record[2, entry], record[3, entry] = skills.mean[who], skills.variance[who]
                record[4, entry] = pull
