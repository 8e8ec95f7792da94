"""The games of a TRF tournament report."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress

from palmares.errors import InputError, Problem
from palmares.formats.apps.paces import pace_named, pace_timed
from palmares.formats.apps.records import CHESS, ExportedPlay, draft_exported, tell_apart
from palmares.formats.apps.trf_dates import dates_as_written, round_dates
from palmares.formats.apps.trf_records import Entrant, Round, Tournament, parse_trf
from palmares.formats.layout import Layout
from palmares.formats.parts import Part, abbreviate
from palmares.formats.text import TextFile
from palmares.language import _, number
from palmares.plays.reasons import Reason
from palmares.plays.records import Entry, Play

_PLAYED = {"1": 1.0, "=": 0.5, "0": 0.0}
_FORFEITED = {"+": 1.0, "-": 0.0}
_NOT_RATED = {"w": 1.0, "d": 0.5, "l": 0.0}
_SHARES = _PLAYED | _FORFEITED | _NOT_RATED
_BYE_POINTS = _SHARES | {"f": 1.0, "u": 1.0, "h": 0.5}


def read_trf(file: TextFile, layout: Layout) -> Part:
    name, source, trf = file.name, _("{file}, line", file=file.name), parse_trf(file)
    real = {start: each.name for start, each in trf.entrants.items() if not each.is_bye}
    names, namesakes = tell_apart(name, real, layout.player_key)
    dates, doubts = round_dates(name, trf, layout.dates)
    draft = draft_exported(source, _games(trf, names, dates), layout.dates)
    notices = [_("{file}: read as TRF.", file=name), *doubts, *_byes(name, trf.entrants, names)]
    part = Part(name, draft, notices + namesakes)
    with suppress(InputError):
        written = _games(trf, names, dates_as_written(trf, layout.dates))
        part.as_written = draft_exported(source, written, layout.dates)
    return part


def check_games(file: TextFile, trf: Tournament) -> None:
    """Refuse a file in which a player's line and the opponent's tell different stories."""
    real = {start: each for start, each in trf.entrants.items() if not each.is_bye}
    for start, entrant in real.items():
        for index, own in enumerate(entrant.rounds):
            other = real[own.opponent].rounds[index] if own.opponent in real else None
            if other and (wrong := _disagreement(start, index, own, other)):
                where = f"{_('{file}, line', file=file.name)} {entrant.line}"
                raise InputError.listing([Problem(where, *wrong)])


def _games(trf: Tournament, names: dict[int, str], dates: list[str]) -> list[ExportedPlay]:
    event, control = trf.stated("012"), trf.stated("122")
    pace = pace_timed(control) or pace_named(f"{control} {trf.stated('092')}") or pace_named(event)
    context = Play([], game=CHESS, event=event, location=trf.stated("022"), pace=pace)
    # An id on two lines is a placeholder.
    uses = Counter(each.id for each in trf.entrants.values())
    players = {
        start: Entry(
            names[start],
            player_id=str(each.id or "") if uses[each.id] == 1 else "",
            listed_rating=each.rating,
            birth_year=each.born,
        )
        for start, each in trf.entrants.items()
        if start in names
    }
    return [
        game._replace(date=date)
        for index, date in enumerate(dates)
        for game in _round(trf.entrants, players, index, context)
    ]


def _round(
    entrants: dict[int, Entrant], players: dict[int, Entry], index: int, context: Play
) -> Iterator[ExportedPlay]:
    done = set()
    for start, player in players.items():
        entrant = entrants[start]
        if index >= len(entrant.rounds) or entrant.rounds[index].opponent not in players:
            continue
        own = entrant.rounds[index]
        if (pairing := frozenset((start, own.opponent))) in done:
            continue
        done.add(pairing)
        other = entrants[own.opponent].rounds[index]
        entries = [_entry(player, own, other), _entry(players[own.opponent], other, own)]
        play = context._replace(
            entries=sorted(entries, key=lambda entry: entry.seat or 0),
            id=f"{index + 1}.{len(done)}",
            unrated=_unrated(own, other),
            round=str(index + 1),
        )
        yield ExportedPlay(entrant.line, play, wrong=_disagreement(start, index, own, other))


def _entry(player: Entry, own: Round, other: Round) -> Entry:
    share = _SHARES.get(own.code)
    place = None if share is None or share == _SHARES.get(other.code) == 0 else 2 - share
    return player._replace(place=place, seat={"w": 1, "b": 2, "s": 2}.get(own.colour))


def _unrated(own: Round, other: Round) -> str:
    codes = {own.code, other.code}
    if codes & _FORFEITED.keys() or codes == {"0"}:
        return Reason.FORFEIT.words
    if codes & _NOT_RATED.keys():
        return Reason.IGNORED.words
    return "" if codes <= _PLAYED.keys() else Reason.UNFINISHED.words


def _disagreement(start: int, index: int, own: Round, other: Round) -> tuple[str, str] | None:
    """An arbiter may award less than one point between the two, but never more."""
    if other.opponent == start and _SHARES.get(own.code, 0) + _SHARES.get(other.code, 0) <= 1:
        return None
    cause = _("round {round} does not agree with the opponent's line", round=index + 1)
    return cause, _("Correct one of the two lines.")


def _byes(name: str, players: dict[int, Entrant], names: dict[int, str]) -> Iterator[str]:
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
