"""Telling an event's system, and its bracket, from the games that were played."""

from collections import Counter, defaultdict
from dataclasses import replace

from palmares.events.facts import Event, Format, Next, Pairing, State
from palmares.events.outcomes import winner_of
from palmares.events.pairing import next_pairings


def recognised(event: Event) -> Event:
    """With the system that its games fit. Any other duels are ranked as a Swiss is."""
    if any(len(pairing.sides) > 2 for pairing in event.pairings):
        return replace(event, system=Format.TABLES)
    if system := round_robin_of(event):
        return replace(event, system=system)
    lost, after_one, after_two = Counter[int](), [], []
    for pairing in event.pairings:
        after_one += [pairing] * any(lost[side] for side in pairing.sides)
        after_two += [pairing] * any(lost[side] > 1 for side in pairing.sides)
        if (winner := winner_of(pairing)) is not None:
            lost.update(side for side in pairing.sides if side != winner)
    size = len(event.entrants)
    if len(lost) == size - 1 and not after_one:
        return replace(event, system=Format.KNOCKOUT)
    # Four players with a match for third place have also played two rounds of a Swiss.
    if len(lost) == size - 1 > 3 and [all(map(lost.get, p.sides)) for p in after_one] == [True]:
        return replace(event, system=Format.KNOCKOUT, third_place=True)
    if list(lost.values()).count(2) == size - 1 and not after_two:
        return replace(event, system=Format.DOUBLE_KNOCKOUT)
    return replace(event, system=Format.SWISS)


def round_robin_of(event: Event) -> Format | None:
    """If every two entrants met equally often."""
    met, size = Counter(frozenset(pairing.sides) for pairing in event.pairings), len(event.entrants)
    if len(met) < size * (size - 1) // 2 or len(times := set(met.values())) != 1:
        return None
    return Format.ROUND_ROBIN if times == {1} else Format.DOUBLE_ROUND_ROBIN


def fitted_to_bracket(event: Event) -> Event:
    """With each knock-out game in its match, if all of them follow from the seeding."""
    if not event.has_bracket:
        return event
    waiting = defaultdict(list)
    for index, pairing in enumerate(event.pairings):
        waiting[frozenset(pairing.sides)].append(index)
    # Those who withdrew later were there for the games that they played.
    entrants = [each._replace(withdrawn=False) for each in event.entrants]
    fitted: dict[int, Pairing] = {}
    replay = replace(event, entrants=entrants, pairings=(), byes=(), ended=False)
    while (new := next_pairings(replay)).state == State.READY:
        found = {
            games.pop(0): due for due in new.pairings if (games := waiting[frozenset(due.sides)])
        }
        if not found:
            break
        for index, due in found.items():
            found[index] = event.pairings[index]._replace(round=due.round, match=due.match)
        fitted |= found
        replay = replay.extended(Next(State.READY, list(found.values()), new.byes))
    if len(fitted) < len(event.pairings):
        return event
    return replace(event, pairings=[fitted[at] for at in sorted(fitted)], byes=replay.byes)
