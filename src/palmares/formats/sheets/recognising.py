"""From headers to roles. Each shape makes a proposal, and the first complete one is taken."""

from collections.abc import Iterator, Mapping

from palmares.formats.sheets.column import SAMPLE, Column
from palmares.formats.sheets.headers import Headers
from palmares.formats.sheets.player_columns import player_columns
from palmares.formats.sheets.shapes import Roles, Shape, holds_numbers, shape_of
from palmares.formats.sheets.sheet import Sheet
from palmares.formats.values.numbers import read_place
from palmares.formats.values.results import read_result
from palmares.formats.values.words import word
from palmares.plays.names import name_key

_BARE_IDS = ("id", "#", "no", "nr")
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
    yield Shape.PER_PLAYER, play | player_columns(headers, first_place)


def _play(headers: Headers) -> Roles:
    roles = headers.first("play", "date", "game", "unrated")
    roles["date"] = roles["date"] or _date_parts(headers)
    if roles["date"]:
        times = [at for at in headers.best("time") if headers.cells(at).mostly(_is_time_of_day)]
        roles["date"] += times[:1]
    # A "game" of 1, 2, 3 is the play's number.
    counts = [at for at in roles["game"] if headers.cells(at).mostly(str.isdecimal)]
    # In a sheet with a row per play, one that repeats is a title, such as 1830.
    numbering = counts and (headers.kinds["player"] or not _repeats(headers.cells(counts[0])))
    if numbering and not roles["play"] and "play" not in headers.given:
        titles = [at for at in headers.kinds["game"] if at not in counts]
        roles["play"], roles["game"] = counts, titles[:1]
    return roles


def _date_parts(headers: Headers) -> list[int]:
    """A "day" on its own is as often a weekday or a count as a date."""
    year, month, day = headers.first("year", "month", "day").values()
    if day and headers.cells(day[0]).mostly(lambda cell: sum(map(str.isdigit, cell)) > 3):
        return day
    if not year or not headers.cells(year[0]).mostly(lambda cell: len(cell) == 4):
        return []
    return year + month + (day if month else [])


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
    places = [cell for at in roles["place"] for cell in headers.cells(at).sample]
    if roles["score"] and places and all(read_place(cell) is None for cell in places):
        roles["place"], places = [], []  # It is where they played.
    if not places and not headers.given.get("place"):
        roles |= headers.first("winner" if headers.kinds["winner"] else "result")
    # Two columns with an equal claim leave the sheet unsettled.
    deciding = ("player", "place" if (roles | headers.given)["place"] else "score")
    if any(len(headers.best(role)) > 1 and role not in headers.given for role in deciding):
        roles["play"] = []
    # A bare "id" that never repeats numbers the rows, not the plays.
    bare = [at for at in roles["play"] if word(headers.sheet.headers[at]) in _BARE_IDS]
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
        headers.pair("nth place", sides) if _are_sides(headers) else ([], []),
    ]
    first, second = next((pair for pair in options if all(pair)), ([], []))
    if len(seats) > 2 and not all(members):
        first, second = [], []
    outcome = _duel_result(headers, sides) | headers.first("winner", "draw")
    return {"side1": first, "side2": second} | outcome


def _are_sides(headers: Headers) -> bool:
    """Whether "A" and "B", or "first" and "second" beside a result, are sides and not places."""
    columns = list(headers.kinds["nth place"])
    lettered = any(len(text := headers.sheet.headers[at]) == 1 and text.isalpha() for at in columns)
    return len(headers.naming(columns)) == 2 and (lettered or bool(headers.kinds["result"]))


def _duel_result(headers: Headers, sides: Mapping[str, int]) -> Roles:
    if headers.given.keys() & {"result", "score1", "score2"}:
        return {}
    scores, named = headers.best("score"), headers.pair("nth score", sides)
    options = [named, headers.pair("set score", sides), (scores[:1], scores[1:] or named[1])]
    first, second = next((pair for pair in options if 0 < len(pair[0]) == len(pair[1])), ([], []))
    if len(first) > 1 and (first, second) == named and len(_alike(headers, first)) == 1:
        # "Sets" beside "points" are two measures, not two sets.
        return headers.first("result")
    sets = list(headers.kinds["set"])
    if not any(headers.cells(at).mostly(read_result) for at in sets):
        sets = []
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
    if headers.given.get("place") or _are_sides(headers):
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
