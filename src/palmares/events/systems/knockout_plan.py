"""The matches of a knock-out, and where the two sides of each come from."""

from collections.abc import Sequence
from functools import cache
from typing import Literal, NamedTuple

Part = Literal["main", "losers", "third", "final"]
FINAL, SECOND_FINAL, THIRD = "F1", "F2", "T1"


class Source(NamedTuple):
    kind: Literal["seed", "winner", "loser"]
    of: int | str
    """A seed from 0, or a match's key."""


class Slot(NamedTuple):
    key: str
    part: Part
    stage: int
    """From 1, within its part."""
    round: int
    sources: tuple[Source, Source]


def seed_order(size: int) -> list[int]:
    """Down the first round: 0, 3, 1, 2 for four. The best two can meet only in the final."""
    order = [0]
    while len(order) < size:
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    return order


@cache
def plan(entrants: int, double: bool, third_place: bool) -> tuple[Slot, ...]:
    """By round. Seeds beyond the entrants are nobody, and so give the byes."""
    slots: dict[str, Slot] = {}

    def add(key: str, part: Part, stage: int, first: Source, second: Source) -> str:
        after = [slots[str(each.of)].round for each in (first, second) if each.kind != "seed"]
        slots[key] = Slot(key, part, stage, max(after, default=0) + 1, (first, second))
        return key

    def play(part: Part, stage: int, sides: list[Source]) -> tuple[list[Source], list[Source]]:
        letter = "W" if part == "main" else "L"
        pairs = enumerate(zip(sides[::2], sides[1::2], strict=True), 1)
        keys = [add(f"{letter}{stage}.{at}", part, stage, *pair) for at, pair in pairs]
        return [Source("winner", key) for key in keys], [Source("loser", key) for key in keys]

    unbeaten = [Source("seed", seed) for seed in seed_order(max(entrants, 2))]
    beaten: list[list[Source]] = []
    while len(unbeaten) > 1:
        unbeaten, losers = play("main", len(beaten) + 1, unbeaten)
        beaten.append(losers)
    if double:
        left = beaten[0]
        for lap, dropping in enumerate(beaten[1:]):
            left = play("losers", 2 * lap + 1, left)[0]
            # They come down on the far side every other time, which puts off second meetings.
            pairs = zip(dropping if lap % 2 else dropping[::-1], left, strict=True)
            left = play("losers", 2 * lap + 2, [side for pair in pairs for side in pair])[0]
        add(FINAL, "final", 1, unbeaten[0], left[0])
        add(SECOND_FINAL, "final", 2, Source("winner", FINAL), Source("loser", FINAL))
    elif third_place and entrants > 3:
        add(THIRD, "third", 1, *beaten[-2])
    return tuple(sorted(slots.values(), key=lambda slot: slot.round))


def leading_from(key: str, slots: Sequence[Slot]) -> set[str]:
    """The keys of a match, and of every match that its winner or its loser can reach."""
    keys = {key}
    for slot in slots:
        if any(source.of in keys for source in slot.sources):
            keys.add(slot.key)
    return keys
