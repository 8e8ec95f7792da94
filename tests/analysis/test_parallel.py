import os
import socket

import pytest
from commands import palmares
from distributed import LocalCluster

from palmares.analysis import parallel
from palmares.analysis.parallel import on_cluster, parallel_map
from palmares.example import FOLDER
from palmares.language import current_language, speaking

LOG = FOLDER / "plays.csv"


@pytest.fixture(scope="module")
def address():
    options = {"n_workers": 1, "threads_per_worker": 2, "dashboard_address": None}
    with LocalCluster(host="127.0.0.1", **options) as cluster:
        yield cluster.scheduler_address


def test_results_keep_their_order_and_progress_is_told():
    steps = []
    assert parallel_map(abs, [-3, 1, -2], "Task", lambda *step: steps.append(step)) == [3, 1, 2]
    assert steps == [("Task", 1, 3), ("Task", 2, 3), ("Task", 3, 3)]


def test_jobs_speak_the_language_of_their_caller():
    with speaking("fr"):
        assert parallel_map(lambda job: current_language(), range(3)) == ["fr"] * 3


def test_jobs_run_on_the_cluster_only_while_it_is_asked_for(address):
    def processes():
        return set(parallel_map(lambda job: os.getpid(), range(4)))

    with on_cluster(address):
        assert os.getpid() not in processes()
    assert processes() == {os.getpid()}


@pytest.mark.parametrize(
    "command",
    [
        ["tune", "--rules", "elo"],
        ["backtest", "--rules", "elo", "--rules", "shared-skill", "--format", "csv"],
    ],
)
def test_a_cluster_gives_the_same_results(address, command, monkeypatch):
    monkeypatch.setenv("PALMARES_COMPILE", "never")
    here, there = palmares(*command, LOG), palmares(*command, LOG, "--scheduler", address)
    assert (there.code, there.out) == (0, here.out)


def test_bad_input_on_a_cluster_is_still_a_plain_error(address):
    outcome = palmares("backtest", LOG, "--rules", "club-points", "--scheduler", address)
    assert outcome.code == 2
    assert "needs grades" in outcome.err


def test_an_address_where_no_scheduler_listens_is_a_plain_error(monkeypatch):
    monkeypatch.setattr(parallel, "CONNECT_SECONDS", 0.2)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        port = reserved.getsockname()[1]
        outcome = palmares("tune", LOG, "--scheduler", f"tcp://127.0.0.1:{port}")
    assert outcome.code == 2
    assert "No Dask scheduler answers" in outcome.err
