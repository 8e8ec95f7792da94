"""Rounds of tables of three or more: drawn beforehand, or seated by standing."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate, combinations, pairwise, permutations

import numpy as np

from palmares.events.facts import Event, Next, Pairing, State
from palmares.events.ranks import order_of, points_of
from palmares.events.systems.table_draw import draw_tables, table_sizes
from palmares.language import _, ngettext

# What a meeting of a forbidden pair costs, in repeats.
_FORBIDDEN = 10_000


def pair_tables(event: Event) -> Next:
    first = event.last_round + 1
    numbers = range(first, first + 1 if event.by_standing else event.planned_rounds + 1)
    present = [event.present_in(number) for number in numbers]
    for number, people in zip(numbers, present, strict=True):
        if len(people) < 2:
            notice = _("Round {round} has fewer than two entrants.", round=number)
            return Next(State.NO_LEGAL_ROUND, notices=[notice])
    if event.by_standing and event.pairings:
        ranks = order_of(event, [-won for won in points_of(event)]).ranks
        rounds = [by_standing(event, sorted(present[0], key=ranks.__getitem__))]
    else:
        met = np.zeros((len(event.entrants),) * 2, np.int32)
        for (one, other), times in _meetings(event.standing_pairings).items():
            met[one, other] = met[other, one] = times
        for one, other in event.forbidden:
            met[one, other] = met[other, one] = _FORBIDDEN
        rounds = draw_tables(present, event.table_size, met, event.seed)
    tables = [(at, table) for at, own in zip(numbers, rounds, strict=True) for table in own]
    seated = _seats([table for _number, table in tables], event.pairings)
    new = [Pairing(at, sides) for (at, _table), sides in zip(tables, seated, strict=True)]
    repeats = sum(times - 1 for times in _meetings([*event.standing_pairings, *new]).values())
    notices = [
        _("{players} should not meet, but no seating kept them apart.", players=event.names(pair))
        for pair in event.forbidden
        if any(set(pair) <= set(each.sides) for each in new)
    ]
    if repeats:
        notices.append(
            ngettext("{n} repeated meeting remains.", "{n} repeated meetings remain.", repeats)
        )
    return Next(State.READY, new, (), notices, repeats)


def _meetings(pairings: Iterable[Pairing]) -> Counter[tuple[int, int]]:
    return Counter(pair for each in pairings for pair in combinations(sorted(each.present), 2))


def by_standing(event: Event, best_first: list[int]) -> list[list[int]]:
    """The best at table 1. One of a forbidden pair changes places with the nearest who can."""
    order, sizes = list(best_first), table_sizes(len(best_first), event.table_size)
    spans = [range(*ends) for ends in pairwise([0, *accumulate(sizes)])]
    table = [span for span in spans for _seat in span]
    forbidden = {way for pair in event.forbidden for way in permutations(pair)}

    def clashes(at: int) -> bool:
        return any((order[at], order[other]) in forbidden for other in table[at])

    for at in reversed(range(len(order)) if forbidden else ()):
        for other in sorted(range(len(order)), key=lambda to: abs(to - at)) if clashes(at) else ():
            order[at], order[other] = order[other], order[at]
            if not clashes(at) and not clashes(other):
                break
            order[at], order[other] = order[other], order[at]
    return [order[span.start : span.stop] for span in spans]


def _seats(tables: list[list[int]], earlier: Sequence[Pairing]) -> list[tuple[int, ...]]:
    """People take turns in the first seat. Whoever has sat latest so far sits next."""
    starters = _starters(tables, Counter(each.sides[0] for each in earlier))
    lateness: Counter[int] = Counter()
    for each in earlier:
        lateness.update({side: seat for seat, side in enumerate(each.sides)})
    seated = []
    for table, starter in zip(tables, starters, strict=True):
        sides = tuple(sorted(table, key=lambda at: (at != starter, -lateness[at])))
        lateness.update({side: seat for seat, side in enumerate(sides)})
        seated.append(sides)
    return seated


def _starters(tables: list[list[int]], starts: Counter[int]) -> list[int]:
    """As evenly as can be: each table's start goes, by a chain of swaps, to who has fewest."""
    starters: list[int] = []
    started: defaultdict[int, list[int]] = defaultdict(list)
    everyone = {person for table in tables for person in table}
    for new, table in enumerate(tables):
        # For each person, the table that they would start in place of its present starter.
        takes, queue = dict.fromkeys(table, new), list(table)
        fewest = min(map(starts.__getitem__, everyone))
        for person in queue:
            if starts[person] == fewest:
                break
            for at in started[person]:
                fresh = [other for other in tables[at] if other not in takes]
                takes.update(dict.fromkeys(fresh, at))
                queue += fresh
        person = min(queue, key=starts.__getitem__)
        starts[person] += 1
        while (at := takes[person]) != new:
            started[person].append(at)
            starters[at], person = person, starters[at]
            started[person].remove(at)
        started[person].append(new)
        starters.append(person)
    return starters
