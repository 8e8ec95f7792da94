"""Every preset passes the conformance suite, and every check catches a system that breaks it."""

import os
import subprocess
import sys
from dataclasses import replace
from itertools import count

import numpy as np
import pytest

from palmares import testing
from palmares.plays.places import rank_sides
from palmares.rules.loading import preset_names
from palmares.systems.catalogue.elo import Elo
from palmares.systems.frame import Abilities
from palmares.systems.replay import Forecast

CALLS = count()


@pytest.mark.parametrize("preset", preset_names())
def test_every_preset_conforms(preset):
    testing.check(preset)


def with_values(spoil):
    class Broken(Elo):
        def replay(self, log, setting):
            replay = super().replay(log, setting)
            return replace(replay, value=spoil(replay.value, log, setting))

    return Broken


def with_places(spoil):
    class Broken(Elo):
        def replay(self, log, setting):
            return super().replay(replace(log, place=rank_sides(spoil(log), log.sides)), setting)

    return Broken


def with_chances(spoil):
    class Broken(Elo):
        def chances(self, log, pairs, value, deviation):
            return spoil(super().chances(log, pairs, value, deviation).score)

    return Broken


def unplaced_last(log):
    return np.where(log.place, log.place, 99.0)


def played(log, setting):
    return np.bincount(log.player, minlength=setting.players)


class ReadsTheMorningsResults(Elo):
    def forecast(self, log, setting, pairs):
        return self.chances(log, pairs, self.working(log, setting).before, None)


class ReadsTheFuture(Elo):
    def forecast(self, log, setting, pairs):
        return self.chances(log, pairs, self.replay(log, setting).value[log.player], None)


class RevisesThePast(Elo):
    def replay(self, log, setting):
        return Elo(k=1000 / (len(log) + 10)).replay(log, setting)


class PosesAsAFit(Elo):
    abilities = Abilities(whole_history=True)


class NeverSurer(Elo):
    abilities = Abilities(deviation=True)

    def replay(self, log, setting):
        return replace(super().replay(log, setting), deviation=np.ones(setting.players))


class ForgetsItsParameters(Elo):
    def begin(self, log, setting):
        return Elo(k=2 * self.k).begin(log, setting)

    def replay(self, log, setting):
        return Elo(k=self.k).replay(log, setting)


BROKEN = [
    ("finite", with_values(lambda value, *_: np.where(value > 1e4, np.inf, value))),
    ("finite", with_values(lambda value, log, _: value + 0 * log.day[0])),
    ("finite", with_chances(lambda score: Forecast(1.1 * score))),
    ("repeatable", with_values(lambda value, *_: value + next(CALLS))),
    ("compiled", with_values(lambda v, *_: v + (os.getenv("PALMARES_COMPILE") == "always"))),
    ("names", with_values(lambda value, log, _: value + np.argsort(log.players))),
    (
        "listing_order",
        with_places(lambda log: unplaced_last(log) + np.arange(len(log.place)) / 1e4),
    ),
    ("explained", with_values(lambda value, *_: value.round())),
    ("no_peeking", ReadsTheMorningsResults),
    ("no_peeking", ReadsTheFuture),
    ("chances", with_chances(lambda score: Forecast(1 - score))),
    ("chances", with_chances(lambda score: Forecast(score, np.ones(len(score))))),
    ("converges", PosesAsAFit),
    ("live", ForgetsItsParameters),
    ("everyone_rated", with_values(lambda value, *_: np.where(value > 1e4, np.nan, value))),
    ("winner_gains", with_values(lambda value, *given: value - 9 * played(*given))),
    ("better_place", with_places(lambda log: -unplaced_last(log))),
    ("better_place_with_ties", with_places(lambda log: np.where(log.place == 1, 3.5, log.place))),
    ("even_draw", with_values(lambda value, *given: value + played(*given))),
    ("mirror", with_values(lambda value, *_: np.maximum(value, 1490))),
    ("unplaced", with_places(unplaced_last)),
    ("shift", with_values(lambda value, *_: value * 1.01)),
    ("rising_chances", with_chances(lambda score: Forecast(np.where(score > 0.8, 0.6, score)))),
    ("evidence", NeverSurer),
    ("idleness", with_values(lambda value, _, setting: value - setting.end_day / 100)),
    ("separate_groups", with_values(lambda value, log, _: value + len(log))),
    ("settled_past", RevisesThePast),
    ("order_within_period", PosesAsAFit),
]


@pytest.mark.parametrize(("check", "system"), BROKEN, ids=[check for check, _ in BROKEN])
def test_a_broken_system_is_caught(check, system):
    assert check in testing.failures(system)


def test_every_check_has_a_system_that_it_catches():
    assert {check for check, _ in BROKEN} == set(testing.CHECKS)


def test_only_matters_of_design_can_be_excepted():
    class Excused(NeverSurer):
        def exceptions(self):
            return {"evidence": "Its deviation is fixed."}

    class Shameless(ReadsTheFuture):
        def exceptions(self):
            return {"no_peeking": "It helps."}

    testing.check(Excused)
    with pytest.raises(AssertionError, match="no_peeking: It cannot be an exception"):
        testing.check(Shameless)


def test_the_suite_needs_no_test_framework():
    script = "import sys, palmares.testing; print({'pytest', 'hypothesis'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
