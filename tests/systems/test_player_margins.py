"""TrueChess's draw margins, against a plain implementation that renews one factor at a time."""

import random
from collections import defaultdict

import numpy as np
import pytest
from invented import log_of, play
from scipy.special import erfcx

from palmares import Log, rate
from palmares.systems.pairs import pairs_of

RULES = "trueskill-through-time"
PRIORS = {"skill": (0, 2**2), "margin": (0.5, 0.3**2), "luck": (0, 2)}


def inequalities(games):
    """Sums that are above zero, or for "lead" equal to it. A variable is its kind and owner."""
    for number, (one, other, result) in enumerate(games):
        lead = "lead", number
        yield {("skill", one): 1, ("skill", other): -1, ("luck", number): 1, lead: -1}
        if result == 1:
            yield {lead: 1, ("margin", other): -1}
        else:
            yield {lead: 1, ("margin", one): 1}
            yield {lead: -1, ("margin", other): 1}
    for name in sorted({name for game in games for name in game[:2]}):
        yield {("margin", name): 1}


def reference(games):
    factors, messages, beliefs = list(inequalities(games)), defaultdict(float), {}
    for variable in {variable for factor in factors for variable in factor}:
        mean, variance = PRIORS.get(variable[0], (0, 1e7))
        beliefs[variable] = np.array([mean, 1]) / variance
    for _ in range(150):
        for number, factor in enumerate(factors):
            others = np.array([beliefs[key] - messages[number, key] for key in factor])
            mean, variance = others[:, 0] / others[:, 1], 1 / others[:, 1]
            signs, c = np.array([*factor.values()]), variance.sum() ** 0.5
            t = signs @ mean / c
            v = -t if len(factor) == 4 else (2 / np.pi) ** 0.5 / erfcx(-t / 2**0.5)
            w = 1 if len(factor) == 4 else v * (v + t)
            mean += signs * variance * v / c
            variance *= 1 - variance * w / c**2
            renewed = np.transpose([mean / variance, 1 / variance])
            for key, new, old in zip(factor, renewed, others, strict=True):
                beliefs[key], messages[number, key] = new, new - old
    return {key: push / precision for key, (push, precision) in beliefs.items()}


def test_agrees_with_a_plain_implementation():
    rng = random.Random(1)
    games = [(*rng.sample("ABCD", 2), rng.choice([1, 1, 0.5])) for _ in range(12)]
    log = Log.from_duels(*zip(*games, strict=True), ["2025-01-01"] * len(games))
    ranking = rate(log, RULES, player_margins=True, sigma=2, margin_deviation=0.3)
    wanted = reference(games)
    for row in ranking.as_json()["standings"]:
        assert row["value"] == pytest.approx(wanted["skill", row["player"]], abs=1e-3)
        assert row["margin"] == pytest.approx(wanted["margin", row["player"]], abs=1e-3)


def test_a_solid_player_gets_a_wide_margin_and_is_forecast_to_draw():
    day, later = {"date": "2025-01-01"}, {"date": "2026-01-01"}
    season = [play("Wall=Ana", **day), play("Bo=Wall", **day)]
    season += [play("Ana", "Bo", **day), play("Bo", "Ana", **day), play("Cy", "Bo", **day)]
    season += [play("Ana", "Cy", **day)]
    plays = season * 20
    log = log_of(*plays, play("Wall", "Ana", **later), play("Bo", "Ana", **later))
    ranking = rate(log, RULES, player_margins=True)
    margin = dict(zip(log.players, ranking.replay.extras["margin"], strict=True))
    assert ranking.converged
    assert margin["Wall"] > 0.5 > margin["Cy"] > 0
    draw = ranking.rules.system.forecast(log, ranking.setting, pairs_of(log, len(plays))).draw
    assert draw[0] > draw[1] + 0.05
