"""Who played, where each row is a play: columns that share a recurring set of names are sides."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from palmares.formats.sheets.detect.contents import Contents, Kind
from palmares.formats.sheets.detect.evidence import Certainty, Players
from palmares.formats.sheets.detect.halves import halves, own_words
from palmares.formats.sheets.detect.hints import (
    distinguishing_words,
    hint,
    speaks_of_players,
)
from palmares.formats.sheets.detect.ids import beyond_chance, id_columns
from palmares.formats.sheets.detect.lists import VERSUS, list_separator
from palmares.formats.sheets.detect.roles import Shape
from palmares.formats.sheets.detect.shared_names import (
    columns_of_names,
    is_of_winners,
    numbered_alike,
    players_among,
    repeated_share,
    shared_names,
    with_their_like,
)
from palmares.formats.sheets.vocabulary import BEAT_WORDS, english_words, is_of_opponents, meaning
from palmares.formats.values.words import word

_DUEL = re.compile(r"\D.* - \D.*")
_ROWS_TO_SEE_ALL_NAMES = 8


def in_rows(contents: Contents, seats: list[int]) -> Iterator[Players]:
    """The ways in which a row could hold a play's players. `seats` are headed as such."""
    columns = columns_of_names(contents)
    groups = shared_names(contents)
    if len(seats) > 2:
        groups = [seats, *(group for group in groups if set(group) > set(seats))]
    for group in groups:
        certainty, rest = _certainty(contents, group), _other_names(contents, group)
        # Partners may never change places, and in a few rows they hardly can.
        unsure = len(contents) < _ROWS_TO_SEE_ALL_NAMES or rest in groups
        if unsure and len(rest) > (len(group) == 2) and certainty is Certainty.SHARED_NAMES:
            yield from _with_or_without_referee(contents, sorted(group + rest), certainty)
        yield from _with_or_without_referee(contents, group, certainty)
    yield from _by_ids(contents)
    if (pair := _called_by_winners(contents, columns)) and pair not in groups:
        yield Players(Shape.TWO_SIDES, {"side1": pair[:1], "side2": pair[1:]}, Certainty.RUNS)
    if pair := _beside_opponents(contents, columns):
        yield Players(Shape.TWO_SIDES, {"side1": pair[:1], "side2": pair[1:]}, Certainty.HEADERS)
    if not groups:
        # In a cup's first round, or where one team is always at home, no name is in both.
        plain = [at for at in columns if not is_of_winners(contents, at)]
        pairs = [list(pair) for pair in pairwise(plain) if are_alike(contents, *pair)]
        for pair in pairs or [plain][: len(plain) == 2]:
            sure = pairs or _always_meet(contents, *pair)
            yield from _arrangements(contents, pair, Certainty.RUNS if sure else Certainty.WEAK)
        for own, other in pairwise(plain) if len(plain) > 2 and not pairs else ():
            # Beside a ground or a league, the sides may be the two that a result follows or parts.
            # One club's own record names it in every row.
            of_one_club = len(set(contents.cells(own))) <= 3
            opposed = of_one_club and is_of_opponents(contents.headers[other])
            if opposed or _have_a_result(contents, own, other):
                yield Players(Shape.TWO_SIDES, {"side1": [own], "side2": [other]}, Certainty.ASK)
    for at in contents.of_kind(Kind.NAMES):
        separator = list_separator(contents.sheet.columns[at])
        is_a_duel = contents.of_kind(Kind.RESULTS) and contents.share(at, _DUEL.fullmatch) > 0.9
        hinted = (
            separator == VERSUS
            or speaks_of_players(contents.headers[at])
            or (is_a_duel and len(columns) < 2)
            or any(
                is_of_winners(contents, n) and repeated_share(contents, n, [at]) > 0.9
                for n in columns
            )
        )
        if separator and (hinted or at in columns) and not any(at in one for one in groups):
            certainty = Certainty.RUNS if hinted else Certainty.WEAK
            yield Players(Shape.LISTED, {"player": [at]}, certainty)


def _with_or_without_referee(
    contents: Contents, group: list[int], certainty: Certainty
) -> Iterator[Players]:
    yield from _arrangements(contents, group, certainty)
    alike = numbered_alike(contents, group)
    if 1 < len(alike) == len(group) - 1 and not is_of_opponents(contents.headers[alike[0]]):
        # The other may be a referee.
        yield from _arrangements(contents, alike, _certainty(contents, alike))


def _called_by_winners(contents: Contents, columns: list[int]) -> list[int]:
    """The two columns whose headers another's cells give as the winner, as "Aff" and "Neg"."""
    for at in (at for at in contents.of_kind(Kind.NAMES) if is_of_winners(contents, at)):
        said = Counter(map(word, contents.cells(at)))
        headers = ((word(contents.headers[n]), n) for n in columns)
        called = {header: n for header, n in headers if header and header in said}
        if len(called) == 2 and sum(said[one] for one in called) > 0.7 * len(contents):
            return list(called.values())
    return []


def _beside_opponents(contents: Contents, columns: list[int]) -> list[int]:
    """The column that has a score of its own, as "agent" has "agent wins", and its opponents."""
    said = [english_words(header) for header in contents.headers[: contents.width]]
    opponents = [at for at in columns if said[at] == ("opponent",)]
    owners = {one[:-1] for one in said if one[1:] and one[-1] in ("score", "points", "wins")}
    own = [at for at in columns if said[at] in owners and at not in opponents]
    own = [at for at in own if not is_of_winners(contents, at)]
    return own + opponents if len(own) == len(opponents) == 1 else []


def _by_ids(contents: Contents) -> Iterator[Players]:
    numbers = contents.of_kind(Kind.NUMBERS)
    for found in id_columns(contents):
        group = with_their_like(contents, found)
        winners = [
            at for at in numbers if at not in group and repeated_share(contents, at, group) > 0.9
        ]
        group = players_among(contents, group + winners) if winners else group
        sure = winners or beyond_chance(contents, found)
        yield from _arrangements(contents, group, Certainty.RUNS if sure else Certainty.ASK)


def _other_names(contents: Contents, group: list[int]) -> list[int]:
    """The other columns of names that could be partners': no row has one of their names twice."""
    others = [
        at
        for at in columns_of_names(contents)
        if at not in group and not is_of_winners(contents, at)
    ]
    return [at for at in others if repeated_share(contents, at, group + others) < 0.03]


def _always_meet(contents: Contents, first: int, second: int) -> bool:
    """Without a header, the same two names in every row, and then their result."""
    same = len(set(zip(contents.cells(first), contents.cells(second), strict=True))) == 1
    bare = not any(contents.headers) and len(contents) >= _ROWS_TO_SEE_ALL_NAMES
    return same and bare and _have_a_result(contents, first, second)


def _have_a_result(contents: Contents, first: int, second: int) -> bool:
    after = range(first + 1, second) or range(second + 1, min(second + 3, contents.width))
    kinds = [contents.kind(at) for at in after]
    return Kind.RESULTS in kinds[:1] or kinds.count(Kind.NUMBERS) == 2


def are_alike(contents: Contents, first: int, second: int) -> bool:
    """Headers such as "Robot A" and "Robot B"."""
    own = distinguishing_words([contents.headers[first]], [contents.headers[second]])
    return own in (("1", "2"), ("2", "1"))


def _certainty(contents: Contents, group: list[int]) -> Certainty:
    if all(speaks_of_players(contents.headers[at]) for at in group):
        return Certainty.HEADERS
    if contents.cells(group[0]).count("") > 0.3 * len(contents):
        return Certainty.ASK  # Seats fill from the left. These may be each player's own columns.
    # Decks and characters also recur, but both sides may choose the same.
    twice = len(group) == 2 and repeated_share(contents, group[0], group) > 0.03
    return Certainty.WEAK if twice else Certainty.SHARED_NAMES


def _arrangements(contents: Contents, group: list[int], certainty: Certainty) -> Iterator[Players]:
    winners = [at for at in group if hint(contents.headers[at]) == "winner"]
    # WO and WD beside LO and LD are the winners' and the losers' offence and defence.
    short = [header[:1] for at in group if len(header := contents.headers[at].lower()) == 2]
    if sorted(short) == ["l", "l", "w", "w"] and len(group) == 4:
        winners = [at for at, letter in zip(group, short, strict=True) if letter == "w"]
    others = [at for at in group if at not in winners]
    if len(winners) == 1 < len(others):
        yield Players(Shape.NUMBERED, {"player": group, "winner": winners}, certainty)
    elif winners and others:
        said = {each for at in others for each in english_words(contents.headers[at])}
        # On a form, a "preferred partner" has beaten nobody.
        of_partners = all("partner" in english_words(contents.headers[at]) for at in winners)
        is_told = not said.isdisjoint(("loser", "opponent", "player", "team"))
        if (certainty is Certainty.WEAK or of_partners) and not is_told:
            certainty = Certainty.ASK
        yield Players(Shape.WINNER_LOSER, {"winner": winners, "loser": others}, certainty)
    elif (
        1
        < len(opponents := [at for at in group if is_of_opponents(contents.headers[at])])
        < len(group)
    ):
        # A declarer plays against both, and at a table of Magic each plays alone.
        own = [at for at in group if at not in opponents]
        yield Players(Shape.TWO_SIDES, {"side1": own, "side2": opponents}, Certainty.ASK)
        yield from _without_winner(contents, group, certainty)
    elif beaten := _after_the_word_beat(contents, group):
        first = [at for at in group if at not in beaten]
        yield Players(Shape.WINNER_LOSER, {"winner": first, "loser": beaten}, Certainty.HEADERS)
    else:
        yield from _without_winner(contents, group, certainty)


def _after_the_word_beat(contents: Contents, group: list[int]) -> list[int]:
    for between in range(group[0] + 1, group[-1]):
        if contents.share(between, lambda cell: word(cell) in BEAT_WORDS) == 1:
            return [at for at in group if at > between]
    return []


def _without_winner(
    contents: Contents, group: list[int], certainty: Certainty
) -> Iterator[Players]:
    if len(group) > 2 and not _are_two_teams(contents, group):
        yield Players(Shape.NUMBERED, {"player": group}, certainty)
    if len(group) == 3 and _have_a_result(contents, *group[:2]) and group[2] > group[1] + 1:
        # Whoever stands beyond the result kept the score.
        yield Players(Shape.TWO_SIDES, {"side1": group[:1], "side2": group[1:2]}, certainty)
    if len(group) % 2 == 0:
        first, second, clear = halves(contents, group)
        if own_words(contents, first, second) in (("2", "1"), ("away", "home")):
            first, second = second, first
        roles = {"side1": first, "side2": second}
        yield Players(Shape.TWO_SIDES, roles, certainty if clear else Certainty.ASK)


def _are_two_teams(contents: Contents, group: list[int]) -> bool:
    """By their headers. Where each winner has a column, those say who was with whom."""
    found = [meaning(contents.headers[at]) for at in group]
    sides = {one.side if one and one.kind == "member" else "" for one in found}
    has_winners = any(hint(header) == "winner" for header in contents.headers)
    return len(sides) == 2 and "" not in sides and not has_winners
