"""What the lists and objects inside records stand for, judged from a sample."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, combinations
from typing import Any

from palmares.formats.sheets.load.nested.cells import (
    FINAL,
    IN_ORDER,
    NAMES,
    PEOPLE,
    RESULTS,
    Record,
    cells_of,
    holds_sides,
    is_cell,
    is_side,
    name_in,
)
from palmares.formats.sheets.load.nested.tables import TABLES, records_of
from palmares.formats.sheets.vocabulary import english_words, is_header, is_of_opponents, meaning
from palmares.formats.values.numbers import read_number
from palmares.formats.values.words import BLANK, LIST_JOINER, word

_SAMPLE = 200
_OF_A_RESULT = {"winner", "wins", "result", "score", "points", "sets"}
_PROGRAMS = {"bot", "agent", "model", "engine"}


def _inner_lists(records: Sequence[Record]) -> dict[str, list[Record]]:
    """By key, a sample of the objects that the records hold in lists."""
    inner: defaultdict[str, list[Record]] = defaultdict(list)
    for record in records[:_SAMPLE]:
        for key, value in record.items():
            if isinstance(value, list) and (objects := records_of(value)):
                inner[key] += objects[:_SAMPLE]
    return inner


def list_of_plays(records: Sequence[Record]) -> str | None:
    """The key under which the records hold plays, if they are only groups such as rounds."""
    inner = _inner_lists(records)
    # A match that names its own players and result is a play, even if it lists its games.
    keys = (key for record in records[:_SAMPLE] for key, _cell in cells_of(record))
    if _names_two_sides(records) and not _OF_A_RESULT.isdisjoint(chain(*map(english_words, keys))):
        return None
    # So is one with its players' results, whatever else it lists, such as who paid whom.
    if any(word(key) in RESULTS for key in keyed_by_name(records)):
        return None
    for key, objects in inner.items():
        if word(key) in PEOPLE or is_side(key):
            continue
        # Under another key, a play that lists its own players may go on to list its turns.
        known = key in TABLES and key != "standings"
        has_teams = "teams" in objects[0] and PEOPLE.isdisjoint(map(word, inner))
        if (known or has_teams) and (list_of_people(objects) or _has_an_order(objects[0])):
            return key
        if are_own_records(records, objects):
            return key
        if _names_two_sides(objects) or _has_seats(objects[0]) or list_of_plays(objects):
            return key
    return None


def are_own_records(players: Sequence[Record], plays: Sequence[Record]) -> bool:
    """Whether each record is a player's, and its plays name only the opponents."""
    names = {name_in(one) for one in players[:_SAMPLE]} - {None}
    opponents = [
        cell
        for play in plays[:_SAMPLE]
        for key, cell in cells_of(play)
        if is_of_opponents(key) and isinstance(cell, str)
    ]
    return not name_in(plays[0]) and not names.isdisjoint(opponents)


def _has_an_order(record: Record) -> bool:
    return any(word(key) in IN_ORDER and isinstance(record[key], list) for key in record)


def _has_names_in_order(record: Record) -> bool:
    """Then any other list, such as one of knock-outs, is not of its players."""
    ranked = (value for key, value in record.items() if word(key) in IN_ORDER)
    return any(isinstance(one, list) and one and all(map(is_cell, one)) for one in ranked)


def _has_seats(record: Record) -> bool:
    """Such as "home player 1". In a league, home and away names may take long to overlap."""
    kinds = [found.kind for key in record if (found := meaning(key))]
    return kinds.count("member") + kinds.count("nth player") > 1


def _names_two_sides(records: Sequence[Record]) -> bool:
    """Whether two fields draw on the same names, as white and black do."""
    names: defaultdict[str, set[tuple[int, str]]] = defaultdict(set)
    for row, record in enumerate(records[:_SAMPLE]):
        for key, value in list(cells_of(record))[:_SAMPLE]:
            if isinstance(value, str) and any(map(str.isalpha, value)):
                names[key] |= {(row, name) for name in value.casefold().split(LIST_JOINER)}
    return any(
        2 * len(one & other) < len(one)
        and not {name for _row, name in one}.isdisjoint(name for _row, name in other)
        for one, other in combinations(list(names.values())[:50], 2)
    )


def list_of_people(records: Sequence[Record]) -> str | None:
    """The key under which each play lists its participants as objects."""
    inner = _inner_lists(records)
    listed = [key for key in inner if word(key) in PEOPLE]
    if not (
        listed or _names_two_sides(records) or any(map(_has_names_in_order, records[:_SAMPLE]))
    ):
        teams = inner.keys() - lists_of_incidents(records)
        named = (key for key in teams if any(map(_names_a_player, inner[key][0])))
        listed = [key for key in named if len(inner[key]) > len(records[:_SAMPLE])]
        # Two such lists are each one side's, such as its players or its scorers.
        listed = listed if len(listed) == 1 else []
    return listed[0] if listed else None


def _names_a_player(key: str) -> bool:
    found = meaning(key)
    return word(key) in NAMES | _PROGRAMS or bool(found and found.kind == "player")


def keyed_by_name(records: Sequence[Record]) -> set[str]:
    """The keys of objects such as {"Ana": 2, "Bo": 1}, whose own keys are the players."""
    shapes = defaultdict(set)
    figures: defaultdict[str, list[object]] = defaultdict(list)
    has_sides = _names_two_sides(records)
    for record in records[:_SAMPLE]:
        for key, value in record.items():
            if isinstance(value, dict) and value and not holds_sides(key, value):
                shapes[key].add(frozenset(value))
                figures[key] += value.values()
    found = set()
    for key, seen in shapes.items():
        if not all(map(_is_figure, figures[key])):
            continue
        # If the same people always play, the keys never vary, just as "home" and "away" do not.
        unheard_of = word(key) in RESULTS and not any(map(_is_side_word, next(iter(seen))))
        if word(key) in PEOPLE or ((len(seen) > 1 or unheard_of) and not has_sides):
            found.add(key)
    return found


def _is_figure(value: Any) -> bool:
    if isinstance(value, str):
        return word(value) in BLANK or read_number(value) is not None
    return not isinstance(value, list)


def _is_side_word(key: str) -> bool:
    return is_header(key) or len(key) < 2 or key[-1].isdigit() or word(key) in FINAL


def lists_of_incidents(records: Sequence[Record]) -> set[str]:
    """The keys of lists such as a match's goals. Unlike a team, they repeat names or are empty."""
    sample = records[:_SAMPLE]
    found = set()
    for key, objects in _inner_lists(sample).items():
        lists = [[name_in(item) for item in records_of(record.get(key))] for record in sample]
        if (
            not (is_side(key) or word(key) in IN_ORDER)
            and name_in(objects[0])
            and any(not 0 < len(names) == len(set(names)) for names in lists)
        ):
            found.add(key)
    return found
