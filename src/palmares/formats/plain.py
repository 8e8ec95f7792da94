"""A log as the plain form: one row per player per play, which reads back as the same log."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from palmares.arrays import Bools
from palmares.formats.values.words import NO_ID
from palmares.plays.dates import moment_text
from palmares.plays.log import Log
from palmares.tables.table import Cell, Table

COLUMNS = (
    *("play", "date", "game", "player", "team"),
    *("place", "score", "seat", "handicap", "experience"),
)
_BATCH = 20_000
_YES = np.array([None, "yes"], object)


def plain_table(log: Log) -> Table:
    """`guest`, `unrated`, `note` and `by_score` are added where the log needs them."""
    needed = {
        "guest": log.guests[log.player].any(),
        "unrated": not log.rated.all(),
        "note": log.note.filled().any(),
        "by_score": _may_turn(log).any(),
    }
    columns = (*COLUMNS, *(column for column, used in needed.items() if used))
    return Table(columns, _Rows(log, columns, _distinct_ids(log.label)), "plays")


def plain_json(log: Log) -> dict[str, Any]:
    return {"rows": plain_table(log).records()}


def _may_turn(log: Log) -> Bools:
    """The plays whose places come from scores, and whose title may yet be marked `lowest_wins`."""
    unstated = [bool(title.name) and title.lowest_wins is None for title in log.titles]
    return log.by_score & log.rated & np.array(unstated, np.bool_)[log.game]


def _distinct_ids(labels: NDArray[Any]) -> NDArray[Any]:
    """Two yearly sheets both start at 1: the second play 1 becomes "1 (2)"."""
    if labels.dtype.kind in "iu" and np.diff(np.sort(labels)).all():
        return labels
    written = (re.sub(NO_ID, "", str(label).strip()) for label in labels.tolist())
    ids = [label or str(at) for at, label in enumerate(written, 1)]
    taken = set(map(_id_key, ids))
    copies: dict[str, int] = {}
    for at, label in enumerate(ids):
        key = _id_key(label)
        while key in copies and _id_key(ids[at]) in taken:
            copies[key] += 1
            ids[at] = f"{label} ({copies[key]})"
        copies.setdefault(key, 1)
        taken.add(_id_key(ids[at]))
    return np.array(ids, object)


def _id_key(label: str) -> str:
    """Equal for ids that a reader takes for one, such as 1, 01 and 1.0."""
    counted = re.fullmatch(r"0*(\d+?)(\.0+)?", label)
    return counted[1] if counted else label.lower()


@dataclass(frozen=True)
class _Rows:
    """Made a batch at a time, as often as they are asked for."""

    log: Log
    columns: Sequence[str]
    ids: NDArray[Any]

    def __iter__(self) -> Iterator[Sequence[Cell]]:
        words = _Words(self.log)
        for start in range(0, len(self.log), _BATCH):
            plays = np.arange(start, min(start + _BATCH, len(self.log)))
            cells = _cells(self.log.take(plays), self.ids[plays], words)
            yield from zip(*(cells[column].tolist() for column in self.columns), strict=True)


class _Words:
    """The log's lists of text as arrays, where a blank is None."""

    def __init__(self, log: Log) -> None:
        def listed(values: Sequence[str]) -> NDArray[Any]:
            return np.array([value or None for value in values], object)

        self.players, self.titles = listed(log.players), listed([t.name for t in log.titles])
        self.teams, self.reasons = listed(log.team.values), listed(log.unrated.values)
        self.notes = listed(log.note.values)


def _cells(log: Log, ids: NDArray[Any], words: _Words) -> dict[str, NDArray[Any]]:
    moments = list(zip(log.moment.tolist(), log.precision.tolist(), strict=True))
    dates = {moment: moment_text(*moment) or None for moment in set(moments)}
    per_play = {
        "play": ids,
        "date": np.array([dates[moment] for moment in moments], object),
        "game": words.titles[log.game],
        "unrated": words.reasons[log.unrated.codes],
        "by_score": _YES[(log.by_score & log.rated).astype(np.int8)],
    }
    per_entry = {
        "player": words.players[log.player],
        "team": words.teams[log.team.codes[log.entry_side]],
        "place": _numbers(log.place[log.entry_side], 0),
        "score": _numbers(log.score, np.nan),
        "seat": _numbers(log.seat, 0),
        "handicap": _numbers(log.handicap, 1),
        "experience": _numbers(log.experience, 0),
        "guest": _YES[log.guests[log.player].astype(np.int8)],
        "note": words.notes[log.note.codes],
    }
    # A play without players still takes a row.
    sizes = np.diff(log.play_entries)
    gaps = log.play_entries[:-1][sizes == 0]
    return {name: np.repeat(cells, np.maximum(sizes, 1)) for name, cells in per_play.items()} | {
        name: np.insert(cells, gaps, np.array(None)) for name, cells in per_entry.items()
    }


def _numbers(values: NDArray[Any], blank: float) -> NDArray[Any]:
    """Whole numbers as integers, so that 94 is not written 94.0."""
    cells = np.full(len(values), None, object)
    filled = (values != blank) & ~np.isnan(values)
    whole = filled & (values == np.floor(values)) & (np.abs(values) < 1e15)
    cells[filled], cells[whole] = values[filled], values[whole].astype(np.int64)
    return cells
