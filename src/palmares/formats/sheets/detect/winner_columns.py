"""Columns that say who won in any shape of sheet: by a name, or by a mark."""

from collections.abc import Iterator

import numpy as np

from palmares.formats.sheets.detect.contents import Contents, Kind
from palmares.formats.sheets.detect.evidence import Outcome, Weight, weight_of
from palmares.formats.sheets.detect.hints import (
    hint,
)
from palmares.formats.sheets.detect.roles import Roles, Shape, name_columns
from palmares.formats.sheets.detect.shared_names import numbered_alike, repeated_share
from palmares.formats.sheets.vocabulary import english_words, kind_of, meaning
from palmares.formats.values.marks import verbs_among
from palmares.formats.values.numbers import sign
from palmares.formats.values.words import LOST, NO, WON, YES, word

_PLAYS_TO_SEE_A_HOST = 8
SHARES = ({"0", "1"}, {"0", "0.5", "1"})


def named_winners(contents: Contents, players: Roles, names: list[int]) -> Iterator[Outcome]:
    """A column that always repeats one of its row's names."""
    columns = contents.of_kind(contents.kind(names[0]), Kind.OTHER, beside=players)
    columns = [at for at in columns if repeated_share(contents, at, names) >= 0.7]
    has_loser = any("loser" in english_words(contents.headers[at]) for at in columns)
    team = [at for at in columns if hint(contents.headers[at]) == "winner"]
    # Names under "leg 1", "leg 2" and "decider" are their winners.
    of_legs = len(columns) > 1 and all(kind_of(contents.headers[at]) == "set" for at in columns)
    team = columns if of_legs else numbered_alike(contents, team)
    if team:
        yield Outcome({"winner": team}, Weight.WINNER)
    for at in (at for at in columns if at not in team):
        hinted = hint(contents.headers[at])
        is_a_copy = any(contents.names(at) == contents.names(other) for other in names)
        # A club may mark its own team's games, whoever won them.
        is_a_mark = len(set(contents.cells(at)) - {""}) == 1 and not all(contents.cells(at))
        if hinted not in ("other", "score") and (hinted or not (is_a_copy or is_a_mark)):
            weight = weight_of(contents.headers[at], "winner")
            sure = hinted or not (has_loser or _may_be_the_host(contents, at, names))
            yield Outcome({"winner": [at]}, weight if sure else Weight.POSSIBLE)


def named_losers(contents: Contents, players: Roles, shape: Shape) -> Iterator[Outcome]:
    """In some games there is only a loser. Nothing but the header tells them from a winner."""
    names = name_columns(players, shape)
    for at in contents.of_kind(Kind.NAMES, beside=players):
        found = meaning(contents.headers[at])
        if found and found.kind == "loser" and repeated_share(contents, at, names) >= 0.7:
            yield Outcome({"loser": [at]}, Weight.WINNER)


def scores_called_by_winners(contents: Contents) -> list[int]:
    """The two columns of numbers whose headers a column of winners gives, as teams' names."""
    numbers = {word(contents.headers[at]): at for at in contents.of_kind(Kind.NUMBERS)}
    for at in contents.of_kind(Kind.NAMES):
        called = numbers.keys() & map(word, contents.cells(at))
        if len(called) == 2 and hint(contents.headers[at]) == "winner":
            return sorted(numbers[name] for name in called)
    return []


def _may_be_the_host(contents: Contents, at: int, names: list[int]) -> bool:
    """A host need not play, and stays the same all evening."""
    cells = contents.cells(at)
    same_day = [
        cells[row] == cells[row - 1]
        for days in map(contents.cells, contents.of_kind(Kind.DATES)[:1])
        for row in range(1, len(cells))
        if days[row] == days[row - 1]
    ]
    stays = len(same_day) >= _PLAYS_TO_SEE_A_HOST and np.mean(same_day) > 0.9
    return bool(stays) or repeated_share(contents, at, names) < 0.9


def marks(contents: Contents, players: Roles) -> Iterator[tuple[int, bool, Weight]]:
    """Columns of W and L, which speak for themselves, and flags, which answer their header."""
    for at in contents.of_kind(Kind.MARKS, Kind.NUMBERS, Kind.NAMES, beside=players):
        written = set(map(word, set(contents.cells(at)))) - {""}
        header, weight = contents.headers[at], weight_of(contents.headers[at], "winner")
        if hint(header) == "other" or (hint(header) == "place" and written & {"0", "1"}):
            continue
        if written <= YES | NO:
            # Any yes or no is written as 1 or 0, but only a draw as a half.
            if hint(header) == "winner" or len(written) > 1:
                yield at, True, weight if hint(header) == "winner" else Weight.POSSIBLE
        elif contents.kind(at) is Kind.NUMBERS and set(map(sign, written)) in SHARES:
            yield at, True, Weight.LIKELY
        elif contents.kind(at) is Kind.MARKS:
            in_words = any(mark[1:] for mark in written & WON) and written & LOST
            spelt_out = in_words or verbs_among(written)
            yield at, False, max(weight, Weight.HINTED) if spelt_out else weight
