"""The lists of records in a JSON document. Each is like a workbook's sheet."""

import re
from collections.abc import Iterator
from typing import Any

from palmares.formats.sheets.load.nested.cells import (
    Record,
    is_cell,
)
from palmares.formats.values.words import word, words

# Palmares writes its own tables under the first four. They are tried in this order.
TABLES = ("rows", "games", "standings", "plays", "matches", "matchups", "rounds", "pairings")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_OF_A_PLAY = words("date, game, event, round, location")


def tables_in(document: Any) -> dict[str, list[Any]]:
    """Each list of records, or of rows of cells, by a path like "data.matches". Likeliest first."""
    found = dict(_tables(document, (), {}))
    known = {key: at for at, key in enumerate(TABLES)}
    paths = sorted(found, key=lambda p: (known.get(p.split(".")[-1], len(known)), -len(found[p])))
    return {path: found[path] for path in paths}


def _tables(value: Any, path: tuple[str, ...], around: Record) -> Iterator[tuple[str, list[Any]]]:
    if records := records_of(value):
        yield ".".join(path), [around | record for record in records] if around else records
    elif isinstance(value, list) and value and all(isinstance(row, list) for row in value):
        yield ".".join(path), value
    elif isinstance(value, dict):
        around = around | context_of(value)
        for key, inner in value.items():
            yield from _tables(inner, (*path, key), around)


def records_of(value: Any) -> list[Record]:
    """The objects of a list, of a list of such lists, or of an object that holds them by id."""
    if isinstance(value, dict):
        keyed_by_id = all(any(map(str.isdigit, key)) for key in value) and len(value) > 1
        value = [_dated(key, item) for key, item in value.items()] if keyed_by_id else []
    if not isinstance(value, list):
        return []
    if value and all(isinstance(item, list) for item in value):
        value = [item for items in value for item in items]
    records = [item for item in value if item is not None]
    return records if all(isinstance(record, dict) for record in records) else []


def _dated(key: str, value: Any) -> Any:
    """Plays that are held under a date take it."""
    if isinstance(value, list):
        return [_dated(key, item) for item in value]
    return {"date": key} | value if isinstance(value, dict) and _DATE.match(key) else value


def context_of(group: Record) -> Record:
    """What a group of plays, such as a tournament or a round, says of each of them."""
    return {k: v for k, v in group.items() if is_cell(v) and word(k) in _OF_A_PLAY}
