"""Playing the rest of an event many times over, with one row of each array for each trial."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from palmares.analysis.predict.predict import draw_chance
from palmares.arrays import Floats, Ints
from palmares.events.facts import ByeKind, Event
from palmares.events.systems.knockout import NOBODY, Knockout
from palmares.events.systems.knockout_plan import FINAL, SECOND_FINAL, Source
from palmares.events.systems.table_draw import table_sizes

# Repeats are avoided on this many boards, which hold everyone who can still win.
_TOP_BOARDS = 16


class Simulation:
    """A difference in `strength` is the logarithm of the odds. `draws` is their share at no gap."""

    def __init__(
        self, event: Event, strength: Floats, draws: float, trials: int, seed: int
    ) -> None:
        self.event, self.strength, self.draws, self.trials = event, strength, draws, trials
        self.random = np.random.default_rng(abs(seed))
        self.rows = np.arange(trials)[:, None]

    def _odds(self, first: Ints, second: Ints) -> tuple[Floats, Floats]:
        """The first side's chance of winning, and the chance of a draw."""
        expected = 1 / (1 + np.exp(self.strength[second] - self.strength[first]))
        draw = draw_chance(expected, self.draws)
        return expected - draw / 2, draw

    def duels(self, first: Ints, second: Ints) -> NDArray[np.int8]:
        """0 where the first side wins, 1 for a draw and 2 where it loses."""
        win, draw = self._odds(first, second)
        luck = self.random.random((self.trials, first.shape[-1]))
        return (luck >= win).astype(np.int8) + (luck >= win + draw)

    def duel_points(self, outcomes: NDArray[np.int8]) -> tuple[Floats, Floats]:
        worth = np.array(self.event.points[:3], np.float64)
        return worth[outcomes], worth[2 - outcomes]

    def table(self, sides: Ints) -> tuple[Ints, Floats]:
        """Places from 0, as in Luce's choice model, and their points."""
        form = self.strength[sides] + self.random.gumbel(size=(self.trials, sides.shape[-1]))
        places = (-form).argsort(axis=1).argsort(axis=1)
        win, _draw, loss, _bye = self.event.points
        return places, win - (win - loss) * places / (sides.shape[-1] - 1)

    def in_order(self, points: Floats, entrants: Sequence[int]) -> Ints:
        """Best first, and by lot where level."""
        keys = self.random.random((self.trials, len(entrants))) * 1e-7 - points[:, list(entrants)]
        return np.array(entrants, np.int64)[keys.argsort(axis=1)]

    def swiss_round(self, points: Floats, present: Sequence[int], met: Ints) -> Ints:
        """A stand-in for the Dutch system: neighbours in the table meet. Returns the opponents.

        `met` has each earlier round's opponents, by trial and entrant.
        """
        order, trial = self.in_order(points, present), self.rows[:, 0]
        for top in range(0, min(len(present) - 2, 2 * _TOP_BOARDS), 2):
            for other in range(top + 2, min(top + 6, len(present))):
                again = (met[:, trial, order[:, top]] == order[:, top + 1]).any(axis=0)
                order[again, top + 1], order[again, other] = (
                    order[again, other],
                    order[again, top + 1],
                )
        if len(present) % 2:
            points[trial, order[:, -1]] += self.event.points.for_bye(ByeKind.GIVEN)
        first, second = order[:, 0:-1:2], order[:, 1::2]
        opponents = np.full(points.shape, NOBODY, np.int16)
        won = self.duel_points(self.duels(first, second))
        for own, against, earned in zip((first, second), (second, first), won, strict=True):
            points[self.rows, own] += earned
            opponents[self.rows, own] = against
        return opponents

    def tables_round(self, points: Floats, present: Sequence[int]) -> None:
        order = self.in_order(points * self.event.by_standing, present)
        sizes = table_sizes(len(present), self.event.table_size)
        for start, end in pairwise([0, *accumulate(sizes)]):
            points[self.rows, order[:, start:end]] += self.table(order[:, start:end])[1]

    def knockout(self, bracket: Knockout, seeds: Ints | None = None) -> Ints:
        """Each trial's winner. `seeds` replaces the bracket's own, trial by trial."""
        at = {source: np.full(self.trials, who) for source, who in bracket.positions.items()}
        rank = np.zeros((self.trials, len(self.strength) + 1), np.int16)
        if seeds is None:
            rank[:, list(bracket.seeds)] = np.arange(len(bracket.seeds))
        else:
            rank[self.rows, seeds] = np.arange(seeds.shape[1])
            at = {source: np.full(self.trials, NOBODY) for source in at if source.kind == "seed"}
            at |= {Source("seed", seed): column for seed, column in enumerate(seeds.T)}
        away = [NOBODY, *bracket.gone]
        for slot in bracket.slots:
            won, lost = Source("winner", slot.key), Source("loser", slot.key)
            if won not in at or lost not in at:
                first, second = (at[source] for source in slot.sources)
                wins = self._goes_on(first, second, rank) & ~np.isin(first, away)
                wins |= np.isin(second, away)
                if slot.key == SECOND_FINAL:
                    final = next(each for each in bracket.slots if each.key == FINAL)
                    wins |= first == at[final.sources[0]]
                # One of the two is known if a result was voided after later matches were paired.
                if won in at or lost in at:
                    wins = first == at[won] if won in at else second == at[lost]
                at.setdefault(won, np.where(wins, first, second))
                at.setdefault(lost, np.where(wins, second, first))
        last = [slot for slot in bracket.slots if slot.part != "third"][-1]
        return at[Source("winner", last.key)]

    def _goes_on(self, first: Ints, second: Ints, rank: Ints) -> NDArray[np.bool_]:
        win, draw = self._odds(first, second)
        if self.event.drawn == "seed":
            win += draw * (rank[self.rows[:, 0], first] < rank[self.rows[:, 0], second])
        else:
            win /= np.maximum(1 - draw, 1e-9)
        return self.random.random(self.trials) < win
