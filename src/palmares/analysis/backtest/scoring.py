"""The back-test protocol: which plays are forecast, and how a forecast is scored."""

from dataclasses import dataclass
from functools import cached_property
from math import sqrt
from typing import NamedTuple

import numpy as np

from palmares.arrays import Floats, Ints
from palmares.errors import InputError
from palmares.language import _
from palmares.plays.log import Log
from palmares.systems.pairs import Pairs
from palmares.systems.shared.start_of_day import first_play_of_day

HIGHEST_CHANCE = 1 - 1e-6
BAND_EDGES = (0.5, 0.55, 0.6, 0.7, 0.8, 0.9, 1.0)


class Band(NamedTuple):
    """The pairs whose favourite was given between `low` and `high`, and how they really did."""

    low: float
    high: float
    pairs: int
    forecast: float
    observed: float


class Difference(NamedTuple):
    """One log loss less another on the same plays. Below zero is better."""

    mean: float
    standard_error: float | None
    """None where there is only one play."""


def first_test_play(rated: Log) -> int:
    """The test opens on the day of the play that stands 70% of the way through the log."""
    if len(rated) < 2:
        raise InputError(_("Forecasts cannot be tested on fewer than two rated plays."))
    if rated.day[0] == rated.day[-1]:
        message = _(
            "All these plays have the same date, and a forecast may use only earlier days. "
            "Add plays from other days, or remove the dates to take the plays in file order."
        )
        raise InputError(message)
    return first_play_of_day(rated, len(rated) * 7 // 10)


def difference(losses: Floats, others: Floats) -> Difference:
    gaps = losses - others
    error = float(gaps.std(ddof=1)) / sqrt(len(gaps)) if len(gaps) > 1 else None
    return Difference(float(gaps.mean()), error)


@dataclass(frozen=True, eq=False)
class Scorer:
    """Scores forecasts of these pairs. Each play counts once, however many pairs it has."""

    pairs: Pairs

    @cached_property
    def play(self) -> Ints:
        return self.pairs.play - int(self.pairs.play[0])

    @cached_property
    def weight(self) -> Floats:
        """Per pair, its share of its play."""
        return 1 / np.bincount(self.play)[self.play]

    def pair_losses(self, score: Floats) -> Floats:
        chance, result = np.clip(score, 1 - HIGHEST_CHANCE, HIGHEST_CHANCE), self.pairs.result
        return -(result * np.log(chance) + (1 - result) * np.log1p(-chance))

    def play_losses(self, score: Floats) -> Floats:
        return np.asarray(np.bincount(self.play, self.weight * self.pair_losses(score)), np.float64)

    def accuracy(self, score: Floats) -> float | None:
        """How often the favourite finished ahead. Ties are left out; None if all are ties."""
        decided = self.pairs.result != 0.5
        if not decided.any():
            return None
        return float(np.average(self._favourite_result(score), weights=self.weight * decided))

    def calibration(self, score: Floats) -> list[Band]:
        """Bands that hold no pair are left out."""
        chance, result = np.maximum(score, 1 - score), self._favourite_result(score)
        band = np.digitize(chance, BAND_EDGES[1:-1])
        bands = []
        for at in np.unique(band).tolist():
            inside = band == at
            forecast, observed = (
                float(np.average(values[inside], weights=self.weight[inside]))
                for values in (chance, result)
            )
            low, high = BAND_EDGES[at : at + 2]
            bands.append(Band(low, high, int(inside.sum()), forecast, observed))
        return bands

    def _favourite_result(self, score: Floats) -> Floats:
        """The favourite's result, or 0.5 if there is none, so that listing order never counts."""
        favourite = np.sign(np.round(score - 0.5, 12))
        return 0.5 + favourite * (self.pairs.result - 0.5)
