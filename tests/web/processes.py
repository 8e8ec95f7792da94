"""Real programs for the tests: PostgreSQL, and the `palmares` command."""

import itertools
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import urllib.error
import urllib.request
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import pytest

PALMARES = [sys.executable, "-m", "palmares"]


def missing(what):
    if os.environ.get("PALMARES_REQUIRE_ALL") == "1":
        pytest.fail(f"{what} is not installed, and PALMARES_REQUIRE_ALL=1 forbids skipping")
    pytest.skip(f"{what} is not installed")


@contextmanager
def postgres_cluster():
    """Yields a function that creates a database and returns its URL."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = shutil.which("initdb") or (debian and debian[-1])
    if not initdb or not find_spec("psycopg"):
        missing("PostgreSQL or psycopg")
    tools = Path(initdb).resolve().parent
    # PostgreSQL refuses to run as root.
    user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory(prefix="palmares-postgres-") as folder:
        if user:
            shutil.chown(folder, user)

        def run(tool, *arguments):
            command = [tools / tool, *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        def new_database(numbers=itertools.count()):  # noqa: B008
            name = f"club{next(numbers)}"
            run("createdb", "-h", "127.0.0.1", "-p", str(port), "-U", "palmares", name)
            return f"postgres://palmares@127.0.0.1:{port}/{name}"

        run("initdb", "data", "-U", "palmares", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")
        options = f"-h 127.0.0.1 -p {port} -k {folder} -F"
        run("pg_ctl", "start", "-D", "data", "-l", "log", "-w", "-o", options)
        try:
            yield new_database
        finally:
            run("pg_ctl", "stop", "-D", "data", "-m", "immediate")


class Server:
    def __init__(self, folder, database_url=None):
        self.folder, self.database_url, self.process = folder, database_url, None
        ours = ("DATABASE_URL", "PALMARES_URL", "PALMARES_DATA")
        self.environment = {key: v for key, v in os.environ.items() if key not in ours}
        self.limits, self.log = {}, None
        if database_url:
            self.environment["DATABASE_URL"] = database_url

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()

    def run(self, *arguments, status=0):
        """A `club` command's standard output; or its errors, if it is expected to fail."""
        command = [*PALMARES, "club", *map(str, arguments), "--data", self.folder]
        done = subprocess.run(command, capture_output=True, **self._options())
        assert done.returncode == status, done.stderr
        return (done.stderr if status else done.stdout).strip()

    def start(self, *options, port=0):
        command = [*PALMARES, "serve", "--data", self.folder, "--port", str(port), *options]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=self.log, **self._options()
        )
        banner = "".join(itertools.takewhile(str.strip, self.process.stdout))
        self.address, *link = re.findall(r"https?://\S+", banner)
        self.address, self.link = self.address.rstrip("/"), link[0] if link else None
        return self

    def _options(self):
        """`limits` gives the process limits of the system's, such as {"RLIMIT_NOFILE": 256}."""
        options = {"env": self.environment, "encoding": "utf-8"}
        if self.limits:
            resource = pytest.importorskip("resource")
            limits = [(getattr(resource, name), (n, n)) for name, n in self.limits.items()]
            options["preexec_fn"] = lambda: [resource.setrlimit(*limit) for limit in limits]
        return options

    def stop(self, signal_number=signal.SIGTERM):
        self.process.send_signal(signal_number)
        assert self.process.wait(60) == 0

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.communicate()
            self.process = None

    def call(self, path, token="", body=None, **headers):
        """The status, and the JSON or the text."""
        data = None if body is None else json.dumps(body).encode()
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        headers |= {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            response = opener.open(urllib.request.Request(self.address + path, data, headers))
        except urllib.error.HTTPError as error:
            response = error
        with response:
            text = response.read().decode()
            is_json = "json" in response.headers["Content-Type"]
            return response.status, json.loads(text) if is_json else text


def duel_json(winner, loser, date="2025-01-09"):
    sides = [{"players": [winner], "place": 1}, {"players": [loser], "place": 2}]
    return {"date": date, "game": "Chess", "sides": sides}
