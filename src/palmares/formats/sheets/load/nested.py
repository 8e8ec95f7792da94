"""Tables from nested data. Each list of records in a JSON document is like a workbook's sheet."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from palmares.formats.limits import check_cells
from palmares.formats.sheets.load.grid import Grid, grid_of_records, grid_of_rows
from palmares.formats.values.typed import cell_text
from palmares.formats.values.words import word, words
from palmares.language import ordinal, speaking

Record = dict[str, Any]

_SAMPLE = 200
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
# Palmares writes its own tables under the first four. They are tried in this order.
_TABLES = ("rows", "games", "standings", "plays", "matches", "matchups", "rounds", "pairings")
_PEOPLE = words("players, participants, placements, entries, teams, sides, members, competitors")
_IN_ORDER = words("ranking, rankings, placements, placings, places, standings, podium")
_NAMES = words("name, username, nickname, player, playername, player name, displayname")
_FINAL = words("ft, fulltime, full time, full_time, final")
_OF_A_PLAY = words("date, game, event, round, location")


def tables_in(document: Any) -> dict[str, list[Any]]:
    """Each list of records, or of rows of cells, by a path like "data.matches". Likeliest first."""
    found = dict(_tables(document, (), {}))
    known = {key: at for at, key in enumerate(_TABLES)}
    paths = sorted(found, key=lambda p: (known.get(p.split(".")[-1], len(known)), -len(found[p])))
    return {path: found[path] for path in paths}


def _tables(value: Any, path: tuple[str, ...], around: Record) -> Iterator[tuple[str, list[Any]]]:
    if records := _records(value):
        yield ".".join(path), [around | record for record in records] if around else records
    elif isinstance(value, list) and value and all(isinstance(row, list) for row in value):
        yield ".".join(path), value
    elif isinstance(value, dict):
        around = around | _context(value)
        for key, inner in value.items():
            yield from _tables(inner, (*path, key), around)


def _records(value: Any) -> list[Record]:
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


def _context(group: Record) -> Record:
    """What a group of plays, such as a tournament or a round, says of each of them."""
    return {k: v for k, v in group.items() if _is_cell(v) and word(k) in _OF_A_PLAY}


def _is_cell(value: Any) -> bool:
    return not isinstance(value, dict | list)


def grid_of_nested(name: str, records: Sequence[Any], max_cells: int) -> Grid:
    """A row per record, or a row per participant where a record lists its players as objects."""
    if records and isinstance(records[0], list):
        return grid_of_rows(name, records, max_cells)
    if all(_is_cell(value) for record in records for value in record.values()):
        return grid_of_records(name, records, max_cells)
    while key := _list_of_plays(records):
        records = [_context(group) | play for group in records for play in _records(group.get(key))]
    people, by_name = _list_of_people(records), _keyed_by_name(records)
    rows: list[Record] = []
    cells = 0
    for number, record in enumerate(records, 1):
        for row in _rows(number, record, people, by_name):
            rows.append(row)
            cells += len(row)
        if cells > max_cells:
            check_cells(name, cells, 1, max_cells)
    return grid_of_records(name, rows, max_cells)


def _inner_lists(records: Sequence[Record]) -> dict[str, list[Record]]:
    """By key, a sample of the objects that the records hold in lists."""
    inner = defaultdict(list)
    for record in records[:_SAMPLE]:
        for key, value in record.items():
            if isinstance(value, list) and (objects := _records(value)):
                inner[key] += objects[:_SAMPLE]
    return inner


def _list_of_plays(records: Sequence[Record]) -> str | None:
    """The key under which the records hold plays, if they are only groups such as rounds."""
    inner = _inner_lists(records)
    # A match that names its own players is a play, even if it lists its games.
    if _names_two_sides(records[:_SAMPLE]):
        return None
    for key, objects in inner.items():
        if word(key) in _PEOPLE:
            continue
        if key in _TABLES and key != "standings" and _list_of_people(objects):
            return key
        if _names_two_sides(objects):
            return key
    return None


def _names_two_sides(records: Sequence[Record]) -> bool:
    """Whether two fields draw on the same names, as white and black do."""
    texts = defaultdict(set)
    for record in records[:_SAMPLE]:
        for key, value in list(_cells(record))[:_SAMPLE]:
            if isinstance(value, str) and any(map(str.isalpha, value)):
                texts[key].add(value)
    return any(
        one & other and one != other for one, other in combinations(list(texts.values())[:50], 2)
    )


def _list_of_people(records: Sequence[Record]) -> str | None:
    """The key under which each play lists its participants as objects."""
    inner = _inner_lists(records)
    listed = [key for key in inner if word(key) in _PEOPLE]
    if not listed and not _names_two_sides(records):
        named = (key for key in inner if any(word(field) in _NAMES for field in inner[key][0]))
        listed = [key for key in named if len(inner[key]) > len(records[:_SAMPLE])]
        # Two such lists are each one side's, such as its players or its scorers.
        listed = listed if len(listed) == 1 else []
    return listed[0] if listed else None


def _keyed_by_name(records: Sequence[Record]) -> set[str]:
    """The keys of objects such as {"Ana": 2, "Bo": 1}, whose own keys are the players."""
    shapes, figures = defaultdict(set), defaultdict(list)
    for record in records[:_SAMPLE]:
        for key, value in record.items():
            if isinstance(value, dict) and value:
                shapes[key].add(frozenset(value))
                figures[key] += value.values()
    return {
        key
        for key, seen in shapes.items()
        if not any(isinstance(figure, str | list) for figure in figures[key])
        and (len(seen) > 1 or word(key) in _PEOPLE)
        and (word(key) in _PEOPLE or not _names_two_sides(records))
    }


def _rows(number: int, record: Record, people: str | None, by_name: set[str]) -> Iterator[Record]:
    shared = dict(_cells({k: v for k, v in record.items() if k != people and k not in by_name}))
    if people:
        entries = list(_entries(_records(record.get(people))))
    elif by_name:
        entries = _entries_by_name(record, by_name)
    else:
        yield shared
        return
    # A play's own name or id must not be taken for a player's.
    shared = {f"play {k}" if word(k) in _NAMES else k: v for k, v in shared.items()}
    yield from ({"play": number} | shared | entry for entry in entries)


def _entries(sides: Sequence[Record]) -> Iterator[Record]:
    """An object is one player, or a team with a list of them."""
    for number, side in enumerate(sides, 1):
        key = next((k for k, v in side.items() if word(k) in _PEOPLE and isinstance(v, list)), "")
        own = dict(_cells({k: v for k, v in side.items() if k != key and k != "id"}))
        if not key:
            yield own
            continue
        own = {field: cell for field, cell in own.items() if word(field) not in _NAMES}
        for member in side[key]:
            cells = dict(_cells(member if isinstance(member, dict) else {"player": member}))
            yield {"team": number} | own | cells


def _entries_by_name(record: Record, keys: set[str]) -> list[Record]:
    entries: defaultdict[str, Record] = defaultdict(dict)
    for key, figures in record.items():
        if key in keys and isinstance(figures, dict):
            header = "place" if word(key) in _IN_ORDER else key
            header = "score" if word(header) in ("result", "results", "scores") else header
            for name, figure in figures.items():
                entries[name] |= _cells(figure if isinstance(figure, dict) else {header: figure})
    return [{"player": name} | cells for name, cells in entries.items()]


def _cells(record: Record, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """{"white": {"name": "Ana", "score": 1}} gives the columns "white" and "white score"."""
    for key, value in record.items():
        header = prefix if prefix and word(key) in _NAMES | _FINAL else f"{prefix} {key}".strip()
        if isinstance(value, dict):
            yield from _cells(value, header)
        elif isinstance(value, list):
            yield from _list_cells(header, value, record)
        else:
            yield header, value


def _list_cells(header: str, items: list[Any], record: Record) -> Iterator[tuple[str, Any]]:
    if items and all(isinstance(item, dict) and _is_set([*item.values()]) for item in items):
        items = [[*item.values()] for item in items]
    if _is_set(items) and not _has_names(record, 2):
        items = [items]
    items = [_name_in(item) if isinstance(item, dict) else item for item in items]
    are_names = all(isinstance(item, str) for item in items)
    if items and all(map(_is_set, items)):
        yield header, " ".join(f"{first}-{second}" for first, second in items)
    elif are_names and word(header) in _IN_ORDER:
        with speaking("en"):
            places = [ordinal(place) for place in range(1, len(items) + 1)]
        yield from zip(places, items, strict=True)
    elif are_names and not (word(header) in _PEOPLE and _has_figures(record, len(items))):
        yield header, " & ".join(items)
    else:
        for number, item in enumerate(items, 1):
            cell = " & ".join(map(cell_text, item)) if isinstance(item, list) else item
            if cell is not None:
                yield f"{header.removesuffix('s')} {number}", cell


def _is_set(item: Any) -> bool:
    return isinstance(item, list) and [type(points) for points in item] == [int, int]


def _name_in(record: Record) -> Any:
    return next((v for k, v in record.items() if word(k) in _NAMES and _is_cell(v)), None)


def _has_names(record: Record, count: int) -> bool:
    return any(
        word(key) in _PEOPLE and isinstance(value, list) and len(value) == count
        for key, value in record.items()
    )


def _has_figures(record: Record, count: int) -> bool:
    """Whether a list of scores or places goes with a list of this many players."""
    lists = (value for value in record.values() if isinstance(value, list) and len(value) == count)
    return any(all(isinstance(item, int | float) for item in items) for items in lists)
