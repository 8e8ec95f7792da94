"""Real server processes and the `club` commands."""

import http.client
import os
import shutil
import socket
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from django.core.management import call_command
from web.processes import Server, duel_json

import palmares

SHEET = "date,game,winner,loser\n2025-01-09,Chess,Ana,Bo\n2025-01-09,Chess,Ana,Bo\n"


def plays(server, token):
    return server.call("/api/standings?rules=elo", token)[1]["plays"]


def test_commands_work_on_an_empty_folder_that_only_its_owner_can_read(server, tmp_path):
    (tmp_path / "in.csv").write_text(SHEET)
    assert server.run("import", tmp_path / "in.csv") == "Plays: 2 added, 0 already present."
    server.run("export", "-o", tmp_path / "out.csv")
    assert server.run("import", tmp_path / "out.csv") == "Plays: 0 added, 2 already present."
    assert "No account is called" in server.run("password", "Nobody", status=2)
    if os.name == "posix":
        assert (server.folder / "secret").exists()
        for path in (server.folder, *server.folder.iterdir()):
            assert path.stat().st_mode & 0o077 == 0, path


def test_two_processes_see_each_others_writes_and_survive_kill_9(server):
    with Server(server.folder, server.database_url) as other, ThreadPoolExecutor(16) as pool:
        both = list(pool.map(Server.start, (server, other)))
        assert server.address.startswith("http://127.0.0.1:")
        assert server.call("/healthz")[0] == 200
        token = server.run("token")
        for count, (writer, reader) in enumerate((both, both[::-1]), 1):
            assert plays(reader, token) == count - 1
            writer.call("/api/plays", token, duel_json("Ana", "Bo"))
            assert plays(reader, token) == count

        def write(number):
            """Each play is sent to both processes at once, under one key."""
            body, key = duel_json(f"New {number // 8}", "Bo"), str(number // 2)
            return both[number % 2].call("/api/plays", token, body, Idempotency_Key=key)

        answers = list(pool.map(write, range(64)))
        server.kill()
    assert {status for status, _ in answers} == {201}
    assert len({body["id"] for _, body in answers}) == 32
    assert plays(server.start(), token) == 34


def test_backup_and_restore_while_serving(server, tmp_path):
    token = server.run("token")
    server.start().call("/api/plays", token, duel_json("Ana", "Bo"))
    server.run("backup", "-o", tmp_path / "club.backup")
    server.call("/api/plays", token, duel_json("Cy", "Di"))
    (tmp_path / "other").write_text(SHEET)
    assert "cannot be restored" in server.run("restore", tmp_path / "other", status=2)
    assert plays(server, token) == 2

    server.run("restore", tmp_path / "club.backup")
    assert plays(server, token) == 1
    assert server.call("/api/plays", token, duel_json("Ed", "Flo"))[0] == 201

    (replaced,) = (server.folder / "backups").glob("*-before-restore.sqlite3")
    elsewhere = Server(tmp_path / "elsewhere")
    elsewhere.run("restore", replaced)
    assert "Cy" in elsewhere.run("export")


def test_an_upgrade_is_backed_up_first_and_an_older_release_refuses_it(server, tmp_path):
    (tmp_path / "in.csv").write_text(SHEET)
    server.run("import", tmp_path / "in.csv")
    release = shutil.copytree(Path(palmares.__file__).parent, tmp_path / "next" / "palmares")
    last = max(path.stem for path in (release / "web" / "migrations").glob("0*.py"))
    (release / "web" / "migrations" / "9999_next.py").write_text(
        "from django.db import migrations, models\n"
        "class Migration(migrations.Migration):\n"
        f"    dependencies = [('club', '{last}')]\n"
        "    operations = [migrations.AddField('play', 'venue', models.TextField(null=True))]\n"
    )
    upgraded = Server(server.folder, server.database_url)
    search = [str(release.parent), *filter(None, [os.environ.get("PYTHONPATH")])]
    upgraded.environment["PYTHONPATH"] = os.pathsep.join(search)
    assert "Ana" in upgraded.run("export")

    (backup,) = (server.folder / "backups").glob("*-before-upgrade.sqlite3")
    with closing(sqlite3.connect(backup)) as copy:
        rows = copy.execute("SELECT * FROM club_play")
        assert "venue" not in [column[0] for column in rows.description]
        assert len(rows.fetchall()) == 2
    assert "newer Palmares" in server.run("export", status=2)


def test_the_migrations_describe_the_models(database):
    call_command("makemigrations", "club", check=True, dry_run=True, verbosity=0)


def test_the_demo_is_readable_at_once_and_touches_no_real_club(tmp_path):
    with Server(tmp_path / "club", "postgres://nobody@127.0.0.1:1/real") as server:
        server.environment["TMPDIR"] = str(tmp_path)
        status, page = server.start("--demo").call("/players/")
        assert (status, "Michel" in page) == (200, True)
        assert list(tmp_path.iterdir())
        server.process.terminate()
        server.process.wait()
    assert os.name != "posix" or not list(tmp_path.iterdir())


def test_behind_a_proxy_cookies_are_secure(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with Server(tmp_path).start("--url", "https://club.example", port=port) as server:
        assert server.link.startswith("https://club.example/link/")
        with closing(http.client.HTTPConnection("127.0.0.1", port)) as proxy:
            proxy.request("GET", "/login/", headers={"Host": "club.example"})
            response = proxy.getresponse()
        assert "Secure" in response.headers["Set-Cookie"]
        assert response.headers["Strict-Transport-Security"]


@pytest.mark.parametrize("module", ["django", "numpy"])
def test_the_commands_help_loads_nothing_heavy(module):
    check = f"import sys, palmares.cli.site; sys.exit({module!r} in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
