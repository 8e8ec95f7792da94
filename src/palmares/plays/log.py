"""The Log: every play of a club, as arrays on three levels."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import isnan
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from palmares.arrays import Bools, Floats, Ints, is_sorted, owners, reduce_runs, take, take_runs
from palmares.errors import InputError, did_you_mean
from palmares.language import _
from palmares.plays.dates import DAY, moment_text
from palmares.plays.names import name_key
from palmares.plays.places import rank_sides, side_scores
from palmares.plays.records import Entry, Play
from palmares.plays.texts import Texts
from palmares.plays.titles import Title

PLAY_COLUMNS = ("moment", "precision", "game", "unrated", "by_score", "label", "source", "row")
SIDE_COLUMNS = ("place", "team")
ENTRY_COLUMNS = ("player", "score", "seat", "handicap", "experience", "note")

Column = TypeVar("Column", bound=NDArray[Any])


class Skipped(NamedTuple):
    where: str
    reason: str


def take_column(column: Any, index: Ints) -> Any:
    return column.take(index) if isinstance(column, Texts) else take(column, index)


def _locked(column: Column) -> Column:
    column.flags.writeable = False
    return column


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Log:
    """Plays in replay order. Make one with `palmares.read` or a `from_` method.

    Play p has the sides sides[p]:sides[p + 1], and side s the entries entries[s]:entries[s + 1].
    An entry is one player in one play.
    """

    players: tuple[str, ...]
    guests: Bools
    """Per player. Each appearance of a guest is a player of its own."""
    titles: tuple[Title, ...]

    sides: Ints
    moment: Ints
    """Seconds since 1970, never decreasing. Undated plays have one too: see `place_undated`."""
    precision: Ints
    game: Ints
    unrated: Texts
    by_score: Bools
    """Whether the places were worked out from the scores, and so follow `lowest_wins`."""
    label: NDArray[Any]
    source: Texts
    row: Ints

    entries: Ints
    place: Ints
    """Written 1, 1, 3; 0 is unplaced."""
    team: Texts

    player: Ints
    score: Floats
    seat: Ints
    handicap: Floats
    experience: Ints
    """The count that the log states for this play, or 0."""
    note: Texts

    rejected: tuple[Skipped, ...] = ()
    """Wrong plays that were set aside on request."""
    notices: tuple[str, ...] = ()
    """What the reader wants the user to know, such as the columns that it used."""
    aliases: Mapping[str, str] = field(default_factory=dict)
    """From the `name_key` of an old spelling to the name that replaced it."""

    def __post_init__(self) -> None:
        for column in vars(self).values():
            if isinstance(column, np.ndarray):
                _locked(column)

    @staticmethod
    def from_duels(first: Any, second: Any, result: Any, date: Any = None, **more: Any) -> "Log":
        """One duel per item. `result` is the first player's: 1, 0.5 or 0. Also takes `game`."""
        from palmares.plays.building import build
        from palmares.plays.drafting import draft_duels

        return build(draft_duels(first, second, result, date, **more))

    @staticmethod
    def from_columns(play: Any, player: Any, place: Any = None, **more: Any) -> "Log":
        """The plain form's columns, as sequences of one length. None is a blank cell."""
        from palmares.plays.building import build
        from palmares.plays.drafting import draft_columns

        return build(draft_columns(play, player, place=place, **more))

    @staticmethod
    def from_plays(plays: Iterable[Play]) -> "Log":
        from palmares.plays.building import build
        from palmares.plays.drafting import draft_plays

        return build(draft_plays(plays))

    @staticmethod
    def from_frame(frame: Any, **options: Any) -> "Log":
        """A pandas or Polars table, in any shape that `palmares.read` takes, with its options."""
        from palmares.formats.frame import read_frame

        return read_frame(frame, **options)

    def __len__(self) -> int:
        return len(self.sides) - 1

    def __iter__(self) -> Iterator[Play]:
        return map(self.play, range(len(self)))

    def __repr__(self) -> str:
        return f"<Log of {len(self)} plays, {np.count_nonzero(~self.guests)} players>"

    @cached_property
    def dated(self) -> bool:
        return bool(self.precision.any())

    @cached_property
    def day(self) -> Ints:
        """Per play, days since 1970. In a log without dates, each play is a day."""
        return _locked((self.moment // DAY).astype(np.int32))

    @cached_property
    def rated(self) -> Bools:
        return _locked(~self.unrated.filled())

    @cached_property
    def play_entries(self) -> Ints:
        """Offsets from plays straight to entries."""
        return _locked(self.entries[self.sides]) if self.has_teams else self.sides

    @property
    def has_teams(self) -> bool:
        return len(self.player) > len(self.place)

    @cached_property
    def side_play(self) -> Ints:
        return _locked(owners(self.sides))

    @cached_property
    def entry_play(self) -> Ints:
        return _locked(owners(self.play_entries))

    @cached_property
    def entry_side(self) -> Ints:
        return _locked(owners(self.entries))

    @cached_property
    def first_seat(self) -> Bools:
        """Per side, whether it is home, white, or the one that starts."""
        starts: Bools = self.seat == 1
        return _locked(reduce_runs(np.logical_or, starts, self.entries))

    @cached_property
    def side_score(self) -> Floats:
        return _locked(side_scores(self.score, self.entries, self.sides))

    @cached_property
    def player_numbers(self) -> dict[str, int]:
        """From `name_key` to an index into `players`, guests left out."""
        members = np.flatnonzero(~self.guests).tolist()
        return {name_key(self.players[member]): member for member in members}

    def find_player(self, name: str) -> int:
        name = self.aliases.get(name_key(name), name)
        if name_key(name) not in self.player_numbers:
            message = _('The log has no player called "{name}".', name=name)
            raise InputError(message + did_you_mean(name, self.players))
        return self.player_numbers[name_key(name)]

    def find_title(self, name: str) -> int:
        names = [title.name for title in self.titles]
        if (key := name_key(name)) not in (keys := [name_key(known) for known in names]):
            message = _('The log has no title called "{name}".', name=name)
            raise InputError(message + did_you_mean(name, names))
        return keys.index(key)

    def where(self, play: int) -> str:
        # The site keeps one log for readers of every language, with "play" as its source.
        return f"{_(self.source[play])} {self.row[play]}"

    def date(self, play: int) -> str:
        return moment_text(self.moment[play], self.precision[play])

    def play(self, play: int) -> Play:
        entries = [
            self._entry(side, entry)
            for side in range(self.sides[play], self.sides[play + 1])
            for entry in range(self.entries[side], self.entries[side + 1])
        ]
        game = self.titles[self.game[play]].name
        return Play(entries, self.date(play), game, str(self.label[play]), self.unrated[play])

    def _entry(self, side: int, entry: int) -> Entry:
        score, handicap = float(self.score[entry]), float(self.handicap[entry])
        return Entry(
            player=self.players[self.player[entry]],
            place=int(self.place[side]) or None,
            team=self.team[side],
            score=None if isnan(score) else score,
            seat=int(self.seat[entry]) or None,
            handicap=None if handicap == 1 else handicap,
            experience=int(self.experience[entry]) or None,
            guest=bool(self.guests[self.player[entry]]),
            note=self.note[entry],
        )

    def take(self, plays: Ints) -> "Log":
        """These plays, in this order. Players and titles keep their numbers."""
        sides, side_index = take_runs(self.sides, plays)
        entries, entry_index = take_runs(self.entries, side_index)
        levels = ((PLAY_COLUMNS, plays), (SIDE_COLUMNS, side_index), (ENTRY_COLUMNS, entry_index))
        columns = {
            name: take_column(getattr(self, name), index)
            for names, index in levels
            for name in names
        }
        return replace(self, sides=sides, entries=entries, **columns)

    def select(self, plays: Bools) -> "Log":
        return self if plays.all() else self.take(np.flatnonzero(plays))

    def in_replay_order(self) -> "Log":
        return self if is_sorted(self.moment) else self.take(np.argsort(self.moment, kind="stable"))

    def set_aside(self, plays: Bools, reason: str) -> "Log":
        """The same log, with these plays kept but not rated."""
        return replace(self, unrated=self.unrated.with_text(plays & self.rated, reason))

    def with_players(self, names: Sequence[str]) -> "Log":
        """The same log, knowing these players too."""
        names = [self.aliases.get(name_key(name), name) for name in names]
        new = {name_key(name): name for name in names if name_key(name) not in self.player_numbers}
        if not new:
            return self
        guests = np.append(self.guests, np.zeros(len(new), np.bool_))
        return replace(self, players=(*self.players, *new.values()), guests=guests)

    def with_titles(self, titles: Iterable[Title]) -> "Log":
        """The same log with these grades, and places reworked where `lowest_wins` changes."""
        known = {name_key(title.name): title for title in titles}
        if not known:
            return self
        updated = tuple(old.updated(known.get(name_key(old.name), old)) for old in self.titles)
        lowest = np.array([bool(title.lowest_wins) for title in updated], np.bool_)
        turned = lowest != np.array([bool(title.lowest_wins) for title in self.titles], np.bool_)
        if not (plays := self.by_score & turned[self.game]).any():
            return replace(self, titles=updated)
        key = np.where(lowest[self.game][self.side_play], self.side_score, -self.side_score)
        place = np.where(plays[self.side_play], rank_sides(key, self.sides), self.place)
        return replace(self, titles=updated, place=place)
