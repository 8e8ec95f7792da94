"""Are the columns that a reading takes for names those of the players?"""

import re
from collections import Counter

import numpy as np

from palmares.arrays import Floats
from palmares.formats.sheets.detect.contents import Contents, Kind
from palmares.formats.sheets.detect.hints import speaks_of_players
from palmares.formats.sheets.detect.roles import Roles, Shape, name_columns
from palmares.formats.sheets.detect.shared_names import repeated_share, shared_names
from palmares.formats.sheets.vocabulary import english_words
from palmares.formats.sheets.weighing.doubts.left_out import (
    FEW_ROWS,
    ROWS_TO_TELL,
    leaves_out_a_side,
)
from palmares.formats.sheets.weighing.doubts.player_headers import may_be_no_players
from palmares.formats.sheets.weighing.trial import Trial

_SIGN = re.compile(r" ?[*★⭐🏆👑🥇]$")


def may_have_other_players(contents: Contents, trial: Trial, by_headers: bool) -> bool:
    shape, roles = trial.reading.shape, trial.reading.roles
    if shape is Shape.TWO_SIDES and _are_odd_sides(contents, roles):
        return True
    if _passes_over_most(contents, trial):
        return True
    columns = name_columns(roles, shape)
    are_called_players = all(speaks_of_players(contents.headers[at]) for at in columns)
    is_vouched_for = by_headers or (are_called_players and shape is Shape.PARTICIPANTS)
    if not is_vouched_for and (_nobody_both_wins_and_loses(trial) or _one_loses_all(trial)):
        return True
    if shape not in (Shape.TWO_SIDES, Shape.PER_PLAYER, Shape.NUMBERED):
        return False
    unused = contents.of_kind(Kind.NAMES, beside=roles)
    if shape is Shape.PER_PLAYER:
        only_two = any(_names_only_two(contents, at, columns) for at in unused)
        return only_two or may_be_no_players(contents, trial)
    winners = [at for at in roles.get("winner", ()) if at < contents.width]
    if len(contents) >= FEW_ROWS and any(_names_only_two(contents, at, columns) for at in winners):
        return True
    if are_called_players:
        return False
    if all(contents.kind(at) is Kind.NUMBERS for at in columns):
        return _may_be_no_ids(contents, shape, columns, winners)
    has_headers = any(map(str.isalpha, "".join(contents.headers)))
    return (
        (shape is Shape.NUMBERED and not has_headers and len(unused) > len(columns))
        or _parts_two_like_headers(contents, unused, columns)
        or (not winners and _hold_sides_and_a_winner(contents, unused, columns))
        or (len(contents) < FEW_ROWS and leaves_out_a_side(contents, unused, columns))
        or _has_a_place_too_many(contents, roles.get("place") or roles.get("score", []))
    )


def _passes_over_most(contents: Contents, trial: Trial) -> bool:
    """Most rows have none of these players, although other columns hold names there."""
    shape, roles = trial.reading.shape, trial.reading.roles
    if len(contents) < FEW_ROWS or 2 * trial.plays > len(contents) or shape is Shape.PARTICIPANTS:
        return False
    if not (others := [at for group in shared_names(contents) for at in group]):
        return False
    used, named = (
        np.count_nonzero([list(map(bool, contents.cells(at))) for at in columns], axis=0)
        for columns in (name_columns(roles, shape), others)
    )
    return bool(np.mean((used == 0) & (named > 1)) > 0.5)


def _are_odd_sides(contents: Contents, roles: Roles) -> bool:
    """One is always the larger, or they are only White and Black, or of two kinds."""
    if len(contents) < FEW_ROWS:
        return False
    first, second = roles["side1"], roles["side2"]
    # Spies are always fewer than the resistance, and the winner is one of the two.
    called = {contents.headers[at] for at in first + second}.__contains__
    are_parties = any(contents.share(at, called) > 0.9 for at in roles.get("winner", ()))
    sides, unused = (first, second), contents.of_kind(Kind.NAMES, beside={"": first + second})
    sizes = [sum(np.array(list(map(len, contents.names(at)))) for at in side) for side in sides]
    own, other = ({cell for at in side for cell in contents.cells(at)} - {""} for side in sides)
    gaps = np.abs(sizes[0] - sizes[1])
    said = set(map(english_words, own | other)) if len(own | other) < FEW_ROWS else set()
    are_colours = said == {("home",), ("away",)}
    return bool(
        (np.mean(gaps > 1) > 0.9 and not are_parties)
        or (np.mean(gaps > 0) > 0.9 and len(first) != len(second) and own.isdisjoint(other))
        or (are_colours and len(unused) > 1)
        or (own.isdisjoint(other) and leaves_out_a_side(contents, unused, first + second))
    )


def _nobody_both_wins_and_loses(trial: Trial) -> bool:
    """Then the winners and the losers are two kinds of thing, such as verdicts and names."""
    decided = [one for one in trial.results.values() if not one.drawn]
    winners = {name for one in decided for name in one.first}
    losers = {name for one in decided for name in one.last}
    recur = len(decided) >= max(FEW_ROWS, 2 * len(winners | losers))
    return recur and len(winners) > 1 and winners.isdisjoint(losers)


def marked_name(trial: Trial) -> str:
    """One such as "Ana*", if most plays have just one, and no column names the winner."""
    marked = [sorted(filter(_SIGN.search, one.players)) for one in trial.results.values()]
    alone = [names[0] for names in marked if len(names) == 1]
    is_usual = len(alone) > max(2, 0.8 * len(marked)) and "winner" not in trial.reading.roles
    return alone[0] if is_usual and len(set(alone)) > 1 else ""


def _one_loses_all(trial: Trial) -> bool:
    """Such a name is more likely that of whoever entered the rows."""
    losses = Counter(one.last for one in trial.results.values() if not one.drawn)
    is_duel = trial.reading.shape is Shape.TWO_SIDES and len(trial.players) > 3
    return is_duel and FEW_ROWS <= 0.95 * losses.total() <= max(losses.values())


def _may_be_no_ids(
    contents: Contents, shape: Shape, players: list[int], winners: list[int]
) -> bool:
    """Any numbers can pass for ids in a few rows, or among many sides. Plays count up from 1."""
    if any(repeated_share(contents, at, players) > 0.9 for at in winners):
        return False
    ids = [contents.numbers(at) for at in players]
    counts_up = any(own[0] == 1 and (np.diff(own) >= 0).all() for own in ids)
    return shape is Shape.NUMBERED or len(contents) < FEW_ROWS or counts_up


def _parts_two_like_headers(contents: Contents, unused: list[int], players: list[int]) -> bool:
    """Such as "bot a" and "bot b", of which only one is taken."""
    stems = [contents.headers[at][:-1] for at in players]
    alone = {stem for stem in stems if len(stem) > 2 and stems.count(stem) == 1}
    return any(contents.headers[at][:-1] in alone for at in unused)


def _hold_sides_and_a_winner(contents: Contents, unused: list[int], players: list[int]) -> bool:
    """One column always repeats one of the others, so those may be the players."""
    for at in unused if len(unused) > 2 else ():
        others = [each for each in unused if each != at]
        if repeated_share(contents, at, others) > 0.9 > repeated_share(contents, at, players):
            return True
    return False


def _names_only_two(contents: Contents, at: int, columns: list[int]) -> bool:
    """A winner is ever one of two headers: only those are sides."""
    said = set(contents.cells(at)) & {contents.headers[each] for each in columns}
    named = contents.share(at, said.__contains__) > 0.7
    full = len(contents) >= ROWS_TO_TELL and all(all(contents.cells(at)) for at in columns)
    return named and full and len(said) <= 2 < len(columns)


def _has_a_place_too_many(contents: Contents, places: list[int]) -> bool:
    """Only without one column do the rows run 1, 2, 3: it is the table, or the minutes."""
    if len(places) < 3 or len(contents) < ROWS_TO_TELL or max(places) >= contents.width:
        return False
    table = np.array([contents.numbers(at) for at in places])

    def share_in_order(figures: Floats) -> float:
        rows = np.sort(figures, axis=0).T
        in_order = (rows == np.arange(1, len(figures) + 1)) | np.isnan(rows)
        return float(in_order.all(axis=1).mean())

    fewer = (share_in_order(np.delete(table, at, axis=0)) for at in range(len(table)))
    return share_in_order(table) < 0.5 and max(fewer) >= 0.9
