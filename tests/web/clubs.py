"""A small invented club, used through its pages as its people would."""

import html
import re

import invented
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils.html import strip_tags

from palmares.plays.names import name_key
from palmares.rules.loading import preset
from palmares.web.accounts.services import accounts, links
from palmares.web.boards.services import boards
from palmares.web.core.actors import COMMAND_LINE, Actor
from palmares.web.models import Change, Player, Role, Title
from palmares.web.names.services.names import rows_for
from palmares.web.plays.services import plays

PASSWORD = "green-baize-7"
FROM_SCRIPT = {"Accept": "application/json"}


def text_of(response):
    assert response.status_code < 500
    page = response.content.decode()
    main = re.sub(r"<(template|datalist).*?</\1>", "", page[page.index("<main") :], flags=re.S)
    return " ".join(html.unescape(strip_tags(main.replace("<", " <"))).split())


class Browser(Client):
    def post(self, path, data=None, *more, **options):
        """As the Record form does, it asks for the sentence before it saves a play."""
        is_play = isinstance(data, dict) and "row-TOTAL_FORMS" in data
        if is_play and not data.keys() & {"shown", "check"}:
            answer = super().post(path, data | {"check": ""}, headers=FROM_SCRIPT)
            verdict = answer.json()["verdict"] if answer.status_code == 200 else ""
            # The digest alone: a notice of someone else's correction has not been read.
            data = data | {"shown": "".join(re.findall(r'name="shown" value="(\w*)', verdict))}
        return super().post(path, data, *more, **options)


def browser_of(member=None, **options):
    client = Browser(HTTP_HOST="localhost", **options)
    if member:
        client.force_login(member, "django.contrib.auth.backends.ModelBackend")
    return client


def form_of(*rows, **fields):
    """What the record form sends, with its questions answered. Each row is a dict of its fields."""
    data = {"mode": "order", "date": "2025-01-09", "game": "Chess", "key": "", **fields}
    data["mode"] = "highest" if data["mode"] == "scores" else data["mode"]
    new = [f"player:{name_key(row.get('player', ''))}" for row in rows]
    data.setdefault("agreed", ["alone", "places", f"title:{name_key(data['game'])}", *new])
    data.setdefault("after", 10**9)
    data |= {"row-TOTAL_FORMS": len(rows), "row-INITIAL_FORMS": 0}
    return data | {f"row-{at}-{key}": v for at, row in enumerate(rows) for key, v in row.items()}


def shown_on(response):
    """What the record form sends back, as proof of the sentence that it showed."""
    return re.search('name="shown" value="(.*?)"', response.content.decode())[1]


def in_order(*names, **fields):
    return form_of(*({"player": n, "place": at} for at, n in enumerate(names, 1)), **fields)


class Club:
    """Olga organises and Max is a member. The leaderboard `main` is Elo with K = 32."""

    def __init__(self):
        self.olga = accounts.join(accounts.find_link(accounts.first_run_link()), "Olga", PASSWORD)
        self.actor = Actor.of(self.olga)
        invitation = accounts.find_link(accounts.invite(self.actor, Role.MEMBER))
        self.max = accounts.join(invitation, "Max", PASSWORD)
        boards.configure(self.actor, "Test Club", "en", "Europe/Paris", public=False)
        self.board = self.add_board("Main", "elo", k=32)
        self.organiser, self.member = browser_of(self.olga), browser_of(self.max)
        self.visitor = browser_of()
        self.token = accounts.issue_token(COMMAND_LINE, "tests")

    def add_board(self, name, rules, sides="any", titles=(), **values):
        return boards.add_board(self.actor, name, preset(rules).updated(values), titles, sides)

    def join(self, name, player=None):
        """A new member who is this player. `browser` is theirs."""
        invitation = accounts.find_link(accounts.invite(self.actor, Role.MEMBER))
        member = accounts.join(invitation, name, PASSWORD)
        links.link(self.actor, member.id, rows_for(Player, [player or name])[0][player or name])
        member.refresh_from_db()
        member.browser = browser_of(member)
        return member

    def publish(self):
        boards.configure(self.actor, "Test Club", "en", "Europe/Paris", public=True)

    def record(self, *finish, date="2025-01-09", game="Chess", **more):
        return plays.record(self.actor, invented.play(*finish, date=date, game=game, **more))

    def api(self, method, path, body=None, token=None, **headers):
        headers = {"Authorization": f"Bearer {token or self.token}", **headers}
        send = getattr(browser_of(), method)
        if body is None:
            return send(f"/api/{path}", headers=headers)
        return send(f"/api/{path}", body, content_type="application/json", headers=headers)

    def table(self, query="board=main"):
        response = self.api("get", f"standings?{query}")
        assert response.status_code == 200, response.content
        return response.json()

    def values(self, query="board=main"):
        return {row["player"]: round(row["value"], 2) for row in self.table(query)["standings"]}

    def page(self, path, **query):
        return text_of(self.organiser.get(path, query or None, follow=True))

    def send(self, path, data=None, **fields):
        return text_of(self.organiser.post(path, (data or {}) | fields, follow=True))

    def upload(self, content, name="plays.csv", path="/organise/import/"):
        data = content.encode() if isinstance(content, str) else content
        return self.organiser.post(path, {"file": SimpleUploadedFile(name, data)})

    def import_file(self, content, name="plays.csv", **options):
        return self.send(self.upload(content, name).url, options, do="import")

    def undo(self, change=None):
        return self.send(f"/organise/history/{(change or self.last_change()).id}/undo/")

    def last_change(self):
        return Change.objects.latest("id")

    def player(self, name):
        return f"/players/{Player.objects.get(name=name).id}/"

    def title(self, name):
        return f"/titles/{Title.objects.get(name=name).id}/"
