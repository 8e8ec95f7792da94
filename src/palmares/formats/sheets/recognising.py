"""From headers to roles. Each shape makes a proposal, and the first complete one is taken."""

from collections.abc import Iterator, Mapping

import numpy as np

from palmares.formats.sheets.column import SAMPLE, Column
from palmares.formats.sheets.headers import Headers
from palmares.formats.sheets.shapes import (
    Roles,
    Shape,
    holds_marks,
    holds_numbers,
    places_or_scores,
    shape_of,
)
from palmares.formats.sheets.sheet import Sheet
from palmares.formats.sheets.vocabulary import REMARKS, Meaning
from palmares.formats.values.numbers import read_place
from palmares.formats.values.results import read_result
from palmares.formats.values.words import word
from palmares.plays.names import name_key

_OUTCOMES = ("place", "score")
_WINNER_FIRST = {"winner": 1, "loser": 2}


def recognise(sheet: Sheet, given: Roles, first_place: int) -> tuple[Roles, Shape | None]:
    """The given roles, with those that the headers add. Without a shape, the best attempt."""
    attempts = []
    for wanted, proposal in _proposals(Headers(sheet, given), first_place):
        roles = {role: columns for role, columns in (proposal | given).items() if columns}
        if shape_of(sheet, roles) is wanted:
            return {role: roles[role] for role in wanted.roles if role in roles}, wanted
        if wanted is not Shape.PER_PLACE:
            attempts.append(roles)
    return max(attempts, key=len), None


def _proposals(headers: Headers, first_place: int) -> Iterator[tuple[Shape, Roles]]:
    play = _play(headers)
    participants = _participants(headers, play)
    # Where plays take several rows, an "opponent" beside each player must not count them twice.
    if any(_repeats(headers.cells(at)) for at in (participants | headers.given)["play"][:1]):
        yield Shape.PARTICIPANTS, participants
    yield Shape.TWO_SIDES, play | _two_sides(headers)
    yield Shape.NUMBERED, play | _numbered(headers)
    yield Shape.WINNER_LOSER, play | _winner_loser(headers)
    yield Shape.PER_PLACE, play | _per_place(headers)
    yield Shape.PARTICIPANTS, participants
    yield Shape.PER_PLAYER, play | _per_player(headers, first_place)


def _play(headers: Headers) -> Roles:
    roles = headers.first("play", "date", "game", "unrated")
    if roles["date"]:
        times = [at for at in headers.best("time") if headers.cells(at).mostly(_is_time_of_day)]
        roles["date"] += times[:1]
    # A "game" of 1, 2, 3 is the play's number.
    counts = [at for at in roles["game"] if headers.cells(at).mostly(str.isdecimal)]
    if counts and not roles["play"] and "play" not in headers.given:
        titles = [at for at in headers.kinds["game"] if at not in counts]
        roles["play"], roles["game"] = counts, titles[:1]
    return roles


def _is_time_of_day(cell: str) -> bool:
    """A "time" of 1:30 is more likely how long the play took."""
    hour, mark, rest = word(cell).replace("h", ":").partition(":")
    return bool(mark) and hour.isdecimal() and (8 <= int(hour[:3]) < 24 or rest.endswith("m"))


def _repeats(ids: Column) -> bool:
    start = ids.take(slice(SAMPLE)).series()
    return start.n_unique() < len(start)


def _participants(headers: Headers, play: Roles) -> Roles:
    roles = play | headers.first("player", "team", "place", "score", "seat")
    roles |= headers.first("handicap", "experience", "guest", "note")
    if not roles["player"] and not _seats(headers) and "player" not in headers.given:
        roles["player"], roles["team"] = roles["team"], []
    if roles["score"] and headers.naming(roles["place"]):
        roles["place"] = []
    if not headers.given.get("place") and not any(
        headers.cells(at).sample() for at in roles["place"]
    ):
        roles |= headers.first("winner" if headers.kinds["winner"] else "result")
    # Two columns with an equal claim leave the sheet unsettled.
    deciding = ("player", "place" if (roles | headers.given)["place"] else "score")
    if any(len(headers.best(role)) > 1 and role not in headers.given for role in deciding):
        roles["play"] = []
    # A bare "id" that never repeats numbers the rows, not the plays.
    bare = [
        at for at in roles["play"] if word(headers.sheet.headers[at]) in ("id", "#", "no", "nr")
    ]
    if bare and not _repeats(headers.cells(bare[0])):
        roles["play"] = []
    return roles


def _seats(headers: Headers) -> list[int]:
    """Columns of names that stand side by side: "player 1", "player 2", "player 3"."""
    repeated = _alike(headers, headers.best("player"))
    numbered = headers.in_order("nth player") or headers.in_order("nth team")
    return numbered or (repeated if len(repeated) > 1 else [])


def _alike(headers: Headers, columns: list[int]) -> list[int]:
    """Those headed exactly like the first."""
    written = [name_key(headers.sheet.headers[at]) for at in columns]
    return [at for at, header in zip(columns, written, strict=True) if header == written[0]]


def _two_sides(headers: Headers) -> Roles:
    sides = headers.sides()
    players, members = headers.pair("nth player", sides), headers.pair("member", sides)
    teams, seats = headers.pair("nth team", sides), _seats(headers)
    options = [
        (players[0] + members[0], players[1] + members[1]),
        (teams[0], teams[1] or headers.naming(headers.best("guest"))),  # "Heim" and "Gast"
        (headers.best("player")[:1] or headers.best("team")[:1], teams[1]),
        (seats[:1], seats[1:]),
    ]
    first, second = next((pair for pair in options if all(pair)), ([], []))
    if len(seats) > 2 and not all(members):
        first, second = [], []
    outcome = _duel_result(headers, sides) | headers.first("winner", "draw")
    return {"side1": first, "side2": second} | outcome


def _duel_result(headers: Headers, sides: Mapping[str, int]) -> Roles:
    if headers.given.keys() & {"result", "score1", "score2"}:
        return {}
    scores, named = headers.best("score"), headers.pair("nth score", sides)
    options = [named, headers.pair("set score", sides), (scores[:1], scores[1:] or named[1])]
    first, second = next((pair for pair in options if 0 < len(pair[0]) == len(pair[1])), ([], []))
    if len(first) > 1 and (first, second) == named and len(_alike(headers, first)) == 1:
        # "Sets" beside "points" are two measures, not two sets.
        return headers.first("result")
    sets = [at for at in headers.kinds["set"] if not holds_numbers(headers.cells(at))]
    packed = [at for at in scores[:1] if headers.cells(at).mostly(read_result)]
    result = headers.best("result")[:1] or ([] if first else packed or sets)
    return {"score1": first, "score2": second, "result": result}


def _winner_loser(headers: Headers) -> Roles:
    sides = {}
    for role, members in zip(_WINNER_FIRST, headers.pair("member", _WINNER_FIRST), strict=True):
        # Beside names, "winner id" and "W1" hold numbers that are not more players.
        whole = headers.best(role)
        if headers.naming(whole + members):
            whole = headers.naming(whole)
            members = [at for at in members if not holds_numbers(headers.cells(at))]
        sides[role] = members if len(members) > 1 else sorted(_alike(headers, whole) + members)
    return sides | _duel_result(headers, _WINNER_FIRST) | headers.first("draw")


def _numbered(headers: Headers) -> Roles:
    players = _seats(headers)
    winners, losers = map(headers.naming, headers.pair("member", _WINNER_FIRST))
    if not players and len(losers) > 1 and not winners and len(headers.best("winner")) == 1:
        # One winner and several losers is a free-for-all, not one against a team.
        return {"player": headers.best("winner") + losers} | headers.first("winner")
    count = len(headers.given.get("player", players))
    outcomes = {role: headers.in_order(f"nth {role}") or headers.best(role) for role in _OUTCOMES}
    matched = {role: columns for role, columns in outcomes.items() if len(columns) == count}
    if headers.naming(matched.get("place", [])):
        del matched["place"]
    return {"player": players} | matched | headers.first("winner")


def _per_place(headers: Headers) -> Roles:
    if headers.given.get("place"):
        return {}
    places, scores = headers.in_order("nth place"), headers.in_order("nth score")
    if places and headers.kinds["nth place"][places[0]].side != "1":
        places = headers.best("winner") + places if headers.best("winner") else []
        scores = headers.pair("nth score", _WINNER_FIRST)[0] + scores
    # Beside a column of names, "1", "2" and "3" are the rounds of a crosstable.
    if headers.kinds["player"] and all(headers.sheet.headers[at].isdecimal() for at in places):
        return {}
    scores = scores or headers.best("score")
    return {"place": places, "score": scores if len(scores) == len(places) else []}


def _per_player(headers: Headers, first_place: int) -> Roles:
    """Every column that is not known is a player's, provided that they all hold results."""
    sheet = headers.sheet
    if headers.given.keys() & {*_OUTCOMES}:
        return headers.first("winner")
    known = {
        at
        for columns in headers.kinds.values()
        for at, found in columns.items()
        if not _could_be_a_name(sheet.headers[at], found)
    }
    players = [
        at for at in headers.free if at not in known and word(sheet.headers[at]) not in REMARKS
    ]
    names = {name_key(sheet.headers[at]) for at in players}
    cells = [headers.cells(at) for at in players]
    unlabelled = [at for at, header in enumerate(sheet.headers) if not header]
    if (
        len(players) < 2
        or len(names) < len(players)
        or not all(any(map(str.isalpha, name)) for name in names)
        or any(headers.kinds[kind] for kind in ("player", "nth player", "member", "nth score"))
        or not all(holds_numbers(one) or holds_marks(one) for one in cells)
        # A crosstable lists the same names down its side.
        or any(headers.cells(at).mostly(lambda cell: name_key(cell) in names) for at in unlabelled)
    ):
        return {}
    role = "place" if _are_places(sheet, players, first_place) else "score"
    return {role: players} | headers.first("winner")


def _could_be_a_name(header: str, found: Meaning) -> bool:
    """Players called "A", "TB", "Black" or "Guest" have columns too."""
    short = len(header) <= 2 and found.kind != "play"
    return header.isalpha() and (short or found.kind in ("nth team", "guest"))


def _are_places(sheet: Sheet, players: list[int], first_place: int) -> bool:
    """Places run from the first to the number of players, as scores seldom do."""
    columns = [sheet.columns[at] for at in players]
    if all(map(holds_marks, columns)) and first_place:
        return False
    cells = [column.take(slice(SAMPLE)).texts().map(read_place, float) for column in columns]
    table = np.column_stack(cells) + 1 - first_place
    table = table[~np.isnan(table).all(axis=1)]
    best, worst = np.fmin.reduce(table, axis=1), np.fmax.reduce(table, axis=1)
    present = np.count_nonzero(~np.isnan(table), axis=1)
    # A sheet may leave out guests, whose places are then missing: rows need not be complete.
    possible = np.count_nonzero((best >= 1) & (worst <= len(columns) + 1))
    complete = np.count_nonzero((best >= 1) & (best < 2) & (worst <= present))
    if complete >= 0.8 * len(table) > 0:
        return True
    if possible >= 0.8 * len(table) > 0 or 2 * complete > len(table):
        raise places_or_scores(sheet, players)
    return False
