"""Every system plays to its end for 2 to 40 entrants, whatever happens on the way."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations, product

import pytest
from tournaments import event_of, played_out, withdraw

from palmares.events.bracket import bracket
from palmares.events.chances import simulated_chances
from palmares.events.facts import KNOCKOUTS, ByeKind, Format, Result, State
from palmares.events.outcomes import winner_of
from palmares.events.pairing import is_finished, next_pairings
from palmares.events.table import crosstable

SETUPS = {
    "swiss": ("swiss", {}),
    "round-robin": ("round-robin", {}),
    "double-round-robin": ("double-round-robin", {}),
    "groups": ("round-robin", {"groups": 3, "qualifiers": 2, "third_place": True}),
    "knockout": ("knockout", {"third_place": True}),
    "knockout-by-seed": ("knockout", {"drawn": "seed"}),
    "double-knockout": ("double-knockout", {}),
    "tables": ("tables", {"rounds": 2}),
    "tables-by-standing": ("tables", {"by_standing": True, "table_size": 3}),
}


def any_result(chance, pairing):
    size = len(pairing.sides)
    if chance.random() < 0.15:
        return Result([1] * size)
    return Result(chance.sample(range(1, size + 1), size), chance.choices(range(9), k=size))


def troubled(event, chance):
    """Some results or forfeits, and now and then a withdrawal, a correction or a voided result."""
    pairings = list(event.pairings)
    late = len(pairings) - 1 if chance.random() < 0.2 else None
    for at, pairing in enumerate(event.standing_pairings):
        if pairing.open and at != late:
            absent = tuple(side for side in pairing.sides if chance.random() < 0.06)
            came = len(pairing.sides) - len(absent) > 1
            result = any_result(chance, pairing) if came else None
            pairings[at] = pairing._replace(result=result, absent=absent)
    if pairings and chance.random() < 0.4:
        pairing = pairings[at := chance.randrange(len(pairings))]
        result = any_result(chance, pairing) if chance.random() < 0.8 else None
        pairings[at] = pairing._replace(result=result, absent=())
    event = replace(event, pairings=pairings)
    return (
        withdraw(event, chance.randrange(len(event.entrants))) if chance.random() < 0.2 else event
    )


def check_new(event, new):
    seated = [side for pairing in new.pairings for side in pairing.sides]
    assert set(seated) <= set(event.active)
    assert max(Counter((p.round, side) for p in new.pairings for side in p.sides).values()) == 1
    if event.system == Format.SWISS:
        met = {frozenset(pairing.sides) for pairing in event.pairings if pairing.played}
        assert met.isdisjoint(frozenset(pairing.sides) for pairing in new.pairings)
        assert sorted(seated + [bye.entrant for bye in new.byes]) == event.active
    if event.system == Format.TABLES:
        sizes = [len(pairing.sides) for pairing in new.pairings]
        assert max(sizes) - min(sizes) <= 1 and min(sizes) >= min(3, len(event.active))
    if new.pairings[0].match:
        assert len(set(seated)) == len(seated)


def play_with_trouble(name, size, seed):
    chance, (system, options) = random.Random(f"{name} {size} {seed}"), SETUPS[name]
    event = event_of(size, system, **options)
    for _step in range(200):
        new = next_pairings(event)
        assert size > 10 or is_finished(event) == (new.state == State.FINISHED)
        if new.state == State.FINISHED:
            return event
        if new.state == State.READY:
            check_new(event, new)
        elif new.state == State.TIED:
            event = replace(event, settled=list(dict.fromkeys([*event.settled, *new.tied])))
        elif new.state == State.NO_LEGAL_ROUND:
            assert system == "swiss" and len(event.active) < 12
            return replace(event, ended=True)
        event = troubled(event.extended(new), chance)
    raise AssertionError("it did not end")


@pytest.mark.parametrize("name", SETUPS)
def test_every_size_ends_with_a_table(name):
    for size in range(2, 41):
        event = play_with_trouble(name, size, 0)
        table = crosstable(event)
        listed = [row.entrant for row in table.standings]
        assert sorted([*listed, *table.left_out]) == list(range(size))
        assert table.finished and (table.winners or not listed)
        assert all(row.rank <= at for at, row in enumerate(table.standings, 1))
        assert all(match.winner is not None for stage in bracket(event) for match in stage.matches)
        given = Counter(bye.entrant for bye in event.byes if bye.kind == ByeKind.GIVEN)
        assert event.system != Format.SWISS or max(given.values(), default=1) == 1
        if event.system in KNOCKOUTS and not any(not p.present for p in event.standing_pairings):
            assert len(table.winners) == 1


@pytest.mark.parametrize("name", ["knockout", "double-knockout"])
def test_small_brackets_survive_many_kinds_of_trouble(name):
    for size, seed in product((5, 6, 10, 11, 12), range(40)):
        stages = bracket(play_with_trouble(name, size, seed))
        assert all(match.winner is not None for stage in stages for match in stage.matches)


@pytest.mark.parametrize("name", SETUPS)
def test_chances_can_be_given_at_any_moment(name):
    for size in (2, 7):
        done = play_with_trouble(name, size, 1)
        for count in {0, len(done.pairings) // 2, max(len(done.pairings) - 1, 0)}:
            later = [p._replace(result=None, absent=()) for p in done.pairings[count:]]
            event = replace(done, pairings=[*done.pairings[:count], *later], ended=False)
            assert sum(simulated_chances(event, [0.0] * size, 0.2)) == pytest.approx(
                min(len(event.active), 1)
            )


@pytest.mark.parametrize(("system", "lives"), [("knockout", 1), ("double-knockout", 2)])
def test_everyone_but_the_winner_loses_all_their_lives(system, lives):
    """Also brackets-manager.js 54 and 184, and online-go.com 1046 and 1488."""
    chance = random.Random(1)
    for size in range(2, 41):
        event = played_out(event_of(size, system), lambda pairing: any_result(chance, pairing))
        decided = [(p, winner_of(p)) for p in event.pairings if winner_of(p) is not None]
        lost = Counter(side for p, winner in decided for side in p.sides if side != winner)
        (winner,) = crosstable(event).winners
        assert lost.pop(winner.entrant, 0) < lives
        assert list(lost.values()) == [lives] * (size - 1)


@pytest.mark.parametrize(("system", "laps"), [("round-robin", 1), ("double-round-robin", 2)])
def test_everyone_meets_everyone_and_takes_turns_to_start(system, laps):
    for size in range(2, 41):
        pairings = next_pairings(event_of(size, system)).pairings
        met = Counter(tuple(sorted(pairing.sides)) for pairing in pairings)
        assert met == dict.fromkeys(combinations(range(size), 2), laps)
        assert pairings[-1].round == laps * (size - 1 + size % 2)
        starts = Counter(pairing.sides[0] for pairing in pairings)
        assert all(abs(2 * starts[at] - laps * (size - 1)) <= 2 - laps for at in range(size))
