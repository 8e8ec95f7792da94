"""What a closed season keeps, as one compressed file of arrays.

It holds both the plays and the results, so no later release has to work the results out again.
Players and titles are ids. It holds no free text, since erasing a name could not reach it.
"""

import io
import json
from collections.abc import Mapping
from math import nan
from typing import Any

import numpy as np
from numpy.typing import NDArray

from palmares.arrays import constant
from palmares.plays.fields import DETAILS
from palmares.plays.log import ENTRY_COLUMNS, PLAY_COLUMNS, SIDE_COLUMNS, Log
from palmares.plays.start import StartRating
from palmares.plays.texts import Texts
from palmares.plays.titles import Title
from palmares.rules.rule_set import RuleSet
from palmares.standings.lists import Lists, Standing
from palmares.standings.ranking import Ranking
from palmares.standings.selection import Selection, counted_entries
from palmares.systems.replay import Curves, Replay, Setting, Working
from palmares.web.core.words import _

Json = dict[str, Any]

OVERALL = 0
"""Stands where a title's id would, for the table of all titles."""

WORKING = ("before", "after", "deviation_before", "deviation_after")


def rows_of(table: Json) -> list[Json]:
    return [row for name in Lists._fields for row in table.get(name, ())]


def lists_from(table: Json) -> Lists:
    """A figure that was not yet kept when the season was closed is None."""

    def standing(row: Json) -> Standing:
        found = Standing._make(map(row.get, Standing._fields))
        return found._replace(value=nan) if row["value"] is None else found

    return Lists._make(list(map(standing, table.get(name, ()))) for name in Lists._fields)


def _unprefixed(columns: Mapping[str, NDArray[Any]]) -> dict[str, NDArray[Any]]:
    return {name[1:]: column for name, column in columns.items() if name.startswith(".")}


def _columns_of(records: NDArray[Any]) -> dict[str, NDArray[Any]]:
    return {name: records[name].copy() for name in records.dtype.names or ()}


class Archive:
    """Reads what `packing.pack` wrote. The arrays are unpacked only when they are asked for."""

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
        working = about["working"] | {name: changes[name] for name in WORKING if name in changes}
        replay = Replay(
            value=values["value"],
            deviation=values.get("deviation"),
            extras=_unprefixed(values),
            working=Working(**working, terms=_unprefixed(changes)),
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
