"""Round-robins by Berger's tables, in one group or several."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count

from palmares.events.facts import Bye, Event, Format, Next, Pairing, State
from palmares.language import _


def groups_of(event: Event) -> list[list[int]]:
    """Seeds are dealt there and back (A, B, B, A), so that the groups are equally strong."""
    groups: list[list[int]] = [[] for _group in range(event.groups)]
    for entrant in range(len(event.entrants)):
        lap, step = divmod(entrant, event.groups)
        groups[-1 - step if lap % 2 else step].append(entrant)
    return groups


def berger(size: int) -> list[list[tuple[int, int]]]:
    """Each round's pairs, from 0. With an odd size, whoever meets number `size` has the bye."""
    last = size - 1 + size % 2
    rounds = []
    for number in range(last):
        pivot = number * (last + 1) // 2 % last
        steps = range(1, (last + 1) // 2)
        others = [((pivot + step) % last, (pivot - step) % last) for step in steps]
        rounds.append([(last, pivot) if number % 2 else (pivot, last), *others])
    return rounds


def _fixtures(event: Event, group: list[int]) -> Iterator[Pairing]:
    rounds = berger(len(group))
    if event.system == Format.DOUBLE_ROUND_ROBIN:
        back = [[(second, first) for first, second in pairs] for pairs in rounds]
        if len(rounds) > 1:
            # FIDE's advice, so that nobody has one colour three times running.
            rounds[-2:] = rounds[-1], rounds[-2]
        rounds += back
    for number, pairs in enumerate(rounds, 1):
        for first, second in pairs:
            if len(group) not in (first, second):
                yield Pairing(number, (group[first], group[second]))


def missing_pairings(event: Event) -> list[Pairing]:
    """The meetings not yet paired. After a late entry, each goes where both sides are free."""
    made = Counter((each.sides[0], each.sides[1]) for each in event.pairings if not each.match)
    active, forbidden = set(event.active), set(map(frozenset, event.forbidden))
    due = [
        fixture
        for group in groups_of(event)
        for fixture in _fixtures(event, group)
        if active.issuperset(fixture.sides) and frozenset(fixture.sides) not in forbidden
    ]
    # A pairing stands for its own fixture, or failing that for the one with the seats swapped.
    for way in (1, -1):
        left = []
        for fixture in due:
            first, second = fixture.sides[::way]
            if made[first, second]:
                made[first, second] -= 1
            else:
                left.append(fixture)
        due = left
    busy: defaultdict[int, set[int]] = defaultdict(set)
    for each in event.pairings:
        busy[each.round].update(each.sides)
    for bye in event.byes:
        busy[bye.round].add(bye.entrant)
    new = []
    on_time = {each for each in due if busy[each.round].isdisjoint(each.sides)}
    for fixture in sorted(due, key=lambda each: each not in on_time):
        rounds = count(fixture.round if fixture in on_time else 1)
        number = next(each for each in rounds if busy[each].isdisjoint(fixture.sides))
        busy[number].update(fixture.sides)
        new.append(fixture._replace(round=number))
    return sorted(new, key=lambda each: each.round)


def pair_round_robin(event: Event) -> Next:
    """Every round at once, so that its games can be played in any order."""
    if not (new := missing_pairings(event)):
        return Next(State.WAIT if event.waiting else State.FINISHED)
    seated = {(each.round, side) for each in new for side in each.sides}
    seated |= {(bye.round, bye.entrant) for bye in event.byes}
    byes = [
        Bye(number, entrant)
        for number in sorted({each.round for each in new})
        for entrant in event.active
        if (number, entrant) not in seated and not event.pairings
    ]
    notices = [
        _("{players} may not meet, so they play one game fewer.", players=event.names(pair))
        for pair in event.forbidden
        if any(set(pair) <= set(group) for group in groups_of(event))
    ]
    return Next(State.READY, new, byes, notices)
