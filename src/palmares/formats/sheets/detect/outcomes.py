"""Once it is known who played: every column, or set of columns, that could say who won."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from palmares.formats.sheets.detect.contents import Contents, Kind
from palmares.formats.sheets.detect.duel_outcomes import of_duels
from palmares.formats.sheets.detect.evidence import Outcome, Weight, weight_of
from palmares.formats.sheets.detect.figures import share_of_rankings
from palmares.formats.sheets.detect.handicaps import adjusted_scores
from palmares.formats.sheets.detect.headers import WINNER_FIRST
from palmares.formats.sheets.detect.hints import (
    hint,
    without_numbers,
)
from palmares.formats.sheets.detect.lists import VERSUS, list_separator
from palmares.formats.sheets.detect.own_figures import figures_as_outcome, of_figures
from palmares.formats.sheets.detect.roles import Roles, Shape
from palmares.formats.sheets.detect.runs import runs_of
from palmares.formats.sheets.detect.shared_names import numbered_alike
from palmares.formats.sheets.detect.sheet import loose_key
from palmares.formats.sheets.detect.winner_columns import marks, named_losers, named_winners
from palmares.formats.sheets.vocabulary import english_words, meaning
from palmares.plays.names import name_key


def outcomes(contents: Contents, shape: Shape, players: Roles) -> list[Outcome]:
    """The weightiest first. `players` also holds the date and other roles that are settled."""
    find = {
        Shape.TWO_SIDES: of_duels,
        Shape.PARTICIPANTS: _of_participants,
        Shape.NUMBERED: _of_numbered,
        Shape.LISTED: _of_listed,
    }.get(shape)
    found = list(find(contents, players)) if find else []
    found += _with_handicaps(contents, shape, players)
    found = [one for one in found if not _takes_players(contents, one)]
    if "loser" in shape.roles and all(one.weight < Weight.LIKELY for one in found):
        found += named_losers(contents, players, shape)
    return sorted(found, key=lambda outcome: -outcome.weight)


def _with_handicaps(contents: Contents, shape: Shape, players: Roles) -> Iterator[Outcome]:
    adjusted = adjusted_scores(contents)
    if shape is Shape.TWO_SIDES and len(adjusted) == 2:
        first, second = adjusted if players["side1"] < players["side2"] else adjusted[::-1]
        yield Outcome({"score1": [first], "score2": [second]}, Weight.PLACE)
    elif adjusted and len(adjusted) == len(players.get("player", ())):
        yield Outcome({"score": adjusted}, Weight.PLACE)


def _takes_players(contents: Contents, outcome: Outcome) -> bool:
    """A column that is headed as players does not say who won, whatever it happens to hold."""
    found = (meaning(contents.headers[at]) for columns in outcome.roles.values() for at in columns)
    return any(
        one and one.kind in ("player", "member") and one.side not in WINNER_FIRST for one in found
    )


def _of_participants(contents: Contents, players: Roles) -> Iterator[Outcome]:
    runs, player = runs_of(contents, players["play"]), players["player"][0]
    for at, is_flag, weight in marks(contents, players):
        yield Outcome({"winner" if is_flag else "result": [at]}, weight)
    for at in contents.of_kind(Kind.NAMES, beside=players):
        named = [
            len(winners := {name_key(contents.cells(at)[row]) for row in run} - {""}) == 1
            and winners <= {name_key(contents.cells(player)[row]) for row in run}
            for run in runs
        ]
        if np.mean(named) >= 0.7 and hint(contents.headers[at]) != "other":
            yield Outcome({"winner": [at]}, weight_of(contents.headers[at], "winner"))
    yield from of_figures(contents, players, runs)


def _of_numbered(contents: Contents, players: Roles) -> Iterator[Outcome]:
    names = players["player"]
    yield from named_winners(contents, players, names)
    seats = {loose_key(contents.headers[at]) for at in names}
    for at in contents.of_kind(Kind.NAMES, Kind.NUMBERS, beside=players):
        by_seat = contents.share(at, lambda cell: loose_key(cell) in seats) >= 0.7
        by_seat |= {"winner", "seat"} <= set(english_words(contents.headers[at]))
        if by_seat and hint(contents.headers[at]) != "other":
            yield Outcome({"winner": [at]}, weight_of(contents.headers[at], "winner"))
    step = min(after - before for before, after in pairwise(sorted(names)))
    taken = {at for columns in players.values() for at in columns}
    # Each player's number is as far from their name: beside it, or in a block after all names.
    offsets = [*range(1, step), *range(1 - step, 0)] or range(
        len(names), contents.width, len(names)
    )
    after = range(max(names) + 1, contents.width, len(names))
    blocks = [list(range(start, start + len(names))) for start in after]
    beside = [[at + offset for at in names] for offset in offsets]
    groups = [
        columns
        for columns in beside + [one for one in blocks if step > 1 and _numbered(contents, one)]
        if all(at in contents.free and at not in taken for at in columns)
        and contents.kind(columns[0]) is Kind.NUMBERS
        and (
            (step > 1 and not _numbered(contents, names)) or _one_measure(contents, columns, names)
        )
        and (
            _share_one_total(contents, columns)
            or all(
                contents.could_be_scores(at, name) or contents.kind(at) is Kind.BLANK
                for at, name in zip(columns, names, strict=True)
            )
        )
    ]
    for columns in groups:
        table = np.column_stack([contents.numbers(at) for at in columns])
        rankings = share_of_rankings(table)
        if hint(contents.headers[columns[0]]) == "place" and len(names) > 2:
            # Judges who may give equal ranks do not always give a 1.
            rankings = max(rankings, np.isin(table, range(1, len(names) + 1)).all(axis=1).mean())
        if outcome := figures_as_outcome(contents, columns, rankings, len(groups) == 1):
            # Beside numbered players and their scores, one more pair may be a referee and a table.
            odd_one = len(numbered_alike(contents, names)) == len(names) - 1
            alone = len(groups) == 1 and "score" in outcome.roles and not odd_one
            yield outcome._replace(weight=max(outcome.weight, Weight.LIKELY)) if alone else outcome


def _share_one_total(contents: Contents, columns: list[int]) -> bool:
    """As scores do where a fixed stock of points is played for. Chances add up to 1 or 100."""
    if any(contents.kind(at) is not Kind.NUMBERS or contents.headers[at] for at in columns):
        return False
    sums = np.sum([contents.numbers(at) for at in columns], axis=0).round(1)
    return len(sums) > 8 and bool((sums == sums[0]).all()) and sums[0] not in (0, 1, 100)


def _numbered(contents: Contents, columns: list[int]) -> bool:
    return columns[-1] < contents.width and numbered_alike(contents, columns) == columns


def _one_measure(contents: Contents, columns: list[int], names: list[int]) -> bool:
    """Not "cups 1" beside "trick shots". A header may also be blank, or have a slip in it."""
    seats = {each for at in names for each in english_words(contents.headers[at])}
    said = (without_numbers(english_words(contents.headers[at])) for at in columns)
    return len({tuple(each for each in one if each not in seats) for one in said} - {()}) <= 2


def _of_listed(contents: Contents, players: Roles) -> Iterator[Outcome]:
    (listed,) = players["player"]
    lists = list(map(name_key, contents.cells(listed)))
    if list_separator(contents.sheet.columns[listed]) == VERSUS:
        numbers = contents.of_kind(Kind.NUMBERS, beside=players)
        scores = [at for at in numbers if hint(contents.headers[at]) == "score"]
        if len(scores) == 2:
            yield Outcome({"score": scores}, Weight.HINTED)
    for at in contents.of_kind(Kind.NAMES, Kind.RESULTS, Kind.OTHER, beside=players):
        header = contents.headers[at]
        rows = [(own, cell) for own, cell in zip(contents.names(at), lists, strict=True) if own]
        if hint(header) == "other" or not rows:
            continue
        if contents.kind(at) is not Kind.NAMES:
            if hint(header) or contents.kind(at) is Kind.RESULTS:
                role = "place" if hint(header) == "place" else "score"
                yield Outcome({role: [at]}, weight_of(header, role))
        elif np.mean([all(name in cell for name in own) for own, cell in rows]) >= 0.7:
            # Several of the names may as well be those who were knocked out, or came late.
            is_one = np.mean([len(own) == 1 for own, _cell in rows]) > 0.8
            weight = Weight.HINTED if is_one else Weight.POSSIBLE
            yield Outcome(
                {"winner": [at]},
                max(weight_of(header, "winner"), weight) if hint(header) else weight,
            )
