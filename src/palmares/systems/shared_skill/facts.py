"""What the log says about each play besides its result: the same for every reading."""

import math
from typing import Any, NamedTuple

import numpy as np

from palmares.arrays import Bools, Floats, Ints, reduce_runs
from palmares.kernels import Kernel
from palmares.plays.experience import title_slots
from palmares.plays.log import Log
from palmares.plays.places import finishing_order
from palmares.systems.pairs import side_means

YEAR = 365.25
UNDATED_DAYS = 3.0
"""Without dates, a player's plays are taken to be this far apart."""
RECENT_DAYS = 90.0
LONG_BREAK_DAYS = 100.0
TITLE_PLAYS = 1.5
"""Half of what practice at one title brings comes in this many plays."""
MARGIN_MEMORY = 500
MEAN_MARGIN = 2 * math.log(2)
"""The mean size of logistic noise: a title's usual margin counts as this many logits."""

# The columns of `traits`, then the two more that `edges` has. The first three hold in any title.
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
    """Per entry, the time that has passed since the player's previous day of play."""
    traits: Floats
    """Per entry, as they stood that morning."""
    edges: Floats
    """Per side, its traits, seat and size, less the mean of its play."""
    performance: Floats
    """Per side, its score in logits, higher being better; or NaN."""
    trust: Floats
    """Per play, how well its title's usual margin is known, from 0 to 1."""


def cells(array: Any) -> Any:
    """An array as a buffer, which an uncompiled kernel works through three times as fast."""
    flat = np.ascontiguousarray(array).reshape(-1)
    return (flat.view(np.int8) if flat.dtype == np.bool_ else flat).data


def facts_of(log: Log, plays_before: Floats, experience_plays: float) -> Facts:
    titled = np.array([bool(title.name) for title in log.titles], np.bool_)
    slot = np.where(titled[log.game][log.entry_play], title_slots(log)[0], np.int32(-1))
    years, traits = np.zeros(len(slot)), np.zeros((len(slot), TRAITS))
    known = log.player, slot, log.day[log.entry_play], log.experience, plays_before
    kernel = Kernel(_trace_careers, 2e-6 * len(slot))
    kernel(log.dated, experience_plays, *map(cells, (*known, years, traits)))
    edges = np.empty((len(log.place), EDGES))
    for trait in range(TRAITS):
        edges[:, trait] = _centred(log, side_means(log, traits[:, trait]))
    edges[:, SEAT] = _centred(log, log.first_seat.astype(np.float64))
    edges[:, NUMBERS] = _centred(log, np.log(np.diff(log.entries)))
    days = np.append(np.unique(log.day, return_index=True)[1], len(log))
    own = log.sides, log.entries, log.player, log.place, log.first_seat, log.game
    return Facts(*map(cells, (*own, days, slot, years, traits, edges, *_performances(log))))


def _play_sums(log: Log, per_side: Floats) -> Floats:
    return reduce_runs(np.add, per_side, log.sides)


def _centred(log: Log, per_side: Floats) -> Floats:
    return per_side - (_play_sums(log, per_side) / np.diff(log.sides))[log.side_play]


def _trace_careers(
    dated: bool,
    experience_plays: float,
    player: Ints,
    slot: Ints,
    day: Ints,
    times_played: Ints,
    plays_before: Floats,
    years: Floats,
    traits: Floats,
) -> None:
    """Traits count earlier days only: in a knock-out, today's plays would give results away."""
    players, slots = len(plays_before), len(slot)
    played, recent, morning = np.zeros(players), np.zeros(players), np.full(players, -1)
    title_morning = np.full(slots, -1)
    for entry in range(len(player)):
        who, row = player[entry], entry * TRAITS
        last = int(morning[who])
        if last >= 0 and day[last] == day[entry]:
            for trait in range(PRACTICE):
                traits[row + trait] = traits[last * TRAITS + trait]
        elif last >= 0:
            gap = day[entry] - day[last] if dated else UNDATED_DAYS
            # A long break, such as the one between seasons, counts up to double.
            years[entry] = gap / YEAR * (1 + gap / (gap + LONG_BREAK_DAYS))
            recent[who] *= math.exp(-gap / RECENT_DAYS)
            to_learn = experience_plays / (plays_before[who] + experience_plays)
            share = played[who] / (played[who] + plays_before[who] + experience_plays)
            traits[row + EXPERIENCE] = to_learn * share
            traits[row + REGULARITY] = math.log1p(recent[who])
            traits[row + ARRIVAL] = traits[last * TRAITS + ARRIVAL]
            morning[who] = entry
        else:
            traits[row + ARRIVAL] = (day[entry] - day[0]) / (10 * YEAR) if dated else 0.0
            morning[who] = entry
        played[who] += 1
        recent[who] += 1
        if slot[entry] >= 0:
            if title_morning[slot[entry]] < 0 or day[title_morning[slot[entry]]] != day[entry]:
                title_morning[slot[entry]] = entry
            earlier = max(times_played[title_morning[slot[entry]]] - 1, 0)
            traits[row + PRACTICE] = earlier / (earlier + TITLE_PLAYS)


def _performances(log: Log) -> tuple[Floats, Floats]:
    """Scores count upwards or downwards as the places suggest, and not at all if they do not."""
    scored = ~np.isnan(log.side_score)
    count = _play_sums(log, scored.astype(np.float64))

    def centred(values: Any) -> Floats:
        mean = _play_sums(log, np.where(scored, values, 0.0)) / np.maximum(count, 1)
        return np.where(scored, values - mean[log.side_play], 0.0)

    last_place = np.diff(log.sides)[log.side_play]
    score, rank = (
        centred(log.side_score),
        centred(np.minimum(finishing_order(log.place), last_place)),
    )
    squares, rank_squares = _play_sums(log, score**2), _play_sums(log, rank**2)
    agreement = -_play_sums(log, score * rank)
    telling = abs(agreement) > 1e-6 * np.sqrt(squares * rank_squares)
    usable = (count > 1) & (telling | (rank_squares == 0))
    margin = np.where(usable, np.sqrt(2 * squares / np.maximum(count - 1, 1)), np.nan)
    unit, trust = np.zeros(len(log)), np.zeros(len(log))
    kernel = Kernel(_usual_margins, 1e-6 * len(log))
    kernel(len(log.titles), *map(cells, (log.game, margin, unit, trust)))
    unit[agreement < 0] *= -1
    known = scored & (unit != 0)[log.side_play]
    return np.where(known, score * unit[log.side_play], np.nan), trust


def _usual_margins(titles: int, game: Ints, margin: Floats, unit: Floats, trust: Floats) -> None:
    """Per play, logits per point of score, from its title's plays up to this one."""
    usual, seen = np.zeros(titles), np.zeros(titles)
    for play in range(len(game)):
        title = game[play]
        if not math.isnan(margin[play]):
            seen[title] = min(seen[title] + 1, MARGIN_MEMORY)
            usual[title] += (margin[play] - usual[title]) / seen[title]
            if usual[title] > 0:
                unit[play] = MEAN_MARGIN / usual[title]
                trust[play] = seen[title] / (seen[title] + 1)
