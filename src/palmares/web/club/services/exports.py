"""Everything that the club has entered, in forms that Palmares and spreadsheets read."""

import io
import zipfile
from dataclasses import astuple, replace
from typing import Any

import numpy as np

from palmares.formats.plain import plain_table
from palmares.rules.loading import rules_toml
from palmares.tables.table import Table
from palmares.tables.writing import write_csv, write_workbook
from palmares.web.boards.queries.archives import rows_of
from palmares.web.boards.queries.closed import read_closed
from palmares.web.boards.queries.season_table import CLOSING_TIMEOUT_SECONDS
from palmares.web.boards.queries.tables import boards
from palmares.web.club.services.contents import club_files
from palmares.web.core.snapshot import Snapshot, snapshot
from palmares.web.events.queries.exports import event_tables
from palmares.web.models import Board, ClosedSeason, Play, StartRating, Title

_PUBLISHED = ("rank", "player", "value", "deviation", "plays")


def plays_table() -> Table:
    """The plain form. Global ids are kept, so that the file and its source are known as one."""
    log = snapshot().log
    known = dict(Play.objects.exclude(global_id=None).values_list("id", "global_id"))
    labels = np.array([known.get(number, number) for number in log.row.tolist()], object)
    return plain_table(replace(log, label=labels))


def games_table() -> Table:
    words = {True: "yes", False: "no", None: None}
    unused = Title.unused_ids()
    rows = [
        (title.name, title.luck, title.duration, title.difficulty, words[title.lowest_wins])
        for title in Title.objects.filter(same_as=None).exclude(id__in=unused).order_by("key")
    ]
    return Table(("game", *Title.GRADES), rows, "games")


def _aliases_table(club: Snapshot) -> Table:
    rows = [
        (kind, spelling, names.name(number))
        for kind, names in (("player", club.players), ("game", club.titles))
        for number, spelling in names.spellings.items()
        if names.main[number] != number
    ]
    return Table(("kind", "alias", "name"), rows, "aliases")


def _closed_seasons_table(club: Snapshot) -> Table:
    closed = ClosedSeason.objects.filter(reopened=False).select_related("board").order_by("id")
    rows: list[tuple[Any, ...]] = [
        (each.board.name, key, *(row[name] for name in _PUBLISHED), str(each.first), str(each.last))
        for each in closed.defer(*ClosedSeason.LARGE_FIELDS)
        for key in [int(each.season) if each.season.isdecimal() else each.season]
        for row in rows_of(read_closed(club, each, CLOSING_TIMEOUT_SECONDS).as_json())
    ]
    return Table(("board", "season", *_PUBLISHED, "from", "to"), rows, "closed-seasons")


def _start_table(board: Board, club: Snapshot) -> Table:
    rows = [astuple(rating) for rating in club.starting[board.id]]
    return Table(("player", *StartRating.FIGURES), rows, f"start-{board.slug}")


def all_tables() -> list[Table]:
    club = snapshot()
    tables = [plays_table(), games_table(), _aliases_table(club), _closed_seasons_table(club)]
    tables += event_tables()
    return tables + [_start_table(board, club) for board in boards() if board.id in club.starting]


def csv_bytes(table: Table) -> bytes:
    """With the mark by which Excel knows UTF-8."""
    text = io.StringIO()
    write_csv(table, text)
    return text.getvalue().encode("utf-8-sig")


def workbook_bytes() -> bytes:
    file = io.BytesIO()
    write_workbook(all_tables(), file)
    return file.getvalue()


def archive_bytes() -> bytes:
    """Every table, each leaderboard's rules as `--rules` takes them, and the club for an import."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for table in all_tables():
            archive.writestr(f"{table.title}.csv", csv_bytes(table))
        for board in boards():
            archive.writestr(f"rules/{board.slug}.toml", rules_toml(board.rules()))
        for name, text in club_files().items():
            archive.writestr(name, text)
    return file.getvalue()
