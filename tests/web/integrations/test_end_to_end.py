"""A result typed in the chat moves the wall and is announced once, whatever is down meanwhile."""

import json
import subprocess
from urllib.request import ProxyHandler, Request, build_opener

from web.browsing import chromium, follow, press
from web.clubs import PASSWORD
from web.integrations.chats import Slack
from web.integrations.receivers import Receiver, wait_until
from web.phones import sqlite_only
from web.processes import PALMARES, duel_json


def say(server, text, request):
    slack = Slack()
    body = slack.body("U1", text, request)
    sent = Request(server.address + slack.path, body, slack.signed(body))
    with build_opener(ProxyHandler({})).open(sent) as response:
        return slack.text_of(json.load(response))


def say_until_heard(server, text, request):
    """A loaded machine may be too busy. Repeating one request is safe."""
    answers = (say(server, text, request) for _attempt in range(20))
    return next(each for each in answers if "busy" not in each and "being saved" not in each)


def found_club(page, server):
    page.goto(server.link)
    fields = {"name": "Office", "board": "Ladder", "username": "Olga", "password": PASSWORD}
    for name, value in fields.items():
        page.fill(f"[name={name}]", value)
    page.press("[name=password]", "Enter")
    page.wait_for_url(lambda url: "/link/" not in url)
    page.goto(say_until_heard(server, "table", "first").split()[-1])
    press(page, "This is me", "Make a new player")
    page.goto(f"{server.address}/organise/")
    follow(page, "The wall")
    page.get_by_label("Where is the screen?").fill("Kitchen")
    press(page, "Make a link")
    return page.input_value("#secret")


@sqlite_only
def test_from_the_chat_to_the_wall_and_the_announcement(server):
    command = [*PALMARES, "club", "chat", "slack", "--data", server.folder]
    subprocess.run(command, input=f"{Slack.key}\n", text=True, env=server.environment, check=True)
    token = server.run("token")
    server.start()
    server.call("/api/plays", token, duel_json("Ana", "Bo"))
    with Receiver() as receiver, chromium() as browser:
        from playwright.sync_api import expect

        organiser, wall = browser.new_page(), browser.new_page()
        wall.goto(found_club(organiser, server))
        receiver.status = 503
        server.run("announce", "add", receiver.apprise)
        expect(wall.locator("footer")).to_contain_text("Ana beat Bo")

        result = "beat Ana 11-7 9-11 11-5"
        assert "Recorded: Olga beat Ana, 2–1" in say_until_heard(server, result, "second")
        server.kill()
        expect(wall.locator("#away")).to_be_visible()
        server.start(port=server.address.rpartition(":")[2])
        assert "Recorded: Olga beat Ana, 2–1" in say_until_heard(server, result, "second")
        expect(wall.locator("#away")).to_be_hidden()
        expect(wall.locator("footer")).to_contain_text("Olga beat Ana, 2–1")
        expect(wall.locator("tr").first).to_contain_text("Olga")

        wait_until(lambda: receiver.requests)
        receiver.status = 200
        # Messages keep their order, so a second copy would come before this one.
        say_until_heard(server, "drew Bo 1-1", "third")
        expect(wall.locator("footer")).to_contain_text("A draw between Olga and Bo")
        wait_until(lambda: any("A draw between" in each for each in receiver.said))
        assert ["11–7, 9–11, 11–5" in each for each in receiver.said] == [True, False]
        assert server.call("/api/plays", token)[1]["count"] == 3

        organiser.goto(f"{server.address}/organise/wall/")
        press(organiser, "Revoke Kitchen")
        expect(wall.locator("body")).to_have_text(
            "This display's link no longer works. Ask an organiser for a new one."
        )
