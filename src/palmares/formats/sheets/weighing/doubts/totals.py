"""Standings and statistics have the headers of a log. What shows that a row sums up plays?"""

import numpy as np

from palmares.formats.sheets.detect.contents import Contents, Kind
from palmares.formats.sheets.detect.evidence import Reading
from palmares.formats.sheets.detect.hints import is_context
from palmares.formats.sheets.detect.roles import DUELS, Roles, Shape, name_columns
from palmares.formats.sheets.detect.runs import runs_of, says_play
from palmares.formats.sheets.vocabulary import Words, english_words, is_bare_id, written_words
from palmares.formats.sheets.weighing.doubts.left_out import (
    FEW_ROWS,
)
from palmares.formats.values.numbers import read_number
from palmares.formats.values.words import words

WINS, LOSSES = (("wins",), ("winner",)), (("losses",), ("loss",), ("loser",))
_VERBS = words("w, l, won, lost, win, lose, gewonnen, verloren, выиграл, проиграл")
_COUNTS = (("count",), ("n",), ("wins",), ("times",), ("won",))
_SHARE = {"rate", "ratio", "pct", "percent", "percentage"}


def are_totals(contents: Contents, reading: Reading) -> bool:
    """Whether each row sums up someone's plays, as in a league's table."""
    roles, names = reading.roles, name_columns(reading.roles, reading.shape)
    unused = contents.of_kind(Kind.NUMBERS, beside=roles)
    has_share = sum(map(_is_share_of_wins, contents.headers)) == 1
    if reading.shape is Shape.PARTICIPANTS:
        return _are_tables(contents, roles, has_share)
    if reading.shape is Shape.WINNER_LOSER and _list_both_ways(contents, roles, unused):
        return True
    if reading.shape is Shape.TWO_SIDES and _are_partners(contents, names, unused):
        return True
    if reading.shape in DUELS and roles.keys().isdisjoint(("play", "date")):
        has_record = _count(contents, WINS, unused) and _count(contents, LOSSES, unused)
        if has_record or has_share or _count_meetings(contents, roles):
            return True
    if reading.shape not in DUELS or not all(_holds_figures(contents, at) for at in names):
        return False
    if all(contents.share(at, lambda cell: cell.endswith("%")) > 0.5 for at in names):
        return True
    # Counts are often equal, but nobody plays against themselves.
    own, other = (contents.cells(at) for at in (names[0], names[-1]))
    if sum(a == b != "" for a, b in zip(own, other, strict=True)) > max(2, 0.05 * len(own)):
        return True
    if _count_results(contents, names):
        return True
    return any(at < min(names) for at in _names_of_rows(contents, roles, len(contents)))


def _are_partners(contents: Contents, names: list[int], unused: list[int]) -> bool:
    """Nobody has a second row, and each row counts its wins and the games that it has played."""
    players = [cell for at in names for cell in contents.cells(at) if cell]
    has_wins = any(english_words(header) in WINS for header in contents.headers)
    has_played = any(written_words(contents.headers[at])[-1:] == ("played",) for at in unused)
    return has_wins and has_played and len(set(players)) == len(players)


def _list_both_ways(contents: Contents, roles: Roles, unused: list[int]) -> bool:
    """Each pair is there in both orders, beside how often the first won, which is often never."""
    pairs = set(zip(*(contents.cells(roles[role][0]) for role in ("winner", "loser")), strict=True))
    both_ways = sum(pair[::-1] in pairs for pair in pairs) > 0.9 * len(pairs)
    return both_ways and any(
        written_words(contents.headers[at]) in _COUNTS and contents.share(at, "0".__eq__) > 0.1
        for at in unused
    )


def _count_results(contents: Contents, sides: list[int]) -> bool:
    """Whether "won" and "lost" follow someone's name. Ids stand under "winner" and "loser"."""
    said = {each for at in sides for each in written_words(contents.headers[at])}
    return (
        bool(said)
        and said <= _VERBS
        and any(
            at < min(sides) and not is_context(contents.headers[at])
            for at in contents.of_kind(Kind.NAMES)
        )
    )


def _count_meetings(contents: Contents, roles: Roles) -> bool:
    """A match is played to a target. Here each pair has one row, with any number of wins."""
    counts = [*roles.get("score1", ()), *roles.get("score2", ())]
    if len(contents) < FEW_ROWS or not _count(contents, WINS, counts):
        return False
    most = np.fmax.reduce([contents.numbers(at) for at in counts])
    return len(set(most[most > 0])) > FEW_ROWS


def _are_tables(contents: Contents, roles: Roles, has_share: bool) -> bool:
    """Whether each run of rows is a table of standings, or one person's figures."""
    if "play" in contents.given:
        return False
    runs, names = runs_of(contents, roles["play"]), contents.cells(roles["player"][0])
    always_the_same = len({tuple(names[row] for row in run) for run in runs}) == 1
    if (
        always_the_same
        and roles.keys().isdisjoint(("date", "winner", "result"))
        and len(runs) > 2 * FEW_ROWS
    ):
        return bool(_names_of_rows(contents, roles, len(runs)))
    key = [at for at in roles["play"] if not is_bare_id(contents.headers[at])]
    if says_play(contents, key):
        # With wins and losses, points alone are only a part of each player's record.
        figures = contents.of_kind(Kind.NUMBERS, beside=roles)
        has_record = _count(contents, WINS, figures) and _count(contents, LOSSES, figures)
        return has_record and roles.keys().isdisjoint(("place", "winner", "result"))
    # Each night's table is a play. A season's is not, though it may have the date of the day.
    if len(runs) > 1 and any(contents.kind(at) is Kind.DATES for at in key):
        return has_share and "place" not in roles
    return has_share or _count(contents, WINS + LOSSES, contents.of_kind(Kind.NUMBERS))


def _names_of_rows(contents: Contents, roles: Roles, plays: int) -> list[int]:
    """Columns with another name for each play, whose figures these are. A play's id has digits."""
    return [
        at
        for at in contents.of_kind(Kind.NAMES, beside=roles)
        if not is_context(contents.headers[at])
        and 0.9 * plays < len(set(contents.cells(at))) <= plays
        and contents.share(at, has_digits) < 0.5
    ]


def _count(contents: Contents, headers: tuple[Words, ...], columns: list[int]) -> bool:
    """Whether one of the columns has one of these headers, and is more than a yes or no."""
    return any(
        english_words(contents.headers[at]) in headers
        and contents.share(at, lambda cell: cell not in ("0", "1")) > 0.3
        for at in columns
    )


def _is_share_of_wins(header: str) -> bool:
    first, *rest = english_words(header) or ("",)
    return first == "winrate" or ((first,) in WINS and len(rest) == 1 and rest[0] in _SHARE)


def _holds_figures(contents: Contents, at: int) -> bool:
    return contents.share(at, lambda cell: read_number(cell.rstrip("% ")) is not None) > 0.8


def has_digits(cell: str) -> bool:
    return any(map(str.isdigit, cell))
