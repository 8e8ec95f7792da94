"""`serve` and `club`: the site and its administration. Django loads only when one runs."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Annotated

import typer

from palmares.cli.duplicates import Answers, Duplicates
from palmares.cli.groups import with_groups
from palmares.cli.log_options import LogOptions
from palmares.cli.output import Format, Output
from palmares.cli.terminal import notify, say
from palmares.errors import InputError

Data = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR",
        envvar="PALMARES_DATA",
        help="The club's folder. By default, palmares in your user data folder.",
    ),
]

club = typer.Typer(name="club", help="Administer the club's site.", no_args_is_help=True)


def _folder(data: Path | None) -> Path:
    from platformdirs import user_data_path

    return data or user_data_path("palmares")


def _database_url() -> str | None:
    return os.environ.get("DATABASE_URL")


def _open(
    folder: Path,
    *,
    create: bool = True,
    url: str = "",
    any_host: bool = False,
    demo: bool = False,
) -> None:
    """A command that only reads passes `create=False`, so a mistyped folder makes no club."""
    from palmares.web.hosting.startup import open_club

    database = None if demo else _database_url()
    if backup := open_club(folder, database, url=url, any_host=any_host, create=create):
        notify(f"The database was upgraded. Its earlier state is in {backup}.")


def open_folder(data: Path | None, *, create: bool = True) -> None:
    _open(_folder(data), create=create)


@contextmanager
def _serving_from(data: Path | None, demo: bool) -> Iterator[Path]:
    if not demo:
        yield _folder(data)
        return
    from tempfile import TemporaryDirectory

    with TemporaryDirectory(prefix="palmares-demo-", ignore_cleanup_errors=True) as scratch:
        yield Path(scratch)


def serve(
    data: Data = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
    host: Annotated[
        str, typer.Option(help="0.0.0.0 lets in the phones on your network.")
    ] = "127.0.0.1",
    url: Annotated[
        str, typer.Option(envvar="PALMARES_URL", help="The public address, behind a proxy.")
    ] = "",
    proxy: Annotated[
        str,
        typer.Option(
            envvar="PALMARES_PROXY", metavar="IP", help="Where the proxy calls from, if not here."
        ),
    ] = "",
    demo: Annotated[
        bool, typer.Option("--demo", help="Open an invented club, and keep nothing.")
    ] = False,
) -> None:
    """Run the club's site."""
    from palmares.web.hosting.addresses import is_loopback, proxy_address, public_origin
    from palmares.web.hosting.logs import log_routine_events

    host, url, proxy = host.strip("[]"), public_origin(url), proxy_address(proxy)
    log_routine_events()
    with _serving_from(data, demo) as folder:
        _open(folder, url=url, any_host=not is_loopback(host), demo=demo)
        from palmares.web.accounts.services import accounts
        from palmares.web.boards.queries.season_table import warm_up
        from palmares.web.club.services import setup
        from palmares.web.club.services.restoring import erase_in_daily_backups
        from palmares.web.hosting import maintenance, memory, server
        from palmares.web.integrations.sending.sender import sending
        from palmares.web.plays.services.reviews import confirm_overdue

        memory.prepare_for_serving()
        if demo:
            setup.found_example_club()

        def ready(address: str) -> None:
            warm_up()
            lines = [f"Palmares is serving at {address}/ (Ctrl+C stops it)."]
            lines += ["This club is invented, and nothing is kept." if demo else f"Data: {folder}"]
            if not is_loopback(host) and not url.startswith("https"):
                lines += ["Other machines can reach it, without HTTPS: keep it off the internet."]
            if secret := accounts.first_run_link():
                lines += ["To become its organiser, open this link. It works once:"]
                lines += [f"  {address}/link/{secret}/"]
            print(*lines, sep="\n", end="\n\n", flush=True)

        confirming = maintenance.Task("Confirming plays", confirm_overdue, 20)
        erasing = maintenance.Task("Erasing names in backups", erase_in_daily_backups, 20)
        with sending():
            server.serve(host, port, ready, confirming, erasing, proxy=proxy)


@club.command("import")
@with_groups
def import_plays(
    options: LogOptions,
    duplicates: Annotated[
        Duplicates | None,
        typer.Option(help="What the plays that the club may have already are. By default, ask."),
    ] = None,
    later_copy: Annotated[
        bool,
        typer.Option("--later-copy", help="A file that may be a later copy of an earlier one is."),
    ] = False,
    void_gone: Annotated[
        bool,
        typer.Option("--void-gone", help="Void all plays that have left the file."),
    ] = False,
    data: Data = None,
) -> None:
    """Add the plays that the club does not have yet. An empty club takes a whole club.zip."""
    from palmares.cli.importing import import_files

    folder = _folder(data)
    exists = bool(_database_url() or folder.exists())
    open_club = cache(partial(_open, folder))
    answers = Answers(duplicates, later_copy, void_gone)
    say(str(import_files(options, answers, open_club, exists=exists)))


@club.command()
def export(
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE", help="A .csv or .xlsx file.")
    ] = None,
    games: Annotated[bool, typer.Option("--games", help="The titles' grades instead.")] = False,
    data: Data = None,
) -> None:
    """Write the plays in the plain form. A workbook holds the grades too."""
    destination = Output(format=Format.CSV, output=output)
    _open(_folder(data), create=False)
    from palmares.web.club.services.exports import games_table, plays_table

    table = games_table() if games else plays_table()
    destination.emit(
        table,
        table.records,
        more_sheets=[] if games else [games_table()],
    )


@club.command()
def token(
    name: Annotated[str, typer.Option(help="What the site's list calls it.")] = "command line",
    data: Data = None,
) -> None:
    """Print a new organiser's API token."""
    _open(_folder(data))
    from palmares.web.accounts.services.accounts import issue_token
    from palmares.web.core.actors import COMMAND_LINE

    say(issue_token(COMMAND_LINE, name))


@club.command()
def password(name: Annotated[str, typer.Argument(help="The account.")], data: Data = None) -> None:
    """Print a link with which a member chooses a new password."""
    _open(_folder(data), create=False)
    from palmares.web.accounts.services.accounts import password_link
    from palmares.web.core.actors import COMMAND_LINE
    from palmares.web.models import Member

    try:
        member = Member.objects.get_by_natural_key(name)
    except Member.DoesNotExist:
        known = ", ".join(Member.objects.values_list("username", flat=True)) or "none yet"
        raise InputError(f'No account is called "{name}". The accounts are: {known}.') from None
    notify("Open this on the club's site. It works once, for a day:")
    site = os.environ.get("PALMARES_URL", "").rstrip("/")
    say(f"{site}/link/{password_link(COMMAND_LINE, member)}/")


@club.command()
def backup(
    file: Annotated[Path | None, typer.Argument(help="By default, in the club's folder.")] = None,
    output: Annotated[Path | None, typer.Option("-o", "--output", help="The same as FILE.")] = None,
    data: Data = None,
) -> None:
    """Copy the whole club to one file, even while it is being served."""
    _open(_folder(data), create=False)
    from palmares.web.hosting.backups import back_up

    say(str(back_up(output or file)))


@club.command()
def restore(file: Annotated[Path, typer.Argument(help="A backup.")], data: Data = None) -> None:
    """Replace the club with a backup. What it held is backed up first."""
    from palmares.web.hosting.startup import starting

    with starting(_folder(data), _database_url()):
        from palmares.web.club.services import restoring

        restored = restoring.restore(file)
    before = "The damaged database" if restored.was_damaged else "The club as it was before"
    where = f" {before} is in {restored.replaced}." if restored.replaced else ""
    say(f"Restored {file}. Plays: {restored.plays}.{where}")
    for line in restored.notes:
        say(line)
