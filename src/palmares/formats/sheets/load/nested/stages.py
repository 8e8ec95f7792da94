"""Seasons and tournaments that hold their plays in lists of their own."""

import re
from collections.abc import Sequence
from typing import Any

from palmares.errors import InputError
from palmares.formats.parts import abbreviate
from palmares.formats.sheets.load.nested.cells import Record, name_in
from palmares.formats.sheets.load.nested.lists import are_own_records, list_of_plays
from palmares.formats.sheets.load.nested.tables import (
    are_alike,
    context_of,
    records_of,
    with_finals_listed,
)
from palmares.language import _
from palmares.remedies import joined


def by_stage(tables: dict[str, list[Any]]) -> dict[str, list[Any]]:
    """Where each tournament has several lists of plays, a table for each, to be chosen among."""
    found: dict[str, list[Any]] = {}
    for path, records in tables.items():
        stages = _stages(records) if records and isinstance(records[0], dict) else {}
        named = {f"{path}.{name}".strip("."): plays for name, plays in stages.items()}
        found |= named if len(named) > 1 else {path: records}
    return found


def only_stage(name: str, records: Sequence[Record]) -> list[Record]:
    """Parquet and frames have no sheets to choose among, so several lists are refused."""
    stages = _stages(records)
    if len(stages) > 1:
        raise InputError(joined(several_lists(name, list(stages)), _("Give one at a time.")))
    return stages.popitem()[1]


def several_lists(file: str, lists: Sequence[str]) -> str:
    return _("{file} holds plays in several lists: {lists}.", file=file, lists=abbreviate(lists))


def _stages(records: Sequence[Record]) -> dict[str, list[Record]]:
    if not (key := list_of_plays(records)):
        return {"": list(records)}
    groups = list(map(with_finals_listed, records))
    fields = {field for group in groups for one in records_of(group.get(key))[:1] for field in one}
    keys = dict[str, str]()
    for other, value in (item for group in groups for item in group.items()):
        if other == key or (isinstance(value, list) and value and are_alike(fields, value[0])):
            keys.setdefault(_stem(other), other)
    return {
        f"{one}.{inner}".strip("."): plays
        for one in keys.values()
        for inner, plays in _stages(_plays_in(groups, one)).items()
    }


def _stem(key: str) -> str:
    return re.sub(r"\d+", "0", key)


def _plays_in(groups: Sequence[Record], key: str) -> list[Record]:
    """Each with what its group says of it: a date, a round, or whose record it is in.

    "week 1" stands for all the weeks.
    """
    stem = _stem(key)
    plays = [
        (group, play)
        for group in groups
        for other, value in group.items()
        if not isinstance(value, str) and _stem(other) == stem
        for play in records_of(value)
    ]
    if are_own_records(groups, [play for _group, play in plays]):
        return [{"player": name_in(group)} | play for group, play in plays]
    return [context_of(group) | play for group, play in plays]
