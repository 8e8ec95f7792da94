"""Announcements and webhooks, whose libraries load only when something is sent."""

from web.integrations.receivers import Receiver


def test_a_test_reaches_each_kind_of_destination(installed):
    with Receiver() as receiver:
        for command, address in (("webhook", receiver.url), ("announce", receiver.apprise)):
            installed.run("club", command, "add", address, "--data", "club")
            installed.run("club", command, "test", address, "--data", "club")
        assert [each["type"] for each in receiver.hooks] == ["test"]
        assert receiver.said == ["This is a test from Palmares."]
