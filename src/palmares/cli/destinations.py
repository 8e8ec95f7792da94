"""`club webhook` and `club announce`: where the club's news goes."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from palmares.cli.site import Data, open_folder
from palmares.cli.terminal import notify, say
from palmares.errors import InputError

if TYPE_CHECKING:
    from palmares.web.models import Destination

Address = Annotated[
    str, typer.Argument(metavar="URL", help="Give - to read it from standard input.")
]
Which = Annotated[str, typer.Argument(metavar="NUMBER", help="As `list` shows it, or the address.")]

webhook = typer.Typer(help="Tell programs what happens, in signed JSON.", no_args_is_help=True)
announce = typer.Typer(help="Announce what happens in a chat.", no_args_is_help=True)


def _read(address: str) -> str:
    """Standard input keeps a secret out of the shell's history."""
    return sys.stdin.readline() if address == "-" else address


@webhook.command("add")
def add_webhook(address: Address, data: Data = None) -> None:
    """Add a receiver, and print its signing secret."""
    open_folder(data)
    from palmares.web.core.actors import COMMAND_LINE
    from palmares.web.integrations.services import destinations

    row, secret = destinations.add_webhook(COMMAND_LINE, _read(address))
    notify(f"Added webhook {row.id}. Its signing secret is shown only now:")
    say(secret)


@announce.command("add")
def add_announcement(address: Address, data: Data = None) -> None:
    """Add any address that Apprise knows."""
    open_folder(data)
    from palmares.web.core.actors import COMMAND_LINE
    from palmares.web.integrations.services import destinations

    row = destinations.add_announcement(COMMAND_LINE, _read(address))
    say(f"Added {row.service} as number {row.id}.")


def _find(kind: str, which: str) -> "Destination":
    from palmares.web.integrations.services.destinations import with_address
    from palmares.web.models import Destination

    rows = Destination.objects.filter(kind=kind)
    found = rows.filter(id=int(which)).first() if which.isdecimal() else with_address(kind, which)
    if found is None:
        raise InputError(f"There is no such {kind}. `list` shows their numbers.")
    return found


def _add_shared_commands(group: typer.Typer, kind: str) -> None:
    @group.command("list")
    def list_all(data: Data = None) -> None:
        """Show how each is doing. Addresses are secret, and are not shown."""
        open_folder(data, create=False)
        from palmares.web.integrations.queries.destinations import destinations

        listed = [each for each in destinations() if each.row.kind == kind]
        for each in listed:
            row = each.row
            state = each.problem or ("Working." if row.tried_at else "Nothing sent yet.")
            counts = f"Waiting: {each.waiting}. Never delivered: {row.given_up}."
            say(f"{row.id}  {each.name}, added {row.added_at:%Y-%m-%d}. {state} {counts}")
        if not listed:
            notify("There are none.")

    @group.command()
    def test(which: Which, data: Data = None) -> None:
        """Send a test now."""
        open_folder(data, create=False)
        from palmares.web.core.actors import COMMAND_LINE
        from palmares.web.integrations.queries.destinations import failure_text
        from palmares.web.integrations.services import destinations

        outcome = destinations.send_test(COMMAND_LINE, _find(kind, which).id)
        if outcome.failure:
            raise InputError(failure_text(outcome.failure, outcome.status))
        say("The test was delivered.")

    @group.command()
    def remove(which: Which, data: Data = None) -> None:
        """Remove one, with the messages that wait for it."""
        open_folder(data, create=False)
        from palmares.web.core.actors import COMMAND_LINE
        from palmares.web.integrations.services import destinations

        destinations.remove(COMMAND_LINE, number := _find(kind, which).id)
        say(f"Removed number {number}.")


_add_shared_commands(webhook, "webhook")
_add_shared_commands(announce, "announcement")
