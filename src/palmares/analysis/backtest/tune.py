"""Fit a rule set's parameters to the plays that come before the back-test."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import compress, count
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np

from palmares.analysis.backtest.scoring import Scorer, first_test_play
from palmares.analysis.parallel import parallel_map, workers_for
from palmares.arrays import Floats
from palmares.errors import InputError, require
from palmares.formats.arguments import Plays, as_log
from palmares.language import _
from palmares.plays.log import Log
from palmares.rules.loading import Rules, load_rules
from palmares.rules.rule_set import RuleSet
from palmares.standings.selection import prepare
from palmares.standings.starting import Start
from palmares.systems.pairs import pairs_of
from palmares.systems.replay import Progress, Setting, quiet
from palmares.systems.shared.start_of_day import first_play_of_day

PRIOR_DEVIATION = 0.15
"""How far a parameter is expected to lie from its given value, as a share of its range."""
WARM_UP = 0.25
"""The share of the training plays that is learnt from but not scored."""
MOST_PAIRS = 400_000
MOST_ROUNDS = 10
PROBES = 24
STEP = 0.005
DIGITS = 4


class _Parameter(NamedTuple):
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

    def rounded_value(self, position: float) -> float:
        """The value, as short as it is worth writing in a file."""
        if abs(position - self.position) < STEP / 10:
            return self.given
        return type(self.given)(float(f"{self.value(position):.{DIGITS}g}"))


@dataclass(frozen=True)
class _Training:
    rules: RuleSet
    parameters: list[_Parameter]
    log: Log
    setting: Setting
    scorer: Scorer

    @property
    def given(self) -> Floats:
        return np.array([parameter.position for parameter in self.parameters])

    def residuals(self, positions: Floats) -> Floats:
        """Half their sum of squares is the total log loss, plus a prior around the given values."""
        values = {
            d.name: d.value(at) for d, at in zip(self.parameters, positions.tolist(), strict=True)
        }
        forecast = self.rules.updated(values).system.forecast
        score = forecast(self.log, self.setting, self.scorer.pairs).score
        losses = self.scorer.weight * self.scorer.pair_losses(score)
        # Student's prior: a poor default gives way once the plays clearly speak against it.
        moved = (positions - self.given) / PRIOR_DEVIATION
        prior = np.sign(moved) * np.sqrt(4 * np.log1p(moved**2 / 3))
        return np.concatenate([np.sqrt(2 * losses), prior])

    def cost(self, positions: Floats) -> float:
        return float(np.sum(self.residuals(positions) ** 2))

    def jacobian(self, positions: Floats, step: float = STEP) -> Floats:
        """The derivatives of the residuals, with a column per parameter."""
        steps = np.where(positions > 0.5, -step, step)
        points = [positions, *(positions + np.diag(steps))]
        here, *nearby = parallel_map(self.residuals, points, workers=workers_for(self.log))
        jacobian: Floats = (np.array(nearby) - here).T / steps
        return jacobian

    def without_unused_parameters(self) -> "_Training":
        """Leave out what changes no forecast, such as `advantage` in a log without seats."""
        jacobian = self.jacobian(self.given, PRIOR_DEVIATION)[: -len(self.parameters)]
        # Not `any`: a kernel rounds differently once compiled, which may happen between two jobs.
        matters = abs(jacobian).max(axis=0) > 1e-6
        return replace(self, parameters=list(compress(self.parameters, matters)))


def check_run(seed: int, progress: Progress) -> None:
    require("seed", seed, Integral, "0")
    if seed < 0:
        cause = _("{key} cannot be {value}", key="seed", value=seed)
        raise InputError(f"{cause}. " + _("It must be at least {ge}.", ge=0))
    require("progress", progress, Callable, "lambda task, done, total: ...")


def tune(
    log: Plays,
    rules: Rules = "elo",
    *,
    start: Start = None,
    seed: int = 0,
    progress: Progress = quiet,
    **options: Any,
) -> RuleSet:
    """These rules with the parameters that best forecast the training part of the log.

    Few plays move them little. Rules with nothing to tune come back as they are.
    `options` are `games`, those of `read`, and parameters of the rules.
    """
    check_run(seed, progress)
    log = as_log(log, options)
    rule_set = load_rules(rules, **options)
    rated, setting, _unrated = prepare(log, rule_set, start=start)
    training = rated.take(np.arange(first_test_play(rated)))
    rule_set = replace(rule_set, system=rule_set.system.for_tuning(training, setting))
    parameters = _tunable_parameters(rule_set)
    if not parameters or not len(training):
        return rule_set
    pairs = pairs_of(training, first_play_of_day(training, int(WARM_UP * len(training))))
    scorer = Scorer(pairs.take(slice(-MOST_PAIRS, None)))
    setting = replace(setting, end_day=int(training.day[-1]))
    problem = _Training(rule_set, parameters, training, setting, scorer).without_unused_parameters()
    if not problem.parameters:
        return rule_set
    best = _search(problem, seed, progress).tolist()
    return rule_set.updated(
        {
            parameter.name: parameter.rounded_value(at)
            for parameter, at in zip(problem.parameters, best, strict=True)
        }
    )


def require_tunable(rules: RuleSet) -> None:
    if not _tunable_parameters(rules):
        message = _(
            "{rules} has no parameters to tune. Choose other rules, such as elo or shared-skill.",
            rules=rules.name,
        )
        raise InputError(message)


def _tunable_parameters(rules: RuleSet) -> list[_Parameter]:
    """Each range is widened to include the given value. What is switched off stays off."""
    values = dict(rules.system)
    return [
        _Parameter(name, min(low, given), max(high, given), given)
        for name, (low, high) in rules.system.tunable().items()
        if (given := values[name]) is not None and (given > 0 or low <= 0)
    ]


def _search(problem: _Training, seed: int, progress: Progress) -> Floats:
    """Gauss-Newton steps, from the best of the given values and some seeded probes."""
    from scipy.optimize import least_squares

    task, rounds = _("Tuning {rules}", rules=problem.rules.name), count()

    def jacobian(positions: Floats) -> Floats:
        progress(task, next(rounds), MOST_ROUNDS)
        return problem.jacobian(positions)

    # Each probe moves a few parameters at random, since the loss may be flat near a poor default.
    rng, parameters = np.random.default_rng(seed), len(problem.parameters)
    anywhere = rng.permuted(np.tile((np.arange(PROBES) + 0.5) / PROBES, (parameters, 1)), axis=1).T
    moves = rng.random((PROBES, parameters)) < 3 / parameters
    probes = [problem.given, *np.where(moves, anywhere, problem.given)]
    costs = parallel_map(problem.cost, probes, workers=workers_for(problem.log))
    fit = least_squares(
        problem.residuals,
        probes[np.argmin(costs)],
        jacobian,
        bounds=(0, 1),
        ftol=1e-5,
        xtol=1e-3,
        max_nfev=MOST_ROUNDS,
    )
    progress(task, MOST_ROUNDS, MOST_ROUNDS)
    return np.asarray(fit.x)
