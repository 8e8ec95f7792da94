"""The readings that the headers suggest. They are weighed with those that the cells suggest."""

import re
from collections.abc import Iterator

from palmares.errors import InputError
from palmares.formats.sheets.detect.evidence import Reading
from palmares.formats.sheets.detect.headers import Headers
from palmares.formats.sheets.detect.lists import BEST_FIRST, VERSUS, list_separator
from palmares.formats.sheets.detect.player_columns import player_columns
from palmares.formats.sheets.detect.result_columns import duel_result
from palmares.formats.sheets.detect.roles import (
    TABLES,
    Roles,
    Shape,
    holds_numbers,
    repeats,
    shape_of,
)
from palmares.formats.sheets.detect.sheet import Sheet
from palmares.formats.sheets.load.column import Column
from palmares.formats.sheets.vocabulary import is_given_name, is_id
from palmares.formats.values.dates import is_full_date, is_unix_time
from palmares.formats.values.numbers import read_place
from palmares.formats.values.words import word

_BARE_IDS = ("id", "#", "no", "nr")
_OUTCOMES = ("place", "score")
_WINNER_FIRST = {"winner": 1, "loser": 2}
_RESULT = re.compile(r"(\d+|½|1/2) ?[-–:] ?(\d+|½|1/2)$")
_NOT_OF_A_PLAY = re.compile(r"born|birth|dob|\bnee?\b|naiss|geb|рожд|join|since|updat|modif")


class Proposals:
    """For each shape, the given roles with those that the headers add."""

    def __init__(self, sheet: Sheet, given: Roles, first_place: int) -> None:
        self.doubts: list[InputError] = []
        self._attempts = [
            (shape, {role: columns for role, columns in (roles | given).items() if columns})
            for shape, roles in self._by_shape(Headers(sheet, given), first_place)
        ]
        self.complete = [
            Reading(shape, {role: roles[role] for role in shape.roles if role in roles})
            for wanted, roles in self._attempts
            if (shape := shape_of(sheet, roles))
            and (shape is wanted or _is_stated(shape, roles, given))
        ]
        """Those that say who played and who won, the likeliest first."""
        self.nearest = max(
            (roles for shape, roles in self._attempts if shape is not Shape.PER_PLACE), key=len
        )

    def _by_shape(self, headers: Headers, first_place: int) -> Iterator[tuple[Shape, Roles]]:
        play = context_roles(headers)
        participants = Shape.PARTICIPANTS, _participants(headers, play)
        # Where plays take several rows, an "opponent" beside each player must not count them twice.
        ids = (participants[1] | headers.given)["play"][:1]
        several_rows = any(repeats(headers.cells(at)) for at in ids)
        yield from [participants] * several_rows
        yield Shape.TWO_SIDES, play | _two_sides(headers)
        yield Shape.NUMBERED, play | _numbered(headers)
        yield Shape.WINNER_LOSER, play | _winner_loser(headers)
        yield Shape.PER_PLACE, play | _per_place(headers)
        yield Shape.LISTED, play | _listed(headers)
        yield from [participants] * (not several_rows)
        try:
            yield Shape.PER_PLAYER, play | player_columns(headers, first_place)
        except InputError as doubt:
            self.doubts.append(doubt)

    def roles_as(self, shape: Shape) -> Roles:
        """Those that the headers give for this shape, even if they are not enough."""
        return dict(self._attempts)[shape]


def _is_stated(shape: Shape, roles: Roles, given: Roles) -> bool:
    """No headers suggest a table with a row per player, but the user may state one."""
    return shape in TABLES and all(role in given for role in shape.roles if role in roles)


def _listed(headers: Headers) -> Roles:
    """Names in one cell: beside who won, or under a header such as "ranking"."""
    if players := headers.given.get("player") or headers.best("player")[:1]:
        return {"player": players} | headers.first("winner", "score", "place")
    ranked = headers.naming(headers.best("place") or headers.best("result"))[:1]
    ordered = [
        at for at in ranked if not headers.kinds["winner"] and _ranks_players(headers.cells(at))
    ]
    return {"place": ordered}


def _ranks_players(cells: Column) -> bool:
    """Not "Leeds, UK", where each part keeps its position, nor "Ana 3, Bo 1"."""
    if not (separator := list_separator(cells)) or cells.mostly(re.compile(r"\W\d|^\d").search):
        return False
    lists = [re.split(separator, cell) for cell in cells.sample]
    return separator == BEST_FIRST or (
        separator != VERSUS
        and not {names[0] for names in lists}.isdisjoint(names[-1] for names in lists if names[1:])
    )


def context_roles(headers: Headers) -> Roles:
    """The play's id, date and title."""
    roles = headers.first("play", "date", "game", "unrated")
    roles["date"] = roles["date"] or _date_parts(headers) or _dates_by_content(headers)
    if roles["date"]:
        times = [at for at in headers.best("time") if headers.cells(at).mostly(_is_time_of_day)]
        roles["date"] += times[:1]
    if not any(headers.kinds[kind] for kind in ("place", "score", "result", "winner")):
        # A "game" of 1-0 is its result.
        roles["game"] = [at for at in roles["game"] if not headers.cells(at).mostly(_RESULT.match)]
    # A "game" of 1, 2, 3 is the play's number.
    counts = [at for at in roles["game"] if headers.cells(at).mostly(str.isdecimal)]
    # In a sheet with a row per play, one that repeats is a title, such as 1830.
    if set(counts) & set(headers.in_play_id):
        roles["game"] = counts = []
    numbering = counts and (headers.kinds["player"] or not repeats(headers.cells(counts[0])))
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
        for at in headers.free + headers.in_play_id
        if at not in known
        and not _NOT_OF_A_PLAY.search(word(headers.sheet.headers[at]))
        and (
            headers.cells(at).mostly(is_full_date)
            or (headers.cells(at).mostly(is_unix_time) and not is_id(headers.sheet.headers[at]))
        )
    ]
    return dates if len(dates) == 1 else []


def _is_time_of_day(cell: str) -> bool:
    """A "time" of 1:30 is more likely how long the play took."""
    hour, mark, rest = word(cell).replace("h", ":").partition(":")
    return bool(mark) and hour.isdecimal() and (8 <= int(hour[:3]) < 24 or rest.endswith("m"))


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
    if bare and not repeats(headers.cells(bare[0])):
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
    swapped = sides["loser"] < sides["winner"]
    return sides | duel_result(headers, _WINNER_FIRST, swapped=swapped) | headers.first("draw")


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
