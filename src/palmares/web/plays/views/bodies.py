"""Between a play and the API's JSON.

A side has one `score`, `seat` and so on, while each of its `members` has their own. A body is
compared with the stored play, so that only what was edited changes.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

from palmares.errors import InputError
from palmares.plays.fields import ENTRY_DETAILS, PLAY_DETAILS, Field, Level
from palmares.plays.kinds import Number
from palmares.plays.names import name_key
from palmares.plays.places import team_scores
from palmares.plays.records import Entry, Play
from palmares.web.core.words import _
from palmares.web.plays.services.storing import require_few_enough, sides_of

Json = dict[str, Any]

LONGEST_TEXT = 1000
MEMBER_DETAILS = tuple(
    field for field in ENTRY_DETAILS if field.level is Level.ENTRY and not field.private
)
_PRIVATE = tuple(field for field in ENTRY_DETAILS if field.private)
_OF_THE_SIDE = tuple(field for field in ENTRY_DETAILS if field.level is Level.SIDE)
# A side's key sets these for all its members.
_FIGURES = tuple(field for field in MEMBER_DETAILS if isinstance(field.kind, Number))
SIDE_DETAILS = (*_FIGURES, *_OF_THE_SIDE)


def play_json(play: Play) -> Json:
    sides = sides_of(play)
    return {
        "date": play.date,
        "game": play.game,
        "sides": list(map(_side_json, sides, team_scores(sides))),
        "unrated": play.unrated,
        **_values(play, PLAY_DETAILS),
    }


def _side_json(entries: list[Entry], score: float | None) -> Json:
    return {
        "players": [entry.player for entry in entries if not entry.guest],
        "guests": [entry.player for entry in entries if entry.guest],
        "place": entries[0].place,
        "team": entries[0].team,
        **_values(entries[0], SIDE_DETAILS),
        "score": score,
        "members": [
            {"name": entry.player, "guest": entry.guest, **_values(entry, MEMBER_DETAILS)}
            for entry in entries
        ],
    }


def _values(record: Play | Entry, details: Iterable[Field]) -> Json:
    return {field.attribute: getattr(record, field.attribute) for field in details}


def _given(body: Json, details: Iterable[Field]) -> Json:
    given = {field.attribute: body[field.attribute] for field in details if field.attribute in body}
    return {key: tuple(value) if isinstance(value, list) else value for key, value in given.items()}


def play_from_json(body: Json, stored: Play | None = None) -> Play:
    """`body` holds only the keys that were sent. `stored` is the play that it corrects."""
    stored = stored or Play([])
    named = [name for side in body["sides"] for name in _names(side)]
    if max(len(named), len(body["sides"])) > len(stored.entries):
        require_few_enough(Play([Entry(name) for name, _guest in named]))
    _require_listed(body["sides"], stored)
    before = _sides_before(body["sides"], play_json(stored)["sides"])
    sides = list(map(_entries, body["sides"], before))
    sides = _with_team_names(_with_side_scores(sides, body["sides"], before, stored))
    private = {name_key(entry.player): _values(entry, _PRIVATE) for entry in stored.entries}
    play = stored._replace(
        entries=[
            entry._replace(**private.get(name_key(entry.player), {}))
            for side in sides
            for entry in side
        ],
        date=body["date"],
        game=body.get("game") or "",
        unrated=body.get("unrated", ""),
        **_given(body, PLAY_DETAILS),
    )
    if any(len(text) > LONGEST_TEXT for text in _texts(play) - _texts(stored)):
        raise InputError(_("A text has at most {limit} characters.", limit=LONGEST_TEXT))
    return play


def _texts(play: Play) -> set[str]:
    return {value for each in (play, *play.entries) for value in each if isinstance(value, str)}


def _names(side: Json) -> list[tuple[str, bool]]:
    """Each with whether it is a guest's. A side without any gets a blank, which checks refuse."""
    players = [(name, False) for name in side.get("players", ())]
    return players + [(name, True) for name in side.get("guests", ())] or [("", False)]


def _require_listed(sides: Sequence[Json], stored: Play) -> None:
    """A member of the stored play may be left over from an edit. Any other would be lost."""
    known = {entry.player for entry in stored.entries}
    for side in sides:
        listed = {name for name, _guest in _names(side)}
        for name in (member["name"] for member in side.get("members", ())):
            if name not in known and name not in listed:
                message = _(
                    '"{name}" is under members, but not under players or guests.', name=name
                )
                raise InputError(message)


def _sides_before(sides: Sequence[Json], stored: Sequence[Json]) -> list[Json]:
    """For each side, the stored one with a player in common, or else the one in its position."""
    names = [set(_names(side)) for side in stored]
    found = []
    for at, side in enumerate(sides):
        own = set(_names(side))
        if at < len(stored) and own & names[at]:
            found.append(stored[at])
        else:
            same = next((other for other in range(len(stored)) if own & names[other]), at)
            found.append(stored[same] if same < len(stored) else {})
    return found


def _entries(side: Json, before: Json) -> list[Entry]:
    """The side's members, with their own scores. The side's score is applied later."""
    entries = _members(side, before)
    shared: Json = {"place": side.get("place"), "team": side.get("team", before.get("team", ""))}
    shared |= _given(before | side, _OF_THE_SIDE)
    for name in (field.attribute for field in _FIGURES if field.attribute != "score"):
        says_the_same = side.get("members") and side.get(name) == getattr(entries[0], name)
        if _is_edited(name, side, before) and not says_the_same:
            shared[name] = side.get(name)
    return [entry._replace(**shared) for entry in entries]


def _is_edited(key: str, side: Json, before: Json) -> bool:
    """Beside `members`, a key that is left out says nothing. Otherwise it means a blank."""
    return (key in side or not side.get("members")) and side.get(key) != before.get(key)


def _members(side: Json, before: Json) -> list[Entry]:
    """An entry for each name. A new name takes the figures of the member that it replaces."""
    members = [
        Entry(each["name"], guest=each.get("guest", False), **_given(each, MEMBER_DETAILS))
        for each in side.get("members") or before.get("members", ())
    ]
    names = _names(side)
    free = dict(enumerate(members))
    position: dict[int, int] = {}
    # The same player, then the same name as a guest or no longer one, then anyone who is left.
    for compared in (2, 1, 0):
        waiting = defaultdict(list)
        for at, member in free.items():
            waiting[(member.player, member.guest)[:compared]].append(at)
        for number, who in enumerate(names):
            if number not in position and waiting[who[:compared]]:
                position[number] = waiting[who[:compared]].pop(0)
                del free[position[number]]
    entries = []
    for number, (name, guest) in enumerate(names):
        if number not in position:
            own: Json = _given(side, _FIGURES) | {"score": None}
        else:
            member = members[position[number]]
            own = _values(member, MEMBER_DETAILS if member.player == name else _FIGURES)
        entries.append(Entry(name, guest=guest, **own))
    # Players and guests each keep the order of their list. `members` says how the two are mixed.
    mixed = sorted(range(len(names)), key=lambda number: position.get(number, len(members)))
    lists = {
        guest: iter([each for each in entries if each.guest == guest]) for guest in (False, True)
    }
    return [next(lists[entries[number].guest]) for number in mixed]


def _with_side_scores(
    sides: list[list[Entry]], given: Sequence[Json], before: Sequence[Json], stored: Play
) -> list[list[Entry]]:
    """The same sides, where the members' scores make the score that each side should have."""
    known = {(entry.player, entry.score) for entry in stored.entries}
    members = (member for side in given for member in side.get("members", ()))
    members_decide = any((each["name"], each.get("score")) not in known for each in members)
    wanted = []
    for side, old, total in zip(given, before, team_scores(sides), strict=True):
        is_stale = bool(side.get("members")) and (members_decide or "score" not in side)
        keeps_total = is_stale and not _is_edited("score", side, old)
        wanted.append(total if keeps_total else side.get("score"))
    # Members share their side's score. Where teams add theirs up, only the first holds it.
    for holders in (None, 1):
        sides = [
            side if total == score else _with_score(side, score, holders)
            for side, total, score in zip(sides, team_scores(sides), wanted, strict=True)
        ]
    return sides


def _with_score(side: list[Entry], score: float | None, holders: int | None) -> list[Entry]:
    holding = [entry._replace(score=score) for entry in side[:holders]]
    return holding + [entry._replace(score=None) for entry in side[len(holding) :]]


def _with_team_names(sides: list[list[Entry]]) -> list[list[Entry]]:
    """A team's name is what holds a side together, so each has its own: by default, its number."""
    stated, used, named = {name_key(side[0].team) for side in sides}, set(), []
    for number, side in enumerate(sides, 1):
        team = "" if name_key(side[0].team) in used else side[0].team
        if len(side) > 1 and not name_key(team):
            team = next(
                str(n) for n in count(number) if str(n) not in stated and str(n) not in used
            )
        used.add(name_key(team))
        named.append([entry._replace(team=team) for entry in side])
    return named
