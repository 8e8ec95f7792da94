"""What a closed season keeps, as one compressed file of arrays.

It holds both the plays and the results, so no later release has to work the results out again.
Players and titles are ids. It holds no free text, since erasing a name could not reach it.
"""

import io
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, replace
from math import nan
from typing import Any

import numpy as np
from numpy.typing import NDArray

from palmares.arrays import Ints, constant, is_constant
from palmares.plays.fields import DETAILS, Field
from palmares.plays.kinds import Text
from palmares.plays.log import ENTRY_COLUMNS, PLAY_COLUMNS, SIDE_COLUMNS, Log
from palmares.plays.reasons import Reason
from palmares.plays.start import StartRating
from palmares.plays.texts import Texts
from palmares.plays.titles import Title
from palmares.rules.rule_set import RuleSet
from palmares.standings.lists import Lists, Standing
from palmares.standings.ranking import Ranking
from palmares.standings.selection import Selection, counted_entries
from palmares.systems.replay import Curves, Replay, Setting, Working
from palmares.web.core.snapshot import Snapshot
from palmares.web.core.words import _

Json = dict[str, Any]
Arrays = Mapping[str, NDArray[Any] | None]

OVERALL = 0
"""Stands where a title's id would, for the table of all titles."""

_FREE_TEXT = {name for name, field in DETAILS.items() if type(field.kind) is Text}
_NOT_KEPT = {"team", "reason_text", "source", "label", *_FREE_TEXT}
_GRADES = ("luck", "duration", "difficulty", "lowest_wins")
_START = tuple(each.name for each in fields(StartRating) if each.name not in ("player", "born"))
_WORKING = ("before", "after", "deviation_before", "deviation_after")


def table_with_ids(ranking: Ranking, club: Snapshot) -> Json:
    table = ranking.as_json()
    del table["skipped"]
    for row in rows_of(table):
        row["player"] = club.players.find(row["player"])
    return table


def rows_of(table: Json) -> list[Json]:
    return [row for name in Lists._fields for row in table.get(name, ())]


def lists_from(table: Json) -> Lists:
    """A figure that was not yet kept when the season was closed is None."""

    def standing(row: Json) -> Standing:
        found = Standing._make(map(row.get, Standing._fields))
        return found._replace(value=nan) if row["value"] is None else found

    return Lists._make(list(map(standing, table.get(name, ()))) for name in Lists._fields)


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
    changes = _pick(working, _WORKING) | _prefixed(working.terms)
    values = _pick(replay, ("value", "deviation")) | _prefixed(replay.extras)
    arrays = {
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


def _prefixed(columns: Arrays) -> Arrays:
    """A system may call its own figures anything, so they are marked with a dot."""
    return {f".{name}": column for name, column in columns.items()}


def _unprefixed(columns: Mapping[str, NDArray[Any]]) -> dict[str, NDArray[Any]]:
    return {name[1:]: column for name, column in columns.items() if name.startswith(".")}


def _as_records(columns: Arrays, rows: Ints) -> NDArray[Any]:
    """These rows of the columns that hold numbers."""
    kept = {n: c[rows] for n, c in columns.items() if c is not None and c.dtype.kind in "biuf"}
    records = np.empty(len(rows), [(name, c.dtype, c.shape[1:]) for name, c in kept.items()])
    for name, column in kept.items():
        records[name] = column
    return records


def _columns_of(records: NDArray[Any]) -> dict[str, NDArray[Any]]:
    return {name: records[name].copy() for name in records.dtype.names or ()}


class Archive:
    """Reads what `pack` wrote. The arrays are unpacked only when they are asked for."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        about = json.loads(self._open()["about"].tobytes())
        self._about = about
        self.revision: int = about["revision"]
        self.end_day: int = about["tables"][str(OVERALL)]["setting"]["end_day"]
        self.players: list[int | None] = about["players"]
        """Each player's id, in the log's order. None for a guest."""
        self.titles: list[int | None] = [number for number, _grades in about["titles"]]
        self.tables: dict[int, Json] = {int(n): t["table"] for n, t in about["tables"].items()}
        """By title's id, as `table_with_ids` gave them."""

    def _open(self) -> Any:
        return np.load(io.BytesIO(self._data), allow_pickle=False)

    def log(self, players: Mapping[int, str], titles: Mapping[int, str]) -> Log:
        """The plays, with these names for the ids."""
        file = self._open()
        sides, entries = (
            np.concatenate([[0], np.cumsum(file[name])]).astype(np.int32)
            for name in ("sides", "entries")
        )
        lengths = dict.fromkeys(PLAY_COLUMNS, len(sides) - 1)
        lengths |= dict.fromkeys(SIDE_COLUMNS, len(entries) - 1)
        lengths |= dict.fromkeys(ENTRY_COLUMNS, int(entries[-1]))
        columns = {name: self._column(file, name, length) for name, length in lengths.items()}
        columns |= {"label": columns["row"], "source": Texts.same("play", len(sides) - 1)}
        guest = _("Guest")
        return Log(
            players=tuple(players[number] if number else guest for number in self.players),
            guests=np.array([number is None for number in self.players], np.bool_),
            titles=tuple(Title(titles.get(n, ""), **grades) for n, grades in self._about["titles"]),
            sides=sides,
            entries=entries,
            **columns,
        )

    def _column(self, file: Any, name: str, length: int) -> Any:
        if name not in file:  # It is free text, or a field that was added later.
            field = DETAILS.get(name)
            return field.kind.for_log(None, length) if field else Texts.same("", length)
        column = file[name]
        if len(column) < length:
            column = constant(column[0], length, column.dtype)
        return Texts(column, self._about["texts"][name]) if name in self._about["texts"] else column

    def start(self, log: Log) -> dict[int, StartRating]:
        return {at: StartRating(log.players[at], **figures) for at, figures in self._about["start"]}

    def ranking(
        self, title: int, log: Log, rules: RuleSet, lists: Lists, selection: Selection
    ) -> Ranking:
        """The ranking as it was when the season was closed. Nothing is rated."""
        file, about = self._open(), self._about["tables"][str(title)]
        replayed = log.select(np.unpackbits(file[f"{title}.replayed"], count=len(log)) == 1)
        setting = Setting(players=len(log.players), start=self.start(log), **about["setting"])
        entries, changes = counted_entries(replayed, setting), {}
        for name, kept in _columns_of(file[f"{title}.changes"]).items():
            # Plays from before the season have no working here. Untouched zeros take no memory.
            changes[name] = np.zeros((len(replayed.player), *kept.shape[1:]), kept.dtype)
            changes[name][entries] = kept
        values, curves = _columns_of(file[f"{title}.values"]), None
        if f"{title}.curves" in file:
            points = _columns_of(file[f"{title}.curves"])
            offsets = file[f"{title}.offsets"]
            curves = Curves(offsets, points["day"], points["value"], points.get("deviation"))
        working = {name: changes[name] for name in _WORKING if name in changes}
        replay = Replay(
            value=values["value"],
            deviation=values.get("deviation"),
            extras=_unprefixed(values),
            working=Working(**working, **about["working"], terms=_unprefixed(changes)),
            curves=curves,
            converged=about["table"]["converged"],
        )
        return Ranking(
            rules=rules,
            log=replayed,
            setting=setting,
            replay=replay,
            unrated=log.take(file[f"{title}.unrated"]),
            selection=selection,
            **lists._asdict(),
        )
