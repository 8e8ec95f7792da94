"""A knock-out's matches, arranged for display."""

from collections import defaultdict
from typing import NamedTuple

from palmares.events.facts import Event
from palmares.events.systems.groups import knockout_of
from palmares.events.systems.knockout import NOBODY as NOBODY
from palmares.events.systems.knockout import Match as Match
from palmares.events.systems.knockout_plan import Part
from palmares.language import _

_PARTS = ("main", "losers", "third", "final")


class Stage(NamedTuple):
    """One column of a bracket, with its matches from top to bottom. Byes are among them."""

    part: Part
    title: str
    matches: list[Match]


def bracket(event: Event) -> list[Stage]:
    """Empty where there is no knock-out, its entrants are not yet known, or it was imported."""
    if not (knockout := knockout_of(event)):
        return []
    stages = defaultdict(list)
    for match in knockout.matches:
        stages[match.part, match.stage].append(match)
    return [
        Stage(
            part,
            _title(part, stage, len(stages[part, stage]), knockout.double),
            stages[part, stage],
        )
        for part, stage in sorted(stages, key=lambda key: (_PARTS.index(key[0]), key[1]))
    ]


def _title(part: Part, stage: int, matches: int, double: bool) -> str:
    if part == "third":
        return _("Third place")
    if part == "losers":
        return _("Losers' round {round}", round=stage)
    if part == "final":
        return _("Final") if stage == 1 else _("Second final")
    if double:
        return _("Winners' round {round}", round=stage)
    named = {1: _("Final"), 2: _("Semi-finals"), 4: _("Quarter-finals")}
    return named.get(matches) or _("Round {round}", round=stage)
