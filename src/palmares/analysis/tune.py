"""Fit a rule set's parameters to the plays that come before the back-test."""

from dataclasses import dataclass, replace
from itertools import count
from math import exp, log
from typing import NamedTuple

import numpy as np

from palmares.analysis.parallel import spread
from palmares.analysis.scoring import Marking, first_test_play
from palmares.arrays import Floats
from palmares.errors import InputError
from palmares.language import _
from palmares.plays.log import Log
from palmares.rules.loading import Rules, load_rules
from palmares.rules.rule_set import RuleSet
from palmares.standings.selection import Start, prepare
from palmares.systems.mornings import opening_play
from palmares.systems.pairs import pairs_of
from palmares.systems.replay import Progress, Setting, quiet

PULL = 0.15
"""How far a parameter is expected to lie from the given value, as a share of its range."""
WARM_UP = 0.25
"""The share of the training plays that is learnt from but not marked."""
MOST_PAIRS = 400_000
MOST_ROUNDS = 12
PROBES = 8
STEP = 0.005
DIGITS = 4


class _Dial(NamedTuple):
    """One parameter, on a scale where its range runs from 0 to 1."""

    name: str
    low: float
    high: float
    whole: bool

    def position(self, value: float) -> float:
        if self.low > 0:
            return log(max(value, self.low) / self.low) / log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)

    def value(self, position: float) -> float:
        if self.low > 0:
            value = self.low * exp(position * log(self.high / self.low))
        else:
            value = self.low + position * (self.high - self.low)
        value = min(max(value, self.low), self.high)
        return round(value) if self.whole else value


@dataclass(frozen=True)
class _Training:
    rules: RuleSet
    dials: list[_Dial]
    log: Log
    setting: Setting
    marking: Marking

    @property
    def given(self) -> Floats:
        values = dict(self.rules.system)
        return np.clip([dial.position(values[dial.name]) for dial in self.dials], 0, 1)

    def values(self, positions: Floats) -> dict[str, float]:
        return {d.name: d.value(at) for d, at in zip(self.dials, positions.tolist(), strict=True)}

    def misfits(self, positions: Floats) -> Floats:
        """Half their sum of squares is the total log loss, plus the pull of the given values."""
        system = self.rules.updated(self.values(positions)).system
        score = system.forecast(self.log, self.setting, self.marking.pairs).score
        losses = self.marking.weight * self.marking.pair_losses(score)
        return np.concatenate([np.sqrt(2 * losses), (positions - self.given) / PULL])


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
    training = rated.take(np.arange(first_test_play(rated)))
    dials = _dials(rule_set)
    if not dials or not len(training):
        return rule_set
    pairs = pairs_of(training, opening_play(training, int(WARM_UP * len(training))))
    marking = Marking(pairs.take(slice(-MOST_PAIRS, None)))
    setting = replace(setting, end_day=int(training.day[-1]))
    problem = _Training(rule_set, dials, training, setting, marking)
    best = _search(problem, seed, progress)
    moved = abs(best - problem.given) > STEP / 10
    return rule_set.updated(
        {
            name: type(value)(float(f"{value:.{DIGITS}g}"))
            for (name, value), changed in zip(problem.values(best).items(), moved, strict=True)
            if changed
        }
    )


def require_tunable(rules: RuleSet) -> None:
    if not _dials(rules):
        message = _(
            "{rules} has no parameters to tune. Choose other rules, such as elo or shared-skill.",
            rules=rules.name,
        )
        raise InputError(message)


def _dials(rules: RuleSet) -> list[_Dial]:
    values = dict(rules.system)
    return [
        _Dial(name, *span, whole=rules.fields[name].annotation is int)
        for name, span in rules.system.tunable().items()
        if values[name] is not None
    ]


def _search(problem: _Training, seed: int, progress: Progress) -> Floats:
    """Gauss-Newton steps, from the best of the given values and some seeded ones near them."""
    from scipy.optimize import least_squares

    task, rounds = _("Tuning {rules}", rules=problem.rules.name), count(1)

    def slopes(positions: Floats) -> Floats:
        steps = np.where(positions > 0.5, -STEP, STEP)
        here, *nearby = spread(problem.misfits, [positions, *(positions + np.diag(steps))])
        progress(task, min(next(rounds), MOST_ROUNDS), MOST_ROUNDS)
        slopes: Floats = (np.array(nearby) - here).T / steps
        return slopes

    progress(task, 0, MOST_ROUNDS)
    scatter = np.random.default_rng(seed).normal(0, PULL, (PROBES, len(problem.dials)))
    probes = [problem.given, *np.clip(problem.given + scatter, 0, 1)]
    costs = [misfits @ misfits for misfits in spread(problem.misfits, probes)]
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
