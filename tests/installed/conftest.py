"""These tests use an installed wheel as a user would. `python run.py check_wheel` runs them."""

import itertools
import os
import re
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


class Installed:
    """Runs the wheel's programs in a folder of their own, with no way back to the checkout."""

    def __init__(self, folder, cache, servers):
        self.folder, self.servers = folder, servers
        self.scripts = Path(os.environ["PALMARES_INSTALLED"])
        ours = ("PYTHON", "PALMARES_", "DATABASE_URL")
        self.variables = {key: v for key, v in os.environ.items() if not key.startswith(ours)}
        self.variables |= {"XDG_CACHE_HOME": str(cache), "PYTHONIOENCODING": "utf-8"}

    def _options(self, variables):
        return {"cwd": self.folder, "env": self.variables | variables, "encoding": "utf-8"}

    def run(self, *arguments, program="palmares", status=0, typed=None, **variables):
        """The standard output; or the errors, if the command is expected to fail."""
        command = [self.scripts / program, *arguments]
        options = self._options(variables)
        done = subprocess.run(command, input=typed, capture_output=True, timeout=300, **options)
        assert done.returncode == status and "Traceback" not in done.stderr, done.stderr
        return done.stderr if status else done.stdout

    def serve(self, *options, **variables):
        """The site's address, and the first organiser's link. It stops when the test ends."""
        command = [self.scripts / "palmares", "serve", "--port", "0", *options]
        server = subprocess.Popen(command, stdout=subprocess.PIPE, **self._options(variables))
        self.servers.enter_context(server)
        self.servers.callback(server.terminate)
        banner = "".join(itertools.takewhile(str.strip, server.stdout))
        assert "/link/" in banner, "The site did not start."
        address, link = re.findall(r"http://\S+", banner)
        return address.rstrip("/"), link


@pytest.fixture(scope="session")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def installed(tmp_path, cache):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    with ExitStack() as servers:
        yield Installed(tmp_path, cache, servers)
