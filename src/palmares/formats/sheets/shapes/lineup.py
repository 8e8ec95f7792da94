"""From any shape of sheet to a draft.

A shape says which sides stand in each row. A row per participant has one side a row, and its rows
are grouped into plays by their ids; in the other shapes, each row is a play.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from palmares.arrays import Bools, Ints, constant
from palmares.errors import InputError
from palmares.formats.limits import check_side
from palmares.formats.sheets.load.column import Column
from palmares.formats.sheets.load.grid import rows_of
from palmares.formats.sheets.shapes.cells import Cells
from palmares.formats.values.words import read_flag
from palmares.language import _
from palmares.plays.draft import Draft
from palmares.plays.drafting import first_rows_of, one_per_play, set_play_dates
from palmares.plays.fields import PLAY_DETAILS
from palmares.plays.names import NameKey, unify
from palmares.plays.reasons import Reason
from palmares.plays.texts import Texts, intern


@dataclass
class Side:
    members: list[Column]
    facts: dict[str, Any] = field(default_factory=dict)
    """Columns of the draft, such as `place`, with one item per row. All sides have the same."""
    present: Bools | bool = False
    """The rows where it played even if it has no name, which is then reported as missing."""


@dataclass
class Lineup:
    sides: list[Side]
    play: Ints | None = None
    """Each row's play, numbered in order of appearance, where plays take several rows."""
    unrated: Texts | None = None
    sets_counted: bool = False


def to_draft(cells: Cells, lineup: Lineup) -> Draft:
    sheet = cells.sheet
    check_side(sheet.name, max(len(side.members) for side in lineup.sides))
    slots = [side for side in lineup.sides for _member in side.members]
    play = np.arange(len(sheet), dtype=np.int32) if lineup.play is None else lineup.play
    first_rows = slice(None) if lineup.play is None else first_rows_of(play)
    names = Column.stack([member for side in lineup.sides for member in side.members]).texts()
    table = names.codes.reshape(len(slots), len(sheet))
    draft = Draft(
        source=rows_of(sheet.name),
        row=sheet.rows[first_rows],
        label=None if cells.parts_plays_by_place else _labels(cells.column("play"), first_rows),
        play=_per_slot(play, slots),
        entry_row=None if lineup.play is None else _per_slot(sheet.rows, slots),
        player=Texts(_interleave(list(table)), names.values),
        sets_counted=lineup.sets_counted,
    )
    for fact in slots[0].facts:
        draft.put(fact, _interleave([side.facts[fact] for side in slots]))
    if ids := _player_ids(cells, lineup):
        draft.put("player_id", _interleave(ids))
    _set_play_columns(draft, cells, lineup, slots)
    if cells.unplayed.any():
        unplayed = np.bincount(play[cells.unplayed], minlength=len(draft.row)) > 0
        reasons = draft.reasons
        draft.unrated = reasons.with_text(unplayed & ~reasons.filled(), Reason.FORFEIT.words)
    draft.problems += [(int(play[row]), problem) for row, problem in cells.faults]
    kept = _kept(lineup.sides, Texts(table, names.values), cells.layout.player_key)
    if len(slots) > len(lineup.sides) and draft.team is None:
        draft.team = _teams(lineup, kept)
    keep = _interleave([slot for side in kept for slot in side])
    return draft if keep.all() else draft.with_entries(np.flatnonzero(keep))


def _player_ids(cells: Cells, lineup: Lineup) -> list[Texts]:
    """Where a row holds several players, there is a column of ids for each, in their order."""
    ids = cells.columns("player_id") if lineup.play is None else []
    if len(ids) != sum(len(side.members) for side in lineup.sides):
        if ids and "player_id" in cells.layout.columns:
            message = _("{file}: give player_id one column for each player.", file=cells.sheet.name)
            raise InputError(message)
        return []
    return [column.texts() for column in ids]


def _per_slot(column: Any, slots: Sequence[Side]) -> Any:
    return _interleave([column] * len(slots))


def _interleave(columns: Sequence[Any]) -> Any:
    """One item per slot per row, row by row."""
    if len(columns) == 1:
        return columns[0]
    if isinstance(columns[0], Texts):
        joined = Texts.join(columns)
        return Texts(joined.codes.reshape(len(columns), -1).T.ravel(), joined.values)
    return np.column_stack(columns).ravel()


def _labels(ids: Column | None, rows: Ints | slice) -> NDArray[Any] | None:
    if ids is None:
        return None
    written = ids.take(rows).series()
    whole = written.cast(pl.Int64, strict=False)
    if whole.null_count() or (whole.cast(pl.String) != written).any():
        return written.to_numpy()
    return whole.to_numpy()


def _set_play_columns(draft: Draft, cells: Cells, lineup: Lineup, slots: Sequence[Side]) -> None:
    """The fields of the play. Where a play takes several rows, they must agree."""
    if dates := cells.column("date"):
        moment, precision = cells.dates(dates)
        if lineup.play is None:
            draft.moment, draft.precision = moment, precision
        else:
            set_play_dates(draft, _per_slot(moment, slots), _per_slot(precision, slots))
    draft.unrated = lineup.unrated
    for role in ("game", "unrated"):
        if not (column := cells.column(role)):
            continue
        texts = column.texts() if role == "game" else _reasons(column, lineup.unrated)
        if lineup.play is not None:
            texts = one_per_play(draft, role, _per_slot(unify(texts), slots))
        draft.put(role, texts)
    for name in (each.name for each in PLAY_DETAILS):
        if (values := cells.detail(name)) is not None:
            if lineup.play is not None:
                values = one_per_play(draft, name, _per_slot(values, slots))
            draft.put(name, values)


def _reasons(column: Column, implied: Texts | None) -> Texts:
    """The stated reasons, where a plain yes or no is understood too; else the implied ones."""
    texts = column.texts()
    meant: dict[bool | None, str] = {True: Reason.IGNORED.words, False: ""}
    stated = Texts(texts.codes, [meant.get(read_flag(text), text) for text in texts.values])
    if implied is None:
        return stated
    codes = np.where(stated.filled(), stated.codes, implied.codes + len(stated.values))
    return Texts(codes, [*stated.values, *implied.values])


def _kept(sides: Sequence[Side], table: Texts, key: NameKey) -> list[list[Bools]]:
    """Per side and member, the rows with a name that is not the same as a partner's."""
    has_teams = len(table.codes) > len(sides)
    keys = intern([key(name) for name in table.values])[0][0] if has_teams else None
    named = np.array([bool(name) for name in table.values], np.bool_)
    slots, kept = iter(table.codes), []
    for side in sides:
        members = [next(slots) for _member in side.members]
        filled = [
            constant(True, len(codes), np.bool_) if named.all() else named[codes]
            for codes in members
        ]
        if keys is not None:
            for earlier, later in combinations(range(len(members)), 2):
                filled[later] = filled[later] & (keys[members[earlier]] != keys[members[later]])
        filled[0] = filled[0] | (side.present & ~np.logical_or.reduce(filled))
        kept.append(filled)
    return kept


def _teams(lineup: Lineup, kept: list[list[Bools]]) -> Texts:
    """A side of several players is a team, named by its number."""
    rows = len(kept[0][0])
    if lineup.play is None:
        numbers = [np.full(rows, at, np.int32) for at in range(1, len(kept) + 1)]
    else:
        order = np.argsort(lineup.play, kind="stable")
        numbers = [np.empty(rows, np.int32)]
        grouped = lineup.play[order]
        numbers[0][order] = np.arange(1, rows + 1) - np.searchsorted(grouped, grouped)
    codes = [
        np.where(np.count_nonzero(side, axis=0) > 1, number, np.int32(0))
        for side, number in zip(kept, numbers, strict=True)
        for _member in side
    ]
    team = _interleave(codes)
    return Texts(team, ["", *map(str, range(1, team.max(initial=0) + 1))])
