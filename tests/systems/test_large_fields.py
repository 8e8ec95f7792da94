"""Plays of very many sides: memory stays bounded, or the log is refused before it is used."""

import threading
import tracemalloc
from datetime import date, timedelta

import numpy as np
import pytest
from invented import TITLES, random_log

from palmares import Entry, Log, Play, backtest, predict, rate
from palmares.analysis.parallel import parallel_map, workers_for
from palmares.errors import InputError
from palmares.systems import pairs
from palmares.systems.shared.bayesian import system as bayesian
from palmares.systems.shared.bradley_terry import variances


def races(count, sides):
    entries = [Entry(f"P{place}", place) for place in range(1, sides + 1)]
    days = (date(2024, 1, 1) + timedelta(number) for number in range(count))
    return Log.from_plays(Play(entries, day, "Azul") for day in days).with_titles(TITLES)


def peak_bytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.fixture(scope="module")
def marathons():
    return races(20, 2000)


@pytest.mark.parametrize("rules", ["edo", "whole-history", "chessmetrics"])
def test_a_fit_refuses_too_many_pairs_before_it_makes_them(marathons, rules):
    def attempt():
        with pytest.raises(InputError, match="39980000 pairs"):
            rate(marathons, rules)
        with pytest.raises(InputError, match="pairs of opponents"):
            predict(marathons, ["P1", "P2"], rules)

    assert peak_bytes(attempt) < 50e6


def test_a_back_test_refuses_too_many_test_pairs():
    with pytest.raises(InputError, match="17991000 pairs"):
        backtest(races(30, 2000), ["elo"])


def test_jobs_on_large_fields_run_one_at_a_time(marathons):
    threads = parallel_map(
        lambda _: threading.get_ident(), range(4), workers=workers_for(marathons)
    )
    assert set(threads) == {threading.get_ident()}
    assert workers_for(races(3, 100)) != 1


def test_ordinary_plays_do_not_count_towards_the_limit_on_large_fields():
    pairs.check_pairs_fit_in_memory(races(3, 20), limit=0)
    pairs.check_pairs_fit_in_memory(races(3, 21), limit=630)
    with pytest.raises(InputError, match="630 pairs"):
        pairs.check_pairs_fit_in_memory(races(3, 21), limit=629)


@pytest.mark.parametrize("rules", ["edo", "whole-history", "chessmetrics"])
def test_a_fit_takes_the_memory_that_the_manual_states(rules, monkeypatch):
    monkeypatch.setattr(variances, "_BATCH_PAIRS", 1000)
    log = races(40, 100)
    rate(races(2, 3), rules)  # Imports are not counted.
    assert peak_bytes(lambda: rate(log, rules)) < 170 * 40 * 4950


@pytest.mark.parametrize("rules", ["edo", "shared-skill", "trueskill", "openskill"])
def test_the_size_of_a_batch_changes_nothing(rules, monkeypatch):
    def figures():
        ranking = rate(random_log(1), rules)
        log, system = ranking.log, ranking.rules.system
        score, draw = system.forecast(log, ranking.setting, pairs.pairs_of(log))
        terms = ranking.working.terms.values()
        return np.concatenate(
            [ranking.replay.deviation, score, *terms, [] if draw is None else draw]
        )

    whole = figures()
    for module in (pairs, variances, bayesian):
        monkeypatch.setattr(module, "_BATCH_PAIRS", 7)
    assert figures() == pytest.approx(whole)
