"""The columns that a reading does not use, and what they say against it."""

from palmares.formats.sheets.detect.contents import Contents, Kind
from palmares.formats.sheets.detect.evidence import Reading
from palmares.formats.sheets.detect.hints import hint, is_context, speaks_of_players
from palmares.formats.sheets.detect.roles import DUELS, Shape, name_columns
from palmares.formats.sheets.detect.runs import are_duels
from palmares.formats.sheets.detect.shared_names import (
    columns_of_names,
    numbered_alike,
    repeated_share,
)
from palmares.formats.sheets.vocabulary import meaning, written_words
from palmares.formats.sheets.weighing.trial import Trial
from palmares.plays.names import name_key

ROWS_TO_TELL = 4
FEW_ROWS = 10
MANY_COLUMNS = 4
_OF_PLAYERS = ("nth player", "member", "partner")


def other_figures(contents: Contents, reading: Reading) -> list[int]:
    """The columns of numbers that are not used, and whose headers do not say what they are."""
    return [
        at
        for at in contents.of_kind(Kind.NUMBERS, beside=reading.roles)
        if hint(header := contents.headers[at]) != "other" and not is_context(header)
    ]


def players_left_out(contents: Contents, reading: Reading) -> int | None:
    """A column that names players, and others than those who were read."""
    roles, shape = reading.roles, reading.shape
    if shape not in (*DUELS, Shape.NUMBERED, Shape.PER_PLACE, Shape.PARTICIPANTS):
        return None
    used = name_columns(roles, shape) + roles.get("team", [])
    if shape is Shape.PER_PLACE:
        # One more column of the same people may be the host's, but hardly two.
        others = [
            at
            for at in columns_of_names(contents)
            if at not in used and leaves_out_a_side(contents, [at], used)
        ]
        return others[-1] if len(others) > 1 else None
    for at in contents.of_kind(Kind.NAMES, Kind.RESULTS, beside=roles):
        if shape in DUELS and (
            _has_partners(contents, at, used)
            or _plays_alone(contents, at, used)
            or _evens_the_sides(contents, at, used)
        ):
            return at
        if not (found := meaning(contents.headers[at])):
            continue
        of_opponents = found.side == "opponent" and found.kind == "nth team"
        if shape is Shape.PARTICIPANTS:
            if of_opponents and not are_duels(contents, roles["play"], at):
                return at
        elif (of_opponents or found.kind in _OF_PLAYERS) and not _describes(contents, at, used):
            return at
    return None


def _has_partners(contents: Contents, at: int, players: list[int]) -> bool:
    """A single's name may be doubled. This column mostly does that, but at times names another."""
    rows = list(zip(*map(contents.cells, [at, *players]), strict=True))
    doubled = max(sum(row[0] == row[n] for row in rows) for n in range(1, len(players) + 1))
    known = {name for _own, *names in rows for name in names} - {""}
    others = sum(own in known and own not in names for own, *names in rows)
    return others > 1 and 2 * doubled > len(rows) and doubled + others > 0.95 * len(rows)


def _evens_the_sides(contents: Contents, at: int, players: list[int]) -> bool:
    """Beside two against one, a fourth column of the same people is more likely a partner's."""
    is_next = len(players) == 3 and at == max(players) + 1
    return is_next and leaves_out_a_side(contents, [at], players)


def _plays_alone(contents: Contents, at: int, players: list[int]) -> bool:
    """A declarer stands before "defender 1" and "defender 2", who did not meet each other."""
    return (
        numbered_alike(contents, players) == players
        and at == min(players) - 1
        and at in columns_of_names(contents)
        and not any(speaks_of_players(contents.headers[n]) for n in players)
        and leaves_out_a_side(contents, [at], players)
    )


def _describes(contents: Contents, at: int, players: list[int]) -> bool:
    """It repeats the row's names, or says the same of a player in each row, as a full name does."""
    rows = [row for row, cell in enumerate(contents.cells(at)) if cell]

    def goes_with(player: int) -> bool:
        names = contents.cells(player)
        pairs = {(names[row], contents.cells(at)[row]) for row in rows}
        known = {name for name, _cell in pairs}
        return 2 * (len(pairs) - len(known)) <= len(rows) - len(known)

    return repeated_share(contents, at, players) > 0.7 or any(map(goes_with, players))


def leaves_out_a_side(contents: Contents, unused: list[int], players: list[int]) -> bool:
    """A column that is left out has the same names, and they are not those of its row."""
    names = {cell for at in players for cell in contents.cells(at)}
    return any(
        contents.share(at, names.__contains__) > 0.3 and repeated_share(contents, at, players) < 0.1
        for at in unused
    )


def lacks_partners(contents: Contents, trial: Trial) -> bool:
    """Under "opponent" there is often a pair, and on the other side never."""
    roles = trial.reading.roles
    if trial.reading.shape is not Shape.TWO_SIDES or len(roles["side1"]) > 1:
        return False
    # Under "opponents", one may well play against two, as in Skat.
    if [written_words(contents.headers[at])[-1:] for at in roles["side2"]] != [("opponent",)]:
        return False
    sizes = [len(one.players) for one in trial.results.values()]
    own = set(map(name_key, contents.cells(roles["side1"][0]))) - {""}
    are_single = own <= set(map(name_key, trial.players))
    return are_single and sizes.count(3) > max(2, 0.2 * len(sizes))
