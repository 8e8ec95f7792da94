"""All that the model remembers. A log is taken in batches, so working memory stays small."""

from collections.abc import Iterator, Sequence

import numpy as np

from palmares.arrays import Ints
from palmares.plays.experience import title_slots
from palmares.plays.log import Log
from palmares.plays.titles import Title
from palmares.systems.catalogue.shared_skill.blend import SUBMODELS
from palmares.systems.catalogue.shared_skill.careers import YEAR
from palmares.systems.catalogue.shared_skill.ensemble import Ensemble, expected_scores, run_ensemble
from palmares.systems.catalogue.shared_skill.live import learn_play
from palmares.systems.catalogue.shared_skill.margins import set_score
from palmares.systems.catalogue.shared_skill.memory import SLOTS, TITLES, TOTALS, Memory, Model
from palmares.systems.catalogue.shared_skill.ratings import publish
from palmares.systems.match import Match
from palmares.systems.pairs import LARGE_FIELD, Pairs, check_pair_count, pair_counts
from palmares.systems.replay import Forecast, Setting, Working, join_workings
from palmares.systems.shared.batches import batches
from palmares.systems.shared.logistic import Q
from palmares.systems.state import CompiledState, Values, within

_NO_SCORES = np.empty(0)


class SkillState(Memory, CompiledState):
    def __init__(self, model: Model, setting: Setting) -> None:
        super().__init__(model, setting)
        self._slots: dict[tuple[int, int], int] = {}
        self.kernel = learn_play

    def refuse(self, log: Log) -> None:
        check_pair_count(int(pair_counts(log).sum()))

    def rate(self, log: Log, explain: bool = False) -> Working | None:
        parts = [
            publish(self, part, slot, ensemble, explain)
            for _first, part, slot, ensemble in self._learn(log, before=explain, after=True)
        ]
        return join_workings([part for part in parts if part]) if explain else None

    def takes(self, match: Match) -> bool:
        return self.game is None and match.dated == self.dated and len(match.place) <= LARGE_FIELD

    def rate_one(self, match: Match) -> list[float]:
        day, game, model = match.day, match.game, self.model
        self._make_room(match.titles, 1)
        slot = self._slots_for([(who, game) for who in match.player])
        if not match.titles[game].name:
            slot = [-1] * len(slot)
        if not self.seen:
            self.first_day = day
        if opens_day := day != self.today:
            self.opening_weights[:], self.today = self.fit[SUBMODELS + 1], day
        scores = list(map(set_score, match.sets)) if match.sets else match.score
        values = self.kernel(
            match.packed(*slot, *(match.experience or ()), day, game),
            np.array(scores, np.float64) if scores else _NO_SCORES,
            model.submodels,
            model.initial,
            model.memory,
            opens_day,
            bool(match.sets),
            self.past,
            self.estimates,
            self.mornings,
            self.given,
            self.margins,
            self.fit,
            self.held,
            self.shown,
        )
        self.seen += 1
        return values

    def chances(self, log: Log, pairs: Pairs) -> Forecast:
        score = np.empty(len(pairs.play))
        for first, part, _slot, ensemble in self._learn(log, before=False, after=False):
            ends = np.array([first, first + len(part)], pairs.play.dtype)
            own = slice(*np.searchsorted(pairs.play, ends).tolist())
            play, one, two, result = pairs.take(own)
            side = log.sides[first]
            moved = Pairs(play - first, one - side, two - side, result)
            score[own] = expected_scores(ensemble, moved)
        return Forecast(score)

    def values(self, players: Ints) -> Values:
        value, deviation, drift, day = self.shown[:, players]
        years = np.nan_to_num(self.end_day - day) / YEAR if self.dated else 0.0
        return Values(value, np.hypot(deviation, drift * np.sqrt(years) / Q))

    def _learn(
        self, log: Log, *, before: bool, after: bool
    ) -> Iterator[tuple[int, Log, Ints, Ensemble]]:
        """Each batch with its first play, its slots, and what the submodels made of it."""
        slots = self._slots_of(log)
        self._make_room(log.titles, len(log))
        for first, part in batches(log):
            slot = slots[log.play_entries[first] : log.play_entries[first + len(part)]]
            yield first, part, slot, run_ensemble(self, part, slot, before=before, after=after)

    def _make_room(self, titles: Sequence[Title], plays: int) -> None:
        self.resize(TOTALS, self.seen + plays + 1)
        if (known := self.sizes[TITLES]) < len(titles):
            self.resize(TITLES, len(titles))
            self.estimates.admit_titles(self.model.submodels, known, titles[known:])

    def _slots_of(self, log: Log) -> Ints:
        """Per entry, the number of its pair of player and title."""
        if not self.sizes[SLOTS]:
            slot, players, titles = title_slots(log)
            self.resize(SLOTS, len(players))
            self.used("slot_owner")[:] = players, titles
            return slot
        wanted = zip(log.player.tolist(), log.game[log.entry_play].tolist(), strict=True)
        return np.array(self._slots_for(list(wanted)), np.int32)

    def _slots_for(self, wanted: list[tuple[int, int]]) -> list[int]:
        if None not in (found := list(map(self._slots.get, wanted))):
            return found  # type: ignore[return-value]
        if not self._slots:
            owners = zip(*self.used("slot_owner").tolist(), strict=True)
            self._slots = {owner: slot for slot, owner in enumerate(owners)}
        for owner in wanted:
            if owner not in self._slots:
                self._slots[owner] = new = self.sizes[SLOTS]
                self.resize(SLOTS, new + 1)
                self.slot_owner[:, new] = owner
        return [self._slots[owner] for owner in wanted]

    def is_sound(self) -> bool:
        finite = ["player_beliefs", "slot_beliefs", "title_beliefs", "coefficients", "fit"]
        finite += ["opening_weights", "totals", "margins"]
        return (
            self.seen >= 0
            and self.sizes[TOTALS] == self.seen + 1
            and self.sizes[TITLES] == self.titles
            and all(within(self.used(name), -1e100, 1e100) for name in finite)
            and within(self.used("shown")[:3], -1e100, 1e100)
        )
