"""Columns that are headed like players and cannot be them."""

import re

from palmares.errors import InputError
from palmares.formats.sheets.detect.contents import Contents, Kind
from palmares.formats.sheets.detect.evidence import Reading
from palmares.formats.sheets.detect.roles import Shape, name_columns
from palmares.formats.sheets.vocabulary import english_words
from palmares.formats.sheets.weighing.doubts.left_out import ROWS_TO_TELL, leaves_out_a_side
from palmares.formats.sheets.weighing.readings import Readings
from palmares.formats.sheets.weighing.refusals import only_one_side, with_columns
from palmares.formats.sheets.weighing.trial import Trial
from palmares.formats.values.dates import is_full_date
from palmares.formats.values.pairings import read_pairings
from palmares.language import _
from palmares.remedies import Code, advise, joined

_OWN_SIDE = {"partner", "my", "our"}


def why_not_players(readings: Readings, trial: Trial) -> InputError | None:
    """Why these columns cannot be the players. Those that the user gave are believed."""
    contents, reading = readings.ways.contents, trial.reading
    if reading.shape is Shape.PER_PLAYER:
        return None
    columns = [at for at in name_columns(reading.roles, reading.shape) if at < contents.width]
    if (odd := _without_names(contents, columns)) is not None:
        cause = _(
            '{file}: "{name}" would name players, but holds numbers or results.',
            file=readings.sheet.name,
            name=readings.sheet.label(odd),
        )
    elif _never_meet(contents, trial, columns):
        cause = _("{file}: nothing tells which rows make one play.", file=readings.sheet.name)
    elif _are_one_side(contents, reading, columns):
        cause = ""
    else:
        return None
    cause = joined(cause, only_one_side(readings), separator="\n")
    return with_columns(readings, cause, advise(Code.NAME_COLUMNS))


def _never_meet(contents: Contents, trial: Trial, columns: list[int]) -> bool:
    """Each name is alone in its one play, as the rows of a table of standings would be."""
    is_guessed = "play" not in contents.given and all(at in contents.free for at in columns)
    return is_guessed and trial.are_solo and 2 < trial.plays == len(trial.players)


def _are_one_side(contents: Contents, reading: Reading, columns: list[int]) -> bool:
    """Two opponents may have met each other. Beside a partner, they met whoever kept the sheet."""
    said = [set(english_words(header)) for header in contents.headers]
    if not all(at in contents.free for at in columns):
        return False
    others = [at for at in columns if "opponent" not in said[at]]
    if others:
        return len(others) < len(columns) and [said[at] for at in others] == [{"partner"}]
    unused = contents.of_kind(Kind.NAMES, beside=reading.roles)
    return any(words & _OWN_SIDE for words in said) or leaves_out_a_side(contents, unused, columns)


def _without_names(contents: Contents, columns: list[int]) -> int | None:
    """A column that holds results, or numbers that meet only names."""
    if len(contents) < ROWS_TO_TELL:
        return None
    named = [at for at in columns if contents.kind(at) is Kind.NAMES]
    names = {cell for at in named for cell in contents.cells(at)}
    for at in (at for at in columns if at in contents.free):
        cells = set(contents.cells(at)) - {""}
        # Players may be numbers, but then they are on every side.
        figures = contents.kind(at) in (Kind.NUMBERS, Kind.DATES, Kind.RESULTS)
        are_days_or_records = contents.share(at, _is_day_or_record) > 0.8
        if (
            (figures and named and cells.isdisjoint(names))
            or are_days_or_records
            or _are_pairings(contents, at)
        ):
            return at
    return None


def _is_day_or_record(cell: str) -> bool:
    """In standings, "home" and "away" hold wins and losses such as 3-1-0."""
    return is_full_date(cell) or bool(re.fullmatch(r"\d\d?(-\d\d?){1,2}", cell))


def _are_pairings(contents: Contents, at: int) -> bool:
    """Such as W12 and L7. Players called "W1" and "W2" would all have won."""
    found = read_pairings(set(contents.cells(at)))
    varied = len({pairing.share for pairing in found.values()}) > 1
    return varied and contents.share(at, found.get) > 0.8
