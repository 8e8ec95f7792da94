"""A column per player that only says who took part, beside a column that names the winner."""

import re
from collections.abc import Sequence

import numpy as np

from palmares.arrays import Bools
from palmares.formats.sheets.detect.headers import Headers
from palmares.formats.sheets.detect.hints import is_context
from palmares.formats.sheets.load.column import Column
from palmares.formats.values.words import NO, YES, word, words
from palmares.plays.names import name_key

_TICKS = YES | words("played, present")


def attendance_columns(headers: Headers, known: set[int]) -> list[int]:
    """Those that the winners name, and the others with the same ticks."""
    if not (winner := headers.given.get("winner") or headers.best("winner")):
        return []
    sheet = headers.sheet
    columns = [at for at in headers.free if at not in known and not is_context(sheet.headers[at])]
    said = {
        name_key(name)
        for cell in headers.cells(winner[0]).sample
        for name in re.split("[,&/+]", cell)
    }
    named = [at for at in columns if name_key(sheet.headers[at]) in said]
    if len(named) < 2 or not say_who_played([headers.cells(at) for at in named]):
        return []
    written = {cell for at in named for cell in headers.cells(at).sample}
    return [at for at in columns if not written.isdisjoint(headers.cells(at).sample)]


def say_who_played(columns: Sequence[Column]) -> bool:
    """Where most rows have only one tick, it marks the winner."""
    if not all(word(cell) in _TICKS | NO for column in columns for cell in set(column.sample)):
        return False
    return bool(np.mean(np.count_nonzero(list(map(took_part, columns)), axis=0) > 1) > 0.8)


def took_part(column: Column) -> Bools:
    return column.texts().map(lambda text: word(text) not in NO, np.bool_)
