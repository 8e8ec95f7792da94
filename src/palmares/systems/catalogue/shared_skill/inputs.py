"""What the model reads from each play, computed once for all the submodels."""

from typing import NamedTuple

import numpy as np

from palmares.arrays import Bools, Floats, Ints, reduce_runs, run_offsets
from palmares.plays.log import Log
from palmares.systems.catalogue.shared_skill.buffers import read_only
from palmares.systems.catalogue.shared_skill.careers import Past, career_mean, careers_of
from palmares.systems.catalogue.shared_skill.margins import performances
from palmares.systems.pairs import side_means

# The columns of `player_features`, then the two more that `side_features` has.
EXPERIENCE, REGULARITY, ARRIVAL, PRACTICE, SEAT, NUMBERS = range(6)
PLAYER_FEATURES, SIDE_FEATURES = PRACTICE + 1, NUMBERS + 1


class Inputs(NamedTuple):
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
    """Per entry, a number for its pair of player and title; -1 without a title."""
    years: Floats
    """Per entry: see `Careers`."""
    player_features: Floats
    """Per entry, for ratings. Centred on recent plays, so they never raise every rating."""
    side_features: Floats
    """Per side, for forecasts: its players' features, seat and size, centred on its play."""
    performance: Floats
    """Per side, and `margin_weight` per play. See `performances`."""
    margin_weight: Floats


def inputs_of(log: Log, slot: Ints, past: Past, experience_plays: float, by_title: bool) -> Inputs:
    """`by_title` says whether ratings are wanted at the title that was played, or overall."""
    careers = careers_of(log, slot, past, experience_plays)
    player_features = np.empty((len(slot), PLAYER_FEATURES))
    side_features = np.empty((len(log.place), SIDE_FEATURES))
    # Ratings take the player's usual regularity, so that time away costs no points.
    regularity = career_mean(log, careers.regularity, past.career_sums[0])
    practice = careers.practice
    if not by_title:
        practice = career_mean(log, practice, past.career_sums[1])
    for column, feature in enumerate((careers.experience, regularity, careers.arrival, practice)):
        usual = _recent_means(log, side_means(log, feature), past.totals[column], past.plays)
        player_features[:, column] = feature - usual[log.entry_play]
    today = careers.experience, careers.regularity, careers.arrival, careers.practice
    per_side = [side_means(log, feature) for feature in today]
    per_side += [log.first_seat.astype(np.float64), np.log(np.diff(log.entries))]
    for column, feature in enumerate(per_side):
        side_features[:, column] = feature - _play_means(log, feature)[log.side_play]
    days = run_offsets(log.day)
    own = log.sides, log.entries, log.player, log.place, log.first_seat, log.game
    margins = performances(log, past.margins)
    derived = days, slot, careers.years, player_features, side_features, *margins
    return Inputs(*map(read_only, (*own, *derived)))


def _play_means(log: Log, per_side: Floats) -> Floats:
    return reduce_runs(np.add, per_side, log.sides) / np.diff(log.sides)


def _recent_means(log: Log, per_side: Floats, totals: Floats, earlier: int) -> Floats:
    """Per play, the mean over the last third of the plays up to it, `earlier` ones included."""
    own = totals[earlier : earlier + len(log) + 1]
    own[1:] = _play_means(log, per_side)
    np.cumsum(own, out=own)
    end = np.arange(earlier + 1, earlier + len(log) + 1)
    first = 2 * end // 3
    means: Floats = (totals[end] - totals[first]) / (end - first)
    return means
