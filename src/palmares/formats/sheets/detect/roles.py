"""The shapes of sheet that can be read, and which one a set of roles describes."""

import re
from enum import Enum
from functools import lru_cache

from palmares.errors import InputError
from palmares.formats.sheets.detect.crosstables import MOST_PLAYERS, pairings_in
from palmares.formats.sheets.detect.lists import VERSUS, list_separator
from palmares.formats.sheets.detect.sheet import Sheet
from palmares.formats.sheets.load.column import SAMPLE, Column
from palmares.formats.sheets.vocabulary import is_header, kind_of
from palmares.formats.values.numbers import read_place, read_score
from palmares.formats.values.words import MARKS, word
from palmares.language import N_, _
from palmares.plays.fields import ENTRY_DETAILS, PLAY_DETAILS
from palmares.remedies import Code, advise, joined

Roles = dict[str, list[int]]
"""From a role to its columns, counted from 0."""

_SEVERAL_FIGURES = re.compile(r"\d ?([-–:;|]|, |,\d+,| ) ?-?\d")
_PLAY = ("play", "date", "game", "unrated", *(field.name for field in PLAY_DETAILS))
_OUTCOME = ("place", "score", "winner")
_ENTRY = ("guest", *(field.name for field in ENTRY_DETAILS if field.name not in _OUTCOME))
_OF_ONE_PLAY = ("play", "date", "game")
_NAMED = ("winner", "loser")
_DUEL = ("score1", "score2", "result", "draw", "sets", "player_id")
PLAYERS = frozenset({"player", "side1", "side2", "loser"})
"""The roles that say who played, whatever the shape."""
OUTCOMES = ("place", "score", "winner", "loser", "result", "score1", "score2", "draw", "sets")
"""The roles that can say who won."""


class Shape(Enum):
    """Its name, and the roles that it uses."""

    PARTICIPANTS = (
        N_("a row per participant"),
        (*_PLAY, "player", "team", *_OUTCOME, "result", "draw", *_ENTRY, "by_score"),
    )
    TWO_SIDES = (
        N_("two sides and a result"),
        (*_PLAY, "side1", "side2", *_NAMED, *_DUEL),
    )
    WINNER_LOSER = (N_("winner and loser"), (*_PLAY, *_NAMED, *_DUEL))
    PER_PLACE = (N_("a column per place"), (*_PLAY, "place", "score", "player_id"))
    PER_PLAYER = (N_("a column per player"), (*_PLAY, *_OUTCOME, "draw"))
    NUMBERED = (N_("numbered players"), (*_PLAY, "player", *_OUTCOME, "loser", "player_id"))
    LISTED = (N_("players in one cell"), (*_PLAY, "player", *_OUTCOME, "loser", "result"))
    PER_NIGHT = (
        N_("a row per player and a column per play"),
        ("player", "place", "score", "player_id"),
    )
    SWISS = (N_("a Swiss table"), ("player", "result", "player_id"))
    ALL_PLAY_ALL = (N_("an all-play-all table"), ("player", "result", "player_id"))

    def __init__(self, words: str, roles: tuple[str, ...]) -> None:
        self.words, self.roles = words, roles


DUELS = (Shape.TWO_SIDES, Shape.WINNER_LOSER)
TABLES = (Shape.PER_NIGHT, Shape.SWISS, Shape.ALL_PLAY_ALL)
"""The shapes with a row per player."""


class Question(InputError):
    """The sheet holds plays, and the reader must choose how to read them."""


@lru_cache(8192)
def is_figure(cell: str) -> bool:
    """Whether it is a score or a place. Each shape's proposal asks this of the same cells."""
    return read_score(cell) is not None or read_place(cell) is not None


def holds_numbers(column: Column) -> bool:
    return column.mostly(is_figure)


def holds_names(column: Column) -> bool:
    return bool(column.sample) and not holds_numbers(column)


def holds_marks(column: Column) -> bool:
    """Whether it says no more than who won and who lost."""
    return all(word(cell) in MARKS for cell in set(column.sample))


def places_or_scores(sheet: Sheet, columns: list[int], beside: Roles | None = None) -> Question:
    cause = _("{file}: these numbers could be places or scores.", file=sheet.name)
    labels, others = (
        sheet.labels(columns),
        {role: sheet.labels(at) for role, at in (beside or {}).items()},
    )
    remedy = advise(
        Code.CHOOSE_PLACES_OR_SCORES,
        as_places=others | {"place": labels},
        as_scores=others | {"score": labels},
    )
    return Question(joined(cause, remedy))


def shape_of(sheet: Sheet, roles: Roles) -> Shape | None:
    """None where the roles are not enough to tell who played and who won."""
    count = {role: len(columns) for role, columns in roles.items() if columns}
    players, outcomes = count.get("player", 0), max(count.get("place", 0), count.get("score", 0))
    if count.keys() & {"side1", "side2"}:
        won = count.keys() & {"result", "winner", "loser", "score1", "score2"}
        return Shape.TWO_SIDES if won and count.keys() >= {"side1", "side2"} else None
    if count.keys() >= {"winner", "loser"}:
        return Shape.WINNER_LOSER
    if players > 1 and (outcomes == players or (not outcomes and count.keys() & _NAMED)):
        return Shape.NUMBERED
    if players == 1 and count.keys().isdisjoint(_OF_ONE_PLAY) and len(sheet) <= MOST_PLAYERS:
        if count.get("result", 0) > 1:
            return Shape.SWISS if pairings_in(sheet, roles["result"]) else Shape.ALL_PLAY_ALL
        if outcomes > 1 and list_separator(sheet.columns[roles["player"][0]]) != VERSUS:
            return Shape.PER_NIGHT
    if _lists_players(sheet, roles):
        return Shape.LISTED
    if players:
        told = count.keys() & {*_OUTCOME, "result", "sets"} and "play" in count
        return Shape.PARTICIPANTS if told else None
    if count.get("place", 0) > 1 and _hold_players(sheet, roles["place"]):
        return Shape.PER_PLACE
    return Shape.PER_PLAYER if outcomes > 1 else None


def repeats(ids: Column) -> bool:
    start = ids.take(slice(SAMPLE)).series()
    return start.n_unique() < len(start)


def _lists_players(sheet: Sheet, roles: Roles) -> bool:
    """Whether one cell holds a play's players: beside its outcome, or else in their order."""
    players, places = (roles.get(role, []) for role in ("player", "place"))
    if len(names := players or places) != 1 or not holds_names(sheet.columns[names[0]]):
        return False
    # "Roe, Ana" is one player where a play takes several rows, or where a score is one number.
    if any(repeats(sheet.columns[at]) for at in roles.get("play", ())):
        return False
    figures = [at for role in ("place", "score", "result") for at in roles.get(role, ())]
    told = (
        not players
        or not roles.keys().isdisjoint(_NAMED)
        or len(roles.get("score", ())) > 1
        or any(sheet.columns[at].mostly(_SEVERAL_FIGURES.search) for at in figures)
    )
    return told and bool(list_separator(sheet.columns[names[0]]))


def name_columns(roles: Roles, shape: Shape) -> list[int]:
    """The columns that say who played: by their cells or, for a column per player, by headers."""
    named = {
        Shape.TWO_SIDES: ("side1", "side2"),
        Shape.WINNER_LOSER: ("winner", "loser"),
        Shape.PER_PLACE: ("place",),
        Shape.PER_PLAYER: ("place",) if "place" in roles else ("score",),
    }.get(shape, ("player",) if "player" in roles else ("place",))
    return [at for role in named for at in roles[role]]


def _hold_players(sheet: Sheet, places: list[int]) -> bool:
    """Under headers such as "1st" and "2nd", cells are players even if they are numbers."""
    headers = [sheet.headers[at] for at in places]
    if all(is_header(one) and kind_of(one) != "place" and not one.endswith("]") for one in headers):
        return True
    columns = [sheet.columns[at] for at in places]
    # One word beside numbers stands for an absence, however often it comes.
    written = {cell for column in columns for cell in set(column.sample)}
    are_words = sum(not is_figure(cell) for cell in written) > 1
    return are_words and sum(map(holds_names, columns)) > sum(map(holds_numbers, columns))
