"""What a table rewards: attendance, luck, the first seat or skill."""

from dataclasses import replace
from numbers import Integral
from typing import Any

import numpy as np

from palmares.analysis.audit.chance_tables import Experiment
from palmares.analysis.audit.findings import Audit, TitleFindings
from palmares.analysis.audit.seats import seat_advantage
from palmares.analysis.audit.skill_share import skill_shares
from palmares.analysis.parallel import parallel_map, workers_for
from palmares.arrays import run_offsets
from palmares.errors import InputError, require
from palmares.formats.arguments import Plays
from palmares.language import _
from palmares.rules.loading import Rules
from palmares.standings.ranking import Ranking, rate
from palmares.systems.replay import Progress, quiet

MAX_TRIALS = 100_000


def audit(
    log: Plays,
    rules: Rules = "elo",
    *,
    seed: int = 0,
    trials: int | None = None,
    progress: Progress = quiet,
    **options: Any,
) -> Audit:
    """`options` are those of `rate`. `trials` is 400 for a club, and fewer for a long replay."""
    require("seed", seed, Integral, "0")
    require("trials", trials, Integral | None, "100")
    if seed < 0 or not (trials is None or 1 <= trials <= MAX_TRIALS):
        message = _("Use a seed from 0, and from 1 to {limit} trials.", limit=MAX_TRIALS)
        raise InputError(message)
    ranking = rate(log, rules, progress=progress, **options)
    if len(ranking.standings) < 2 or not ranking.plays:
        raise InputError(_("There is nothing to audit: fewer than two players are ranked."))
    # Before the trials, which are slow: this may refuse a log with too many pairs.
    titles = _titles(ranking)
    experiment = Experiment(
        ranking.log, replace(ranking.setting, progress=quiet), ranking.rules, seed
    )
    jobs = range(trials or _usual_trials(ranking))
    workers = workers_for(ranking.log)
    bias = None
    if len({row.plays for row in ranking.standings if row.plays}) > 1:
        task = _("Shuffling results")
        shuffles = parallel_map(
            experiment.attendance_correlation, jobs, task, progress, workers=workers
        )
        bias = float(np.mean(shuffles))
    leader = ranking.standings[0]
    seasons = parallel_map(
        experiment.winners, jobs, _("Resampling the season"), progress, workers=workers
    )
    return Audit(
        rules=ranking.rules.name,
        trials=len(jobs),
        attendance_bias=bias,
        leader=leader.player,
        leader_plays=leader.plays,
        leader_probability=sum(1 / len(won) for won in seasons if leader.player in won) / len(jobs),
        games=titles,
    )


def _usual_trials(ranking: Ranking) -> int:
    effort = 2e5 if ranking.rules.system.abilities.whole_history else 1e7
    return int(np.clip(effort / len(ranking.log.player), 20, 400))


def _titles(ranking: Ranking) -> list[TitleFindings]:
    log, counted = ranking.log, ranking.counted
    skill = skill_shares(log, int(log.day[counted[0]]))
    by_title = counted[np.argsort(log.game[counted], kind="stable")]
    findings = []
    for plays in np.split(by_title, run_offsets(log.game[by_title])[1:-1]):
        game = int(log.game[plays[0]])
        seat = seat_advantage(log.take(plays))
        findings.append(TitleFindings(log.titles[game], len(plays), seat, skill.get(game)))
    return sorted(findings, key=lambda each: (-each.plays, each.title.name.casefold()))
