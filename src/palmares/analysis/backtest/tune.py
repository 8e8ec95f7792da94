"""Fit a rule set's parameters to the plays that come before the back-test."""

import math
from dataclasses import dataclass, replace
from itertools import compress, count
from typing import NamedTuple

import numpy as np

from palmares.analysis.backtest.scoring import Marking, first_test_play
from palmares.analysis.parallel import spread
from palmares.arrays import Floats
from palmares.errors import InputError
from palmares.language import _
from palmares.plays.log import Log
from palmares.rules.loading import Rules, load_rules
from palmares.rules.rule_set import RuleSet
from palmares.standings.selection import Start, prepare
from palmares.systems.pairs import pairs_of
from palmares.systems.replay import Progress, Setting, quiet
from palmares.systems.shared.start_of_day import opening_play

PULL = 0.15
"""How far a parameter is expected to lie from its given value, as a share of its range."""
WARM_UP = 0.25
"""The share of the training plays that is learnt from but not marked."""
MOST_PAIRS = 400_000
MOST_ROUNDS = 10
PROBES = 24
STEP = 0.005
DIGITS = 4


class _Dial(NamedTuple):
    """One parameter, on a scale where its range runs from 0 to 1."""

    name: str
    low: float
    high: float
    given: float

    @property
    def position(self) -> float:
        if self.low > 0:
            return math.log(self.given / self.low) / math.log(self.high / self.low)
        return (self.given - self.low) / (self.high - self.low)

    def value(self, position: float) -> float:
        if self.low > 0:
            value = self.low * (self.high / self.low) ** position
        else:
            value = self.low + position * (self.high - self.low)
        value = min(max(value, self.low), self.high)
        return round(value) if isinstance(self.given, int) else value

    def setting(self, position: float) -> float:
        """The value, as short as it is worth writing in a file."""
        if abs(position - self.position) < STEP / 10:
            return self.given
        return type(self.given)(float(f"{self.value(position):.{DIGITS}g}"))


@dataclass(frozen=True)
class _Training:
    rules: RuleSet
    dials: list[_Dial]
    log: Log
    setting: Setting
    marking: Marking

    @property
    def given(self) -> Floats:
        return np.array([dial.position for dial in self.dials])

    def misfits(self, positions: Floats) -> Floats:
        """Half their sum of squares is the total log loss, plus the pull of the given values."""
        values = {d.name: d.value(at) for d, at in zip(self.dials, positions.tolist(), strict=True)}
        forecast = self.rules.updated(values).system.forecast
        score = forecast(self.log, self.setting, self.marking.pairs).score
        losses = self.marking.weight * self.marking.pair_losses(score)
        # Student's prior: a poor default gives way once the plays clearly speak against it.
        moved = (positions - self.given) / PULL
        pull = np.sign(moved) * np.sqrt(4 * np.log1p(moved**2 / 3))
        return np.concatenate([np.sqrt(2 * losses), pull])

    def cost(self, positions: Floats) -> float:
        return float(np.sum(self.misfits(positions) ** 2))

    def slopes(self, positions: Floats, step: float = STEP) -> Floats:
        """Of the misfits, with a column per dial."""
        steps = np.where(positions > 0.5, -step, step)
        here, *nearby = spread(self.misfits, [positions, *(positions + np.diag(steps))])
        slopes: Floats = (np.array(nearby) - here).T / steps
        return slopes

    def without_idle_dials(self) -> "_Training":
        """A log without seats, say, has nothing to tell about the first seat."""
        slopes = self.slopes(self.given, PULL)[: -len(self.dials)]
        # Not `any`: a kernel rounds differently once compiled, which may happen between two jobs.
        telling = abs(slopes).max(axis=0) > 1e-6
        return replace(self, dials=list(compress(self.dials, telling)))


def tune(
    log: Log,
    rules: Rules = "elo",
    *,
    start: Start = None,
    seed: int = 0,
    progress: Progress = quiet,
) -> RuleSet:
    """These rules with the parameters that best forecast the training part of the log.

    Few plays move them little. Rules with nothing to tune come back as they are.
    """
    rule_set = load_rules(rules)
    rated, setting, _unrated = prepare(log, rule_set, start=start)
    training, dials = rated.take(np.arange(first_test_play(rated))), _dials(rule_set)
    if not dials or not len(training):
        return rule_set
    pairs = pairs_of(training, opening_play(training, int(WARM_UP * len(training))))
    marking = Marking(pairs.take(slice(-MOST_PAIRS, None)))
    setting = replace(setting, end_day=int(training.day[-1]))
    problem = _Training(rule_set, dials, training, setting, marking).without_idle_dials()
    if not problem.dials:
        return rule_set
    best = _search(problem, seed, progress).tolist()
    return rule_set.updated(
        {dial.name: dial.setting(at) for dial, at in zip(problem.dials, best, strict=True)}
    )


def require_tunable(rules: RuleSet) -> None:
    if not _dials(rules):
        message = _(
            "{rules} has no parameters to tune. Choose other rules, such as elo or shared-skill.",
            rules=rules.name,
        )
        raise InputError(message)


def _dials(rules: RuleSet) -> list[_Dial]:
    """A range stretches to take in the given value. What is switched off stays off."""
    values = dict(rules.system)
    return [
        _Dial(name, min(low, given), max(high, given), given)
        for name, (low, high) in rules.system.tunable().items()
        if (given := values[name]) is not None and (given > 0 or low <= 0)
    ]


def _search(problem: _Training, seed: int, progress: Progress) -> Floats:
    """Gauss-Newton steps, from the best of the given values and some seeded probes."""
    from scipy.optimize import least_squares

    task, rounds = _("Tuning {rules}", rules=problem.rules.name), count()

    def slopes(positions: Floats) -> Floats:
        progress(task, next(rounds), MOST_ROUNDS)
        return problem.slopes(positions)

    # Each probe moves a few dials anywhere in their range: a poor default can sit on a plateau.
    rng, dials = np.random.default_rng(seed), len(problem.dials)
    anywhere = rng.permuted(np.tile((np.arange(PROBES) + 0.5) / PROBES, (dials, 1)), axis=1).T
    moves = rng.random((PROBES, dials)) < 3 / dials
    probes = [problem.given, *np.where(moves, anywhere, problem.given)]
    costs = spread(problem.cost, probes)
    fit = least_squares(
        problem.misfits,
        probes[np.argmin(costs)],
        slopes,
        bounds=(0, 1),
        ftol=1e-5,
        xtol=1e-3,
        max_nfev=MOST_ROUNDS,
    )
    progress(task, MOST_ROUNDS, MOST_ROUNDS)
    return np.asarray(fit.x)
