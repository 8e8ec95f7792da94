"""From headers to roles. Each shape makes a proposal, and the first complete one is taken."""

import re
from collections.abc import Iterator

from palmares.formats.sheets.detect.headers import Headers
from palmares.formats.sheets.detect.player_columns import player_columns
from palmares.formats.sheets.detect.result_columns import duel_result
from palmares.formats.sheets.detect.roles import Roles, Shape, holds_numbers, shape_of
from palmares.formats.sheets.detect.sheet import Sheet
from palmares.formats.sheets.load.column import SAMPLE, Column
from palmares.formats.sheets.vocabulary import is_given_name, is_header
from palmares.formats.values.dates import is_full_date
from palmares.formats.values.numbers import read_place
from palmares.formats.values.words import word
from palmares.plays.names import name_key

_BARE_IDS = ("id", "#", "no", "nr")
_OUTCOMES = ("place", "score")
_WINNER_FIRST = {"winner": 1, "loser": 2}
_NOT_OF_A_PLAY = re.compile(r"born|birth|dob|\bnee?\b|naiss|geb|рожд|join|since|updat|modif")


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
    roles["date"] = roles["date"] or _date_parts(headers) or _dates_by_content(headers)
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


def _dates_by_content(headers: Headers) -> list[int]:
    """The only column of dates, under a header such as "Played on" or "Soirée"."""
    known = {at for columns in headers.kinds.values() for at in columns}
    dates = [
        at
        for at in headers.free
        if at not in known
        and not _NOT_OF_A_PLAY.search(word(headers.sheet.headers[at]))
        and headers.cells(at).mostly(is_full_date)
    ]
    return dates if len(dates) == 1 else []


def _is_time_of_day(cell: str) -> bool:
    """A "time" of 1:30 is more likely how long the play took."""
    hour, mark, rest = word(cell).replace("h", ":").partition(":")
    return bool(mark) and hour.isdecimal() and (8 <= int(hour[:3]) < 24 or rest.endswith("m"))


def _repeats(ids: Column) -> bool:
    start = ids.take(slice(SAMPLE)).series()
    return start.n_unique() < len(start)


def _participants(headers: Headers, play: Roles) -> Roles:
    roles = play | headers.first("player", "team", "place", "score", "seat")
    roles |= headers.first("handicap", "experience", "guest", "note", "by_score")
    if not roles["player"] and not _seats(headers) and "player" not in headers.given:
        roles["player"], roles["team"] = roles["team"], []
    places = [cell for at in roles["place"] for cell in headers.cells(at).sample]
    if roles["score"] and places and all(read_place(cell) is None for cell in places):
        roles["place"], places = [], []  # It is where they played.
    if not places and not headers.given.get("place"):
        roles |= headers.first("winner" if headers.kinds["winner"] else "result")
    # Two columns with an equal claim leave the sheet unsettled.
    deciding = ["place" if (roles | headers.given)["place"] else "score"]
    names = headers.best("player")
    if len(names) == 2 and sum(is_given_name(headers.sheet.headers[at]) for at in names) == 1:
        roles["player"] = names
    else:
        deciding.append("player")
        if roles["player"] and not roles["team"]:
            roles["player"] += headers.naming(headers.best("partner"))
    if any(len(headers.best(role)) > 1 and role not in headers.given for role in deciding):
        roles["play"] = []
    # A bare "id" that never repeats numbers the rows, not the plays.
    bare = [at for at in roles["play"] if word(headers.sheet.headers[at]) in _BARE_IDS]
    if bare and not _repeats(headers.cells(bare[0])):
        roles["play"] = []
    return roles


def _seats(headers: Headers) -> list[int]:
    """Columns of names that stand side by side: "player 1", "player 2", "player 3"."""
    repeated = headers.alike(headers.best("player"))
    numbered = headers.in_order("nth player") or headers.in_order("nth team")
    return numbered or (repeated if len(repeated) > 1 else [])


def _two_sides(headers: Headers) -> Roles:
    sides = headers.sides()
    players, members = headers.pair("nth player", sides), headers.pair("member", sides)
    teams, seats = headers.pair("nth team", sides), _seats(headers)
    own = headers.best("player")[:1] or headers.best("team")[:1]
    options = [
        (players[0] + members[0], players[1] + members[1]),
        (teams[0], teams[1] or headers.naming(headers.best("guest"))),  # "Heim" and "Gast"
        (own + headers.best("partner") if own else [], teams[1] + members[1]),
        (seats[:1], seats[1:]),
        headers.pair("nth place", sides) if _are_sides(headers) else ([], []),
    ]
    first, second = next((pair for pair in options if all(pair)), ([], []))
    spanned = sorted(first) + sorted(second) == sorted(seats) and (first, second) == teams
    if len(seats) > 2 and not all(members) and not spanned:
        first, second = [], []
    outcome = duel_result(headers, sides, swapped=second < first) | headers.first("winner", "draw")
    return {"side1": first, "side2": second} | outcome


def _are_sides(headers: Headers) -> bool:
    """Whether "A" and "B", or "first" and "second" beside a result, are sides and not places."""
    columns = list(headers.kinds["nth place"])
    lettered = any(len(text := headers.sheet.headers[at]) == 1 and text.isalpha() for at in columns)
    return len(headers.naming(columns)) == 2 and (lettered or bool(headers.kinds["result"]))


def _winner_loser(headers: Headers) -> Roles:
    sides = {}
    for role, members in zip(_WINNER_FIRST, headers.pair("member", _WINNER_FIRST), strict=True):
        # Beside names, "winner id" and "W1" hold numbers that are not more players.
        whole = headers.best(role)
        if headers.naming(whole + members):
            whole = headers.naming(whole)
            members = [at for at in members if not holds_numbers(headers.cells(at))]
        sides[role] = members if len(members) > 1 else sorted(headers.alike(whole) + members)
    if headers.naming(headers.best("player")) and not headers.naming(sides["winner"]):
        return {}  # Beside each player's name, "won" and "lost" are counts.
    if "loser" not in headers.given and _others_took_part(headers, sides["winner"]):
        return {}
    swapped = sides["loser"] < sides["winner"]
    return sides | duel_result(headers, _WINNER_FIRST, swapped=swapped) | headers.first("draw")


def _others_took_part(headers: Headers, winners: list[int]) -> bool:
    """Whether "winner" and "loser" only sum up a column per place, or a column per player."""
    players = set(map(name_key, headers.sheet.headers))
    return bool(headers.naming(headers.in_order("nth place"))) or any(
        headers.cells(at).mostly(lambda cell: name_key(cell) in players and not is_header(cell))
        for at in winners
    )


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
        first, last = headers.best("winner"), headers.best("loser")
        places = first + places + last if first else []
        scores = headers.pair("nth score", _WINNER_FIRST)[0] + scores
    # Beside a column of names, "1", "2" and "3" are the rounds of a crosstable.
    if headers.kinds["player"] and all(headers.sheet.headers[at].isdecimal() for at in places):
        return {}
    scores = scores or headers.best("score")
    return {"place": places, "score": scores if len(scores) == len(places) else []}
