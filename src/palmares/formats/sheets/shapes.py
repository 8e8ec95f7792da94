"""The shapes of sheet that can be read, and which one a set of roles describes."""

from enum import Enum

from palmares.formats.sheets.column import Column
from palmares.formats.sheets.sheet import Sheet
from palmares.formats.values.numbers import read_place, read_score
from palmares.language import N_

Roles = dict[str, list[int]]
"""From a role to its columns, counted from 0."""

_PLAY = ("play", "date", "game", "unrated")
_OUTCOME = ("place", "score", "winner")
_DUEL = ("score1", "score2", "result", "winner", "draw")


class Shape(Enum):
    """Its name, an example of its header, and the roles that it uses."""

    PARTICIPANTS = (
        N_("a row per participant"),
        "play,date,player,place,score",
        ("player", "team", *_OUTCOME, "result", "seat", "handicap", "experience", "guest", "note"),
    )
    TWO_SIDES = (N_("two sides and a result"), "player1,player2,result", ("side1", "side2", *_DUEL))
    WINNER_LOSER = (N_("winner and loser"), "date,winner,loser", ("loser", *_DUEL))
    PER_PLACE = (N_("a column per place"), "date,1st,2nd,3rd", ("place", "score"))
    PER_PLAYER = (N_("a column per player"), "date,game,Ana,Bo,Cy", _OUTCOME)
    NUMBERED = (
        N_("numbered players"),
        "player1,score1,player2,score2,player3,score3",
        ("player", *_OUTCOME),
    )

    def __init__(self, words: str, example: str, roles: tuple[str, ...]) -> None:
        self.words, self.example, self.roles = words, example, (*_PLAY, *roles)


def holds_numbers(column: Column) -> bool:
    return column.mostly(lambda cell: read_score(cell) is not None or read_place(cell) is not None)


def holds_names(column: Column) -> bool:
    return bool(column.sample()) and not holds_numbers(column)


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
        told = count.keys() & {*_OUTCOME, "result"} and "play" in count
        return Shape.PARTICIPANTS if told else None
    if count.get("place", 0) > 1 and holds_names(sheet.columns[roles["place"][0]]):
        return Shape.PER_PLACE
    return Shape.PER_PLAYER if outcomes > 1 else None
