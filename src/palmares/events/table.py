"""From an event's facts to its table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from palmares.events.breaking_ties import TieBreak
from palmares.events.checks import check_event
from palmares.events.facts import KNOCKOUTS, ROUND_ROBINS, Event, Format
from palmares.events.outcomes import Cell, cells_of, winner_of
from palmares.events.pairing import is_finished
from palmares.events.performance import Performance, performance
from palmares.events.ranks import Order, counted, left_out, order_of, points_of
from palmares.events.systems.groups import Groups, knockout_of
from palmares.events.tie_breaks import codes_of


class Row(NamedTuple):
    rank: int
    """Written 1, 1, 3."""
    entrant: int
    name: str
    points: float
    tie_breaks: Sequence[TieBreak]
    performance: Performance | None
    cells: Sequence[Cell]
    """By round. A replayed knock-out game gives its round a second cell."""
    settled: bool = False
    """The organiser decided this rank."""
    withdrawn: bool = False

    def count(self, *outcomes: str) -> int:
        return sum(cell.outcome in outcomes for cell in self.cells)

    def as_json(self) -> dict[str, Any]:
        workings = {each.code: each.working for each in self.tie_breaks}
        return {
            "rank": self.rank,
            "player": self.name,
            "points": self.points,
            "tie_breaks": {each.code: each.value for each in self.tie_breaks},
            "workings": workings,
            "performance": self.performance.value if self.performance else None,
            "played": self.count("win", "draw", "loss"),
            "withdrawn": self.withdrawn,
        }


@dataclass(frozen=True)
class Crosstable:
    event: Event
    standings: list[Row]
    finished: bool
    groups: Sequence[list[Row]] = ()
    """Each group's own table, where there are several or a knock-out follows."""
    left_out: Sequence[int] = ()
    """Who left a round-robin early. Their games are still rated."""

    @property
    def winners(self) -> list[Row]:
        """Nobody until it is finished. Several, if they are level on everything."""
        return [row for row in self.standings if row.rank == 1] if self.finished else []

    @property
    def codes(self) -> list[str]:
        return [each.code for row in self.standings[:1] for each in row.tie_breaks]

    def as_json(self) -> dict[str, Any]:
        return {
            "event": self.event.name,
            "system": str(self.event.system),
            "finished": self.finished,
            "standings": [row.as_json() for row in self.standings],
            "groups": [[row.as_json() for row in group] for group in self.groups],
            "left_out": [self.event.entrants[at].name for at in self.left_out],
        }


def crosstable(event: Event) -> Crosstable:
    """The standings so far, with each tie-break's working."""
    check_event(event)
    groups: list[list[Row]] = []
    if event.system in KNOCKOUTS:
        knockout = knockout_of(event)
        reached = knockout.reached() if knockout else _survived(event)
        rows = _by_round(event, reached, [0] * len(event.entrants), codes_of(event))
    elif event.system in ROUND_ROBINS:
        rows, groups = _round_robin(event)
    else:
        rows = _rows(event, order_of(event, [-won for won in points_of(event)]))
    return Crosstable(event, rows, is_finished(event), groups, sorted(left_out(event)))


def _rows(event: Event, order: Order, whole: Event | None = None) -> list[Row]:
    """`event` has the games that count. Cells point into the pairings of `whole`."""
    whole = whole or event
    index = {id(pairing): at for at, pairing in enumerate(whole.pairings)}
    out, rows = left_out(whole), []
    for at, (cells, points) in enumerate(zip(cells_of(event), points_of(event), strict=True)):
        entrant, rating = event.entrants[at], performance(event, cells)
        if whole is not event:
            cells = [
                c if c.pairing is None else c._replace(pairing=index[id(event.pairings[c.pairing])])
                for c in cells
            ]
        row = Row(order.ranks[at], at, entrant.name, points, order.tie_breaks[at], rating, cells)
        if at not in out:
            rows.append(row._replace(settled=at in order.settled, withdrawn=entrant.withdrawn))
    return sorted(rows, key=lambda row: row.rank)


def _round_robin(event: Event) -> tuple[list[Row], list[list[Row]]]:
    stage = Groups(event)
    rows = _rows(stage.stage, stage.order, event)
    if event.groups == 1 and not event.qualifiers:
        return rows, []
    rows = [row._replace(rank=stage.rank(row.entrant)) for row in rows]
    groups = [[r for r in rows if stage.group[r.entrant] == at] for at in range(event.groups)]
    places = [len(event.entrants) + 1] * len(event.entrants)
    for row in rows:
        places[row.entrant] = row.rank
    if knockout := stage.knockout():
        reached = knockout.reached()
        places = [0 if at in reached else place for at, place in enumerate(places)]
        return _by_round(replace(event, settled=stage.settled_later()), reached, places, []), groups
    overall = replace(order_of(stage.stage, places, []), tie_breaks=stage.order.tie_breaks)
    return _rows(stage.stage, overall, event), groups


def _by_round(
    event: Event, reached: dict[int, float], places: list[int], codes: list[str]
) -> list[Row]:
    """By the round reached; and those who were not in the knock-out, by their group `places`."""
    games, rounds = counted(event), [reached.get(at, 0.0) for at in range(len(event.entrants))]
    order = order_of(games, [(-own, at) for own, at in zip(rounds, places, strict=True)], codes)
    for own, tie_breaks in zip(rounds, order.tie_breaks, strict=True):
        tie_breaks.insert(0, TieBreak("ROUND", own))
    return _rows(games, order, event)


def _survived(event: Event) -> dict[int, float]:
    """The rounds reached where there is no bracket. A win after going out is for third place."""
    lives = dict.fromkeys(range(len(event.entrants)), 1 + (event.system == Format.DOUBLE_KNOCKOUT))
    reached = dict.fromkeys(lives, event.last_round + 1.0)
    for pairing in sorted(event.standing_pairings, key=lambda each: each.round):
        winner = winner_of(pairing)
        if winner is not None and lives[winner] <= 0:
            reached[winner] += 0.5
        for side in pairing.sides if winner is not None or not pairing.present else ():
            if side != winner:
                lives[side] -= 1
                if not lives[side]:
                    reached[side] = pairing.round
    return reached
