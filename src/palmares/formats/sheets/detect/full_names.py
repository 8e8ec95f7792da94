"""A row with several players, each of whom has a given name and a family name in two columns."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from itertools import chain

from palmares.formats.sheets.detect.sheet import Sheet
from palmares.formats.sheets.load.column import Column
from palmares.formats.sheets.vocabulary import part_of_a_name, written_words


def with_full_names(sheet: Sheet, stated: Collection[int]) -> Sheet:
    """Each full name goes into the earlier column, and the other is emptied.

    The columns keep their numbers. They stay apart if the user named only the later one.
    """
    parts = defaultdict[str, tuple[list[int], list[int]]](lambda: ([], []))
    for at, header in enumerate(sheet.headers):
        if part := part_of_a_name(header):
            parts[part.whose][not part.is_given].append(at)
    pairs = [pair for columns in parts.values() for pair in zip(*columns, strict=False)]
    emptied = set(map(max, pairs))
    # One bare pair is a participant's, whose two columns have the role `player`.
    if (
        (parts.keys() == {""} and len(pairs) < 2)
        or not pairs
        or any(max(pair) in stated and min(pair) not in stated for pair in pairs)
    ):
        return sheet
    # Beside "white", "white first name" and "white last name" only describe that player.
    named = {" ".join(written_words(header)) for header in sheet.headers}
    described = {at for whose in parts.keys() & named - {""} for at in chain(*parts[whose])}
    emptied |= described.difference(stated)
    for pair in pairs:
        sheet = sheet.with_column(min(pair), full_name(*(sheet.columns[at] for at in pair)))
        sheet = sheet.with_column(max(pair), Column.blank(len(sheet)))
    return replace(
        sheet,
        headers=[
            "" if at in emptied.difference(stated) else h for at, h in enumerate(sheet.headers)
        ],
    )


def full_name(*parts: Column) -> Column:
    """The given name comes first. Either may be blank."""
    return Column.joined(parts, " ")
