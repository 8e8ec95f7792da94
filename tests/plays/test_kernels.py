"""The compile cache. Each run is a new process, since a process compiles a kernel only once."""

import os
import subprocess
import sys

import pytest

PROGRAM = """
import errno, os, sys
from helper import twice
from numba.core import event
from palmares.kernels import Kernel

def kernel(x: float) -> float:
    return twice(x)

def full_disk(*paths):
    raise OSError(errno.ENOSPC, "No space left on device")

if "full" in sys.argv:
    os.replace = full_disk
with event.install_recorder("numba:compile") as compilations:
    print(Kernel(kernel, 10.0)(1.0), "compiled" if compilations.buffer else "loaded")
"""


@pytest.fixture
def run(tmp_path):
    (tmp_path / "main.py").write_text(PROGRAM)
    (tmp_path / "helper.py").write_text("def twice(x):\n    return 2 * x\n")
    environment = os.environ | {
        "XDG_CACHE_HOME": str(tmp_path / "cache"),
        "PYTHONDONTWRITEBYTECODE": "1",
    }
    environment.pop("PALMARES_COMPILE", None)

    def run(*arguments):
        command = [sys.executable, tmp_path / "main.py", *arguments]
        return subprocess.check_output(command, env=environment, text=True).strip()

    return run


def test_a_kernel_is_loaded_from_the_cache_until_a_helper_in_another_file_changes(run, tmp_path):
    assert [run(), run()] == ["2.0 compiled", "2.0 loaded"]
    (tmp_path / "helper.py").write_text("def twice(x):\n    return 3 * x\n")
    assert run() == "3.0 compiled"


def test_a_damaged_cache_is_rebuilt(run, tmp_path):
    run()
    for pattern, share_kept in (("*.nb?", 0), ("*.nbc", 0.5)):
        files = list(tmp_path.rglob(pattern))
        assert files
        for file in files:
            os.truncate(file, int(share_kept * file.stat().st_size))
        assert run() == "2.0 compiled"
    assert run() == "2.0 loaded"


def test_a_disk_that_fills_up_while_saving_costs_only_the_cache(run):
    assert run("full") == "2.0 compiled"


def test_a_cache_folder_that_cannot_be_made_is_done_without(run, tmp_path):
    (tmp_path / "cache").write_text("a file, where the folder should be")
    assert run() == "2.0 compiled"
    assert not list(tmp_path.rglob("*.nbi"))
