"""What parts the cells of a text file."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise

from palmares.formats.limits import MEBIBYTE
from palmares.formats.sheets.load.duel_lines import as_table
from palmares.formats.sheets.load.grid import TOP
from palmares.formats.sheets.vocabulary import is_header

_USUAL = "\t;,|"
# These also stand within names and times, so they must part nearly every line alike.
_UNUSUAL = (r"[ \t]{2,}", r"[ \t]+", r" *: *")
_FEWEST_LINES = 3
_START = MEBIBYTE // 8

# A prompt beside a vote may be longer than `csv` allows. It has one limit for the whole program.
csv.field_size_limit(max(csv.field_size_limit(), 16 * MEBIBYTE))


def rows_in(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def separated(text: str) -> tuple[str, str]:
    """The text and its separator. Where spaces or colons part the cells, tabs replace them."""
    start = text[:_START]
    if stated := re.match(r'"?sep=([\t;,|])', start, re.IGNORECASE):
        return text, stated[1]
    tables = {each: list(filter(None, islice(rows_in(start, each), TOP))) for each in _USUAL}
    separator = max(_USUAL, key=lambda each: _fit(tables[each]))
    splits = 2 * sum(len(row) > 1 for row in tables[separator]) > len(tables[separator])
    # In "Ana, Bo vs Cy, Di: 21-13" the commas part partners.
    if not (splits and _fit(tables[separator])[1]) and (table := as_table(text)):
        return table, "\t"
    if splits:
        return text, separator
    lines = [line.strip() for line in start.splitlines()[:TOP] if line.strip()[:1] not in "#"]
    parted = {mark: [re.split(mark, line) for line in lines] for mark in _UNUSUAL}
    marks = [mark for mark, rows in parted.items() if _is_even(rows) and not _cuts_names(rows)]
    if not marks or len(lines) < _FEWEST_LINES:
        return text, separator
    mark = marks[0] if marks[0] == _UNUSUAL[0] else max(marks, key=lambda m: len(parted[m][0]))
    return re.sub(mark, "\t", re.sub(r"(?m)^[ \t]+", "", text)), "\t"


def _fit(rows: list[list[str]]) -> tuple[bool, int, int, int]:
    """A separator should split all rows alike; or else reveal known headers, or split the most."""
    split = [row for row in rows if len(row) > 1]
    known = max((sum(map(is_header, row[:TOP])) for row in split), default=0)
    widths = Counter(map(len, split))
    return _is_even(rows), known if known > 1 else 0, len(split), max(widths.values(), default=0)


def _is_even(rows: list[list[str]]) -> bool:
    """The last row has no say, as it may have been cut."""
    rows = rows[:-1] if len(rows) > _FEWEST_LINES else rows
    return 0.9 * len(rows) <= sum(len(row) == len(rows[0]) > 1 for row in rows) > 0


def _cuts_names(rows: list[list[str]]) -> bool:
    """Whether one word always comes with the next, as a given name does with a family name."""
    columns = zip(*(row for row in rows if len(row) == len(rows[0])), strict=True)
    return any(
        all(word.istitle() and word.isalpha() for word in first[1:] + second[1:])
        and 1 < len(set(zip(first, second, strict=True))) <= 1.2 * len(set(first)) < len(first)
        for first, second in pairwise(columns)
    )
