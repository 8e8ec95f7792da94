"""The shapes of sheet that can be read, and which one a set of roles describes."""

from enum import Enum

from palmares.errors import InputError
from palmares.formats.sheets.detect.sheet import Sheet
from palmares.formats.sheets.load.column import Column
from palmares.formats.sheets.vocabulary import is_header
from palmares.formats.values.numbers import read_place, read_score
from palmares.formats.values.words import MARKS, word
from palmares.language import N_, _
from palmares.plays.fields import ENTRY_DETAILS, PLAY_DETAILS
from palmares.remedies import Code, advise, joined

Roles = dict[str, list[int]]
"""From a role to its columns, counted from 0."""

_PLAY = ("play", "date", "game", "unrated", *(field.name for field in PLAY_DETAILS))
_OUTCOME = ("place", "score", "winner")
_ENTRY = ("guest", *(field.name for field in ENTRY_DETAILS if field.name not in _OUTCOME))
_DUEL = ("score1", "score2", "result", "draw")


class Shape(Enum):
    """Its name, an example of its header, that example's roles, and the roles that it uses."""

    PARTICIPANTS = (
        N_("a row per participant"),
        "play,date,player,place",
        "play=1 player=3 place=4",
        ("player", "team", *_OUTCOME, "result", *_ENTRY, "by_score"),
    )
    TWO_SIDES = (
        N_("two sides and a result"),
        "player1,player2,result",
        "side1=1 side2=2 result=3",
        ("side1", "side2", "winner", *_DUEL),
    )
    WINNER_LOSER = (
        N_("winner and loser"),
        "date,winner,loser",
        "winner=2 loser=3",
        ("winner", "loser", *_DUEL),
    )
    PER_PLACE = (N_("a column per place"), "date,1st,2nd,3rd", "place=2,3,4", ("place", "score"))
    PER_PLAYER = (N_("a column per player"), "date,Ana,Bo,Cy", "score=2,3,4", _OUTCOME)
    NUMBERED = (
        N_("numbered players"),
        "p1,score1,p2,score2,p3,score3",
        "player=1,3,5 score=2,4,6",
        ("player", *_OUTCOME),
    )

    def __init__(self, words: str, example: str, options: str, roles: tuple[str, ...]) -> None:
        self.words, self.example, self.options = words, example, options
        self.roles = (*_PLAY, *roles)


def holds_numbers(column: Column) -> bool:
    return column.mostly(lambda cell: read_score(cell) is not None or read_place(cell) is not None)


def holds_names(column: Column) -> bool:
    return bool(column.sample) and not holds_numbers(column)


def holds_marks(column: Column) -> bool:
    """Whether it says no more than who won and who lost."""
    return all(word(cell) in MARKS for cell in set(column.sample))


def places_or_scores(sheet: Sheet, columns: list[int]) -> InputError:
    cause = _("{file}: these numbers could be places or scores.", file=sheet.name)
    labels = sheet.labels(columns)
    remedy = advise(
        Code.CHOOSE_PLACES_OR_SCORES, as_places={"place": labels}, as_scores={"score": labels}
    )
    return InputError(joined(cause, remedy))


def shape_of(sheet: Sheet, roles: Roles) -> Shape | None:
    """None where the roles are not enough to tell who played and who won."""
    count = {role: len(columns) for role, columns in roles.items() if columns}
    players, outcomes = count.get("player", 0), max(count.get("place", 0), count.get("score", 0))
    if count.keys() & {"side1", "side2"}:
        told = count.keys() & {"result", "winner", "score1"} and count.keys() >= {"side1", "side2"}
        return Shape.TWO_SIDES if told else None
    if count.keys() >= {"winner", "loser"}:
        return Shape.WINNER_LOSER
    if players > 1 and (outcomes == players or (not outcomes and "winner" in count)):
        return Shape.NUMBERED
    if players:
        told = count.keys() & {*_OUTCOME, "result", "sets"} and "play" in count
        return Shape.PARTICIPANTS if told else None
    if count.get("place", 0) > 1 and _hold_players(sheet, roles["place"]):
        return Shape.PER_PLACE
    return Shape.PER_PLAYER if outcomes > 1 else None


def _hold_players(sheet: Sheet, places: list[int]) -> bool:
    """Under headers such as "1st" and "2nd", cells are players even if they are numbers."""
    if all(is_header(sheet.headers[at]) for at in places):
        return True
    columns = [sheet.columns[at] for at in places]
    return sum(map(holds_names, columns)) > sum(map(holds_numbers, columns))
