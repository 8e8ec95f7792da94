"""OpenSkill: TrueSkill's kind of rating, by closed formulas on a logistic curve.

Plackett-Luce sees a play as picking a winner, then the best of the rest, and so on. Bradley-Terry
sees a duel between every two sides. When one newcomer beats another, 25 +- 8.33 becomes
27.64 +- 8.07. After Weng and Lin (2011), with the defaults of the openskill package.
"""

import math
from collections.abc import Mapping
from typing import Literal

import numpy as np

from palmares.arrays import Floats, Ints, reduce_runs
from palmares.kernels import Kernel
from palmares.language import _
from palmares.plays.log import Log
from palmares.plays.places import UNPLACED
from palmares.systems.parameters import parameter
from palmares.systems.replay import Forecast
from palmares.systems.shared.bayesian.calibration import note_duels
from palmares.systems.shared.bayesian.state import OnePlay, before_and_after, one_play_of
from palmares.systems.shared.bayesian.system import PlayByPlay, Sides
from palmares.systems.shared.bayesian.table import (
    COLUMNS,
    CURVATURE,
    GRADIENT,
    PLACE,
    STRENGTH,
    VARIANCE,
    Skills,
    load_sides,
    update_players,
)
from palmares.systems.shared.kernel_log import Plays
from palmares.systems.shared.logistic import logistic, logistic_array

# More columns. Over this side and all behind it: the highest strength, and the sum of their
# exponentials relative to that, so that none overflows.
_TOP, _SUM = COLUMNS, COLUMNS + 1


class OpenSkill(PlayByPlay):
    model: Literal["plackett-luce", "bradley-terry"] = parameter(
        "plackett-luce", "Whether a play is a series of picks, or a duel between every two sides"
    )
    kappa: float = parameter(
        1e-4, "The least share of a player's variance that one play leaves", ge=1e-12, le=1
    )

    def update(self, log: Log, plays: Plays, skills: Skills) -> None:
        widest = int(np.diff(log.sides).max(initial=0))
        duels = self.model == "bradley-terry"
        kernel = Kernel(_replay, 1e-6 * len(log.player) * (8 + duels * widest))
        kernel(plays, skills, self.beta**2, self.kappa, duels, np.zeros((widest, COLUMNS + 2)))

    def notices(self, log: Log) -> list[str]:
        if self.model == "bradley-terry" or not _has_joint_places(log):
            return []
        notice = _(
            "Some plays of several sides have ties. The published formula can give joint "
            "winners less than the next side. The other model cannot."
        )
        return [notice]

    def one_play(self) -> tuple[OnePlay, tuple[float, ...]]:
        return _rate_one, (self.beta**2, self.kappa, self.model == "bradley-terry")

    def curve(self, first: Sides, second: Sides, everyone: Sides) -> Forecast:
        if self.model == "bradley-terry":
            variance = first.variance + second.variance + 2 * self.beta**2
        else:
            variance = everyone.variance + everyone.sides * self.beta**2
        return Forecast(logistic_array((first.strength - second.strength) / np.sqrt(variance)))

    def exceptions(self) -> Mapping[str, str]:
        if self.model == "bradley-terry":
            return {}
        return {"better_place_with_ties": "Plackett-Luce splits one pick among tied sides."}


def _has_joint_places(log: Log) -> bool:
    """In a play of three sides or more. Places such as 1, 1, 3 add up to less than 1, 2, 3."""
    if len(log.place) == 2 * len(log):
        return False
    placed = reduce_runs(np.add, (log.place != UNPLACED).astype(np.int64), log.sides)
    total = reduce_runs(np.add, log.place.astype(np.int64), log.sides)
    return bool(((total < placed * (placed + 1) // 2) & (np.diff(log.sides) > 2)).any())


def _rate_one(packed: Ints, table: Floats, sums: Floats, figures: Floats) -> list[float]:
    plays, skills = one_play_of(packed, table, sums, figures)
    sides = np.zeros((len(plays.place), COLUMNS + 2))
    _replay(plays, skills, figures[2], figures[3], figures[4] == 1, sides)
    return before_and_after(skills)


def _replay(
    plays: Plays, skills: Skills, luck: float, kappa: float, duels: bool, table: Floats
) -> None:
    for play in range(len(plays.sides) - 1):
        count = plays.sides[play + 1] - plays.sides[play]
        placed = load_sides(plays, skills, play, table)
        if duels:
            note_duels(skills.outcomes, play, table, count, placed, _duel_chance, luck)
            _bradley_terry(table, count, placed, luck)
        else:
            variance = count * luck
            for row in range(count):
                variance += table[row, VARIANCE]
            note_duels(skills.outcomes, play, table, count, placed, _chance, variance)
            _plackett_luce(table, count, placed, variance)
        update_players(plays, skills, table, count, kappa)


def _chance(table: Floats, ahead: int, own: int, variance: float) -> float:
    return logistic((table[ahead, STRENGTH] - table[own, STRENGTH]) / math.sqrt(variance))


def _duel_chance(table: Floats, ahead: int, own: int, luck: float) -> float:
    return _chance(table, ahead, own, table[own, VARIANCE] + table[ahead, VARIANCE] + 2.0 * luck)


def _bradley_terry(table: Floats, count: int, placed: int, luck: float) -> None:
    """The full pairing. Two unplaced sides have no duel."""
    for own in range(count):
        table[own, GRADIENT] = table[own, CURVATURE] = 0.0
        for ahead in range(min(own, placed)):
            c = math.sqrt(table[own, VARIANCE] + table[ahead, VARIANCE] + 2.0 * luck)
            p = logistic((table[own, STRENGTH] - table[ahead, STRENGTH]) / c)
            gradient = ((0.5 if table[own, PLACE] == table[ahead, PLACE] else 0.0) - p) / c
            curvature = p * (1.0 - p) / (c * c * c)
            table[own, GRADIENT] += gradient
            table[ahead, GRADIENT] -= gradient
            table[own, CURVATURE] += curvature
            table[ahead, CURVATURE] += curvature
    for own in range(count):
        table[own, CURVATURE] *= math.sqrt(table[own, VARIANCE])


def _plackett_luce(table: Floats, count: int, placed: int, variance: float) -> None:
    """In linear time. `variance` is the whole play's. An unplaced side lost every pick."""
    per_c = 1.0 / math.sqrt(variance)
    top, total = table[count - 1, STRENGTH], 0.0
    for row in range(count - 1, -1, -1):
        if table[row, STRENGTH] > top:
            total = total * math.exp((top - table[row, STRENGTH]) * per_c) + 1.0
            top = table[row, STRENGTH]
        else:
            total += math.exp((table[row, STRENGTH] - top) * per_c)
        table[row, _TOP], table[row, _SUM] = top, total

    # A side with chance p in its last pick had p x `picks` in all, and p^2 x `squares` squared.
    picks = squares = won = 0.0
    end = 0
    for row in range(count):
        if row == placed:
            won = 0.0
        elif row == end:
            while end < placed and table[end, PLACE] == table[row, PLACE]:
                end += 1
            left = math.exp((table[row, _TOP] - top) * per_c) * table[row, _SUM] / total
            picks, squares = picks * left + 1.0, squares * left * left + 1.0
            top, total, won = table[row, _TOP], table[row, _SUM], 1.0 / (end - row)
        p = math.exp((table[row, STRENGTH] - top) * per_c) / total
        table[row, GRADIENT] = (won - p * picks) * per_c
        pick_variance = max(p * (picks - p * squares), 0.0)
        table[row, CURVATURE] = math.sqrt(table[row, VARIANCE]) * pick_variance * per_c / variance
