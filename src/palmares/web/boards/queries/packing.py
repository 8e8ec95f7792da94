"""Write a closed season's archive, which `archives` describes and reads."""

import io
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from palmares.arrays import Ints, is_constant
from palmares.plays.fields import DETAILS, Field
from palmares.plays.kinds import Text
from palmares.plays.log import ENTRY_COLUMNS, PLAY_COLUMNS, SIDE_COLUMNS, Log
from palmares.plays.reasons import Reason
from palmares.plays.start import StartRating
from palmares.plays.texts import Texts
from palmares.standings.ranking import Ranking
from palmares.web.boards.queries.archives import WORKING, Archive, Json, rows_of
from palmares.web.core.snapshot import Snapshot

Arrays = Mapping[str, NDArray[Any] | None]

_FREE_TEXT = {name for name, field in DETAILS.items() if type(field.kind) is Text}
_NOT_KEPT = {"team", "reason_text", "source", "label", *_FREE_TEXT}
_GRADES = ("luck", "duration", "difficulty", "lowest_wins")
_START = tuple(each.name for each in fields(StartRating) if each.name not in ("player", "born"))


def table_with_ids(ranking: Ranking, club: Snapshot) -> Json:
    table = ranking.as_json()
    del table["skipped"]
    for row in rows_of(table):
        row["player"] = club.players.find(row["player"])
    return table


def pack(
    club: Snapshot, log: Log, start: list[StartRating], tables: Iterable[tuple[int, Ranking]]
) -> bytes:
    """`log` holds the leaderboard's plays up to the last day. `tables` yields each title's id
    with its ranking."""
    log = log.with_players([rating.player for rating in start])
    members = set(log.player[~log.guests[log.player]].tolist())
    members |= {log.find_player(rating.player) for rating in start}
    played = set(log.game.tolist())
    about: Json = {
        "revision": club.revision,
        "players": [
            club.players.find(name) if at in members else None
            for at, name in enumerate(log.players)
        ],
        "titles": [
            [club.titles.find(title.name) if at in played else None, _pick(title, _GRADES)]
            for at, title in enumerate(log.titles)
        ],
        "start": [[log.find_player(each.player), _pick(each, _START)] for each in start],
        "texts": {},
        "tables": {},
    }
    arrays = _log_arrays(log, about["texts"])
    for title, ranking in tables:
        table = table_with_ids(ranking, club)
        del table["rules"]
        setting = _pick(ranking.setting, ("end_day", "first", "game"))
        direction = _pick(ranking.working, ("lowest_is_best",))
        about["tables"][title] = {"table": table, "setting": setting, "working": direction}
        arrays |= {f"{title}.{name}": array for name, array in _results(log, ranking).items()}
    arrays["about"] = np.frombuffer(json.dumps(about, default=int).encode(), np.uint8)
    np.savez_compressed(file := io.BytesIO(), allow_pickle=False, **arrays)
    return file.getvalue()


def without_details(data: bytes, players: Sequence[int], details: Iterable[Field]) -> bytes:
    """The archive, with these numbers blank in these players' entries. The results stay."""
    arrays = dict(np.load(io.BytesIO(data), allow_pickle=False))
    theirs = np.array([each in players for each in Archive(data).players])[arrays["player"]]
    for detail in details:
        if detail.name in arrays:
            column = arrays[detail.name]
            arrays[detail.name] = np.where(theirs, detail.kind.blank, column).astype(column.dtype)
    np.savez_compressed(file := io.BytesIO(), allow_pickle=False, **arrays)
    return file.getvalue()


def _pick(value: object, names: Sequence[str]) -> Json:
    return {name: getattr(value, name) for name in names}


def _log_arrays(log: Log, texts: dict[str, list[str]]) -> dict[str, NDArray[Any]]:
    # Offsets are kept as lengths, which compress to almost nothing.
    arrays = {"sides": np.diff(log.sides), "entries": np.diff(log.entries)}
    # Without its free text, the user's own reason would read as no reason at all.
    log = replace(
        log, reason=log.reason.with_text(log.unrated_because(Reason.OTHER), Reason.IGNORED)
    )
    for name in {*PLAY_COLUMNS, *SIDE_COLUMNS, *ENTRY_COLUMNS} - _NOT_KEPT:
        column = getattr(log, name)
        if isinstance(column, Texts):
            texts[name], column = list(map(str, column.values)), column.codes
        arrays[name] = column[:1] if is_constant(column) else column
    return arrays


def _results(log: Log, ranking: Ranking) -> dict[str, NDArray[Any]]:
    replay, working = ranking.replay, ranking.working
    changes = _pick(working, WORKING) | _prefixed(working.terms)
    values = _pick(replay, ("value", "deviation")) | _prefixed(replay.extras)
    arrays: dict[str, NDArray[Any]] = {
        "replayed": np.packbits(np.isin(log.row, ranking.log.row)),
        "unrated": np.flatnonzero(np.isin(log.row, ranking.unrated.row)),
        "changes": _as_records(changes, ranking.entries),
        "values": _as_records(values, np.arange(len(log.players))),
    }
    if (curves := replay.curves) is not None:
        first = ranking.setting.first
        kept = np.flatnonzero(curves.day > (ranking.log.day[first - 1] if first else -np.inf))
        arrays["curves"] = _as_records(_pick(curves, ("day", "value", "deviation")), kept)
        arrays["offsets"] = np.searchsorted(kept, curves.offsets)
    return arrays


def _prefixed(columns: Arrays) -> dict[str, Any]:
    """A system may call its own figures anything, so they are marked with a dot."""
    return {f".{name}": column for name, column in columns.items()}


def _as_records(columns: Arrays, rows: Ints) -> NDArray[Any]:
    """These rows of the columns that hold numbers."""
    kept = {n: c[rows] for n, c in columns.items() if c is not None and c.dtype.kind in "biuf"}
    records = np.empty(len(rows), [(name, c.dtype, c.shape[1:]) for name, c in kept.items()])
    for name, column in kept.items():
        records[name] = column
    return records
