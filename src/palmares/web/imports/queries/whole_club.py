"""The club in a club.zip, checked so that storing it cannot break the site."""

import io
import zipfile
import zlib
from collections.abc import Mapping
from typing import NamedTuple
from zoneinfo import ZoneInfo

import numpy as np

from palmares.formats.club_exports import check_zip, reading
from palmares.formats.sources import Upload, damaged
from palmares.language import LANGUAGES
from palmares.plays.building import build
from palmares.plays.drafting import draft_plays
from palmares.plays.names import name_key
from palmares.web.boards.queries.archives import Archive, rows_of
from palmares.web.club.services.contents import CLUB_FILE, Contents
from palmares.web.core.names import Names
from palmares.web.core.words import _
from palmares.web.events.queries.stored import check_facts
from palmares.web.imports.queries.club_files import read_contents
from palmares.web.imports.queries.first_release import read_tables
from palmares.web.imports.queries.sources import ROW
from palmares.web.models import Board, Facts, Play, Player, Title
from palmares.web.names.services.names import checked_name
from palmares.web.plays.services.storing import as_play

_EXPANSION_OF_SEASONS = 10
"""A closed season's arrays may take this many times the limit on the file."""


class WholeClub(NamedTuple):
    file: str
    contents: Contents
    notices: list[str]

    def counts(self) -> list[tuple[str, int]]:
        club = self.contents
        boards = [board for board in club.boards if not board["removed"]]
        players, titles = (
            [row for row in rows if not (row["same_as_id"] or row["dropped"])]
            for rows in (club.players, club.titles)
        )
        return [
            (_("Plays"), sum(not play["voided"] for play in club.plays)),
            (_("Players"), len(players)),
            (_("Titles"), len(titles)),
            (_("Aliases"), sum(bool(row["same_as_id"]) for row in club.players + club.titles)),
            (_("Leaderboards"), len(boards)),
            (_("Starting ratings"), sum(len(board["start"]) for board in boards)),
            (_("Closed seasons"), len(club.seasons)),
            (_("Events"), len(club.events)),
        ]


def is_empty() -> bool:
    return not any(model.objects.exists() for model in (Play, Player, Title))


def whole_club(name: str, files: Mapping[str, Upload], max_bytes: int) -> WholeClub:
    notices = [
        _(
            "The file's leaderboards replace this club's. Accounts, tokens and the history are "
            "not in the file, and it does not publish the club."
        )
    ]
    if CLUB_FILE in files:
        contents = read_contents(name, files)
        notices.append(
            _("The club takes the file's settings. Disputed and unconfirmed plays go on waiting.")
        )
    else:
        contents = read_tables(name, files)
        notices.append(
            _(
                "This file is from Palmares 0.1.0. It lacks the club's settings, voided plays, "
                "and each leaderboard's choice of titles and of singles or teams: set those "
                "again. Closed seasons keep their ranks, figures and plays per player."
            )
        )
    with reading(name):
        _check(name, contents, max_bytes)
    return WholeClub(name, contents, notices)


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _names(rows: list[Facts]) -> Names:
    links = {row["id"]: row["same_as_id"] for row in rows}
    keys = {name_key(checked_name(row["name"])): row["id"] for row in rows}
    _require(len(links) == len(keys) == len(rows))
    # The snapshot has a list as long as the highest id.
    _require(all(0 < number < 10**7 for number in links))
    main = {number: link or number for number, link in links.items()}
    for _step in range(len(rows).bit_length()):
        main = {number: main[link] for number, link in main.items()}
    _require(all(links[end] is None for end in main.values()))
    return Names({row["id"]: row["name"] for row in rows}, main, keys)


def _check(name: str, club: Contents, max_bytes: int) -> None:
    players, titles = _names(club.players), _names(club.titles)
    if club.club:
        _require(club.club["language"] in LANGUAGES and ZoneInfo(club.club["time_zone"]))
    for row in club.titles:
        title = Title(**row)
        _require((title.graded(), title.stated_scoring))
    for play in club.plays:
        _require(play["id"] > 0 and (play["title_id"] is None or play["title_id"] in titles.main))
        _require(all(bool(e["guest"]) != (e["player_id"] in players.main) for e in play["entries"]))
        int(play["origin"], 16)
    if counted := [as_play(play, players, titles) for play in club.plays if not play["voided"]]:
        build(draft_plays(counted))
    for board in [*club.boards, *(season["board"] for season in club.seasons)]:
        model = Board(**{key: board[key] for key in Board.FACTS})
        _require((model.rules(), [name_key(n) for _key, names in model.occasions() for n in names]))
        _require(model.sides in Board.Sides)
    _require(all(board["slug"] and "/" not in board["slug"] for board in club.boards))
    for season in club.seasons:
        _require(season["board_id"] in {board["id"] for board in club.boards})
        _require(season["table"]["rules"]["name"] and season["first"] <= season["last"])
        _require(all(row["player"] in players.main for row in rows_of(season["table"])))
        if season["archive"]:
            _check_season(name, season["archive"], players, titles, max_bytes)
    for event in club.events:
        _require(event["board_id"] in (None, *(board["id"] for board in club.boards)))
        _require(event["title_id"] is None or event["title_id"] in titles.main)
        check_facts(event, players)
    for source in club.sources:
        unpacking = zlib.decompressobj()
        size = len(unpacking.decompress(source["rows"], max(max_bytes, 1)))
        if not unpacking.eof or size % ROW.itemsize or (max_bytes := max_bytes - size) < 0:
            raise damaged(name)


def _check_season(name: str, data: bytes, players: Names, titles: Names, max_bytes: int) -> None:
    """Kernels trust a log's numbers, so they must point inside it."""
    check_zip(name, zipfile.ZipFile(io.BytesIO(data)), _EXPANSION_OF_SEASONS * max_bytes)
    archive = Archive(data)
    _require({*archive.titles} <= {None, *titles.main})
    log = archive.log(players.spellings, titles.spellings)
    for offsets, items in ((log.sides, log.place), (log.entries, log.player)):
        _require((np.diff(offsets) >= 0).all() and offsets[-1] == len(items))
    for codes, size in ((log.player, len(log.players)), (log.game, len(log.titles))):
        _require(((codes >= 0) & (codes < size)).all())
