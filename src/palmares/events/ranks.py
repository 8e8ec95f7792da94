"""Putting entrants in order: by points, then by each tie-break, then as the organiser says."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from palmares.events.breaking_ties import TieBreak, TieBreaker
from palmares.events.facts import ROUND_ROBINS, Event
from palmares.events.outcomes import cells_of
from palmares.events.tie_breaks import codes_of


@dataclass(frozen=True)
class Order:
    """Each list has an item for each of the event's entrants."""

    ranks: list[int]
    """Written 1, 1, 3."""
    tie_breaks: list[list[TieBreak]]
    settled: set[int]
    """Those whose rank the organiser decided."""
    by_tie_breaks: list[int]
    """The ranks without the organiser's decisions."""


def ranked(keys: Sequence[Any]) -> list[int]:
    """1, 1, 3, where the lowest key is best."""
    first: dict[Any, int] = {}
    for rank, key in enumerate(sorted(keys), 1):
        first.setdefault(key, rank)
    return [first[key] for key in keys]


def points_of(event: Event) -> list[float]:
    return [round(sum(cell.points for cell in cells), 9) + 0.0 for cells in cells_of(event)]


def order_of(event: Event, keys: Sequence[Any], codes: Sequence[str] | None = None) -> Order:
    """`keys` come before the tie-breaks."""
    ranks, breaker = ranked(keys), TieBreaker(event)
    tie_breaks: list[list[TieBreak]] = [[] for _entrant in event.entrants]
    for code in codes_of(event) if codes is None else codes:
        figures = breaker.figures(code, ranks) if ranks else []
        ranks = ranked([(rank, each.order) for rank, each in zip(ranks, figures, strict=True)])
        for own, figure in zip(tie_breaks, figures, strict=True):
            own.append(figure)
    wish = {entrant: at for at, entrant in enumerate(dict.fromkeys(event.settled))}
    final = ranked([(rank, wish.get(at, len(wish))) for at, rank in enumerate(ranks)])
    parted = {before for before, after in zip(ranks, final, strict=True) if before != after}
    return Order(final, tie_breaks, {at for at, rank in enumerate(ranks) if rank in parted}, ranks)


def left_out(event: Event) -> set[int]:
    """Who left a round-robin with under half of their games played. FIDE strikes them out."""
    if event.system not in ROUND_ROBINS:
        return set()
    margin = {at: 0 for at, entrant in enumerate(event.entrants) if entrant.withdrawn}
    started, qualified = set(), set()
    for pairing in event.pairings:
        for side in margin.keys() & pairing.sides:
            if pairing.match:
                qualified.add(side)
            else:
                margin[side] += 1 if pairing.played else -1
                started.add(side)
    return {at for at in margin if margin[at] < 0 or at not in started} - qualified


def counted(event: Event, *, knockout: bool = True) -> Event:
    """Without the games of those who are left out; and without the knock-out, if so asked."""
    out = left_out(event)
    kept = [p for p in event.pairings if out.isdisjoint(p.sides) and (knockout or not p.match)]
    return event if len(kept) == len(event.pairings) else replace(event, pairings=kept)
