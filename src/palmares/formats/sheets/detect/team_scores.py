"""Two columns of numbers that belong to several players each, and so show who is with whom."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from palmares.formats.sheets.detect.contents import Contents, Kind
from palmares.formats.sheets.detect.hints import hint, without_numbers
from palmares.formats.sheets.detect.roles import Roles
from palmares.formats.sheets.vocabulary import english_words, written_words

_MOST_PLAYERS, _MOST_COLUMNS = 8, 24
_FEWEST_ROWS = 5
_Team = tuple[int, ...]


def by_team_scores(contents: Contents, players: list[int]) -> Roles:
    """Both sides and their scores. Empty unless one pair of columns parts all these players."""
    if not 2 < len(players) <= _MOST_PLAYERS:
        return {}
    numbers = [at for at in contents.of_kind(Kind.NUMBERS) if at not in players][:_MOST_COLUMNS]
    for find in (_named_in_headers, _added_up):
        teams = list(find(contents, players, numbers))
        pairs = [
            sorted(pair)
            for pair in combinations(teams, 2)
            if sorted(pair[0][0] + pair[1][0]) == sorted(players)
        ]
        if len(pairs) == 1:
            (first, own), (second, other) = pairs[0]
            return {"side1": [*first], "side2": [*second], "score1": [own], "score2": [other]}
    return {}


def _named_in_headers(
    contents: Contents, players: list[int], numbers: list[int]
) -> Iterator[tuple[_Team, int]]:
    """Such as "Red" beside "Red 1" and "Red 2", "NS" beside "North" and "South", or "1 & 3"."""
    said = {at: written_words(contents.headers[at]) for at in players}
    if not all(said.values()):
        return
    for at in (at for at in numbers if hint(contents.headers[at]) != "other"):
        whose = tuple(each for each in written_words(contents.headers[at]) if not _is_score(each))
        seats = [each for each in whose if each.isdecimal()]
        initials = whose[0] if len(whose) == 1 else ""
        if team := tuple(n for n in players if without_numbers(said[n]) == whose):
            yield team, at
        elif len(seats) > 1 and all(len(each) < 2 or each in said[players[0]] for each in whose):
            yield tuple(n for n in players if said[n][-1] in seats), at
        elif initials[1:]:
            team = tuple(n for n in players if said[n][0][0] in initials)
            if len(team) == len(initials):
                yield team, at


def _is_score(written: str) -> bool:
    return hint(written) == "score" or english_words(written) == ("total",)


def _added_up(
    contents: Contents, players: list[int], numbers: list[int]
) -> Iterator[tuple[_Team, int]]:
    """Each player has a figure, and each team the sum of its players'."""
    steps = {n - players[0] for n in numbers}
    own = ([at + step for at in players] for step in sorted(steps, key=abs))
    figures = next((columns for columns in own if {*columns} <= {*numbers}), None)
    if not figures or len(contents) < _FEWEST_ROWS or len(players) % 2:
        return
    table = np.nan_to_num([contents.numbers(at) for at in figures])
    for seats in combinations(range(len(players)), len(players) // 2):
        sums = table[list(seats)].sum(axis=0)
        for at in (at for at in numbers if at not in figures):
            # An own goal counts for the team, and for no player.
            if np.mean(contents.numbers(at) == sums) >= 0.8 and len(set(sums)) > 1:
                yield tuple(players[seat] for seat in seats), at
