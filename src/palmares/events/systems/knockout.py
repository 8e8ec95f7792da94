"""Following the entrants through a knock-out's plan.

Pairings that have been made are believed. Where one has other sides than the results call for,
after a swap by hand or a correction, the two entrants concerned change places in the bracket.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from palmares.events.facts import Bye, Event, Format, Next, Pairing, State
from palmares.events.outcomes import winner_of
from palmares.events.systems.knockout_plan import (
    FINAL,
    SECOND_FINAL,
    Part,
    Slot,
    Source,
    leading_from,
    plan,
)
from palmares.language import _

NOBODY = -1


class Match(NamedTuple):
    key: str
    part: Part
    stage: int
    """From 1, within its part."""
    round: int
    sources: tuple[Source, Source]
    sides: tuple[int | None, ...]
    """An entrant; `NOBODY`, for a bye; or None while it is not known."""
    winner: int | None = None
    pairings: Sequence[int] = ()
    """Indexes into `Event.pairings`: several after a draw, and none for a walkover."""

    @property
    def loser(self) -> int | None:
        return None if self.winner is None else self.sides[self.sides[0] == self.winner]


class Knockout:
    """`seeds` are the entrants, best first. Its rounds come after round `after`."""

    def __init__(self, event: Event, seeds: Sequence[int], after: int = 0) -> None:
        self.event, self.seeds, self.after = event, seeds, after
        self.double = event.system == Format.DOUBLE_KNOCKOUT
        self.slots = plan(len(seeds), self.double, event.third_place)
        self._games = defaultdict(list)
        for index, pairing in enumerate(event.pairings):
            self._games[pairing.match].append(index)
        self.gone = set(range(len(event.entrants))) - set(event.active)
        """Those who play no more: they withdrew, or neither side of their match came."""
        size = 2 * sum(slot.round == 1 for slot in self.slots)
        self.positions = {Source("seed", at): NOBODY for at in range(size)}
        """Who is known to come from each source."""
        self.positions |= {Source("seed", at): entrant for at, entrant in enumerate(seeds)}
        self._latest = {entrant: Source("seed", at) for at, entrant in enumerate(seeds)}
        self._decided: dict[str, Match] = {}
        self._paired = defaultdict(list)
        for slot in self.slots:
            for index in self._games[slot.key][:1]:
                for side in event.pairings[index].sides:
                    self._paired[side].append(slot)
                # These come first, as they show who really had a bye.
                if slot.round == 1:
                    self._seat(slot, event.pairings[index].sides)
        needed = [slot for slot in self.slots if self._follow(slot)]
        # A change of places may have put someone who has left into a match still to be paired.
        for slot in needed:
            if slot.key not in self._decided and not self._games[slot.key]:
                self._follow(slot)
        self.matches = [self._decided.get(slot.key) or self._match(slot) for slot in needed]

    def _match(self, slot: Slot) -> Match:
        games = self._games[slot.key]
        sides = (
            self.event.pairings[games[0]].sides if games else map(self.positions.get, slot.sources)
        )
        key, part, stage, number, sources = slot
        return Match(key, part, stage, number + self.after, sources, tuple(sides), None, games)

    def _follow(self, slot: Slot) -> bool:
        """Send on the winner and the loser, if they are known. False if there is no such match."""
        match = self._match(slot)
        if slot.key == SECOND_FINAL and not match.pairings and not self._final_again():
            return False
        if match.pairings:
            self._seat(slot, self.event.pairings[match.pairings[0]].sides)
        winner = self._winner(match)
        if winner is not None:
            self._decided[slot.key] = match = match._replace(winner=winner)
            assert match.loser is not None
            self._put(Source("winner", slot.key), winner)
            self._put(Source("loser", slot.key), match.loser)
        return True

    def _final_again(self) -> bool:
        final = self._decided.get(FINAL)
        return final is not None and final.winner != self.positions.get(final.sources[0])

    def _put(self, source: Source, entrant: int) -> None:
        self.positions[source], self._latest[entrant] = entrant, source

    def _seat(self, slot: Slot, sides: Sequence[int]) -> None:
        expected = [self.positions.get(source) for source in slot.sources]
        wrong = [source for source in slot.sources if self.positions.get(source) not in sides]
        for entrant in (side for side in sides if side not in expected):
            source, came_from = wrong.pop(0), self._latest.get(entrant)
            if source in self.positions and came_from:
                self._put(came_from, self.positions[source])
            self.positions[source] = entrant
        for entrant in sides:
            self._latest.pop(entrant, None)

    def _winner(self, match: Match) -> int | None:
        if not match.pairings:
            sides = [side for side in match.sides if side is not None]
            staying = [side for side in sides if side != NOBODY and side not in self.gone]
            if len(sides) < 2:
                return None
            if len(staying) == 2:
                return self._gone_on(sides, match)
            return staying[0] if staying else max(sides)
        games = [self.event.standing_pairings[index] for index in match.pairings]
        for game in games:
            if not game.present:
                self.gone.update(game.sides)
                return game.sides[0]
            if (winner := winner_of(game)) is not None:
                return winner
        if any(game.open for game in games):
            return None
        sides = list(games[-1].sides)
        if (winner := self._gone_on(sides, match)) is not None:
            return winner
        if not self.gone.isdisjoint(sides):
            return min(sides, key=self.gone.__contains__)
        return min(sides, key=self._seed) if self.event.drawn == "seed" else None

    def _gone_on(self, sides: list[int], match: Match) -> int | None:
        """The winner that later pairings show. A correction or a return cannot reopen the match."""
        if not match.pairings and any(self._is_elsewhere(side, match) for side in sides):
            return None
        first, second = (self._went_on(side, match) for side in sides)
        return sides[second > first] if first or second else None

    def _is_elsewhere(self, entrant: int, match: Match) -> bool:
        """A correction sends the entrant here, but they have gone on somewhere else."""
        later = (slot for slot in self._paired[entrant] if slot.round + self.after >= match.round)
        slot = next(later, None)
        return slot is not None and slot.key not in leading_from(match.key, self.slots)

    def _went_on(self, entrant: int, match: Match) -> int:
        """1 if the entrant's next match is a winner's, -1 if a loser's, and 0 if there is none."""
        for slot in self._paired[entrant]:
            if slot.round + self.after > match.round:
                return 1 if slot.part in (match.part, "final") else -1
        return 0

    def _seed(self, entrant: int) -> int:
        return self.seeds.index(entrant) if entrant in self.seeds else len(self.seeds)

    def next_pairings(self) -> Next:
        """Each match is paired as soon as its sides are known."""
        new, byes_due = [], not any(match.pairings for match in self.matches)
        games = self.event.standing_pairings
        for match in self.matches:
            sides = tuple(side for side in match.sides if side is not None)
            if match.winner is not None or len(sides) < 2:
                continue
            if not match.pairings:
                new.append(Pairing(match.round, sides, match=match.key))
            elif not any(games[index].open for index in match.pairings):
                drawn = games[match.pairings[-1]]
                new.append(Pairing(drawn.round, drawn.sides[::-1], match=match.key))
        if not new:
            return Next(State.WAIT if self.event.waiting else State.FINISHED)
        byes = [
            Bye(match.round, match.winner)
            for match in self.matches
            if byes_due and match.round == self.after + 1 and NOBODY in match.sides
            if match.winner is not None and match.winner not in {NOBODY, *self.gone}
        ]
        forbidden = set(map(frozenset, self.event.forbidden))
        notices = [
            _("{players} should not meet, but the bracket pairs them.", players=names)
            for names in (self.event.names(p.sides) for p in new if frozenset(p.sides) in forbidden)
        ]
        return Next(State.READY, new, [bye for bye in byes if bye not in self.event.byes], notices)

    def reached(self) -> dict[int, float]:
        """For each entrant, the round in which they went out; one more than the last, if in."""
        last = max(slot.round for slot in self.slots)
        used = {source for slot in self.slots for source in slot.sources}
        if all(match.key != SECOND_FINAL for match in self.matches):
            used.discard(Source("loser", FINAL))
        rounds = dict.fromkeys(self.seeds, last + 1.0)
        for slot in self.slots:
            if (match := self._decided.get(slot.key)) is None:
                continue
            # Two finals are one round, and the match for third place is part of the semi-finals.
            number = {"final": last, "third": last - 1}.get(slot.part, slot.round)
            games = [self.event.standing_pairings[index] for index in match.pairings]
            out = [side for game in games if not game.present for side in game.sides]
            if (loser := Source("loser", slot.key)) not in used:
                out.append(self.positions[loser])
            for entrant in out:
                rounds[entrant] = min(rounds.get(entrant, number), number)
            if slot.part == "third":
                winner = self.positions[Source("winner", slot.key)]
                rounds[winner] = min(rounds.get(winner, last), number + 0.5)
        rounds.pop(NOBODY, None)
        return rounds
