"""The site's pages and API. A new page is covered as soon as another page links to it."""

import hmac
import html
import json
import re
import time
from urllib.error import HTTPError
from urllib.parse import urlencode, urljoin, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import pytest
from web.processes import duel_json, postgres_cluster

STILL_WORKING = 202


class Visitor:
    def __init__(self, address):
        self.address = address
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def fetch(self, path, data=None, method=None, **headers):
        """The body. The test fails on an error, or on a page that is never ready."""
        request = Request(urljoin(self.address, path), data, headers, method=method)
        for _attempt in range(120):
            try:
                with self.opener.open(request, timeout=120) as response:
                    if response.status != STILL_WORKING:
                        return response.read().decode(errors="replace")
            except HTTPError as error:
                pytest.fail(f"{path} answers {error.code}: {error.read()[:300]}")
            time.sleep(1)
        pytest.fail(f"{path} is never ready")

    def submit(self, path, **fields):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.fetch(path))[1]
        return self.fetch(path, urlencode({"csrfmiddlewaretoken": token, **fields}).encode())

    def follow_links(self):
        """Opens one address of each kind, such as one player's page. Gives the pages by kind."""
        pages, waiting = {}, ["/"]
        while waiting:
            path = waiting.pop(0)
            if (kind := kind_of(path)) not in pages:
                pages[kind] = self.fetch(path)
                links = re.findall(r'(?:href|src)="([^"#]+)', pages[kind])
                targets = (urljoin(path, html.unescape(link)) for link in links)
                waiting += [target for target in targets if re.match("/(?!/)", target)]
        return pages


def kind_of(path):
    """An address without its numbers, and without the values in its query."""
    address = urlsplit(path)
    keys = sorted(set(re.findall(r"(\w+)=", address.query)))
    return "?".join([re.sub(r"\d+", "N", address.path), *keys])


def test_every_linked_page_of_the_demo_opens(installed):
    address, link = installed.serve("--demo")
    organiser = Visitor(address)
    organiser.submit(link, username="Olive", password="an invented password")
    pages = organiser.follow_links()
    assert {"/record/", "/plays/N/", "/players/N/", "/organise/history/"} <= pages.keys()
    assert any(kind.endswith(".css") for kind in pages)
    assert "Priya" in pages["/"]


def check_api_and_backup(installed, **variables):
    (installed.folder / "plays.csv").write_text("date,winner,loser\n2025-01-02,Ana,Bo\n")
    installed.run("club", "import", "plays.csv", "--data", "club", **variables)
    token = installed.run("club", "token", "--data", "club", **variables).strip()
    client = Visitor(installed.serve("--data", "club", **variables)[0])

    def call(path, body=None, method=None):
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        data = body and json.dumps(body).encode()
        return json.loads(client.fetch(f"/api/{path}", data, method, **headers) or "null")

    def ratings():
        return {row["player"]: row["value"] for row in call("standings")["standings"]}

    assert client.fetch("/healthz") == "ok\n"
    assert "/api/plays" in call("openapi.json")["paths"]
    assert call("boards") is not None
    installed.run("club", "backup", "-o", "club.backup", "--data", "club", **variables)
    play = f"plays/{call('plays', duel_json('Cy', 'Di'))['id']}"
    call(play, duel_json("Di", "Cy") | {"revision": call(play)["revision"]}, "PUT")
    assert ratings() == {"Ana": 1508, "Di": 1508, "Bo": 1492, "Cy": 1492}
    call(play, method="DELETE")
    assert ratings() == {"Ana": 1508, "Bo": 1492}
    installed.run("club", "restore", "club.backup", "--data", "copy")
    assert "Ana" in installed.run("club", "export", "--data", "copy")


def test_api_and_backup(installed):
    check_api_and_backup(installed)


@pytest.mark.extras
def test_api_and_backup_on_postgresql(installed):
    with postgres_cluster() as new_database, installed.servers:
        check_api_and_backup(installed, DATABASE_URL=new_database())


def test_a_signed_command_from_slack_is_answered(installed):
    installed.run("club", "chat", "slack", "--data", "club", typed="invented")
    client = Visitor(installed.serve("--data", "club")[0])
    sent, body = str(int(time.time())), b"team_id=T1&user_id=U1&text=help"
    digest = hmac.new(b"invented", f"v0:{sent}:".encode() + body, "sha256").hexdigest()
    headers = {"X-Slack-Request-Timestamp": sent, "X-Slack-Signature": f"v0={digest}"}
    assert json.loads(client.fetch("/chat/slack/", body, **headers))["response_type"] == "ephemeral"
