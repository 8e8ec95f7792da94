"""`club chat`: let Slack or Discord call the club."""

import sys
from enum import StrEnum
from getpass import getpass
from typing import Annotated

import typer

from palmares.cli.site import Data, open_folder
from palmares.cli.terminal import say


class Service(StrEnum):
    SLACK = "slack"
    DISCORD = "discord"


def chat(
    service: Annotated[Service, typer.Argument(help="Whose key it is.")],
    remove: Annotated[bool, typer.Option("--remove", help="Forget the key instead.")] = False,
    data: Data = None,
) -> None:
    """Store Slack's signing secret or Discord's public key, read from standard input."""
    open_folder(data, create=not remove)
    from palmares.web.core.actors import COMMAND_LINE
    from palmares.web.integrations.services import chat_keys

    if remove:
        chat_keys.remove_key(COMMAND_LINE, service)
        say(f"The club no longer answers {service.title()}.")
        return
    asked = "Signing secret: " if service == Service.SLACK else "Public key: "
    key = getpass(asked) if sys.stdin.isatty() else sys.stdin.read(1000)
    chat_keys.set_key(COMMAND_LINE, service, key)
    say(f"Stored. The club answers {service.title()} at /chat/{service}/.")
