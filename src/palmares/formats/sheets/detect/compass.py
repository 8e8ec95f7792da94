"""At a card table, W is a seat and not the winner, and N is no number."""

import re
from dataclasses import replace

from palmares.formats.sheets.detect.roles import holds_names
from palmares.formats.sheets.detect.sheet import Sheet

_SEATS = {"n": "North", "e": "East", "s": "South", "w": "West"}
_LETTER = re.compile(r"(?i)(?<![^ _-])[nesw](?![^ _-])")


def with_seats_in_full(sheet: Sheet) -> Sheet:
    letters = [header.lower() for header in sheet.headers]
    seats = {at: letter for at, letter in enumerate(letters) if letter in _SEATS}
    if sorted(seats.values()) != sorted(_SEATS) or not all(
        holds_names(sheet.columns[at]) for at in seats
    ):
        return sheet
    headers = [_LETTER.sub(lambda found: _SEATS[found[0].lower()], one) for one in sheet.headers]
    return replace(sheet, headers=headers, first_headers=sheet.headers)
