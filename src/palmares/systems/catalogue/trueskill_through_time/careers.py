"""A quantity that each player carries through time, with one step per period in which they play."""

import numpy as np

from palmares.arrays import Floats, Ints
from palmares.plays.log import Log
from palmares.systems.shared.periods import Periods
from palmares.systems.shared.player_periods import player_periods_of
from palmares.systems.shared.tridiagonal import Tridiagonal, TridiagonalSolver

# Without any drift, the coupling between two steps would be infinite.
_LEAST_DRIFT = 1e-14


class Careers:
    """The prior: a variance at each player's first step, then a random walk."""

    def __init__(self, log: Log, periods: Periods, variance: Floats, drift: float) -> None:
        """`variance` is per player. `drift` is a variance per period, or per play if untimed."""
        self.player_periods = player_periods_of(
            log, periods.per_play(np.arange(len(periods.number)))
        )
        self.player, self.step = self.player_periods.player, self.player_periods.per_entry()
        time = periods.per_play(periods.number)[log.entry_play[self.player_periods.first_entry]]
        opens = self.player_periods.opens_career
        self.drift: Floats = np.where(opens, 0.0, drift)
        """Per step, the variance gained since the player's last."""
        if periods.timed:
            self.drift *= np.diff(time, prepend=0)
        self.idle = self.latest(drift * (periods.end - time), np.zeros(len(variance)))
        """Per player, the variance gained after their last step."""
        self.prior = Tridiagonal(
            np.where(opens, 1.0 / variance[self.player], 0.0),
            np.where(opens, 0.0, 1.0 / np.maximum(self.drift, _LEAST_DRIFT))[1:],
        )
        walked = np.bincount(self.player, self.drift, len(variance))
        self._least_precision = 1.0 / (variance + walked)[self.player]

    def latest(self, per_step: Floats, otherwise: Floats) -> Floats:
        """Per player, the figure at their last step."""
        latest, closes = otherwise.copy(), self.player_periods.closes_career
        latest[self.player[closes]] = per_step[closes]
        return latest

    def entry_drift(self) -> Floats:
        drift = np.zeros(len(self.step))
        drift[self.player_periods.first_entry] = self.drift
        return drift

    def sums(self, per_entry: Floats) -> Floats:
        return np.bincount(self.step, per_entry, len(self.player)).astype(np.float64, copy=False)

    def given(self, precision: Floats) -> TridiagonalSolver:
        """The posterior: the prior, with this much precision added at each step."""
        return TridiagonalSolver(self.prior.precision + precision, self.prior.coupling)

    def without(self, variance: Floats, precision: Floats, steps: Ints) -> Floats:
        """The variance at each of these steps, with that much precision taken out of it."""
        rest = (1.0 / variance)[steps] - precision
        return 1.0 / np.maximum(rest, self._least_precision[steps])
