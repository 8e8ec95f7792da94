"""How much skill decides each title: how often the favourite beforehand comes out ahead."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from palmares.arrays import Floats, constant
from palmares.plays.log import Log
from palmares.rules.loading import preset
from palmares.standings.selection import prepare
from palmares.systems.pairs import pairs_of

MIN_PLAYS = 20
# Every audit uses the same rules here, so the figure describes the title and not the club's rules.
_FORECASTER = "shared-skill"


class SkillShare(NamedTuple):
    favourite_ahead: float
    """0.5 is pure luck. A tie counts as half."""
    low: float
    high: float


def skill_shares(log: Log, first_day: int) -> dict[int, SkillShare]:
    """By title number, from this day on, with 95% intervals. Rarely played titles are left out."""
    # Hide seats and luck grades, so that only the results show who is the favourite.
    titles = tuple(replace(title, luck=None) for title in log.titles)
    blind = replace(log, seat=constant(0, len(log.player), np.int32), titles=titles)
    rules = preset(_FORECASTER)
    log, setting, _unrated = prepare(blind, rules)
    pairs = pairs_of(log, int(np.searchsorted(log.day, first_day)))
    lead = rules.system.forecast(log, setting, pairs).score - 0.5
    has_favourite = np.abs(lead) > 1e-9
    ahead = np.where(lead > 0, pairs.result, 1 - pairs.result)[has_favourite]
    plays, play = np.unique(pairs.play[has_favourite], return_inverse=True)
    per_play = np.bincount(play, ahead) / np.bincount(play)
    game = log.game[plays]
    shares = {}
    for title in np.flatnonzero(np.bincount(game) >= MIN_PLAYS).tolist():
        outcomes = per_play[game == title]
        shares[title] = SkillShare(float(outcomes.mean()), *_interval(outcomes))
    return shares


def _interval(outcomes: Floats) -> tuple[float, float]:
    """Agresti and Coull's: two more wins and losses keep a clean sweep from looking certain."""
    padded = np.append(outcomes, [0, 0, 1, 1])
    centre, margin = float(padded.mean()), 1.96 * float(padded.std() / len(padded) ** 0.5)
    return max(centre - margin, 0), min(centre + margin, 1)
