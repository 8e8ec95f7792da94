"""The tables that chance alone might have given: results shuffled, and seasons resampled."""

from dataclasses import dataclass, replace

import numpy as np

from palmares.arrays import Floats, is_constant
from palmares.plays.log import Log
from palmares.rules.rule_set import RuleSet
from palmares.standings.lists import Standing, arrange, turnout_of
from palmares.systems.replay import Setting


@dataclass(frozen=True)
class Experiment:
    """Each trial has its own seed, so the outcome does not depend on where or when it runs."""

    log: Log
    setting: Setting
    rules: RuleSet
    seed: int

    def attendance_correlation(self, trial: int) -> float:
        """The correlation of plays and value, once each play's finishing order is shuffled."""
        log, rng = self.log, np.random.default_rng([self.seed, 0, trial])
        order = np.argsort(log.side_play + rng.random(len(log.place)), kind="stable")
        score = log.score if is_constant(log.score) else log.side_score[order][log.entry_side]
        shuffled = replace(log, place=log.place[order], score=score)
        table = [row for row in self._standings(shuffled, self._shuffled_start(rng)) if row.plays]
        return spearman(
            np.array([row.plays for row in table]),
            self.rules.system.abilities.sign * np.array([row.value for row in table]),
        )

    def winners(self, trial: int) -> list[str]:
        """Who wins a season of as many plays, drawn with replacement and kept in their order."""
        first, plays = self.setting.first, len(self.log)
        drawn = np.random.default_rng([self.seed, 1, trial]).integers(first, plays, plays - first)
        season = self.log.take(np.concatenate([np.arange(first), np.sort(drawn)]))
        return [row.player for row in self._standings(season, self.setting) if row.rank == 1]

    def _shuffled_start(self, rng: np.random.Generator) -> Setting:
        """Starting ratings hold skill too, so they are shuffled among those who play."""
        if not (start := self.setting.start):
            return self.setting
        members = np.unique(self.log.player[~self.log.guests[self.log.player]])
        receiver = dict(zip(members.tolist(), rng.permutation(members).tolist(), strict=True))
        return replace(self.setting, start={receiver.get(p, p): each for p, each in start.items()})

    def _standings(self, log: Log, setting: Setting) -> list[Standing]:
        replay = self.rules.system.replay(log, setting)
        turnout = turnout_of(log, setting, self.rules.policy)
        return arrange(log.players, replay, self.rules, turnout).standings


def spearman(first: Floats, second: Floats) -> float:
    """Rank correlation, with ties at their mean rank; 0 where either side does not vary."""
    one, other = _centred_ranks(first), _centred_ranks(second)
    scale = float(np.sqrt((one @ one) * (other @ other)))
    return float(one @ other) / scale if scale else 0.0


def _centred_ranks(values: Floats) -> Floats:
    _, level, count = np.unique(np.round(values, 9), return_inverse=True, return_counts=True)
    return np.asarray((np.cumsum(count) - count / 2)[level] - len(values) / 2)
