"""Once it is known who played: every column, or set of columns, that could say who won."""

from collections.abc import Iterator
from itertools import pairwise, product

import numpy as np

from palmares.formats.sheets.detect.contents import Contents, Kind
from palmares.formats.sheets.detect.duel_outcomes import of_duels
from palmares.formats.sheets.detect.evidence import Outcome, Weight, weight_of
from palmares.formats.sheets.detect.figures import share_of_rankings
from palmares.formats.sheets.detect.headers import WINNER_FIRST
from palmares.formats.sheets.detect.hints import (
    CONCEDED,
    hint,
    without_numbers,
)
from palmares.formats.sheets.detect.lists import VERSUS, list_separator
from palmares.formats.sheets.detect.other_figures import total_of
from palmares.formats.sheets.detect.roles import Roles, Shape
from palmares.formats.sheets.detect.running_totals import adds_up
from palmares.formats.sheets.detect.runs import runs_of
from palmares.formats.sheets.detect.shared_names import numbered_alike
from palmares.formats.sheets.detect.sheet import loose_key
from palmares.formats.sheets.detect.stakes import add_up_to_nothing, is_a_stake, pay_for
from palmares.formats.sheets.detect.winner_columns import SHARES, marks, named_losers, named_winners
from palmares.formats.sheets.vocabulary import english_words, is_points, meaning
from palmares.formats.values.numbers import sign
from palmares.plays.names import name_key

_MANY_PARTS = 4
_MOST_TOTALS = 6


def outcomes(contents: Contents, shape: Shape, players: Roles) -> list[Outcome]:
    """The weightiest first. `players` also holds the date and other roles that are settled."""
    find = {
        Shape.TWO_SIDES: of_duels,
        Shape.PARTICIPANTS: _of_participants,
        Shape.NUMBERED: _of_numbered,
        Shape.LISTED: _of_listed,
    }.get(shape)
    found = list(find(contents, players)) if find else []
    found = [one for one in found if not _takes_players(contents, one)]
    if "loser" in shape.roles and all(one.weight < Weight.LIKELY for one in found):
        found += named_losers(contents, players, shape)
    return sorted(found, key=lambda outcome: -outcome.weight)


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
    yield from _numbers_of_participants(contents, players, runs)


def _numbers_of_participants(
    contents: Contents, players: Roles, runs: list[list[int]]
) -> Iterator[Outcome]:
    said = {at: set(english_words(contents.headers[at])) for at in contents.free}
    player, numbers = players["player"][0], contents.of_kind(Kind.NUMBERS, beside=players)
    numbers = [at for at in numbers if not said[at] & CONCEDED]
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
    numbers = [at for at in numbers if set(map(sign, set(contents.cells(at)))) - {""} not in SHARES]
    figures = contents.of_kind(Kind.NUMBERS, beside=players)
    for so_far, own in product(numbers[:_MOST_TOTALS], figures[:_MOST_TOTALS]):
        is_score = hint(contents.headers[own]) != "other" or is_points(contents.headers[own])
        if is_score and so_far in numbers and adds_up(contents, so_far, own, player):
            numbers = [at for at in numbers if at not in (so_far, own)]
            yield Outcome({"score": [own]}, Weight.PLACE)
    if total := total_of(contents, figures):
        # No part of a total says who won, even under a header such as "card points".
        numbers = [at for at in numbers if at not in total]
        *parts, whole = (
            one and one.kind for one in (meaning(contents.headers[at]) for at in total)
        )
        overrules = whole == "score" and whole in parts
        yield Outcome({"score": total[-1:]}, Weight.PLACE if overrules else Weight.SCORE)
    elif whole_play := _parts(contents, players, numbers, runs):
        yield whole_play
        (columns,) = whole_play.roles.values()
        # A set, a round or a category has no say of its own. Another column may be the score.
        if hint(contents.headers[columns[0]]) or numbered_alike(contents, columns):
            numbers = [at for at in numbers if at not in columns]
    for at in numbers:
        table = np.full((len(runs), max(map(len, runs))), np.nan)
        for play, run in enumerate(runs):
            table[play, : len(run)] = contents.numbers(at)[run]
        if "team" in players:
            table[np.diff(table, prepend=np.nan) == 0] = np.nan
        if outcome := _figures(contents, [at], share_of_rankings(table), len(numbers) == 1):
            yield outcome


def _parts(
    contents: Contents, players: Roles, numbers: list[int], runs: list[list[int]]
) -> Outcome | None:
    """Without a total: the points of a duel's sets, or else what may add up to the score."""
    parts = numbered_alike(contents, numbers)
    of_sets = parts and "set" in english_words(contents.headers[parts[0]])
    if of_sets and all(len(run) <= 2 for run in runs):
        return Outcome({"sets": parts}, Weight.SCORE)
    categories = [
        at
        for at in contents.of_kind(Kind.NUMBERS, beside=players)
        if english_words(contents.headers[at])[:1] == ("score",)
    ]
    if len(categories) >= _MANY_PARTS and not any(meaning(contents.headers[n]) for n in categories):
        parts = categories
    elif len(numbers) > 2 and not any(hint(contents.headers[at]) for at in numbers):
        parts = parts or numbers
    return Outcome({"score": parts}, Weight.POSSIBLE) if parts else None


def _is_net(contents: Contents, at: int, runs: list[list[int]]) -> bool:
    """What some win, the others lose. A rating's changes do the same, and their header says so."""
    plays = (contents.numbers(at)[run] for run in runs)
    return len(runs) > 2 and add_up_to_nothing(plays) and hint(contents.headers[at]) != "other"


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
        if outcome := _figures(contents, columns, rankings, len(groups) == 1):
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


def _figures(
    contents: Contents, columns: list[int], rankings: float, alone: bool
) -> Outcome | None:
    """Places or scores. A column that could be either kind of figure is not enough on its own."""
    header = contents.headers[columns[0]]
    if hint(header) == "winner" and not {"legs", "sets"}.isdisjoint(english_words(header)):
        return Outcome({"score": columns}, Weight.HINTED)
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
            # Several of the names may as well be those who were knocked out, or came late.
            is_one = np.mean([len(own) == 1 for own, _cell in rows]) > 0.8
            weight = Weight.HINTED if is_one else Weight.POSSIBLE
            yield Outcome(
                {"winner": [at]},
                max(weight_of(header, "winner"), weight) if hint(header) else weight,
            )
