"""Once it is known who played: every column, or set of columns, that could say who won."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from palmares.formats.sheets.detect.contents import Contents, Kind
from palmares.formats.sheets.detect.evidence import Outcome, Weight, weight_of
from palmares.formats.sheets.detect.figures import share_of_rankings, total_of
from palmares.formats.sheets.detect.hints import (
    CONCEDED,
    distinguishing_words,
    hint,
    without_numbers,
)
from palmares.formats.sheets.detect.ids import id_columns
from palmares.formats.sheets.detect.lists import VERSUS, list_separator
from palmares.formats.sheets.detect.roles import Roles, Shape, name_columns
from palmares.formats.sheets.detect.runs import runs_of
from palmares.formats.sheets.detect.score_pairs import paired_by_header, paired_by_position
from palmares.formats.sheets.detect.sheet import loose_key
from palmares.formats.sheets.detect.sides import numbered_alike, repeated_share
from palmares.formats.sheets.detect.stakes import is_a_stake, pay_for
from palmares.formats.sheets.vocabulary import english_words
from palmares.formats.values.numbers import read_score, sign
from palmares.formats.values.results import Result, read_result
from palmares.formats.values.words import DRAWN, LOST, NO, WON, YES, word
from palmares.plays.names import name_key

_SHARES = ({"0", "1"}, {"0", "0.5", "1"})
_WHO_FILLS_IT_IN = {"you", "your", "i", "we"}
_OF_A_WIN = {"winner", "wins", "player", "team", "play", "game", "result"}


def outcomes(contents: Contents, shape: Shape, players: Roles) -> list[Outcome]:
    """The weightiest first. `players` also holds the date and other roles that are settled."""
    find = {
        Shape.TWO_SIDES: _of_duels,
        Shape.PARTICIPANTS: _of_participants,
        Shape.NUMBERED: _of_numbered,
        Shape.LISTED: _of_listed,
    }.get(shape)
    found = list(find(contents, players)) if find else []
    return sorted(found, key=lambda outcome: -outcome.weight)


def _named_winners(contents: Contents, players: Roles, names: list[int]) -> Iterator[Outcome]:
    """A column that always repeats one of its row's names."""
    columns = contents.of_kind(contents.kind(names[0]), Kind.OTHER, beside=players)
    columns = [at for at in columns if repeated_share(contents, at, names) >= 0.7]
    has_loser = any("loser" in english_words(contents.headers[at]) for at in columns)
    team = numbered_alike(
        contents, [at for at in columns if hint(contents.headers[at]) == "winner"]
    )
    if team:
        yield Outcome({"winner": team}, Weight.WINNER)
    for at in (at for at in columns if at not in team):
        hinted = hint(contents.headers[at])
        is_a_copy = any(contents.names(at) == contents.names(other) for other in names)
        if hinted not in ("other", "score") and (hinted or not is_a_copy):
            weight = weight_of(contents.headers[at], "winner")
            yield Outcome({"winner": [at]}, weight if hinted or not has_loser else Weight.POSSIBLE)


def _marks(contents: Contents, players: Roles) -> Iterator[tuple[int, bool, Weight]]:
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
        elif contents.kind(at) is Kind.NUMBERS and set(map(sign, written)) in _SHARES:
            yield at, True, Weight.LIKELY
        elif contents.kind(at) is Kind.MARKS:
            spelt_out = any(mark[1:] for mark in written & WON) and written & LOST
            yield at, False, max(weight, Weight.HINTED) if spelt_out else weight


def _marks_of_duels(contents: Contents, players: Roles, own: tuple[str, str]) -> Iterator[Outcome]:
    """A mark is the first side's, unless its header says otherwise. Each side may have one."""
    names = name_columns(players, Shape.TWO_SIDES)
    expected = {each for at in names for each in english_words(contents.headers[at])} | _OF_A_WIN
    expected.add("loser")  # As in "W/L".
    asked: Roles = {}
    for at, is_flag, weight in _marks(contents, players):
        said = set(english_words(contents.headers[at])) - _WHO_FILLS_IT_IN
        role = "draw" if "draw" in said else "score2" if own[1] in said else "score1"
        if is_flag and (role == "draw" or (weight is Weight.WINNER and said <= expected)):
            asked.setdefault(role, [at])
        elif is_flag:
            # "Favourite won" and "won on time" ask something else.
            yield Outcome({role: [at]}, Weight.POSSIBLE if weight is Weight.WINNER else weight)
        elif role != "draw":
            yield Outcome({"result" if role == "score1" else role: [at]}, weight)
    if asked.keys() - {"draw"}:
        yield Outcome(asked, Weight.WINNER)


def _of_duels(contents: Contents, players: Roles) -> Iterator[Outcome]:
    names = name_columns(players, Shape.TWO_SIDES)
    first, second = ([contents.headers[at] for at in players[role]] for role in ("side1", "side2"))
    own = distinguishing_words(first, second) or ("1", "2")
    yield from _named_winners(contents, players, names)
    yield from _marks_of_duels(contents, players, own)
    for at in contents.of_kind(Kind.NAMES, Kind.NUMBERS, beside=players):
        hinted = hint(contents.headers[at])
        calls_a_side = contents.share(at, lambda cell: _calls_a_side(cell, own, first + second))
        # A and B may be groups, and 1 and 2 tables. But neither has a draw.
        written = set(map(word, contents.cells(at))) - {""}
        spelt = len(written) > 1 and (written & DRAWN or min(map(len, written)) > 1)
        # The winner's points are often 1 or 2, but not always. So are one side's wins.
        of_one_side = len(set(own) & set(english_words(contents.headers[at]))) == 1
        if of_one_side or contents.share(at, lambda cell: (read_score(cell) or 0) > 2) > 0.1:
            continue
        if calls_a_side > 0.4 and (
            hinted in ("winner", "result") or not (hinted or _is_a_group(contents, at, names))
        ):
            lettered = written == {"a", "b"} and not contents.headers[at]
            bare = Weight.LIKELY if spelt or lettered else Weight.POSSIBLE
            if any(each[2:] for each in written & DRAWN):
                bare = Weight.HINTED
            yield Outcome({"winner": [at]}, Weight.WINNER if hinted else bare)
    cells = [
        at for at in contents.of_kind(Kind.RESULTS, beside=players)
        if hint(contents.headers[at]) != "other"
    ]  # fmt: skip
    for at in cells:
        yield Outcome({"result": [at]}, weight_of(contents.headers[at], "score"))
    lists_sets = any(
        contents.share(at, lambda cell: (read_result(cell) or Result()).sets) for at in cells
    )
    if len(cells) > 1 and not lists_sets and cells == list(range(cells[0], cells[-1] + 1)):
        numbered = {without_numbers(english_words(contents.headers[at])) for at in cells}
        yield Outcome({"result": cells}, Weight.SCORE if len(numbered) == 1 else Weight.POSSIBLE)
    # Beside ids, other numbers that behave like ids are no evidence.
    by_ids = contents.kind(names[0]) is Kind.NUMBERS and "side1" not in contents.given
    ids = {at for group in id_columns(contents) for at in group} if by_ids else set()
    numbers = [
        at
        for at in contents.of_kind(Kind.NUMBERS, beside=players)
        if all(contents.could_be_scores(at, side) for side in names)
        and hint(contents.headers[at]) in (None, "score", "result", "winner")
        and at not in ids
        and not (by_ids and repeated_share(contents, at, names) > 0.9)
    ]
    paired = list(paired_by_header(contents, numbers, own))
    yield from paired or paired_by_position(contents, numbers, players)


def _is_a_group(contents: Contents, at: int, names: list[int]) -> bool:
    """Whether players keep to one value of this column, on whichever side they are."""
    rows = [
        pair
        for side in names
        for pair in zip(contents.cells(side), contents.cells(at), strict=True)
    ]
    players = {name for name, _value in rows}
    return len(set(rows)) <= 1.2 * len(players) <= 0.6 * len(rows)


def _calls_a_side(cell: str, own: tuple[str, str], headers: list[str]) -> bool:
    said = [each for each in english_words(cell.removesuffix("vote")) if each not in _OF_A_WIN]
    return loose_key(cell) in map(loose_key, headers) or (len(said) == 1 and said[0] in own)


def _of_participants(contents: Contents, players: Roles) -> Iterator[Outcome]:
    runs, player = runs_of(contents, players["play"]), players["player"][0]
    for at, is_flag, weight in _marks(contents, players):
        yield Outcome({"winner" if is_flag else "result": [at]}, weight)
    for at in contents.of_kind(Kind.NAMES, beside=players):
        named = [
            len(winners := {name_key(contents.cells(at)[row]) for row in run} - {""}) == 1
            and winners <= {name_key(contents.cells(player)[row]) for row in run}
            for run in runs
        ]
        if np.mean(named) >= 0.7 and hint(contents.headers[at]) != "other":
            yield Outcome({"winner": [at]}, weight_of(contents.headers[at], "winner"))
    said = {at: set(english_words(contents.headers[at])) for at in contents.free}
    numbers = [
        at for at in contents.of_kind(Kind.NUMBERS, beside=players) if not said[at] & CONCEDED
    ]
    for at in numbers if "team" in players else ():
        if "team" in said[at] and hint(contents.headers[at]) == "score":
            yield Outcome({"score": [at]}, Weight.PLACE)
    paid = {at: contents.numbers(at) for at in numbers if is_a_stake(contents.headers[at])}
    for at in (at for at in numbers if at not in paid):
        if any(pay_for(stakes, contents.numbers(at)) for stakes in paid.values()):
            yield Outcome({"score": [at]}, Weight.WINNER)
    if net := [at for at in numbers if _is_net(contents, at, runs)]:
        yield Outcome({"score": net[-1:]}, Weight.PLACE)
    numbers = [at for at in numbers if at not in net and contents.could_be_scores(at, player)]
    numbers = [
        at for at in numbers if set(map(sign, set(contents.cells(at)))) - {""} not in _SHARES
    ]
    if total := total_of(contents, contents.of_kind(Kind.NUMBERS, beside=players)):
        # No part of a total says who won, even under a header such as "card points".
        numbers = [at for at in numbers if at not in total]
        yield Outcome({"score": total[-1:]}, Weight.SCORE)
    for at in numbers:
        table = np.full((len(runs), max(map(len, runs))), np.nan)
        for play, run in enumerate(runs):
            table[play, : len(run)] = contents.numbers(at)[run]
        if "team" in players:
            table[np.diff(table, prepend=np.nan) == 0] = np.nan
        if outcome := _figures(contents, [at], share_of_rankings(table), len(numbers) == 1):
            yield outcome


def _is_net(contents: Contents, at: int, runs: list[list[int]]) -> bool:
    """What some win, the others lose. A rating's changes do the same, and their header says so."""
    plays = [np.nan_to_num(contents.numbers(at)[run]) for run in runs]
    even = [abs(own.sum()) < 0.02 * np.abs(own).sum() for own in plays]
    return len(runs) > 2 and np.mean(even) >= 0.6 and hint(contents.headers[at]) != "other"


def _of_numbered(contents: Contents, players: Roles) -> Iterator[Outcome]:
    names = players["player"]
    yield from _named_winners(contents, players, names)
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
        and (not _numbered(contents, names) or _one_measure(contents, columns))
        and all(
            contents.could_be_scores(at, name) or contents.kind(at) is Kind.BLANK
            for at, name in zip(columns, names, strict=True)
        )
    ]
    for columns in groups:
        table = np.column_stack([contents.numbers(at) for at in columns])
        rankings = share_of_rankings(table)
        if hint(contents.headers[columns[0]]) == "place" and len(names) > 2:
            # Judges who may give equal ranks do not always give a 1.
            rankings = max(rankings, np.isin(table, range(1, len(names) + 1)).all(axis=1).mean())
        if outcome := _figures(contents, columns, rankings, len(groups) == 1):
            # Beside numbered players and their scores, one more pair may be a referee and a table.
            odd_one = len(numbered_alike(contents, names)) == len(names) - 1
            alone = len(groups) == 1 and "score" in outcome.roles and not odd_one
            yield outcome._replace(weight=max(outcome.weight, Weight.LIKELY)) if alone else outcome


def _numbered(contents: Contents, columns: list[int]) -> bool:
    return columns[-1] < contents.width and numbered_alike(contents, columns) == columns


def _one_measure(contents: Contents, columns: list[int]) -> bool:
    """Not "cups 1" beside "trick shots". A header may also be blank, or have a slip in it."""
    stems = {without_numbers(english_words(contents.headers[at])) for at in columns}
    return len(stems - {()}) <= 2


def _figures(
    contents: Contents, columns: list[int], rankings: float, alone: bool
) -> Outcome | None:
    """Places or scores. A column that could be either kind of figure is not enough on its own."""
    header = contents.headers[columns[0]]
    if hint(header) == "score":
        return Outcome({"score": columns}, weight_of(header, "score"))
    if rankings >= 0.8 and hint(header) != "winner":
        weight = weight_of(header, "place")
        return Outcome({"place": columns}, weight if alone or hint(header) else Weight.POSSIBLE)
    return (
        None
        if hint(header) in ("place", "winner")
        else Outcome({"score": columns}, Weight.POSSIBLE)
    )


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
            yield Outcome({"winner": [at]}, max(weight_of(header, "winner"), Weight.HINTED))
