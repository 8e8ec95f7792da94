"""Every column, or pair of columns, that could say which of two sides won."""

from collections.abc import Iterator

from palmares.formats.sheets.detect.contents import Contents, Kind
from palmares.formats.sheets.detect.evidence import Outcome, Weight, weight_of
from palmares.formats.sheets.detect.hints import (
    distinguishing_words,
    hint,
    without_numbers,
)
from palmares.formats.sheets.detect.ids import id_columns
from palmares.formats.sheets.detect.roles import Roles, Shape, name_columns
from palmares.formats.sheets.detect.score_pairs import paired_by_header, paired_by_position
from palmares.formats.sheets.detect.shared_names import repeated_share
from palmares.formats.sheets.detect.sheet import loose_key
from palmares.formats.sheets.detect.team_scores import by_team_scores
from palmares.formats.sheets.detect.winner_columns import (
    marks,
    named_winners,
    scores_called_by_winners,
)
from palmares.formats.sheets.vocabulary import english_words, is_of_opponents
from palmares.formats.values.numbers import read_score
from palmares.formats.values.results import has_sets, read_result
from palmares.formats.values.words import DRAWN, word

_WHO_FILLS_IT_IN = {"you", "your", "i", "we"}
_OF_A_WIN = {
    "winner",
    "wins",
    "player",
    "team",
    "play",
    "game",
    "result",
    "much",
    "slightly",
    "clearly",
    "better",
}


def _marks_of_duels(contents: Contents, players: Roles, own: tuple[str, str]) -> Iterator[Outcome]:
    """A mark is the first side's, unless its header says otherwise. Each side may have one."""
    names = name_columns(players, Shape.TWO_SIDES)
    expected = {each for at in names for each in english_words(contents.headers[at])} | _OF_A_WIN
    expected.add("loser")  # As in "W/L".
    asked: Roles = {}
    for at, is_flag, weight in marks(contents, players):
        if is_flag and _pairs_with_a_count(contents, at, own):
            continue
        said = set(english_words(contents.headers[at])) - _WHO_FILLS_IT_IN
        if is_flag and said in ({"result", own[0]}, {"result", own[1]}):
            weight = Weight.WINNER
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


def _pairs_with_a_count(contents: Contents, at: int, own: tuple[str, str]) -> bool:
    """If the winner is named first, the other's games are 0 or 1 and look like a yes or no."""
    other_side = {own[0]: own[1], own[1]: own[0]}
    said = english_words(contents.headers[at])
    opposite = tuple(other_side.get(each, each) for each in said)
    return any(
        english_words(contents.headers[other]) == opposite and (contents.numbers(other) > 1).any()
        for other in contents.of_kind(Kind.NUMBERS)
    )


def of_duels(contents: Contents, players: Roles) -> Iterator[Outcome]:
    names = name_columns(players, Shape.TWO_SIDES)
    first, second = ([contents.headers[at] for at in players[role]] for role in ("side1", "side2"))
    own = distinguishing_words(first, second) or ("1", "2")
    yield from named_winners(contents, players, names)
    yield from _marks_of_duels(contents, players, own)
    of_sides = by_team_scores(contents, sorted(names))
    if (of_sides.get("side1"), of_sides.get("side2")) == (players["side1"], players["side2"]):
        yield Outcome({role: of_sides[role] for role in ("score1", "score2")}, Weight.PLACE)
    elif len(names) > 2 and (of_teams := scores_called_by_winners(contents)):
        first_team, second_team = of_teams[:: 1 if names[0] < names[-1] else -1]
        yield Outcome({"score1": [first_team], "score2": [second_team]}, Weight.PLACE)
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
    if len(cells) == 2 and _are_turned(contents, *cells):
        cells = cells[:1] if names[0] < names[-1] else cells[1:]
    for at in cells:
        yield Outcome({"result": [at]}, weight_of(contents.headers[at], "score"))
    lists_sets = any(contents.share(at, has_sets) for at in cells)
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
    # The opponent's score may be in the opponent's own row.
    scores = [at for at in numbers if hint(contents.headers[at]) == "score"]
    is_own = len(scores) == 1 and not is_of_opponents(contents.headers[scores[0]])
    if is_own and any(map(is_of_opponents, second)):
        yield Outcome({"score1": scores}, weight_of(contents.headers[scores[0]], "score"))


def _are_turned(contents: Contents, first: int, second: int) -> bool:
    """Whether each side has the result from its own point of view: 6-4 beside 4-6."""
    rows = zip(*(map(read_result, contents.cells(at)) for at in (first, second)), strict=True)
    pairs = [(own, other) for own, other in rows if own and other and own.first >= 0]
    turned = sum((own.first, own.second) == (other.second, other.first) for own, other in pairs)
    return turned >= 0.9 * len(pairs) > 2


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
