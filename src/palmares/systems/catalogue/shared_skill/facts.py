"""What the log says about each play, laid out once for all the readings."""

from typing import NamedTuple

import numpy as np

from palmares.arrays import Bools, Floats, Ints, reduce_runs, run_offsets
from palmares.plays.experience import title_slots
from palmares.plays.log import Log
from palmares.systems.catalogue.shared_skill.buffers import fixed
from palmares.systems.catalogue.shared_skill.careers import careers_of, usual
from palmares.systems.catalogue.shared_skill.margins import performances
from palmares.systems.pairs import side_means

# The columns of `traits`, then the two more that `edges` has.
EXPERIENCE, REGULARITY, ARRIVAL, PRACTICE, SEAT, NUMBERS = range(6)
TRAITS, EDGES = PRACTICE + 1, NUMBERS + 1


class Facts(NamedTuple):
    """The log's own columns, and what is derived from them. Tables are flat, row after row."""

    sides: Ints
    entries: Ints
    player: Ints
    place: Ints
    first_seat: Bools
    game: Ints
    days: Ints
    """Offsets from days to plays."""
    slot: Ints
    """Per entry, its player and title; -1 without a title."""
    years: Floats
    """Per entry: see `Careers`."""
    traits: Floats
    """Per entry, for ratings. Measured from recent company, so they never lift a whole table."""
    edges: Floats
    """Per side, for forecasts: its traits, seat and size, measured from the mean of its play."""
    performance: Floats
    """Per side, and `trust` per play: see `performances`."""
    trust: Floats


def facts_of(log: Log, plays_before: Floats, experience_plays: float, by_title: bool) -> Facts:
    """`by_title` says whether ratings are wanted at the title that was played, or overall."""
    titled = np.array([bool(title.name) for title in log.titles], np.bool_)
    slot = np.where(titled[log.game][log.entry_play], title_slots(log)[0], np.int32(-1))
    careers = careers_of(log, slot, plays_before, experience_plays)
    traits, edges = np.empty((len(slot), TRAITS)), np.empty((len(log.place), EDGES))
    # Ratings take the player's usual regularity, so that time away costs no points.
    practice = careers.practice if by_title else usual(log, careers.practice)
    shown = careers.experience, usual(log, careers.regularity), careers.arrival, practice
    for column, trait in enumerate(shown):
        traits[:, column] = trait - _recent_means(log, side_means(log, trait))[log.entry_play]
    today = careers.experience, careers.regularity, careers.arrival, careers.practice
    per_side = [side_means(log, trait) for trait in today]
    per_side += [log.first_seat.astype(np.float64), np.log(np.diff(log.entries))]
    for column, edge in enumerate(per_side):
        edges[:, column] = edge - _play_means(log, edge)[log.side_play]
    days = run_offsets(log.day)
    own = log.sides, log.entries, log.player, log.place, log.first_seat, log.game
    return Facts(*map(fixed, (*own, days, slot, careers.years, traits, edges, *performances(log))))


def _play_means(log: Log, per_side: Floats) -> Floats:
    return reduce_runs(np.add, per_side, log.sides) / np.diff(log.sides)


def _recent_means(log: Log, per_side: Floats) -> Floats:
    """Per play, the mean over the last third of the plays up to it."""
    totals = np.append(0, np.cumsum(_play_means(log, per_side)))
    end = np.arange(1, len(log) + 1)
    first = 2 * end // 3
    means: Floats = (totals[end] - totals[first]) / (end - first)
    return means
