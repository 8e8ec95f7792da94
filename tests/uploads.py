"""Invented files held in memory, and a short way to say what a log holds."""

import io

import pytest
from xlsxwriter import Workbook

from palmares import InputError, read
from palmares.cli.wording import for_the_command
from palmares.formats.sources import Upload


def upload(content, name="plays.csv"):
    return Upload(name, content.encode() if isinstance(content, str) else content)


def log_of(content, **options):
    return read(upload(content), **options)


def outline(log):
    """Each play as text: "Ana+Bo > Cy = Di > (Ed)". Brackets mark unplaced sides."""
    return [_outline(play) for play in log]


def _outline(play):
    sides = {}
    for at, entry in enumerate(play.entries):
        sides.setdefault((entry.place or 10**6, entry.team or at), []).append(entry.player)
    places = {}
    for (place, _team), names in sides.items():
        places.setdefault(place, []).append("+".join(sorted(names)))
    text = " > ".join(
        f"({', '.join(sorted(names))})" if place == 10**6 else " = ".join(sorted(names))
        for place, names in sorted(places.items())
    )
    return f"{play.unrated}: {text}".strip() if play.unrated else text


def plays_in(content, **options):
    return outline(log_of(content, **options))


def refusal(content, **options):
    """As the command words it."""
    with pytest.raises(InputError) as caught:
        log_of(content, **options)
    return for_the_command(caught.value)


def workbook(edit=None, **sheets):
    file = io.BytesIO()
    with Workbook(file, {"default_date_format": "yyyy-mm-dd"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for at, row in enumerate(rows):
                sheet.write_row(at, 0, row)
        if edit:
            edit(sheet)
    return file.getvalue()
