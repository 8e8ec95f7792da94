"""Check the parts of one match, quickly: a game server does this for every result."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Set
from dataclasses import replace
from numbers import Integral, Real
from typing import Any

from palmares.errors import InputError, is_list, wrong_type
from palmares.language import _
from palmares.plays.checks import MAX_PLAYERS_PER_PLAY
from palmares.plays.fields import PLACE
from palmares.plays.kinds import MOST_SETS, read_points
from palmares.plays.log import Log
from palmares.plays.places import UNPLACED
from palmares.plays.records import Entry, Play
from palmares.plays.sets import play_sets_won
from palmares.plays.start import StartRating
from palmares.standings.starting import ratings_as_given
from palmares.systems.match import Match

Id = str | int
Sides = Iterable[Id | Iterable[Id]]
_LARGEST_ID = 2**256
_LARGEST_SCORE = 2**53
_MOST_POINTS = 10**9
_DUELS = ([1, 2], [2, 1], [1, 1])


def checked_id(player: Any) -> Id:
    """True and 1.0 are refused, since Python would take either for the player 1."""
    if isinstance(player, str) and player.strip():
        return str.__str__(player)
    is_whole = isinstance(player, Integral) and not isinstance(player, bool)
    if is_whole and abs(int(player)) < _LARGEST_ID:
        return int(player)
    shown = type(player).__name__ if is_whole else repr(player)
    raise InputError(_("{value} is not a player's id. Use text or a whole number.", value=shown))


def read_start(start: Any, log: Log) -> tuple[list[Id], list[StartRating]]:
    """The ids, and their ratings under stand-in names, since a log would merge "ana" and "Ana"."""
    ratings = ratings_as_given(start, log)
    ids = [checked_id(rating.player) for rating in ratings]
    if len(set(ids)) < len(ids):
        twice = Counter(ids).most_common(1)[0][0]
        raise InputError(_("{player} has two starting ratings. Keep one.", player=twice))
    return ids, [replace(rating, player=str(at)) for at, rating in enumerate(ratings)]


def read_sides(sides: Any) -> tuple[list[Id], list[int]]:
    """The players in order, and the offsets of the sides among them."""
    players: list[Id] = []
    entries = [0]
    if type(sides) is not list and (not is_list(sides) or isinstance(sides, Set)):
        raise wrong_type("sides", sides, '["Ana", "Bo"], [["Ana", "Cy"], ["Bo", "Di"]]')
    for side in sides:
        for player in side if type(side) is list or is_list(side) else (side,):
            is_plain = type(player) is str and player.strip()
            if not (is_plain or (type(player) is int and abs(player) < _LARGEST_ID)):
                player = checked_id(player)
            players.append(player)
        if len(players) == entries[-1]:
            entries = []
            break
        entries.append(len(players))
    if len(entries) < 3:
        raise InputError(_("A play needs two sides or more, each with a player."))
    if len(players) > MAX_PLAYERS_PER_PLAY:
        message = _("A match can have at most {limit} players.", limit=MAX_PLAYERS_PER_PLAY)
        raise InputError(message)
    if len(set(players)) < len(players):
        raise named_twice(players)
    return players, entries


def named_twice(players: list[Id]) -> InputError:
    twice = Counter(players).most_common(1)[0][0]
    return InputError(_("{player} is named twice. Name each player once.", player=twice))


def _per_side(name: str, values: Any, count: int) -> list[Any]:
    listed = type(values) is list or (is_list(values) and not isinstance(values, Set))
    if not listed or len(values := list(values)) != count:
        raise InputError(_("Give {name} as a list, with one item for each side.", name=name))
    return values  # type: ignore[no-any-return]


def read_places(places: Any, count: int) -> list[int]:
    """As in a `Log`: written 1, 1, 3, with 0 for an unplaced side."""
    if places is None:
        return list(range(1, count + 1))
    # Most matches are duels whose places need no work. True equals 1, but is no place.
    is_pair = type(places) is list and count == len(places) == 2
    if is_pair and type(places[0]) is type(places[1]) is int and places in _DUELS:
        return places.copy()  # type: ignore[no-any-return]
    places = _per_side("places", places, count)
    placed = [place for place in places if place is not None]
    for place in placed:
        is_number = type(place) is int or (type(place) is not bool and isinstance(place, Real))
        if not (is_number and PLACE.lowest <= place <= PLACE.highest):
            message = _(
                "{value} is not a place. Places start at 1, and None is an unplaced side.",
                value=repr(place),
            )
            raise InputError(message)
    if not placed:
        raise InputError(_("Give a place to at least one side."))
    return _ranked(places, placed)


def _ranked(keys: list[Any], placed: list[Any]) -> list[int]:
    """The lowest key is first. `placed` holds those that are not None."""
    placed = sorted(placed)
    return [UNPLACED if key is None else bisect_left(placed, key) + 1 for key in keys]


def read_result(match: Match, places: Any, scores: Any, sets: Any) -> None:
    """Fill in the match's places and scores. Plain numbers are read here, and the rest as a log."""
    count, title = len(match.entries) - 1, match.titles[match.game]
    unscored = scores is None
    scores = [None] * count if unscored else _per_side("scores", scores, count)
    sets = None if sets is None else _per_side("sets", sets, count)
    if sets is None and all(type(s) in (int, float) and abs(s) < _LARGEST_SCORE for s in scores):
        match.score = scores
    elif sets and unscored and _are_plain(sets):
        match.score, match.sets = play_sets_won(sets), list(map(tuple, sets))
    else:
        _read_as_log(match, places, scores, sets or [None] * count)
        return
    if places is None:
        key = match.score if title.lowest_wins and not sets else [-score for score in match.score]
        match.place = _ranked(key, key)
    else:
        match.place = read_places(places, count)


def _are_plain(sets: list[Any]) -> bool:
    """Whether all sides have as many sets, with points that are small whole numbers."""
    for points in sets:
        if type(points) not in (list, tuple) or not 0 < len(points) == len(sets[0]) <= MOST_SETS:
            return False
        for each in points:
            if type(each) is not int or not 0 <= each < _MOST_POINTS:
                return False
    return True


def _read_as_log(match: Match, places: Any, scores: list[Any], sets: list[Any]) -> None:
    count, title = len(scores), match.titles[match.game]
    place = [UNPLACED] * count if places is None else read_places(places, count)
    entries = [
        Entry(
            _("side {number}", number=at),
            own or None,
            score=score,
            sets=() if points is None else points,
        )
        for at, (own, score, points) in enumerate(zip(place, scores, sets, strict=True), 1)
    ]
    log = Log.from_plays([Play(entries, game=title.name)]).with_titles([title])
    if not log.rated.all():
        raise InputError(_("Give a place to at least one side."))
    match.place, match.score = log.place.tolist(), log.score.tolist()
    if any(log.sets.values):
        match.sets = [read_points(log.sets[side]) for side in range(count)]
