"""An event as FIDE's tournament report, TRF16, with the later lines for its settings."""

from collections.abc import Iterator

from palmares.errors import InputError
from palmares.events.facts import ROUND_ROBINS, ByeKind, Event, Format, Points
from palmares.events.outcomes import Cell, cells_of, one_game_a_round
from palmares.events.table import crosstable
from palmares.formats.apps.trf_records import FIRST_ROUND, ROUND_WIDTH
from palmares.language import _
from palmares.plays.names import tidy

_NAME_WIDTH = 33
_SYSTEMS = {
    Format.SWISS: "Swiss-System",
    Format.ROUND_ROBIN: "Round Robin",
    Format.DOUBLE_ROUND_ROBIN: "Double Round Robin",
    Format.KNOCKOUT: "Knockout",
    Format.DOUBLE_KNOCKOUT: "Double Knockout",
}
_RATED = {"win": "1", "draw": "=", "loss": "0", "forfeit-win": "+", "forfeit-loss": "-"}
_NOT_RATED = {"win": "W", "draw": "D", "loss": "L"}
_BYES = {ByeKind.GIVEN: "U", ByeKind.FULL: "F", ByeKind.HALF: "H", ByeKind.ZERO: "Z"}


def write_trf(event: Event) -> bytes:
    """Raises `InputError` for what a TRF cannot hold: tables, teams and very long names."""
    ranks = {row.entrant: row.rank for row in crosstable(event).standings}
    if event.system == Format.TABLES or any(entrant.members for entrant in event.entrants):
        raise InputError(_("A TRF file holds only games between two players."))
    event = one_game_a_round(event)
    lines = list(_heading(event))
    # gacrux's checker counts columns in bytes, so names are padded to that wherever they fit.
    by_bytes = all(len(each.name.encode()) <= _NAME_WIDTH for each in event.entrants)
    for at, cells in enumerate(cells_of(event)):
        lines.append(_player(event, at, cells, ranks.get(at, len(ranks) + 1), by_bytes))
    return "".join(f"{line.rstrip()}\r\n" for line in lines).encode()


def _heading(event: Event) -> Iterator[str]:
    yield f"012 {tidy(event.name)}"
    if event.location:
        yield f"022 {tidy(event.location)}"
    days = {each.round: each.date for each in reversed(event.pairings) if each.date}
    if days:
        yield f"042 {min(days.values()):%Y/%m/%d}"
        yield f"052 {max(days.values()):%Y/%m/%d}"
    yield f"062 {len(event.entrants)}"
    kind = [f"Individual: {_SYSTEMS[event.system]}", *["third place"] * event.third_place]
    if event.groups > 1 or event.qualifiers:
        kind += [f"{event.groups} groups", f"{event.qualifiers} qualifiers"]
    yield f"092 {', '.join(kind)}"
    if days:
        rounds = range(1, event.last_round + 1)
        dates = (f"{days[at]:%y/%m/%d}" if at in days else "" for at in rounds)
        yield "132".ljust(FIRST_ROUND) + "".join(date.ljust(ROUND_WIDTH) for date in dates)
    yield from _settings(event)


def _settings(event: Event) -> Iterator[str]:
    swiss = event.system == Format.SWISS
    rounds = event.planned_rounds if swiss and not event.ended else event.last_round
    if event.points != Points() or _rests_in_turn(event):
        bye = event.points.for_bye(ByeKind.GIVEN) if swiss else 0.0
        figures = zip("WDLP", (*event.points[:3], bye), strict=True)
        yield "162  " + "    ".join(code + _points(value) for code, value in figures)
    if _one_round_robin(event):
        yield f"192 FIDE_{'DOUBLE' * (event.system != Format.ROUND_ROBIN)}ROUNDROBIN"
    if event.tie_breaks:
        yield f"202 {','.join(event.tie_breaks)}"
    for first, second in event.forbidden:
        yield f"260 {1:3} {max(rounds, 1):3} {first + 1:4} {second + 1:4}"
    if swiss:
        yield f"XXR {max(rounds, event.last_round)}"
        yield f"XXC {'white1' if event.top_seed_starts else 'black1'}"
    if away := [str(at + 1) for at, each in enumerate(event.entrants) if each.withdrawn]:
        yield f"XXZ {' '.join(away)}"


def _one_round_robin(event: Event) -> bool:
    return event.system in ROUND_ROBINS and event.groups == 1 and not event.qualifiers


def _rests_in_turn(event: Event) -> bool:
    """gacrux's checker expects these free rounds as byes of the pairing that are worth nothing."""
    return _one_round_robin(event) and len(event.entrants) % 2 == 1


def _points(value: float) -> str:
    text = f"{value:4.1f}" if value < 100 else f"{value:4.0f}"
    if len(text) > 4 or abs(float(text) - value) > 1e-6:
        raise InputError(_("A TRF file has no room for {points} points.", points=f"{value:g}"))
    return text


def _player(event: Event, at: int, cells: list[Cell], rank: int, by_bytes: bool) -> str:
    entrant = event.entrants[at]
    if len(name := tidy(entrant.name)) > _NAME_WIDTH:
        message = _(
            'A TRF file has room for {most} letters of a name. Shorten "{name}".',
            most=_NAME_WIDTH,
            name=name,
        )
        raise InputError(message)
    rating = round(entrant.rating) if entrant.rating and 1 <= entrant.rating <= 9999 else ""
    id = entrant.player_id if entrant.player_id.isdecimal() and len(entrant.player_id) < 12 else ""
    born = f"{entrant.birth_year}/00/00" if entrant.birth_year else ""
    free = "0000 - U" if _rests_in_turn(event) else "0000 - Z"
    rounds = dict.fromkeys(range(1, event.last_round + 1), free)
    rounds |= {cell.round: _game(event, cell) for cell in cells if cell.opponents}
    points = sum(cell.points for cell in cells)
    for bye in event.byes if event.system == Format.SWISS else ():
        if bye.entrant == at:
            rounds[bye.round] = f"0000 - {_BYES[bye.kind]}"
            points += event.points.for_bye(bye.kind) * (bye.round > event.last_round)
    name += " " * (_NAME_WIDTH - len(name.encode() if by_bytes else name))
    start = f"001 {at + 1:4}      {name} {rating:>4}     {id:>11} {born:10}"
    start += f" {_points(points)} {rank:4}"
    return "  ".join(
        [start, *(rounds.get(n, " " * 8) for n in range(1, max(rounds, default=0) + 1))]
    )


def _game(event: Event, cell: Cell) -> str:
    assert cell.pairing is not None
    result = event.pairings[cell.pairing].result
    codes = _NOT_RATED if cell.played and result and not result.rated else _RATED
    return (
        f"{cell.opponents[0] + 1:4} {'w' if cell.seat == 1 else 'b'} {codes.get(cell.outcome, ' ')}"
    )
