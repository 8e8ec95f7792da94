"""From headers to roles. Each shape makes a proposal, and the first complete one is taken."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from palmares.errors import InputError
from palmares.formats.sheets.column import SAMPLE, Column
from palmares.formats.sheets.shapes import Roles, Shape, holds_names, holds_numbers, shape_of
from palmares.formats.sheets.sheet import Sheet
from palmares.formats.sheets.vocabulary import REMARKS, Meaning, meaning
from palmares.formats.values.numbers import read_place
from palmares.formats.values.results import read_result
from palmares.formats.values.words import word
from palmares.language import _
from palmares.plays.names import name_key

_SIDE_NUMBERS = {"1": 1, "2": 2, "home": 1, "away": 2, "opponent": 2}
_COLOURS = ("red", "blue", "yellow", "green")


def recognise(sheet: Sheet, given: Roles) -> tuple[Roles, Shape | None]:
    """The given roles, with those that the headers add. Without a shape, the best attempt."""
    headers = _Headers(sheet, given)
    attempts = []
    for wanted, proposal in headers.proposals():
        roles = {role: columns for role, columns in (proposal | given).items() if columns}
        if shape_of(sheet, roles) is wanted:
            return {role: roles[role] for role in wanted.roles if role in roles}, wanted
        attempts.append(roles)
    return max(attempts, key=len), None


class _Headers:
    """The meanings of the headers that `--column` has not already claimed."""

    def __init__(self, sheet: Sheet, given: Roles) -> None:
        self.sheet, self.given = sheet, given
        taken = {column for columns in given.values() for column in columns}
        self.free = [at for at, header in enumerate(sheet.headers) if header and at not in taken]
        self.kinds: dict[str, dict[int, Meaning]] = defaultdict(dict)
        for at in self.free:
            if found := meaning(sheet.headers[at]):
                self.kinds[found.kind][at] = found

    def proposals(self) -> Iterator[tuple[Shape, Roles]]:
        play = self._play()
        participants = self._participants(play)
        if self._ids_repeat(participants | self.given):
            yield Shape.PARTICIPANTS, participants
        yield Shape.TWO_SIDES, play | self._two_sides()
        yield Shape.NUMBERED, play | self._numbered()
        yield Shape.WINNER_LOSER, play | self._winner_loser()
        yield Shape.PER_PLACE, play | self._per_place()
        yield Shape.PARTICIPANTS, participants
        yield Shape.PER_PLAYER, play | self._per_player()

    def _cells(self, column: int) -> Column:
        return self.sheet.columns[column]

    def _best(self, kind: str) -> list[int]:
        """The columns with the most certain header of this kind; empty ones come last."""
        ranks = {
            at: (not self._cells(at).sample(), found.rank)
            for at, found in self.kinds[kind].items()
            # "Place" is also where people played.
            if kind != "place" or len(self.kinds[kind]) == 1 or not holds_names(self._cells(at))
        }
        return [at for at, rank in ranks.items() if rank == min(ranks.values())]

    def _one(self, *kinds: str) -> Roles:
        return {kind: self._best(kind)[:1] for kind in kinds}

    def _by_side(self, kind: str) -> dict[str, list[int]]:
        sides = defaultdict(list)
        for at, found in self.kinds[kind].items():
            sides[found.side].append(at)
        return sides

    def _in_order(self, kind: str) -> list[int]:
        numbered = [at for at, found in self.kinds[kind].items() if found.side.isdecimal()]
        return sorted(numbered, key=lambda at: int(self.kinds[kind][at].side))

    def _play(self) -> Roles:
        roles = self._one("play", "date", "game", "unrated")
        if time := [at for at in self._best("time") if self._cells(at).mostly(_is_time_of_day)]:
            roles["date"] += time[:1] if roles["date"] else []
        # A "game" of 1, 2, 3 is the play's number.
        counts = [at for at in roles["game"] if self._cells(at).mostly(str.isdecimal)]
        if counts and not roles["play"] and "play" not in self.given:
            titles = [at for at in self.kinds["game"] if at not in counts]
            roles["play"], roles["game"] = counts, titles[:1]
        return roles

    def _participants(self, play: Roles) -> Roles:
        roles = play | self._one("player", "team", "place", "score", "seat")
        roles |= self._one("handicap", "experience", "guest", "note")
        if len(self._best("player")) > 1 and self._one("place", "score") != self._all_outcomes():
            roles["player"] = []
        if not roles["player"] and not self._numbered_names() and "player" not in self.given:
            roles["player"], roles["team"] = roles["team"], []
        if roles["place"] and roles["score"] and holds_names(self._cells(roles["place"][0])):
            roles["place"] = []
        if not roles["place"] and "place" not in self.given:
            roles |= self._one("winner") if self.kinds["winner"] else self._one("result")
        return roles

    def _all_outcomes(self) -> Roles:
        return {kind: self._best(kind) for kind in ("place", "score")}

    def _ids_repeat(self, roles: Roles) -> bool:
        """Whether plays take several rows, whatever other columns stand beside them."""
        if not roles["play"] or not roles["player"]:
            return False
        ids = self._cells(roles["play"][0]).sample()
        return len(set(ids)) < len(ids)

    def _numbered_names(self) -> list[int]:
        plain = self._best("player")
        return (
            self._in_order("nth player")
            or self._in_order("nth team")
            or (plain if len(plain) > 1 else [])
        )

    def _side_number(self, side: str) -> int | None:
        """Colours take their numbers from the order of their columns."""
        if side not in _COLOURS:
            return _SIDE_NUMBERS.get(side)
        columns = sorted((self.kinds["member"] | self.kinds["nth team"]).items())
        colours = list(
            dict.fromkeys(found.side for _at, found in columns if found.side in _COLOURS)
        )
        return colours.index(side) + 1 if side in colours and len(colours) == 2 else None

    def _pair(self, kind: str, sides: dict[str, int] | None = None) -> tuple[list[int], list[int]]:
        """The columns of this kind that belong to the first side, and to the second."""
        number = self._side_number if sides is None else sides.get
        found = {at: number(header.side) for at, header in self.kinds[kind].items()}
        return [at for at in found if found[at] == 1], [at for at in found if found[at] == 2]

    def _two_sides(self) -> Roles:
        players, members = self._pair("nth player"), self._pair("member")
        options = [
            (players[0] + members[0], players[1] + members[1]),
            self._pair("nth team"),
            (self._best("player")[:1] or self._best("team")[:1], self._best("opponent")),
            (self._pair("nth team")[0], self._best("guest")),  # "Heim" and "Gast"
            (self._best("player")[:1], self._best("player")[1:]),
        ]
        first, second = next((pair for pair in options if all(pair)), ([], []))
        many = len(self._numbered_names()) > 2 and not all(members)
        if many or len(self._best("player")) > 2:
            first, second = [], []
        return {"side1": first, "side2": second} | self._duel_result() | self._one("winner", "draw")

    def _duel_result(self, sides: dict[str, int] | None = None) -> Roles:
        if self.given.keys() & {"result", "score1", "score2"}:
            return {}
        scores = self._best("score")
        options = [
            self._pair("nth score", sides),
            self._pair("set score", sides),
            (scores[:1], scores[1:] or self._pair("nth score", sides)[1]),
        ]
        first, second = next(
            (pair for pair in options if 0 < len(pair[0]) == len(pair[1])), ([], [])
        )
        sets = [at for at in self.kinds["set"] if not holds_numbers(self._cells(at))]
        packed = [at for at in scores[:1] if self._cells(at).mostly(read_result)]
        result = self._best("result")[:1] or ([] if first else packed or sets)
        return {"score1": first, "score2": second, "result": result}

    def _winner_loser(self) -> Roles:
        sides = {"winner": 1, "loser": 2}
        winners, losers = self._pair("member", sides)
        named = {
            "winner": sorted(self._winners("winner", winners)),
            "loser": sorted(self._winners("loser", losers)),
        }
        return named | self._duel_result(sides) | self._one("draw")

    def _winners(self, kind: str, members: list[int]) -> list[int]:
        """Of "winner_id" and "winner_name", the names; of "winner" twice, both."""
        columns = self._best(kind)
        names = [at for at in columns if holds_names(self._cells(at))] or columns
        alike = [at for at in names if self.sheet.headers[at] == self.sheet.headers[names[0]]]
        return members if len(members) > 1 else alike + members

    def _numbered(self) -> Roles:
        players = self._numbered_names()
        winners, losers = self._pair("member", {"winner": 1, "loser": 2})
        if not players and len(losers) > 1 and not winners and len(self._best("winner")) == 1:
            # One winner against several losers is a free-for-all, not one against a team.
            return {"player": self._best("winner") + losers} | self._one("winner")
        count = len(self.given.get("player", players))
        outcomes = {
            "place": self._in_order("nth place") or self._best("place"),
            "score": self._in_order("nth score") or self._best("score"),
        }
        matched = {role: columns for role, columns in outcomes.items() if len(columns) == count}
        return {"player": players} | matched | self._one("winner")

    def _per_place(self) -> Roles:
        places = self._in_order("nth place")
        if places and self.kinds["nth place"][places[0]].side == "2":
            places = self._best("winner") + places
        scores = self._in_order("nth score") or self._best("score")
        if len(scores) == len(places) - 1:
            scores = self._by_side("nth score")["winner"] + scores
        return {"place": places, "score": scores if len(scores) == len(places) else []}

    def _per_player(self) -> Roles:
        """Every column that is not known is a player's, provided that they all hold numbers."""
        winner = self._one("winner")
        if self.given.keys() & {"place", "score"}:
            return winner
        known = {
            at
            for columns in self.kinds.values()
            for at, found in columns.items()
            if not _could_be_a_name(self.sheet.headers[at], found)
        }
        others = [at for at in self.free if at not in known]
        players = [at for at in others if word(self.sheet.headers[at]) not in REMARKS]
        cells = [self._cells(at) for at in players]
        if self.kinds["player"] or self._numbered_names() or any(map(holds_names, cells)):
            return {}
        if len(players) < 2 or not all(_has_letters(self.sheet.headers[at]) for at in players):
            return {}
        if len({name_key(self.sheet.headers[at]) for at in players}) < len(players):
            return {}
        return {"place" if self._are_places(cells) else "score": players} | winner

    def _are_places(self, columns: list[Column]) -> bool:
        """Places start at 1 and end no later than the number of players; scores seldom do."""
        cells = [column.take(slice(SAMPLE)).texts().map(read_place, float) for column in columns]
        table = np.column_stack(cells)
        table = table[~np.isnan(table).all(axis=1)]
        present = np.count_nonzero(~np.isnan(table), axis=1)
        best, worst = np.fmin.reduce(table, axis=1), np.fmax.reduce(table, axis=1)
        ranked = np.count_nonzero((best >= 1) & (best < 2) & (worst <= np.maximum(present, 2)))
        if 0.5 * len(table) <= ranked < 0.9 * len(table):
            message = _(
                "{file}: the numbers under the players' names could be places or scores. "
                "List those columns after --column place= or after --column score=.",
                file=self.sheet.name,
            )
            raise InputError(message)
        return bool(ranked > 0.5 * len(table))


def _could_be_a_name(header: str, found: Meaning) -> bool:
    """Players called "A", "J" or "Black" have columns too."""
    return header.isalpha() and (len(header) == 1 or found.kind == "nth team")


def _has_letters(header: str) -> bool:
    return any(map(str.isalpha, header))


def _is_time_of_day(cell: str) -> bool:
    """A "time" of 1:30 is more likely how long the play took."""
    hour, mark, rest = word(cell).replace("h", ":").partition(":")
    return bool(mark) and hour.isdecimal() and (8 <= int(hour) < 24 or rest.endswith("m"))
