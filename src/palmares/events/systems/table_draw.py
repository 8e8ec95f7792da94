"""Seating people so that they meet again as little as possible: the social golfer problem.

It is a tabu search. Each step makes the best swap of two people within a round, and that swap may
not be undone for some steps. Its effort is counted in steps, so a seed gives one draw anywhere.
"""

from collections.abc import Sequence

import numpy as np

from palmares.arrays import Ints

_AWAY = -1
# Steps without a better draw: while a draw with no repeat may be near, and otherwise.
_PATIENCE_NEAR, _PATIENCE = 4000, 100
_NEAR = 12
# The most swaps that one step weighs, and that a whole search does.
_SWAPS_A_STEP, _SWAPS = 20_000, 60_000_000


def table_sizes(people: int, size: int) -> list[int]:
    """They differ by one at most. A table is larger than `size` only to spare one of two."""
    tables = max(1, min(-(-people // size), people // 3))
    return [people // tables + (table < people % tables) for table in range(tables)]


def draw_tables(
    present: Sequence[Sequence[int]], size: int, met: Ints, seed: int
) -> list[list[list[int]]]:
    """Each round's tables. `met` has, for each two people, what their next meeting would cost."""
    random = np.random.default_rng(abs(seed))
    table = np.full((len(present), len(met)), _AWAY)
    for own, people in zip(table, present, strict=True):
        sizes = table_sizes(len(people), size)
        own[list(people)] = random.permutation(np.repeat(np.arange(len(sizes)), sizes))
    if table.max() > 0:
        table = _search(table, met, random)
    return [[np.flatnonzero(own == at).tolist() for at in range(own.max() + 1)] for own in table]


def _together(own: Ints) -> Ints:
    same = (own[:, None] == own) & (own != _AWAY)
    np.fill_diagonal(same, False)
    return same.astype(np.int32)  # type: ignore[no-any-return]


def _search(table: Ints, before: Ints, random: np.random.Generator) -> Ints:
    """A second meeting costs 1 and a third 2 more, which spreads the repeats that must be."""
    rounds, people = table.shape
    met, cost = before.copy(), 0
    for own in table:
        same = _together(own)
        cost += int((met * same).sum()) // 2
        met += same
    possible = (met - before).sum() <= (before == 0).sum() - people
    mates = _mates(table)
    barred = np.zeros((rounds, people, people), np.int32)
    best, best_cost, improved, step, swaps = table.copy(), cost, 0, 0, 0
    while best_cost and swaps < _SWAPS:
        step += 1
        if step - improved > (_PATIENCE_NEAR if possible and best_cost <= _NEAR else _PATIENCE):
            break
        padded = np.pad(met, (0, 1))
        everyone = np.arange(people)
        own_cost = (padded[everyone[:, None], mates] - (mates < people)).sum(axis=2)
        at, who = np.nonzero(own_cost)
        if len(at) * people > _SWAPS_A_STEP:
            chosen = random.choice(len(at), _SWAPS_A_STEP // people, replace=False)
            at, who = at[chosen], who[chosen]
        swaps += max(len(at) * people, met.size // 10, 2000)
        arrives = np.take_along_axis(padded[who], mates[at].reshape(len(at), -1), axis=1)
        change = arrives.reshape(len(at), people, -1).sum(axis=2)
        change += padded[mates[at, who]].sum(axis=1)[:, :people]
        change -= own_cost[at] + own_cost[at, who, None]
        legal = (table[at] != table[at, who, None]) & (table[at] != _AWAY)
        legal &= (barred[at, who] < step) | (cost + change < best_cost)
        if not legal.any():
            continue
        lowest = change[legal].min()
        choices = np.flatnonzero(legal & (change == lowest))
        row, second = divmod(int(choices[random.integers(len(choices))]), people)
        own, first = table[at[row]], who[row]
        for person, other in ((first, second), (second, first)):
            old = mates[at[row], person]
            old = old[old < people]
            for who_moves, by in ((person, -1), (other, 1)):
                met[who_moves, old] += by
                met[old, who_moves] += by
        own[first], own[second] = own[second], own[first]
        swap = np.arange(people + 1)
        swap[first], swap[second] = second, first
        mates[at[row]] = swap[mates[at[row]]][swap[:people]]
        barred[at[row], [first, second], [second, first]] = step + random.integers(4, 40)
        cost += int(lowest)
        if cost < best_cost:
            best, best_cost, improved = table.copy(), cost, step
    return best


def _mates(table: Ints) -> Ints:
    """For each round and person, the others at the table, padded with the number of people."""
    rounds, people = table.shape
    width = max(int(np.bincount(own[own != _AWAY]).max()) for own in table) - 1
    mates = np.full((rounds, people, width), people)
    for at, own in enumerate(table):
        for person in np.flatnonzero(own != _AWAY):
            others = np.flatnonzero(own == own[person])
            mates[at, person, : len(others) - 1] = others[others != person]
    return mates
