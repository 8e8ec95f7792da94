"""Once it is known who played: every column, or set of columns, that could say who won."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise

import numpy as np

from palmares.formats.sheets.detect.contents import Contents, Kind
from palmares.formats.sheets.detect.evidence import Outcome, Weight
from palmares.formats.sheets.detect.figures import share_of_rankings
from palmares.formats.sheets.detect.roles import Roles, Shape, name_columns
from palmares.formats.sheets.detect.runs import runs_of
from palmares.formats.sheets.detect.sheet import loose_key
from palmares.formats.sheets.detect.sides import repeated_share
from palmares.formats.sheets.vocabulary import distinguishing_words, english_words, hint, meaning
from palmares.formats.values.numbers import sign
from palmares.formats.values.words import LOST, NO, WON, YES, word
from palmares.plays.names import name_key

_SHARES = ({"0", "1"}, {"0", "0.5", "1"})
_NOT_A_SIDE = {"winner", "loser"}
_ONE_OF_SEVERAL = {"set", "game", "round", "play", "half"}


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


def weight_of(header: str, role: str) -> Weight:
    """For a column whose cells fit this role."""
    found, hinted = meaning(header), hint(header)
    if role == "place" and hinted == "place":
        certain = found and english_words(header)[-1] == "place"
        return Weight.PLACE if certain else Weight.RANK if found else Weight.HINTED
    if role in ("winner", "result") and hinted in ("winner", "result"):
        return Weight.WINNER
    if role != "place" and hinted in ("score", "result"):
        return Weight.SCORE if found else Weight.HINTED
    return Weight.LIKELY


def _named_winners(contents: Contents, players: Roles, names: list[int]) -> Iterator[Outcome]:
    """A column that always repeats one of its row's names."""
    for at in contents.of_kind(Kind.NAMES, beside=players):
        header = contents.headers[at]
        if hint(header) == "other" or repeated_share(contents, at, names) < 0.7:
            continue
        is_a_copy = any(contents.names(at) == contents.names(other) for other in names)
        if hint(header) or not is_a_copy:
            yield Outcome({"winner": [at]}, weight_of(header, "winner"))


def _marks(contents: Contents, players: Roles, role: str) -> Iterator[Outcome]:
    """W and L speak for themselves. Yes and no, or 1 and 0, answer what the header asks."""
    for at in contents.of_kind(Kind.MARKS, Kind.NUMBERS, Kind.NAMES, beside=players):
        written = set(map(word, set(contents.cells(at)))) - {""}
        weight, flags = weight_of(contents.headers[at], "winner"), written <= YES | NO
        if hint(contents.headers[at]) == "other":
            continue
        if flags and hint(contents.headers[at]) == "winner":
            yield Outcome({role: [at]}, weight)
        elif contents.kind(at) is Kind.NUMBERS and set(map(sign, written)) in _SHARES:
            # Any yes or no is written as 1 or 0, but only a draw as a half.
            yield Outcome({role: [at]}, Weight.LIKELY if len(written) > 2 else Weight.POSSIBLE)
        elif contents.kind(at) is Kind.MARKS and not flags:
            spelt_out = any(mark[1:] for mark in written & WON) and written & LOST
            yield Outcome({"result": [at]}, max(weight, Weight.HINTED) if spelt_out else weight)


def _of_duels(contents: Contents, players: Roles) -> Iterator[Outcome]:
    names = name_columns(players, Shape.TWO_SIDES)
    first, second = ([contents.headers[at] for at in players[role]] for role in ("side1", "side2"))
    own = distinguishing_words(first, second) or ("1", "2")
    yield from _named_winners(contents, players, names)
    for outcome in _marks(contents, players, "score1"):
        # A mark is the first side's, unless its header says otherwise.
        ((at,),) = outcome.roles.values()
        if own[1] not in english_words(contents.headers[at]):
            yield outcome
    for at in contents.of_kind(Kind.NAMES, Kind.NUMBERS, beside=players):
        header = contents.headers[at]
        by_header = contents.share(
            at, lambda cell: loose_key(cell) in map(loose_key, first + second)
        )
        by_word = contents.share(at, lambda cell: not set(own).isdisjoint(english_words(cell)[-1:]))
        if by_header > 0.3 and all(first) and hint(header) != "other":
            yield Outcome({"winner": [at]}, weight_of(header, "winner"))
        elif by_word > 0.6 and hint(header) in (None, "winner", "result"):
            yield Outcome({"winner": [at]}, Weight.WINNER if hint(header) else Weight.POSSIBLE)
    cells = [
        at for at in contents.of_kind(Kind.RESULTS, beside=players)
        if hint(contents.headers[at]) != "other"
    ]  # fmt: skip
    for at in cells:
        yield Outcome({"result": [at]}, weight_of(contents.headers[at], "score"))
    if len(cells) > 1 and cells == list(range(cells[0], cells[-1] + 1)):
        numbered = {_without_numbers(english_words(contents.headers[at])) for at in cells}
        yield Outcome({"result": cells}, Weight.SCORE if len(numbered) == 1 else Weight.POSSIBLE)
    numbers = [
        at
        for at in contents.of_kind(Kind.NUMBERS, beside=players)
        if all(contents.could_be_scores(at, side) for side in names)
        and hint(contents.headers[at]) in (None, "score", "result")
    ]
    paired = list(_paired_by_header(contents, numbers, own))
    yield from paired or _paired_by_position(contents, numbers, players)


def _without_numbers(words: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(each for each in words if not each.isdecimal())


def _paired_by_header(
    contents: Contents, numbers: list[int], own: tuple[str, str]
) -> Iterator[Outcome]:
    """Headers that differ in one word, as the sides' do. Numbered pairs of them are sets."""
    pairs = defaultdict(list)
    for pair in combinations(numbers[:30], 2):
        first, second = (english_words(contents.headers[at]) for at in pair)
        differing = [at for at, (a, b) in enumerate(zip(first, second, strict=False)) if a != b]
        if len(first) != len(second) or len(differing) != 1:
            continue
        (at,) = differing
        words, rest = (first[at], second[at]), first[:at] + first[at + 1 :]
        counts_sets = at and first[at - 1] in _ONE_OF_SEVERAL and words[0].isdecimal()
        in_order, turned = (words[0] == a or words[1] == b for a, b in (own, own[::-1]))
        if not rest and (words[0].isdecimal() or {*words} != {*own}):
            continue
        if counts_sets or _NOT_A_SIDE & set(words) or (words[0].isdecimal() and {*words} != {*own}):
            continue
        if in_order or turned or (len(numbers) == 2 and hint(contents.headers[pair[0]])):
            pairs[_without_numbers(rest), at].append(pair[::-1] if turned else pair)
    # In "g1 a, g1 b, g2 a, g2 b", both numbers could be the side's. Partners stand side by side.
    for found in pairs.values():
        if len(found) == 1 or all(abs(first - second) == 1 for first, second in found):
            first, second = map(list, zip(*found, strict=True))
            outcome = _scores(contents, first, second, Weight.LIKELY)
            # Undated, and among other figures, they may be a season's totals for each pair.
            among_others = len(numbers) > 2 * len(found) and not contents.of_kind(Kind.DATES)
            doubtful = among_others and outcome.weight is Weight.LIKELY
            yield outcome._replace(weight=Weight.POSSIBLE) if doubtful else outcome


def _paired_by_position(
    contents: Contents, numbers: list[int], players: Roles
) -> Iterator[Outcome]:
    """Numbers beside each side, or side by side. They are likely scores if there are no others."""
    first, second = sorted((players["side1"], players["side2"]))
    turned = first is not players["side1"]
    beside = [
        (first[-1] + 1, second[-1] + 1),
        (first[0] - 1, second[0] - 1),
        (first[-1] + 1, second[0] - 1),
    ]
    found = [[a, b] for a, b in beside if a != b and a in numbers and b in numbers]
    blocks = np.split(numbers, np.flatnonzero(np.diff(numbers) > 1) + 1) if numbers else []
    # "Ana, Bo, 3, vs, 1" has no block, so two numbers alone are a pair wherever they stand.
    found = found or [block.tolist() for block in blocks if len(block) % 2 == 0]
    alone = len(found) == 1 and len(found[0]) == 2
    for block in found or [numbers][: len(numbers) == 2]:
        hinted = all(hint(contents.headers[at]) for at in block)
        # Under headers that say nothing, only the place beside the names speaks for scores.
        untitled = not any(contents.headers[at] for at in block)
        likely = alone and (hinted or untitled or tuple(block) in beside)
        likely |= len(found) == 1 and _look_like_scores(
            contents, block, alone and len(numbers) == 2
        )
        own, other = (block[1::2], block[::2]) if turned else (block[::2], block[1::2])
        outcome = _scores(contents, own, other, Weight.LIKELY)
        yield outcome if likely else outcome._replace(weight=Weight.POSSIBLE)


def _look_like_scores(contents: Contents, block: list[int], only_numbers: bool) -> bool:
    """Whether most games are played to one total, or two lone columns hold the same few numbers."""
    own, other = (
        np.concatenate([contents.numbers(at) for at in block[side::2]]) for side in (0, 1)
    )
    played = (own + other > 0) & (own != other)
    if played.sum() < 8:
        return False
    _totals, counts = np.unique(np.maximum(own, other)[played], return_counts=True)
    to_one_total = counts.max() >= 0.6 * played.sum() >= 0.5 * np.sum(own + other > 0)
    alike = (
        0.25 <= np.mean((own > other)[played]) <= 0.75 and np.nanmin(own) == np.nanmin(other) == 0
    )
    return bool(
        (to_one_total and len(set(np.minimum(own, other)[played])) > 1) or (only_numbers and alike)
    )


def _scores(contents: Contents, first: list[int], second: list[int], least: Weight) -> Outcome:
    weight = max(least, min(weight_of(contents.headers[at], "score") for at in first + second))
    own, other = contents.numbers(first[0]), contents.numbers(second[0])
    # Rows of 1 and 2 may be places, and rows of 8 and -8 are a rating's changes.
    doubtful = ((own + other == 3) & (own * other == 2)).all() or (own == -other).all()
    if weight is Weight.LIKELY and doubtful:
        weight = Weight.POSSIBLE
    return Outcome({"score1": first, "score2": second}, weight)


def _of_participants(contents: Contents, players: Roles) -> Iterator[Outcome]:
    runs, player = runs_of(contents, players["play"]), players["player"][0]
    yield from _marks(contents, players, "winner")
    for at in contents.of_kind(Kind.NAMES, beside=players):
        named = [
            len(winners := {name_key(contents.cells(at)[row]) for row in run} - {""}) == 1
            and winners <= {name_key(contents.cells(player)[row]) for row in run}
            for run in runs
        ]
        if np.mean(named) >= 0.7 and hint(contents.headers[at]) != "other":
            yield Outcome({"winner": [at]}, weight_of(contents.headers[at], "winner"))
    numbers = contents.of_kind(Kind.NUMBERS, beside=players)
    numbers = [at for at in numbers if contents.could_be_scores(at, player)]
    numbers = [
        at for at in numbers if set(map(sign, set(contents.cells(at)))) - {""} not in _SHARES
    ]
    for at in numbers:
        table = np.full((len(runs), max(map(len, runs))), np.nan)
        for play, run in enumerate(runs):
            table[play, : len(run)] = contents.numbers(at)[run]
        if "team" in players:
            table[np.diff(table, prepend=np.nan) == 0] = np.nan
        if outcome := _figures(contents, [at], share_of_rankings(table), len(numbers) == 1):
            yield outcome


def _of_numbered(contents: Contents, players: Roles) -> Iterator[Outcome]:
    names = players["player"]
    yield from _named_winners(contents, players, names)
    step = min(after - before for before, after in pairwise(sorted(names)))
    taken = {at for columns in players.values() for at in columns}
    # Each player's number is as far from their name: beside it, or in a block after all names.
    offsets = [*range(1, step), *range(1 - step, 0)] or range(
        len(names), contents.width, len(names)
    )
    groups = [
        columns
        for columns in ([at + offset for at in names] for offset in offsets)
        if all(at in contents.free and at not in taken for at in columns)
        and contents.kind(columns[0]) is Kind.NUMBERS
        and all(
            contents.could_be_scores(at, name) or contents.kind(at) is Kind.BLANK
            for at, name in zip(columns, names, strict=True)
        )
    ]
    for columns in groups:
        rankings = share_of_rankings(np.column_stack([contents.numbers(at) for at in columns]))
        if outcome := _figures(contents, columns, rankings, len(groups) == 1):
            alone = len(groups) == 1 and "score" in outcome.roles
            yield outcome._replace(weight=max(outcome.weight, Weight.LIKELY)) if alone else outcome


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
