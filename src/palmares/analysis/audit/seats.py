"""What the first seat is worth in a title, allowing for who sat there.

A side wins with a chance proportional to exp(its players' mean strength + the seat's bonus).
Strengths are fitted together with the bonus, and each is expected to follow how often its player
starts (Mundlak's device): if the best player always starts, that is not read as an advantage.
"""

from typing import Any, NamedTuple

import numpy as np

from palmares.arrays import Floats, reduce_runs
from palmares.plays.log import Log

MIN_PLAYS = 20
# A 99% interval, since a club that looks at twenty titles would be misled by one at 95%.
_Z = 2.576
# Prior deviations, in logits: the bonus, the link with starting often, and a player's strength.
_BONUS, _HABIT, _STRENGTH = 2.5, 5.0, 1.0


class SeatAdvantage(NamedTuple):
    plays: int
    """Those in which one side is known to have started."""
    fair: float
    chance: float
    """The first seat's chance of winning among equals. A shared win counts in part."""
    low: float
    high: float

    @property
    def advantage(self) -> float:
        return self.chance - self.fair

    @property
    def clear(self) -> bool:
        return self.plays >= MIN_PLAYS and not self.low <= self.fair <= self.high

    @property
    def handicap(self) -> float:
        return round(1 - self.advantage, 2) if self.clear else 1.0


def seat_advantage(log: Log) -> SeatAdvantage | None:
    """From a log of one title. None if it never says who started."""
    log = log.select(log.rated)
    starters = np.bincount(log.side_play[log.first_seat], minlength=len(log))
    if not (seated := starters == 1).any():
        return None
    # Plays without seats still show how strong each player is.
    log = log.select(starters <= 1)
    bonus, deviation = _fit_bonus(log)
    sides = np.diff(log.sides)[seated[starters <= 1]]

    def chance(logit: float) -> float:
        return float(np.mean(1 / (1 + (sides - 1) * np.exp(-logit))))

    bounds = chance(bonus - _Z * deviation), chance(bonus + _Z * deviation)
    return SeatAdvantage(len(sides), chance(0), chance(bonus), *bounds)


def _design(log: Log) -> Any:
    """A row per side; columns for the seat, the habit of starting, and each player."""
    from scipy import sparse

    player = np.unique(log.player, return_inverse=True)[1]
    weight = 1 / np.diff(log.entries)[log.entry_side]
    members = sparse.csr_array((weight, (log.entry_side, player)))
    seat = log.first_seat.astype(np.float64)
    excess = seat - (reduce_runs(np.add, seat, log.sides) / np.diff(log.sides))[log.side_play]
    habit = np.bincount(player, excess[log.entry_side]) / np.bincount(player)
    return sparse.hstack([seat[:, None], (members @ habit)[:, None], members], format="csr")


def _fit_bonus(log: Log) -> tuple[float, float]:
    """The most likely bonus and its deviation, by Newton steps that stay linear in the players."""
    from scipy.optimize import minimize
    from scipy.sparse.linalg import LinearOperator, cg

    design = _design(log)
    size = design.shape[1]
    precision = np.array([_BONUS, _HABIT, *[_STRENGTH] * (size - 2)]) ** -2.0

    def in_play(operation: np.ufunc, per_side: Floats) -> Floats:
        return reduce_runs(operation, per_side, log.sides)[log.side_play]

    won = (log.place == 1).astype(np.float64)
    won /= in_play(np.add, won)

    def log_chances(terms: Floats) -> Floats:
        strength: Floats = design @ terms
        strength -= in_play(np.maximum, strength)
        return strength - np.log(in_play(np.add, np.exp(strength)))

    def loss(terms: Floats) -> tuple[float, Floats]:
        logs, prior_gradient = log_chances(terms), precision * terms
        return float(prior_gradient @ terms / 2 - won @ logs), design.T @ (
            np.exp(logs) - won
        ) + prior_gradient

    def curvature(terms: Floats) -> Any:
        chance = np.exp(log_chances(terms))

        def times(step: Floats) -> Any:
            moved = chance * (design @ step)
            return design.T @ (moved - chance * in_play(np.add, moved)) + precision * step

        return LinearOperator((size, size), times, dtype=np.float64)

    best = minimize(loss, np.zeros(size), jac=True, hess=curvature, method="Newton-CG").x
    variances, _status = cg(curvature(best), np.eye(1, size)[0], rtol=1e-8)
    return float(best[0]), float(np.sqrt(variances[0]))
