"""What a pairing or a bye was worth to one entrant."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Literal, NamedTuple

from palmares.events.facts import ByeKind, Event, Format, Pairing

Outcome = Literal["open", "win", "draw", "loss", "forfeit-win", "forfeit-loss", "bye"]


class Cell(NamedTuple):
    """One entrant's part in one round."""

    round: int
    outcome: Outcome
    """At tables, first place is a win, a shared first a draw, and any other a loss."""
    points: float = 0.0
    opponents: tuple[int, ...] = ()
    seat: int | None = None
    place: int | None = None
    share: float = 0.0
    """Of the opponents, the part that was beaten. A tie is half."""
    pairing: int | None = None
    """An index into `Event.pairings`."""
    bye: ByeKind | None = None

    @property
    def played(self) -> bool:
        return self.outcome in ("win", "draw", "loss")


def _finish(pairing: Pairing) -> dict[int, float]:
    """For each side that came, a figure that is lower for a better finish."""
    places = pairing.result.places if pairing.result else [0] * len(pairing.sides)
    sides = zip(pairing.sides, places, strict=True)
    return {side: place or math.inf for side, place in sides if side not in pairing.absent}


def winner_of(pairing: Pairing) -> int | None:
    """Who goes on from a duel. None while it is open, or drawn and not settled."""
    finish = _finish(pairing)
    best = [side for side, place in finish.items() if place == min(finish.values())]
    if len(best) == 1:
        return best[0]
    return pairing.through if pairing.played else None


def cell_of(event: Event, index: int, side: int) -> Cell:
    pairing, points = event.standing_pairings[index], event.points
    others = tuple(other for other in pairing.sides if other != side)
    seat = pairing.sides.index(side) + 1

    def cell(outcome: Outcome, won: float, place: int | None = None, share: float = 0) -> Cell:
        return Cell(pairing.round, outcome, won, others, seat, place, share, index)

    if side in pairing.absent:
        return cell("forfeit-loss", min(points.loss, 0.0))
    if pairing.open:
        return cell("open", 0.0)
    if not pairing.played:
        return cell("forfeit-win", points.win)
    finish = _finish(pairing)
    own = finish.pop(side)
    ahead = sum(place < own for place in finish.values())
    level = sum(place == own for place in finish.values())
    share = 1 - (ahead + level / 2) / len(finish)
    outcome: Outcome = "loss" if ahead else "draw" if level else "win"
    if pairing.result and pairing.result.awarded:
        share = pairing.result.awarded[seat - 1]
        outcome = "win" if share == 1 else "draw" if share else "loss"
    if event.system == Format.TABLES:
        return cell(outcome, points.loss + share * (points.win - points.loss), ahead + 1, share)
    return cell(outcome, getattr(points, outcome), ahead + 1, share)


def cells_of(event: Event) -> list[list[Cell]]:
    """For each entrant, by round. A bye that was asked for counts once its round is paired."""
    cells: list[list[Cell]] = [[] for _entrant in event.entrants]
    for index, pairing in enumerate(event.pairings):
        for side in pairing.sides:
            cells[side].append(cell_of(event, index, side))
    earns = event.system in (Format.SWISS, Format.TABLES)
    for bye in event.byes:
        if bye.round <= event.last_round:
            points = event.points.for_bye(bye.kind) if earns else 0.0
            cells[bye.entrant].append(Cell(bye.round, "bye", points, bye=bye.kind))
    return [sorted(own, key=lambda cell: cell.round) for own in cells]


def columns_of(pairings: Sequence[Pairing]) -> list[int]:
    """Round numbers in which nobody plays twice: a round that has a replay becomes two."""
    latest: dict[tuple[int, int], int] = {}
    parts, widths = [], dict.fromkeys(range(1, max((p.round for p in pairings), default=0) + 1), 1)
    for each in pairings:
        part = 1 + max(latest.get((each.round, side), 0) for side in each.sides)
        latest.update({(each.round, side): part for side in each.sides})
        widths[each.round] = max(widths[each.round], part)
        parts.append(part)
    before = [0, 0, *accumulate(widths.values())]
    return [before[each.round] + part for each, part in zip(pairings, parts, strict=True)]


def one_game_a_round(event: Event) -> Event:
    """With its rounds renumbered by `columns_of`, as FIDE's files and tie-breaks need."""
    columns = columns_of(event.pairings)
    first: dict[int, int] = {}
    for pairing, column in zip(event.pairings, columns, strict=True):
        first.setdefault(pairing.round, column)
    if columns == [pairing.round for pairing in event.pairings]:
        return event
    added = max(columns) - event.last_round
    return replace(
        event,
        pairings=[p._replace(round=at) for p, at in zip(event.pairings, columns, strict=True)],
        byes=[bye._replace(round=first.get(bye.round, bye.round + added)) for bye in event.byes],
    )
