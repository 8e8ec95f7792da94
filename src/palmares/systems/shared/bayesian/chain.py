"""TrueSkill's update: expectation propagation along the finishing order of each play.

Each side is linked to the one ahead of it, by a win or a draw. Every unplaced side is linked to
the last placed one, and so to no other unplaced side.
"""

import math

import numpy as np

from palmares.arrays import Floats, Ints
from palmares.kernels import Kernel
from palmares.systems.shared.bayesian.calibration import note_duels
from palmares.systems.shared.bayesian.normal import after_draw, after_win, normal_share
from palmares.systems.shared.bayesian.state import before_and_after, one_play_of
from palmares.systems.shared.bayesian.table import (
    COLUMNS,
    CURVATURE,
    GRADIENT,
    PLACE,
    SIZE,
    STRENGTH,
    VARIANCE,
    Skills,
    load_sides,
    update_players,
)
from palmares.systems.shared.kernel_log import Plays

# More columns. A message is a normal distribution in natural form: a precision, and an
# "information", which is the precision times the mean's distance from the side's STRENGTH.
# They hold the sum of a side's messages, then its link's messages to it and to the side ahead.
_PRECISION, _INFORMATION, _OWN_PRECISION, _OWN_INFORMATION, _AHEAD_PRECISION, _AHEAD_INFORMATION = (
    range(COLUMNS, COLUMNS + 6)
)
_WIDTH = COLUMNS + 6
_MOST_SWEEPS = 1000
# Ratings this close, in deviations, differ by rounding alone.
_EQUAL = 1e-10


def replay_chains(plays: Plays, skills: Skills, beta: float, margin: float) -> None:
    """Rate every play. `margin` is the `draw_margin`."""
    widest = int(np.diff(plays.sides).max(initial=0))
    kernel = Kernel(_replay, 1e-5 * len(plays.player) * min(widest, 3 + widest / 10))
    kernel(plays, skills, beta * beta, margin * beta, np.zeros((widest, _WIDTH)))


def rate_one_chain(packed: Ints, table: Floats, sums: Floats, figures: Floats) -> list[float]:
    plays, skills = one_play_of(packed, table, sums, figures)
    _replay(plays, skills, figures[2], figures[3], np.zeros((len(plays.place), _WIDTH)))
    return before_and_after(skills)


def _replay(plays: Plays, skills: Skills, luck: float, margin: float, table: Floats) -> None:
    for play in range(len(plays.sides) - 1):
        count = plays.sides[play + 1] - plays.sides[play]
        placed = load_sides(plays, skills, play, table)
        has_tie = False
        for row in range(count):
            table[row, VARIANCE] += luck * table[row, SIZE]
            for column in range(_PRECISION, _WIDTH):
                table[row, column] = 0.0
            has_tie |= row > 0 and table[row, PLACE] == table[row - 1, PLACE]
        note_duels(skills.outcomes, play, table, count, placed, _chance, margin)
        if has_tie:
            _sort_tied_sides(table, count)
        _propagate(table, count, placed, margin)
        for row in range(count):
            kept = 1.0 / (1.0 + table[row, _PRECISION] * table[row, VARIANCE])
            table[row, GRADIENT] = table[row, _INFORMATION] * kept
            table[row, CURVATURE] = table[row, _PRECISION] * kept
        if has_tie:
            _share_among_equals(table, count)
        update_players(plays, skills, table, count, 1e-15)


def _chance(table: Floats, ahead: int, own: int, margin: float) -> float:
    c = math.sqrt(table[ahead, VARIANCE] + table[own, VARIANCE])
    lead = table[ahead, STRENGTH] - table[own, STRENGTH]
    edge = margin * math.sqrt(table[ahead, SIZE] + table[own, SIZE])
    return (normal_share((lead - edge) / c) + normal_share((lead + edge) / c)) / 2


def _propagate(table: Floats, count: int, placed: int, margin: float) -> None:
    """Sweep down and up the links until their messages stop changing."""
    # A long chain converges slowly, so its tolerance is smaller, down to what rounding allows.
    tolerance = max(1e-2 / (count * count), 1e-7)
    links = count - 1
    for _sweep in range(_MOST_SWEEPS):
        change = 0.0
        for step in range(max(2 * links - 2, 1)):
            row = 1 + (step if step < links else 2 * links - 2 - step)
            change = max(change, _link(table, min(row, placed) - 1, row, margin))
        if links == 1 or change < tolerance:
            break


def _link(table: Floats, ahead: int, own: int, margin: float) -> float:
    """Renew the two messages of one link, and say how much they changed."""
    others_ahead = max(table[ahead, _PRECISION] - table[own, _AHEAD_PRECISION], 0.0)
    others_own = max(table[own, _PRECISION] - table[own, _OWN_PRECISION], 0.0)
    information_ahead = table[ahead, _INFORMATION] - table[own, _AHEAD_INFORMATION]
    information_own = table[own, _INFORMATION] - table[own, _OWN_INFORMATION]
    variance_ahead = table[ahead, VARIANCE] / (1.0 + others_ahead * table[ahead, VARIANCE])
    variance_own = table[own, VARIANCE] / (1.0 + others_own * table[own, VARIANCE])
    shift_ahead, shift_own = information_ahead * variance_ahead, information_own * variance_own

    c = math.sqrt(variance_ahead + variance_own)
    lead = table[ahead, STRENGTH] - table[own, STRENGTH] + shift_ahead - shift_own
    margin *= math.sqrt(table[ahead, SIZE] + table[own, SIZE])
    if table[ahead, PLACE] == table[own, PLACE]:
        v, w = after_draw(lead / c, margin / c)
    else:
        v, w = after_win((lead - margin) / c)

    to_ahead = 1.0 / (variance_own + variance_ahead * (1.0 - w))
    to_own = 1.0 / (variance_ahead + variance_own * (1.0 - w))
    old_information, old_precision = table[own, _OWN_INFORMATION], table[own, _OWN_PRECISION]
    table[own, _AHEAD_PRECISION] = precision = w * to_ahead
    table[own, _AHEAD_INFORMATION] = information = (w * shift_ahead + c * v) * to_ahead
    table[ahead, _PRECISION], table[ahead, _INFORMATION] = (
        others_ahead + precision,
        information_ahead + information,
    )
    table[own, _OWN_PRECISION] = precision = w * to_own
    table[own, _OWN_INFORMATION] = information = (w * shift_own - c * v) * to_own
    table[own, _PRECISION], table[own, _INFORMATION] = (
        others_own + precision,
        information_own + information,
    )
    return float(c * max(abs(information - old_information), c * abs(precision - old_precision)))


def _compare(table: Floats, one: int, other: int) -> float:
    """Above zero if `one` goes first: the better placed, larger, stronger, then surer side."""
    if table[one, PLACE] != table[other, PLACE]:
        return float(table[other, PLACE] - table[one, PLACE])
    if table[one, SIZE] != table[other, SIZE]:
        return float(table[one, SIZE] - table[other, SIZE])
    variance = table[one, VARIANCE]
    stronger = float(table[one, STRENGTH] - table[other, STRENGTH])
    if abs(stronger) > _EQUAL * math.sqrt(variance):
        return stronger
    surer = float(table[other, VARIANCE] - variance)
    return surer if abs(surer) > _EQUAL * variance else 0.0


def _sort_tied_sides(table: Floats, count: int) -> None:
    """The order of tied sides affects the update, so it must not come from the log's listing."""
    for unsorted in range(1, count):
        row = unsorted
        while row > 0 and _compare(table, row, row - 1) > 0:
            for column in range(GRADIENT):
                table[row, column], table[row - 1, column] = (
                    table[row - 1, column],
                    table[row, column],
                )
            row -= 1


def _share_among_equals(table: Floats, count: int) -> None:
    """Tied sides with equal ratings get the mean of their updates."""
    first = 0
    gradient = curvature = 0.0
    for row in range(count):
        gradient += table[row, GRADIENT]
        curvature += table[row, CURVATURE]
        if row + 1 == count or _compare(table, row, row + 1) != 0:
            for equal in range(first, row + 1):
                table[equal, GRADIENT] = gradient / (row + 1 - first)
                table[equal, CURVATURE] = curvature / (row + 1 - first)
            first, gradient, curvature = row + 1, 0.0, 0.0
