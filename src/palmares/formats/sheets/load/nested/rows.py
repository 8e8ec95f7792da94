"""Nested records as rows: one per play, or one per participant."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, takewhile
from typing import Any

from palmares.formats.limits import check_cells
from palmares.formats.sheets.load.grid import Grid, grid_of_records, grid_of_rows
from palmares.formats.sheets.load.nested.cells import (
    IN_ORDER,
    NAMES,
    PEOPLE,
    RESULTS,
    Record,
    cells_of,
    is_cell,
    name_in,
)
from palmares.formats.sheets.load.nested.lists import (
    keyed_by_name,
    list_of_people,
    lists_of_incidents,
)
from palmares.formats.sheets.load.nested.stages import only_stage
from palmares.formats.sheets.load.nested.tables import records_of
from palmares.formats.sheets.vocabulary import kind_of, written_words
from palmares.formats.values.typed import cell_text
from palmares.formats.values.words import word

_OF_IDS = (("team", "ids"), ("player", "ids"))


def grid_of_nested(name: str, records: Sequence[Any], max_cells: int) -> Grid:
    """A row per record, or a row per participant where a record lists its players as objects."""
    if records and isinstance(records[0], list):
        return grid_of_rows(name, records, max_cells)
    if len({tuple(record) for record in records}) == 1 == len(records[0]):
        records = _unwrapped(records)
    records = list(map(_with_its_fields, records))
    if all(is_cell(value) for record in records for value in record.values()):
        return grid_of_records(name, records, max_cells)
    records = _in_usual_form(only_stage(name, records))
    people, by_name = list_of_people(records), keyed_by_name(records)
    if incidents := lists_of_incidents(records) - {people}:
        records = [{k: v for k, v in record.items() if k not in incidents} for record in records]
    # A winner of only 0 and 1 is an index into the list of teams.
    winners = {cell_text(v) for one in records for k, v in one.items() if word(k) == "winner"}
    first_team = int("0" not in winners or "2" in winners)
    rows: list[Record] = []
    cells = 0
    for number, record in enumerate(records, 1):
        for row in _rows(number, record, people, by_name, first_team):
            rows.append(row)
            cells += len(row)
        if cells > max_cells:
            check_cells(name, cells, 1, max_cells)
    return grid_of_records(name, rows, max_cells)


def _unwrapped(records: Sequence[Record]) -> Sequence[Record]:
    """Some sites wrap each record in its kind: {"match": {...}}."""
    (key,) = records[0]
    wraps = word(key) not in RESULTS | PEOPLE and all(isinstance(one[key], dict) for one in records)
    return [record[key] for record in records] if wraps else records


def _with_its_fields(record: Record) -> Record:
    """Some databases keep a record's id apart from its fields: {"id": 1, "fields": {...}}."""
    for key in ("fields", "attributes"):
        if isinstance(inner := record.get(key), dict):
            return {other: record[other] for other in record if other != key} | inner
    return record


def _in_usual_form(records: Sequence[Record]) -> Sequence[Record]:
    """Pairs of a name and a number become an object. Players who are always two become sides."""
    for key, first in records[0].items() if records else ():
        if _as_object(first) is not first:
            records = [one | {key: _as_object(one.get(key))} for one in records]
    keys = list(takewhile(bool, map(_key_of_two_sides, records)))
    if len(keys) < len(records):
        return records
    # Doubles may stand among singles. By themselves, teams take a row per participant.
    if all(isinstance(one[key][0], list) for one, key in zip(records, keys, strict=True)):
        return records
    return list(map(_with_two_sides, records, keys))


def _key_of_two_sides(record: Record) -> str:
    """The one that lists two names, or two teams of names."""
    for key, value in record.items():
        if not isinstance(value, list) or len(value) != 2:
            continue
        of_ids = written_words(key) in _OF_IDS and _names_only_the_winner(record)
        if of_ids or word(key) in PEOPLE:
            teams = [side if isinstance(side, list) else [side] for side in value]
            if all(isinstance(name, str) or (of_ids and is_cell(name)) for name in chain(*teams)):
                return key
    return ""


def _names_only_the_winner(record: Record) -> bool:
    """Otherwise a list of ids may be there for searching, in any order."""
    kinds = set(map(kind_of, record))
    return "winner" in kinds and kinds.isdisjoint(("nth team", "nth player", "member", "loser"))


def _with_two_sides(record: Record, key: str) -> Record:
    rest = {other: value for other, value in record.items() if other != key}
    return {f"player {seat}": side for seat, side in enumerate(record[key], 1)} | rest


def _as_object(value: Any) -> Any:
    """From [["Ana", 5], ["Bo", 3]] or [{"Ana": 5}, {"Bo": 3}]. Anything else stays as it is."""
    if not isinstance(value, list) or len(value) < 2:
        return value
    pairs = [[*chain(*item.items())] if isinstance(item, dict) else item for item in value]
    kinds = [[type(cell) for cell in pair] if isinstance(pair, list) else [] for pair in pairs]
    fit = all(kind in ([str, int], [str, float]) for kind in kinds)
    return dict(pairs) if fit and len(dict(pairs)) == len(pairs) else value


def _rows(
    number: int, record: Record, people: str | None, by_name: set[str], first_team: int
) -> Iterator[Record]:
    shared = dict(cells_of({k: v for k, v in record.items() if k != people and k not in by_name}))
    if people:
        entries = list(_entries(_sides_in(record.get(people)), first_team))
    elif by_name:
        entries = _entries_by_name(record, by_name)
    else:
        yield shared
        return
    # A play's own name or id must not be taken for a player's.
    shared = {f"play {k}" if word(k) in NAMES else k: v for k, v in shared.items()}
    yield from ({"play": number} | shared | entry for entry in entries)


def _sides_in(listed: Any) -> list[Record]:
    """A list within the list is a team."""
    if isinstance(listed, list) and all(isinstance(side, list) for side in listed):
        return [{"players": side} for side in listed]
    return records_of(listed)


def _entries(sides: Sequence[Record], first_team: int) -> Iterator[Record]:
    """An object is one player, or a team with a list of them."""
    for number, side in enumerate(map(_with_its_players, sides), first_team):
        key = next((k for k, v in side.items() if word(k) in PEOPLE and isinstance(v, list)), "")
        own = dict(cells_of({k: v for k, v in side.items() if k != key and k != "id"}))
        if not key:
            yield own
            continue
        own = {field: cell for field, cell in own.items() if word(field) not in NAMES}
        for member in side[key]:
            cells = dict(cells_of(member if isinstance(member, dict) else {"player": member}))
            yield {"team": number} | own | cells


def _with_its_players(side: Record) -> Record:
    """From {"team": {"players": [...]}, "points": 21}, one object with both."""
    team = side.get("team")
    if not isinstance(team, dict) or PEOPLE.isdisjoint(map(word, team)):
        return side
    return team | {key: value for key, value in side.items() if key != "team"}


def _entries_by_name(record: Record, keys: set[str]) -> list[Record]:
    entries: defaultdict[str, Record] = defaultdict(dict)
    for key, figures in record.items():
        if key in keys and isinstance(figures, dict):
            header = "place" if word(key) in IN_ORDER else key
            header = "score" if word(header) in RESULTS else header
            for name, figure in figures.items():
                entries[name] |= cells_of(figure if isinstance(figure, dict) else {header: figure})
    if not any(map(_is_a_name, chain(*entries.values()))):
        # No score is an absence, as under a player's column. No place may be a loss.
        fields = chain(record, *entries.values())
        by_scores = not any(kind_of(field) in ("winner", "loser") for field in fields)
        absent = {name for name in entries if by_scores and _has_no_score(entries[name])}
        present = [name for name in entries if name not in absent] or entries
        return [{"player": name} | entries[name] for name in present]
    # Beside a name, the key is an id or a seat, and a seat may be empty.
    return [cells for cells in entries.values() if name_in(cells)]


def _is_a_name(key: str) -> bool:
    return word(key) in NAMES


def _has_no_score(cells: Record) -> bool:
    return set(map(kind_of, cells)) == {"score"} and all(
        one in (None, "") for one in cells.values()
    )
