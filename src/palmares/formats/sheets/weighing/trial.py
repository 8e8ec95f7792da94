"""What a reading makes of a sheet's first rows, so that readings can be compared."""

from collections import defaultdict
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from palmares.errors import InputError
from palmares.formats.layout import Layout
from palmares.formats.sheets.detect.evidence import Reading
from palmares.formats.sheets.detect.roles import Question, Shape
from palmares.formats.sheets.detect.sheet import Sheet
from palmares.formats.sheets.shapes.reading import read_plays
from palmares.plays.building import build
from palmares.plays.log import Log
from palmares.plays.places import finishing_order
from palmares.plays.sentences import play_sentence

FEW_WRONG = 0.9
_ROLES_THAT_DECIDE_NOTHING = ("date", "event", "round", "location", "pace", "player_id")


class _Result(NamedTuple):
    title: int
    players: frozenset[str]
    first: frozenset[str]
    last: frozenset[str]
    play: int

    @property
    def drawn(self) -> bool:
        return self.first == self.players


class Comparison(NamedTuple):
    plays: int
    """Those in which both readings have a say."""
    differ: int
    differ_either_way: int
    """Those that still differ if the other reading's last may be the winner, title by title."""

    def either_way(self) -> "Comparison":
        """For scores: in some titles the lowest wins."""
        return self._replace(differ=self.differ_either_way)

    @property
    def agrees(self) -> bool:
        return self.plays > 0 and self.differ <= 0.1 * self.plays

    @property
    def contradicts(self) -> bool:
        return self.differ > 1 and self.differ > 0.25 * self.plays


class Trial:
    def __init__(self, sheet: Sheet, reading: Reading, layout: Layout) -> None:
        self.sheet, self.reading, self.layout = sheet, reading, layout
        self.question: Question | None = None
        """What reading the rows raised, once they have been read."""

    @cached_property
    def _log(self) -> Log | None:
        roles = {
            role: columns
            for role, columns in self.reading.roles.items()
            if role not in _ROLES_THAT_DECIDE_NOTHING
        }
        try:
            plays = read_plays(self.sheet, self.reading._replace(roles=roles), self.layout)
            return build(plays.draft, skip_invalid=True)
        except InputError as error:
            self.question = error if isinstance(error, Question) else None
            return None

    @property
    def refused(self) -> bool:
        """Whether the whole sheet is refused, as with a question about its results."""
        return self._log is None

    @property
    def plays(self) -> int:
        return len(self._log or ())

    @property
    def are_solo(self) -> bool:
        return bool(self._log and len(self._log.player) == len(self._log))

    @property
    def valid_share(self) -> float:
        log = self._log
        return len(log) / (len(log) + len(log.rejected)) if log else 0

    @property
    def mostly_wrong(self) -> bool:
        return not self.refused and self.valid_share < 0.5

    @property
    def few_wrong(self) -> bool:
        return not self._log or len(self._log.rejected) < 3 or self.valid_share >= FEW_WRONG

    @property
    def sound(self) -> bool:
        """Whether most rows can be read, most plays have opponents, and many have a winner."""
        decided = sum(not result.drawn for result in self.results.values())
        if not (log := self._log) or np.mean(np.diff(log.sides) > 1) < 0.6:
            return False
        wrong = len(log.rejected) - self._against_themselves
        return 3 * wrong <= len(log) and decided >= max(1, 0.3 * len(self.results))

    @property
    def _against_themselves(self) -> int:
        """Where every bot meets every bot, such rows are no sign of a wrong reading."""
        columns = [at for side in ("side1", "side2") for at in self.reading.roles.get(side, ())]
        if len(columns) != 2:
            return 0
        own, other = (self.sheet.columns[at].series() for at in columns)
        selves = own.filter((own == other) & (own != ""))
        return len(selves) if selves.n_unique() == own.n_unique() > 2 else 0

    @cached_property
    def results(self) -> dict[tuple[int, int], _Result]:
        """The rated plays, by their first row in the sheet and their number within that row."""
        if not (log := self._log):
            return {}
        names = [log.players[at] for at in log.player.tolist()]
        places = finishing_order(log.place)[log.entry_side].tolist()
        results, in_row = {}, defaultdict[int, int](int)
        for play, (start, end) in enumerate(pairwise(log.play_entries.tolist())):
            in_row[row := int(log.row[play])] += 1
            if log.rated[play]:
                own = dict(zip(names[start:end], places[start:end], strict=True))
                first, last = (
                    frozenset(name for name in own if own[name] == place)
                    for place in (min(own.values()), max(own.values()))
                )
                result = _Result(int(log.game[play]), frozenset(own), first, last, play)
                results[row, in_row[row]] = result
        return results

    @property
    def players(self) -> frozenset[str]:
        return frozenset(self._log.players if self._log else ())

    @property
    def has_several_winners(self) -> bool:
        """In most plays, with a row for each player."""
        several = sum(len(one.first) > 1 and not one.drawn for one in self.results.values())
        return self.reading.shape is Shape.PARTICIPANTS and several > 0.8 * len(self.results)

    @property
    def has_scores(self) -> bool:
        return bool(self._log and not np.isnan(self._log.score).all())

    @property
    def has_points(self) -> bool:
        """Whether the scores are more than 1 for a win and a half for a draw."""
        return bool(self._log and (self._log.score > 1).any())

    @property
    def first_side_always_wins(self) -> bool:
        log = self._log
        if not log or self.reading.shape not in (Shape.TWO_SIDES, Shape.LISTED):
            return False
        return bool((log.place[log.sides[:-1][log.rated]] == 1).all())

    def _shared(self, other: "Trial") -> list[tuple[_Result, _Result]]:
        return [(own, other.results[at]) for at, own in self.results.items() if at in other.results]

    def compare(self, other: "Trial") -> Comparison:
        """A tie in the other reading has no say: this one may know how it was broken."""
        pairs = [(own, theirs) for own, theirs in self._shared(other) if not theirs.drawn]
        wrong = defaultdict[int, np.ndarray](lambda: np.zeros(2, int))
        for own, theirs in pairs:
            wrong[own.title] += [
                own.drawn or not own.first & end for end in (theirs.first, theirs.last)
            ]
        differ = sum(int(each[0]) for each in wrong.values())
        return Comparison(len(pairs), differ, sum(int(each.min()) for each in wrong.values()))

    def has_more_players_than(self, other: "Trial") -> bool:
        """Whether the other reading holds only some of the players of these plays."""
        pairs = self._shared(other)
        within = sum(theirs.players <= own.players for own, theirs in pairs)
        fewer = sum(theirs.players < own.players for own, theirs in pairs)
        return self.sound and within >= 0.9 * len(pairs) and fewer > 0.2 * len(pairs)

    def same_plays_as(self, other: "Trial") -> bool:
        return {at: one[1:4] for at, one in self.results.items()} == {
            at: one[1:4] for at, one in other.results.items()
        }

    def example(self, *others: "Trial") -> str:
        """A play as a sentence: if possible, one that the other readings read differently."""
        assert self._log

        def tells_apart(at: tuple[int, int]) -> tuple[int, bool]:
            firsts = {each.results[at].first for each in (self, *others) if at in each.results}
            return len(firsts), not self.results[at].drawn

        return play_sentence(self._log.play(self.results[max(self.results, key=tells_apart)].play))
