"""FIDE's tournament report, TRF16: a line per player, and ten columns per round."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from palmares.errors import InputError, Problem
from palmares.formats.apps.records import CHESS, ExportedPlay, draft_exported, tell_apart
from palmares.formats.layout import Layout
from palmares.formats.parts import Part, abbreviate
from palmares.formats.sources import damaged
from palmares.formats.text import TextFile
from palmares.formats.values.dates import read_dates
from palmares.formats.values.words import BYES, word
from palmares.language import _, number
from palmares.plays.dates import moment_text
from palmares.plays.reasons import Reason
from palmares.plays.records import Entry, Play

# Columns count from 0 here, and from 1 in the standard.
_POINTS, _FIRST_ROUND, _ROUND_WIDTH = 80, 91, 10
_PLAYED = {"1": 1.0, "=": 0.5, "0": 0.0}
_FORFEITED = {"+": 1.0, "-": 0.0}
_NOT_RATED = {"w": 1.0, "d": 0.5, "l": 0.0}
_SHARES = _PLAYED | _FORFEITED | _NOT_RATED
_BYE_POINTS = _SHARES | {"f": 1.0, "u": 1.0, "h": 0.5}
_CELL = re.compile(
    r"(?P<opponent>[ \d]{3}[\d ]) (?P<colour>[wbs\- ]) (?P<code>[01=+\-wdlfuhz* ]) *"
)


class _Round(NamedTuple):
    opponent: int
    colour: str
    code: str


class _Player(NamedTuple):
    line: int
    start: int
    name: str
    rounds: list[_Round]


def read_trf(file: TextFile, layout: Layout) -> Part:
    name, source = file.name, _("{file}, line", file=file.name)
    lines = re.split(r"\r\n|\r|\n", file.text)
    listed = [_player(name, at, line) for at, line in enumerate(lines, 1) if line[:3] == "001"]
    players = {player.start: player for player in listed}
    _check_whole(name, listed, players)
    real = {start: one.name for start, one in sorted(players.items()) if word(one.name) not in BYES}
    names, notices = tell_apart(name, real, layout.player_key)
    rounds = max((len(player.rounds) for player in listed), default=0)
    found = [
        game
        for index, date in enumerate(_round_dates(source, lines, rounds, layout.dates))
        for game in _games(players, names, index, date)
    ]
    draft = draft_exported(name, source, found, layout.dates)
    notices = [_("{file}: read as TRF.", file=name), *_byes(name, players, names), *notices]
    return Part(name, draft, notices)


def _player(name: str, at: int, line: str) -> _Player:
    # Some programs pad a name to its length in bytes, which shifts all that follows it.
    points = re.compile(r"[ \d]\d[.,]\d").search(line, 60, 100) if not line.isascii() else None
    shift = points.start() - _POINTS if points and not line[_POINTS + 2 :].startswith(".") else 0
    starts = range(_FIRST_ROUND + shift, len(line.rstrip()), _ROUND_WIDTH)
    cells = [_CELL.fullmatch(line[at : at + _ROUND_WIDTH].ljust(8).lower()) for at in starts]
    if not line[4:8].strip().isdecimal() or not all(cells):
        cause = _("the columns of this player's line are not where TRF16 puts them")
        where = f"{_('{file}, line', file=name)} {at}"
        raise InputError.listing([Problem(where, cause, _("Export it again."))])
    rounds = [
        _Round(int(cell["opponent"].replace(" ", "") or 0), cell["colour"], cell["code"])
        for cell in filter(None, cells)
    ]
    return _Player(at, int(line[4:8]), line[14 : 47 + shift].strip(), rounds)


def _check_whole(name: str, listed: list[_Player], players: dict[int, _Player]) -> None:
    """Every game appears twice, so a missing half shows that the file was cut."""
    for player in listed:
        met = [
            (at, players.get(one.opponent)) for at, one in enumerate(player.rounds) if one.opponent
        ]
        whole = all(
            other and (at < len(other.rounds) or word(other.name) in BYES) for at, other in met
        )
        if not whole or players[player.start] is not player:
            raise damaged(name, _("line {number}", number=player.line))


def _round_dates(source: str, lines: list[str], rounds: int, order: str | None) -> list[str]:
    """Each round's own date, or else the one before it, starting from the event's."""
    stated = {line[:3]: (at, line) for at, line in enumerate(lines, 1)}
    calendar = stated.get("132", (0, ""))[1][3:]
    own = {
        max(round((day.start() + 3 - _FIRST_ROUND) / _ROUND_WIDTH), at): _with_century(day[0])
        for at, day in enumerate(re.finditer(r"\S+", calendar))
    }
    date = "" if 0 in own else _first_day(source, stated, order)
    return [date := own.get(index, date) for index in range(rounds)]


def _with_century(day: str) -> str:
    """Round dates are written YY/MM/DD."""
    short = re.fullmatch(r"(\d\d)/\d\d/\d\d", day)
    return f"{20 if int(short[1]) < 69 else 19}{day}" if short else day


def _first_day(source: str, stated: dict[str, tuple[int, str]], order: str | None) -> str:
    """The last day is read too, as it may be what tells the day from the month."""
    days = {
        stated[code][1][3:].strip(): stated[code][0] for code in ("042", "052") if code in stated
    }
    days.pop("", None)
    read, _order = read_dates(list(days), order, lambda text: f"{source} {days[text]}")
    return moment_text(*read[0]) if read and read[0] else next(iter(days), "")


def _games(
    players: dict[int, _Player], names: dict[int, str], index: int, date: str
) -> Iterator[ExportedPlay]:
    done = set()
    for start in names:
        player = players[start]
        if index >= len(player.rounds) or player.rounds[index].opponent not in names:
            continue
        own = player.rounds[index]
        if (pairing := frozenset((start, own.opponent))) in done:
            continue
        done.add(pairing)
        other = players[own.opponent].rounds[index]
        entries = [_entry(names[start], own, other), _entry(names[own.opponent], other, own)]
        entries.sort(key=lambda entry: entry.seat or 0)
        play = Play(entries, None, CHESS, f"{index + 1}.{len(done)}", _unrated(own, other))
        yield ExportedPlay(player.line, play, date, wrong=_disagreement(start, index, own, other))


def _entry(name: str, own: _Round, other: _Round) -> Entry:
    share = _SHARES.get(own.code)
    place = None if share is None or share == _SHARES.get(other.code) == 0 else 2 - share
    return Entry(name, place, seat={"w": 1, "b": 2, "s": 2}.get(own.colour))


def _unrated(own: _Round, other: _Round) -> str:
    codes = {own.code, other.code}
    if codes & _FORFEITED.keys() or codes == {"0"}:
        return Reason.FORFEIT.words
    if codes & _NOT_RATED.keys():
        return Reason.IGNORED.words
    return "" if codes <= _PLAYED.keys() else Reason.UNFINISHED.words


def _disagreement(start: int, index: int, own: _Round, other: _Round) -> tuple[str, str] | None:
    """An arbiter may award less than one point between the two, but never more."""
    if other.opponent == start and _SHARES.get(own.code, 0) + _SHARES.get(other.code, 0) <= 1:
        return None
    cause = _("round {round} does not agree with the opponent's line", round=index + 1)
    return cause, _("Correct one of the two lines.")


def _byes(name: str, players: dict[int, _Player], names: dict[int, str]) -> Iterator[str]:
    points: dict[str, float] = defaultdict(float)
    for start, player in names.items():
        for one in players[start].rounds:
            if one.opponent not in names and _BYE_POINTS.get(one.code):
                points[player] += _BYE_POINTS[one.code]
    if points:
        yield _(
            "{file}: byes are not plays. They earned these tournament points: {points}.",
            file=name,
            points=abbreviate(
                [f"{who} {number(won, 1, trim=True)}" for who, won in points.items()]
            ),
        )
