"""The tables of a round-robin's groups, and who goes on from them to the knock-out."""

from itertools import combinations

from palmares.events.facts import KNOCKOUTS, ByeKind, Event
from palmares.events.ranks import Order, counted, left_out, order_of, points_of
from palmares.events.systems.knockout import Knockout
from palmares.events.systems.knockout_plan import seed_order
from palmares.events.systems.round_robin import groups_of, missing_pairings


class Groups:
    def __init__(self, event: Event) -> None:
        self.event, self.stage = event, counted(event, knockout=False)
        groups, out = groups_of(event), left_out(event)
        self.group = {entrant: at for at, group in enumerate(groups) for entrant in group}
        keys = [(at in out, self.group[at], -won) for at, won in enumerate(points_of(self.stage))]
        self.order: Order = order_of(self.stage, keys)
        self.tables = [
            sorted((at for at in group if at not in out), key=self.order.ranks.__getitem__)
            for group in groups
        ]
        self.last_round = max((p.round for p in event.pairings if not p.match), default=0)
        self.begun = any(pairing.match for pairing in event.pairings)
        """Whether the knock-out has been drawn."""

    def rank(self, entrant: int) -> int:
        """Within the group."""
        return self.order.ranks[entrant] - self.order.ranks[self.tables[self.group[entrant]][0]] + 1

    @property
    def complete(self) -> bool:
        return self.begun or not (self.event.waiting or missing_pairings(self.event))

    def _staying(self) -> list[list[int]]:
        return [[at for at in t if not self.event.entrants[at].withdrawn] for t in self.tables]

    def tied(self) -> list[int]:
        """Those who are level across the line between going on and going out, in one group."""
        places = self.event.qualifiers
        for table in () if self.begun else self._staying():
            if len(table) > places and self.rank(table[places - 1]) == self.rank(table[places]):
                return [at for at in table if self.rank(at) == self.rank(table[places])]
        return []

    def settled_later(self) -> list[int]:
        """The organiser's decisions, without those that said who leaves a group."""
        level, going_on = self.order.by_tie_breaks, set(self.seeds())
        out = {level[at] for table in self._staying() for at in table if at not in going_on}
        parted = out & {level[at] for at in going_on}
        later = list(self.event.settled)
        for entrant in set(later):
            if level[entrant] in parted:
                later.remove(entrant)
        return later

    def seeds(self) -> list[int]:
        """Winners first, then runners-up. Once it is drawn, the knock-out keeps its entrants."""
        if self.begun:
            drawn = {side for p in self.event.pairings if p.match for side in p.sides}
            given = (bye for bye in self.event.byes if bye.kind == ByeKind.GIVEN)
            drawn |= {bye.entrant for bye in given if bye.round > self.last_round}
            best_first = sorted(drawn, key=lambda at: (self.order.ranks[at], at))
            groups = range(self.event.groups)
            tables = [[at for at in best_first if self.group[at] == each] for each in groups]
        else:
            tables = [table[: self.event.qualifiers] for table in self._staying()]
        place = {entrant: at for table in tables for at, entrant in enumerate(table)}
        return self._apart(sorted(place, key=lambda at: (place[at], self.group[at])), place)

    def _apart(self, seeds: list[int], place: dict[int, int]) -> list[int]:
        """Entrants of equal place change seeds, so that no group meets itself in round 1."""
        last = len(seed_order(len(seeds))) - 1

        def clash(seed: int) -> bool:
            paired = last - seed < len(seeds)
            return paired and self.group[seeds[seed]] == self.group[seeds[last - seed]]

        for low, high in combinations(reversed(range(len(seeds))), 2):
            if place[seeds[low]] == place[seeds[high]] and (before := clash(low) + clash(high)):
                seeds[low], seeds[high] = seeds[high], seeds[low]
                if clash(low) + clash(high) >= before:
                    seeds[low], seeds[high] = seeds[high], seeds[low]
        return seeds

    def knockout(self) -> Knockout | None:
        """None until it is known who is in it."""
        if not self.event.qualifiers or not self.complete or self.tied():
            return None
        return Knockout(self.event, self.seeds(), self.last_round)


def knockout_of(event: Event) -> Knockout | None:
    if event.system not in KNOCKOUTS:
        return Groups(event).knockout() if event.has_bracket else None
    # An imported event has games, but no record of the bracket that they came from.
    if any(not pairing.match for pairing in event.pairings):
        return None
    return Knockout(event, range(len(event.entrants)))
