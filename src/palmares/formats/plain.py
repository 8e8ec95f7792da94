"""A log as the plain form: one row per player per play, which reads back as the same log."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from palmares.arrays import Bools
from palmares.formats.values.words import NO_ID
from palmares.plays.dates import moment_text
from palmares.plays.fields import DETAILS, FIELDS, PLACE, Level
from palmares.plays.identities import agreeing_ids
from palmares.plays.kinds import Number, Text
from palmares.plays.log import Log
from palmares.plays.names import made_distinct
from palmares.tables.table import Cell, Table

Arrays = dict[str, NDArray[Any]]

_BATCH = 20_000
_YES = np.array([None, "yes"], object)


def plain_table(log: Log) -> Table:
    """The optional columns are added where the log needs them."""
    log = replace(log, player_id=agreeing_ids(log))
    needed = {
        "guest": log.guests[log.player].any(),
        "unrated": not log.rated.all(),
        "by_score": _may_reverse(log).any(),
        **{field.name: True for field in log.details_in_use},
    }
    columns = tuple(
        field.name for field in FIELDS if field.always_written or needed.get(field.name)
    )
    return Table(columns, _Rows(log, columns, _distinct_ids(log.label)), "plays")


def plain_json(log: Log) -> dict[str, Any]:
    return {"rows": plain_table(log).records()}


def _may_reverse(log: Log) -> Bools:
    """The plays whose places come from scores, and whose title may yet be marked `lowest_wins`."""
    unstated = [bool(title.name) and title.lowest_wins is None for title in log.titles]
    return log.by_score & log.rated & np.array(unstated, np.bool_)[log.game]


def _distinct_ids(labels: NDArray[Any]) -> NDArray[Any]:
    """Two yearly sheets both start at 1: the second play 1 becomes "1 (2)"."""
    if labels.dtype.kind in "iu" and np.diff(np.sort(labels)).all():
        return labels
    written = (re.sub(NO_ID, "", str(label).strip()) for label in labels.tolist())
    ids = [label or str(at) for at, label in enumerate(written, 1)]
    return np.array(made_distinct(ids, _id_key), object)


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
        words = _words(self.log)
        for start in range(0, len(self.log), _BATCH):
            plays = np.arange(start, min(start + _BATCH, len(self.log)))
            cells = _cells(self.log.take(plays), self.ids[plays], words, self.columns)
            yield from zip(*(cells[column].tolist() for column in self.columns), strict=True)


def _words(log: Log) -> Arrays:
    """For each column of text, its distinct values, where a blank is None."""
    texts = [name for name, field in DETAILS.items() if isinstance(field.kind, Text)]
    values = {name: getattr(log, name).values for name in ("team", "unrated", *texts)}
    values |= {"player": log.players, "game": [title.name for title in log.titles]}
    return {name: np.array([text or None for text in values[name]], object) for name in values}


def _cells(log: Log, ids: NDArray[Any], words: Arrays, columns: Sequence[str]) -> Arrays:
    moments = list(zip(log.moment.tolist(), log.precision.tolist(), strict=True))
    dates = {moment: moment_text(*moment) or None for moment in set(moments)}
    per_play = {
        "play": ids,
        "date": np.array([dates[moment] for moment in moments], object),
        "game": words["game"][log.game],
        "unrated": words["unrated"][log.unrated.codes],
        "by_score": _YES[(log.by_score & log.rated).astype(np.int8)],
    }
    per_entry = {
        "player": words["player"][log.player],
        "team": words["team"][log.team.codes[log.entry_side]],
        "place": _numbers(log.place[log.entry_side], PLACE),
        "guest": _YES[log.guests[log.player].astype(np.int8)],
    }
    for field in (DETAILS[name] for name in columns if name in DETAILS):
        column = getattr(log, field.name)
        is_text = isinstance(field.kind, Text)
        cells = words[field.name][column.codes] if is_text else _numbers(column, field.kind)
        if field.level is Level.PLAY:
            per_play[field.name] = cells
        else:
            per_entry[field.name] = cells[log.entry_side] if field.level is Level.SIDE else cells
    # A play without players still takes a row.
    sizes = np.diff(log.play_entries)
    gaps = log.play_entries[:-1][sizes == 0]
    return {name: np.repeat(cells, np.maximum(sizes, 1)) for name, cells in per_play.items()} | {
        name: np.insert(cells, gaps, np.array(None)) for name, cells in per_entry.items()
    }


def _numbers(values: NDArray[Any], kind: Number) -> NDArray[Any]:
    """Whole numbers as integers, so that 94 is not written 94.0."""
    cells = np.full(len(values), None, object)
    filled = kind.filled(values)
    whole = filled & (values == np.floor(values)) & (np.abs(values) < 1e15)
    cells[filled], cells[whole] = values[filled], values[whole].astype(np.int64)
    return cells
