"""The results of all plays, as links between performances, in units of beta.

Each place in a play is a knot, and a win links it to the next. A side that has a place to itself
is its knot. Tied sides each draw with theirs, so that none comes first, and unplaced sides each
lose to the last. The second side of a two-sided play is linked straight to the first.
"""

import numpy as np

from palmares.arrays import Bools, Floats
from palmares.plays.log import Log
from palmares.plays.places import UNPLACED
from palmares.systems.catalogue.trueskill_through_time.sites import (
    Sites,
    matching_sites,
    truncations,
)
from palmares.systems.shared.tridiagonal import TridiagonalSolver


class Links:
    """Those of the `loose` sides to their knots, then those of the `joined` knots to the next."""

    def __init__(self, log: Log, margin: float) -> None:
        count = np.diff(log.sides)[log.side_play]
        place = np.where(log.place == UNPLACED, count, log.place)
        order = np.argsort(log.sides[log.side_play] + place, kind="stable")
        position = np.arange(len(order)) - log.sides[log.side_play]
        placed, first_of_place = log.place[order] != UNPLACED, place[order] == position + 1
        opens = placed & first_of_place & ((count > 2) | (position == 0))
        self.knot = np.empty(len(order), np.intp)
        self.knot[order] = np.cumsum(opens) - 1
        openers = order[opens]
        self.knots = len(openers)

        self.size = np.diff(log.entries).astype(np.float64)
        level = place == place[openers][self.knot]
        members = self.sums(level)
        shared = (members > 1)[self.knot] & (count > 2)
        loose = np.ones(len(order), np.bool_)
        loose[openers] = shared[openers]
        self.loose = np.flatnonzero(loose)
        self.joined = np.flatnonzero(np.diff(log.side_play[openers]) == 0)
        self.drawn = np.append(level[self.loose], np.zeros(len(self.joined), np.bool_))

        # Two tied sides then differ by as much as if they were linked to each other.
        knot_size = self.sums(self.size * level) / members
        knot_size = np.where(shared[openers], knot_size, self.size[openers])
        players = self.size + np.where(shared & level, 0.0, knot_size[self.knot])
        between = knot_size[self.joined] + knot_size[self.joined + 1]
        self.margin = margin * np.sqrt(np.append(players[self.loose], between))

    def sums(self, per_side: Floats | Bools) -> Floats:
        """Per knot, over the sides that are linked to it."""
        return np.bincount(self.knot, per_side, self.knots).astype(np.float64, copy=False)

    def first_sites(self) -> Sites:
        """A modest start, since renewing every site at once from none would overshoot."""
        precision = np.where(self.drawn, 1.0, 0.5)
        return Sites(precision, np.where(self.drawn, 0.0, precision * (1.5 + self.margin)))

    def renewed_sites(self, lead: Floats, variance: Floats) -> Sites:
        """From what is known of each lead apart from its own result."""
        c = np.sqrt(variance)
        v, w = truncations(lead / c, self.margin / c, self.drawn)
        return matching_sites(lead, variance, c * v, w)


class Performances:
    """The knots, given the sites and how far each side's performance may be from its strength."""

    def __init__(self, links: Links, sites: Sites, variance: Floats) -> None:
        self._links, self._variance = links, variance
        loose = len(links.loose)
        self._slack, self._offset = np.zeros((2, len(variance)))
        self._slack[links.loose] = 1.0 / sites.precision[:loose]
        self._offset[links.loose] = sites.push[:loose] / sites.precision[:loose]
        self._weight = 1.0 / (variance + self._slack)
        self._tie, self._push = sites.precision[loose:], sites.push[loose:]
        tie = np.zeros(max(links.knots - 1, 0))
        tie[links.joined] = self._tie
        self._own = links.sums(self._weight)
        self._chains = TridiagonalSolver(self._own, tie)

    def spreads(self) -> tuple[Floats, Floats]:
        """What is known apart from oneself: each side's variance, and that of each link's lead."""
        links, ahead = self._links, self._links.joined
        variance, covariance = self._chains.moments()
        before = self._tie * (variance[ahead + 1] / covariance[ahead] - 1.0)
        behind = self._tie * (variance[ahead] / covariance[ahead] - 1.0)
        between = 1.0 / np.maximum(before, self._own[ahead])
        between += 1.0 / np.maximum(behind, self._own[ahead + 1])
        total = (1.0 / variance)[links.knot]
        knot = 1.0 / np.maximum(total - self._weight, 1e-15 * total)
        return knot + self._slack, np.append((knot + self._variance)[links.loose], between)

    def response(self, change: Floats) -> Floats:
        """How the pull on each side changes with the sides' strengths."""
        links = self._links
        knots = self._chains.solve(links.sums(self._weight * change))
        pull: Floats = self._weight * (knots[links.knot] - change)
        return pull

    def balance(self, strength: Floats) -> tuple[Floats, Floats, Floats]:
        """At these strengths: the pull on each side, each link's lead, and its site's pull."""
        links, ahead = self._links, self._links.joined
        wanted = strength + self._offset
        force = links.sums(self._weight * wanted)
        force[ahead] += self._push
        force[ahead + 1] -= self._push
        knots = self._chains.solve(force)
        pull = self._weight * (knots[links.knot] - wanted)
        leads = knots[links.knot] - strength - self._variance * pull
        between = knots[ahead] - knots[ahead + 1]
        link_pull = np.append(-pull[links.loose], self._push - self._tie * between)
        return pull, np.append(leads[links.loose], between), link_pull
