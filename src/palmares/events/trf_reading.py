"""An event's facts, from a TRF file. Unlike its plays, they include the byes and the settings."""

import datetime
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from palmares.errors import InputError
from palmares.events.checks import check_event, check_size
from palmares.events.facts import Bye, ByeKind, Entrant, Event, Format, Pairing, Result
from palmares.events.outcomes import cells_of
from palmares.events.recognising import fitted_to_bracket, round_robin_of
from palmares.events.sources import Sourced, with_rounds
from palmares.events.trf_settings import Settings
from palmares.formats.apps.records import CHESS, tell_apart
from palmares.formats.apps.trf import check_games
from palmares.formats.apps.trf_dates import round_dates
from palmares.formats.apps.trf_records import Round, Tournament, parse_trf
from palmares.formats.layout import Layout
from palmares.formats.limits import MAX_BYTES
from palmares.formats.parts import abbreviate
from palmares.formats.people import resolve_aliases
from palmares.formats.sources import Kind, Source, binary_kind, load, open_text, text_kind
from palmares.formats.text import TextFile
from palmares.language import _

_SHARES = {"1": 1.0, "=": 0.5, "0": 0.0, "w": 1.0, "d": 0.5, "l": 0.0}
_BYES = dict.fromkeys("u+1w", ByeKind.GIVEN) | dict.fromkeys("h=d", ByeKind.HALF)
_BYES |= {"f": ByeKind.FULL}


def trf_text(source: Source, layout: Layout) -> TextFile | None:
    """None if the file is of another kind."""
    file = load(source, MAX_BYTES)
    if binary_kind(file.data):
        return None
    text = open_text(file, layout.encoding)
    return text if text_kind(text) == Kind.TRF else None


def event_from_trf(
    source: Source, *, layout: Layout | None = None, ended: bool = True, **options: Any
) -> Sourced:
    """`options` are fields of `Event`, and win over what the file says.

    A file that plans more rounds than it holds has not `ended`. Give False to pair it further.
    """
    layout = layout or Layout()
    if not (file := trf_text(source, layout)):
        raise InputError(_("This is not a TRF file."))
    trf = parse_trf(file)
    check_size(len(trf.entrants), 0)
    check_games(file, trf)
    real = [each for each in trf.entrants.values() if not each.is_bye]
    if "rank" in trf.stated("XXC").lower():
        real.sort(key=lambda each: each.line)
    number = {each.start: at for at, each in enumerate(real)}
    settings = Settings(file, number)
    names, notices = tell_apart(file.name, {e.start: e.name for e in real}, layout.player_key)
    aliases = resolve_aliases(layout.aliases, layout.player_key)
    names = {start: aliases.get(layout.player_key(name), name) for start, name in names.items()}
    away = settings.withdrawn()
    entrants = [
        Entrant(names[each.start], (), each.rating, at in away, str(each.id or ""), each.born)
        for at, each in enumerate(real)
    ]
    dates, doubts = round_dates(file.name, trf, layout.dates)
    byes = {(bye.round, bye.entrant): bye for bye in (*settings.byes(), *_byes(trf, number))}
    facts: dict[str, Any] = {"name": trf.stated("012"), "location": trf.stated("022")}
    facts["game"] = CHESS
    facts |= {"pairings": list(_pairings(trf, number, dates)), "byes": list(byes.values())}
    stated: dict[str, Any] = facts | settings.options() | options
    event = Event(entrants, **stated)
    if "system" not in stated and not settings.for_an_engine() and not _bye_given(event):
        event = replace(event, system=round_robin_of(event) or Format.SWISS)
    if "top_seed_starts" not in stated:
        event = replace(event, top_seed_starts=_first_colour(event))
    if not ended:
        settings.refuse_acceleration()
    if event.system == Format.SWISS:
        whole = not event.rounds or (event.last_round >= event.rounds and not event.waiting)
        event = with_rounds(replace(event, ended=ended and whole), notices)
    else:
        event = replace(event, rounds=None, ended=ended and not event.waiting)
    event = settings.with_tie_breaks(event, notices)
    check_event(event)
    if "points" not in options:
        notices += _other_points(file.name, event, [each.points for each in real])
    return Sourced(fitted_to_bracket(event), [*file.notices(), *doubts, *notices])


def _bye_given(event: Event) -> bool:
    return any(bye.kind != ByeKind.ZERO for bye in event.byes)


def _first_colour(event: Event) -> bool:
    """In round 1, the better seeds of the boards have the first colour and the other in turn."""
    first = [pairing.sides for pairing in event.pairings if pairing.round == 1]
    return not first or (top := min(first, key=min))[0] < top[1]


def _byes(trf: Tournament, number: dict[int, int]) -> Iterator[Bye]:
    for start, entrant in number.items():
        for round, cell in enumerate(trf.entrants[start].rounds, 1):
            if cell.opponent not in number and (cell.code + cell.colour).strip():
                yield Bye(round, entrant, _BYES.get(cell.code, ByeKind.ZERO))


def _pairings(trf: Tournament, number: dict[int, int], dates: list[str]) -> Iterator[Pairing]:
    for index, date in enumerate(dates):
        day = None
        with suppress(ValueError):
            day = datetime.date.fromisoformat(date)
        for start in number:
            for own in trf.entrants[start].rounds[index : index + 1]:
                if own.opponent in number and start < own.opponent:
                    other = trf.entrants[own.opponent].rounds[index]
                    cells = [(number[start], own), (number[own.opponent], other)]
                    black_first = own.colour in "bs" or other.colour == "w"
                    yield _pairing(index + 1, dict(cells[::-1] if black_first else cells), day)


def _pairing(round: int, cells: dict[int, Round], day: datetime.date | None) -> Pairing:
    codes = [cell.code for cell in cells.values()]
    pairing = Pairing(round, tuple(cells), date=day)
    if "+" in codes or "-" in codes:
        absent = tuple(side for side, cell in cells.items() if cell.code not in "+1w")
        return pairing._replace(absent=absent)
    if not all(code in _SHARES for code in codes):
        return pairing
    first, second = shares = tuple(_SHARES[code] for code in codes)
    places = (1 + (second > first), 1 + (first > second))
    awarded = shares if first + second < 1 else ()
    rated = set(codes).isdisjoint("wdl")
    return pairing._replace(result=Result(places, rated=rated, awarded=awarded))


def _other_points(name: str, event: Event, written: list[float | None]) -> Iterator[str]:
    """Programs differ on whether the column counts a bye that is still to come."""
    ahead = dict.fromkeys(range(len(written)), 0.0)
    for bye in event.byes:
        ahead[bye.entrant] += event.points.for_bye(bye.kind) * (bye.round > event.last_round)
    earned = [sum(cell.points for cell in cells) for cells in cells_of(event)]
    differ = [
        event.entrants[at].name
        for at, points in enumerate(written)
        if points is not None and not -0.06 < points - earned[at] < ahead[at] + 0.06
    ]
    if differ:
        yield _(
            "{file}: the points column differs from the results for {players}. The results were "
            "believed. If a win is not worth {win}, state the points.",
            file=name,
            players=abbreviate(differ),
            win=f"{event.points.win:g}",
        )
