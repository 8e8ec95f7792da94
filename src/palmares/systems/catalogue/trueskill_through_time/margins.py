"""TrueChess's draw margins (Dangauthier and others, 2007): some players are harder to beat.

In a duel, i beats j if x_i - x_j > e_j, and they draw if neither does. Each player has one margin
e a year. Every inequality, e > 0 too, has a site of its own. All is in units of beta.
"""

import numpy as np

from palmares.arrays import Floats, Ints
from palmares.plays.log import Log
from palmares.systems.catalogue.trueskill_through_time.careers import Careers
from palmares.systems.catalogue.trueskill_through_time.results import Links
from palmares.systems.catalogue.trueskill_through_time.sites import (
    Damping,
    Sites,
    matching_sites,
    truncations,
)


class _Inequalities:
    """lead_sign x lead + margin_sign x margin > 0, for the margins at these steps."""

    def __init__(self, lead_sign: float, margin_sign: Floats, steps: Ints) -> None:
        self.lead_sign, self.margin_sign, self.steps = lead_sign, margin_sign, steps
        self.on_lead = self.on_margin = Sites(np.zeros(len(steps)), np.zeros(len(steps)))
        self._damping = Damping(len(steps))

    def renew(self, lead: Floats, lead_variance: Floats, margin: Floats, variance: Floats) -> None:
        c = np.sqrt(lead_variance + variance)
        total = self.lead_sign * lead + self.margin_sign * margin
        v, w = truncations(total / c, np.zeros(len(c)), np.zeros(len(c), np.bool_))

        def sites(mean: Floats, own: Floats, sign: Floats | float) -> Sites:
            return matching_sites(mean, own, sign * own * v / c, own * w / c**2)

        if self.lead_sign:
            self.on_lead = sites(lead, lead_variance, self.lead_sign)
        old, new = self.on_margin, sites(margin, variance, self.margin_sign)
        self.on_margin = old.towards(new, self._damping.next_share(new.precision - old.precision))


class PlayerMargins:
    def __init__(self, log: Log, links: Links, years: Careers, usual: float) -> None:
        self.years, self._usual = years, usual
        play = log.side_play[links.attached]
        self._duels = np.flatnonzero(np.diff(log.play_entries)[play] == 2)
        second = log.entries[links.attached[self._duels]]
        first = 2 * log.play_entries[play[self._duels]] + 1 - second
        self._drawn = drawn = links.drawn[self._duels]
        steps = len(years.player)
        # The first won, or did not lose; in a draw the second did not lose; margins are positive.
        self._first = _Inequalities(
            1.0, np.where(drawn, 1.0, -1.0), years.step[np.where(drawn, first, second)]
        )
        self._second = _Inequalities(-1.0, np.ones(drawn.sum()), years.step[second[drawn]])
        self._positive = _Inequalities(0.0, np.ones(steps), np.arange(steps))
        self._smooth()

    def _smooth(self) -> None:
        steps = len(self.years.player)
        precision, information = np.zeros((2, steps))
        for group in (self._first, self._second, self._positive):
            precision += np.bincount(group.steps, group.on_margin.precision, steps)
            information += np.bincount(group.steps, group.on_margin.information, steps)
        solver = self.years.given(precision)
        self.mean = self._usual + solver.solve(information - precision * self._usual)
        self._variance = solver.variances()

    def _renew(self, group: _Inequalities, lead: Floats, lead_variance: Floats) -> None:
        own, mean = group.on_margin, self.mean[group.steps]
        variance = self.years.without(self._variance, own.precision, group.steps)
        group.renew(
            lead,
            lead_variance,
            mean - variance * (own.information - own.precision * mean),
            variance,
        )
        self._smooth()

    def renew(self, lead: Floats, variance: Floats, sites: Sites) -> None:
        """Replace the duels' sites, given what is known of each lead apart from its result."""
        lead, variance, drawn = lead[self._duels], variance[self._duels], self._drawn
        second = np.zeros((2, len(lead)))
        second[:, drawn] = self._second.on_lead
        self._renew(self._first, *_conditioned(lead, variance, Sites(*second)))
        lead, variance = _conditioned(lead, variance, self._first.on_lead)
        self._renew(self._second, lead[drawn], variance[drawn])
        self._renew(self._positive, np.zeros(len(self.mean)), np.zeros(len(self.mean)))
        second[:, drawn] = self._second.on_lead
        sites.precision[self._duels], sites.information[self._duels] = second + self._first.on_lead


def _conditioned(mean: Floats, variance: Floats, sites: Sites) -> tuple[Floats, Floats]:
    narrower = variance / (1.0 + variance * sites.precision)
    return mean + narrower * (sites.information - sites.precision * mean), narrower
