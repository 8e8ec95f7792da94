"""Sheets that leave out who always plays: one player's record, or only winners or losers."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from palmares.errors import InputError
from palmares.formats.layout import Layout
from palmares.formats.sheets.detect.contents import Kind
from palmares.formats.sheets.detect.evidence import Certainty
from palmares.formats.sheets.detect.roles import Question
from palmares.formats.sheets.detect.shared_names import shared_names
from palmares.formats.sheets.detect.sheet import Sheet
from palmares.formats.sheets.load.column import Column
from palmares.formats.sheets.vocabulary import is_of_opponents
from palmares.formats.sheets.weighing.readings import Readings
from palmares.formats.values.words import DRAWN, NO, YES, word
from palmares.language import _
from palmares.remedies import Code, Options, advise, joined

_MOST_REGULARS = 6


def with_players(sheet: Sheet, names: Sequence[str]) -> Sheet:
    """With a column for each, as if the user had added it. So the preview shows it too."""
    headers = ["player"] if len(names) == 1 else [f"player {n + 1}" for n in range(len(names))]
    columns = [Column.of([name]).take(np.zeros(len(sheet), np.int32)) for name in names]
    return replace(sheet.with_columns(columns, headers)[0], added=0, completed=True)


def who_always_plays(readings: Readings, layout: Layout) -> InputError | None:
    """A question for the missing names, if the sheet can be read with them."""
    contents, file = readings.ways.contents, readings.sheet.name

    def would_do(names: Sequence[str]) -> bool:
        best = Readings(with_players(readings.sheet, names), readings.given, layout).weigh()
        if not best or not (best.trial.sound or best.trial.question):
            return False
        return max(best.names) >= contents.width

    headers = readings.ways.headers
    has_sides = any(way.certainty >= Certainty.HEADERS for way in readings.ways.others)
    if layout.played_by or has_sides or headers.best("player") or headers.best("team"):
        return None
    sides = {at for group in shared_names(contents) for at in group}
    names = contents.of_kind(Kind.NAMES)
    opponents = [at for at in names if is_of_opponents(contents.headers[at])]
    others = sides - {*opponents, *headers.best("partner")}
    if opponents and not (others and sides.issuperset(opponents)):
        cause = _("{file} names the opponents, but not who played them.", file=file)
        remedy = advise(Code.NAME_THE_PLAYER)
        return Question(joined(cause, remedy, separator="\n")) if would_do(["Me"]) else None
    named = [at for at in headers.best("winner") or headers.best("loser") if at in names]
    if sides or not named:
        return None
    written = set(contents.cells(named[0])) - {""}
    regulars = sorted(cell for cell in written if word(cell) not in DRAWN | YES | NO)
    have_columns = not written.isdisjoint(contents.headers)
    if have_columns or not 1 < len(regulars) <= _MOST_REGULARS or not would_do(regulars):
        return None
    cause = _(
        '{file} names players only under "{name}". Did they all take part in every play?',
        file=file,
        name=readings.sheet.label(named[0]),
    )
    remedy = advise(Code.GIVE_OPTIONS, options=Options(played_by=regulars))
    otherwise = _("If not, add a column for the other players.")
    return Question(joined(cause, remedy, otherwise, separator="\n  "))
