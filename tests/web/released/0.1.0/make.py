"""How the invented club in this folder was made. It runs on commit 9a01ace only.

python make.py FOLDER                      on SQLite, with the backup, exports and answers
DATABASE_URL=... python make.py FOLDER     on PostgreSQL, to be dumped with pg_dump --inserts
"""

import json
import os
import shutil
import sys
from pathlib import Path
from unittest.mock import patch

from palmares.web.hosting.startup import open_club

HERE, FOLDER = Path(__file__).parent, Path(sys.argv[1])
open_club(FOLDER, os.environ.get("DATABASE_URL"))

# ruff: noqa: E402
from django.db import connection
from django.test import Client
from palmares.web.services import accounts, boards, erasing, founding, names, undoing
from palmares.web.services.changes import Actor

from palmares.rules.loading import preset
from palmares.web.hosting.backups import back_up
from palmares.web.models import Change, Player, Title

PASSWORD = "green-baize-7"
QUERIES = ("board=elo", "board=points&season=2024", "board=points&season=2025", "board=duels")
olga = founding.found_club(
    accounts.find_link(accounts.first_run_link()),
    username="Olga",
    password=PASSWORD,
    name="Frozen Club (invented)",
    language="en",
    time_zone="Europe/Paris",
    board="Elo",
    rules="elo",
)
actor, browser = Actor(olga), Client(HTTP_HOST="localhost")
browser.post("/login/", {"username": "Olga", "password": PASSWORD})
for name in ("Bo", "Quentin Roe"):
    accounts.join(accounts.find_link(accounts.invite(olga, "member")), name, PASSWORD)
for secret, name, role in (
    ("organiser", "scripts", "organiser"),
    ("member", "Quentin Roe's phone", "member"),
    ("revoked", "old bot", "member"),
):
    with patch("secrets.token_urlsafe", return_value=f"invented-{secret}"):
        accounts.issue_token(olga, name, role)
accounts.revoke_token(3)


def api(method, path, body=None, **headers):
    headers["Authorization"] = "Bearer palmares_invented-organiser"
    more = {"data": body, "content_type": "application/json"} if body else {}
    response = getattr(browser, method)(f"/api/{path}", headers=headers, **more)
    assert response.status_code < 300, response.content
    return response.json() if response.content else None


def send(path, data=None):
    response = browser.post(path, data)
    assert response.status_code == 302, response.content
    return response.url


def upload(path, name):
    with (HERE / "files" / name).open("rb") as file:
        return send(path, {"file": file})


def player(name):
    return Player.objects.get(name=name).id


def duel(winner, loser, date, **more):
    sides = [{"players": [winner], "place": 1}, {"players": [loser], "place": 2}]
    return {"date": date, "game": "Chess", "sides": sides, **more}


logs = "plain.csv sets.csv undated.csv places.xlsx round.pgn open.trf plays.xml"
logs = [*logs.split(), "bgstats-1.json", "bgstats-2.json"]
for name in logs:
    same_as = {"same-as:Robert": "Bo"} if name == "sets.csv" else {}
    send(upload("/organise/import/", name), {"do": "import", **same_as})
upload("/organise/grades/", "games.csv")
upload("/boards/elo/start/", "start.csv")
boards.add_board(actor, "Points", preset("club-points"))
titles = list(Title.objects.filter(name__in=["Chess", "Ping-pong"]).values_list("id", flat=True))
boards.add_board(actor, "Duels", preset("glicko2").updated({"tau": 0.4}), titles, "singles")
boards.remove_board(actor, boards.add_board(actor, "Gone", preset("trueskill")).id)
names.merge(actor, Player, player("Anna"), player("Anne"))
send("/boards/points/2024/close/")

keyed = {
    "first": duel("Anne", "Bo", "2025-07-03"),
    "second": duel("Cy", "Zoé", "2025-07-10"),
    "third": duel("Bo", "Ольга", "2025-07-17"),
    "fourth": duel("Ольга", "Cy", "2025-07-24", unrated="quentin roe kibitzed"),
}
ids = {k: api("post", "plays", v, **{"Idempotency-Key": k})["id"] for k, v in keyed.items()}
for number, play in (
    (ids["second"], duel("Zoé", "Cy", "2025-07-10")),
    (7, duel("Bo", "Anne", "2024-10-03")),
):
    api("put", f"plays/{number}", play | {"revision": api("get", f"plays/{number}")["revision"]})
api("delete", f"plays/{ids['third']}")
rows = {"row-0-player": "Zoé", "row-0-score": 9, "row-1-player": "Cy", "row-1-score": 4}
form = {"mode": "scores", "date": "2025-08-07", "game": "Azul", "key": "from-the-form"}
send("/record/", form | rows | {"row-TOTAL_FORMS": 2, "row-INITIAL_FORMS": 0})
erasing.erase_player(actor, player("Quentin Roe"))
names.rename(actor, Player, player("Cy"), "Cyril")
names.rename(actor, Title, Title.objects.get(name="Ping-pong").id, "Table tennis")
boards.configure(actor, "Frozen Club (invented)", "en", "Europe/Paris", public=True)
browser.post("/password/", {"current": "green-baize-8", "password": "a-new-baize-9"})

if connection.vendor == "sqlite":
    back_up(HERE / "club.backup")
    connection.close()
    (HERE / "folder").mkdir(exist_ok=True)
    for name in ("club.sqlite3", "secret"):
        shutil.copyfile(FOLDER / name, HERE / "folder" / name)
    (HERE / "exports").mkdir(exist_ok=True)
    for name in ("plays.csv", "games.csv", "club.xlsx", "club.zip"):
        (HERE / "exports" / name).write_bytes(browser.get(f"/organise/export/{name}").content)
    answers = {
        "logs": logs,
        "session": browser.cookies["palmares"].value,
        "keyed": [[key, keyed[key], ids[key]] for key in keyed],
        "tables": {query: api("get", f"standings?{query}") for query in QUERIES},
        "undone": [],
    }
    for number in Change.objects.order_by("-id").values_list("id", flat=True):
        change = Change.objects.get(id=number)
        if undoing.can_be_undone(change) and change.kind != "import":
            if browser.post(f"/organise/history/{number}/undo/").status_code != 302:
                continue
            table = api("get", "standings?rules=elo")["standings"]
            answers["undone"].append([number, {r["player"]: round(r["value"], 6) for r in table}])
    (HERE / "answers.json").write_text(json.dumps(answers, ensure_ascii=False, indent=1) + "\n")
