"""One play in one compiled call: the steps of `run_ensemble` and `publish`, without a Log."""

import numpy as np

from palmares.arrays import Floats, Ints
from palmares.systems.catalogue.shared_skill.beliefs import (
    MORNING,
    NOW,
    Estimates,
    Mornings,
    Normals,
    Submodel,
    admit,
    beliefs_of,
    keep_morning,
)
from palmares.systems.catalogue.shared_skill.blend import SUBMODELS, DayStart, Fit, fit_weights
from palmares.systems.catalogue.shared_skill.careers import LAST_DAY, Past
from palmares.systems.catalogue.shared_skill.inputs import (
    PLAYER_FEATURES,
    SIDE_FEATURES,
    Inputs,
    fill_features,
)
from palmares.systems.catalogue.shared_skill.learning import PlaySides, Record, run_filter
from palmares.systems.catalogue.shared_skill.margins import Margins, scale_scores
from palmares.systems.catalogue.shared_skill.ratings import blended, hold_changes, weighted
from palmares.systems.shared.kernel_log import unpacked
from palmares.systems.shared.logistic import Q


def learn_play(
    packed: Ints,
    scores: Floats,
    submodels: tuple[Submodel, ...],
    initial: float,
    memory: float,
    opens_day: bool,
    in_sets: bool,
    past: Past,
    estimates: Estimates,
    mornings: Mornings,
    given: Floats,
    usual_margins: Floats,
    fit: Floats,
    held: Floats,
    shown: Floats,
) -> list[float]:
    """Returns what `rate_one` does.

    `packed` ends with each entry's slot, then its plays of the title, then the day and the title.
    `scores` has one for each side, or none.
    """
    count = packed[0]
    size = packed[2 + count]
    sides, entries, player, place, first_seat, _advantage = unpacked(packed[: -2 - 2 * size], 0.0)
    slot, times_played = packed[-2 - 2 * size : -2 - size], packed[-2 - size : -2]
    day, game = packed[-2:-1], packed[-1:]
    admit(estimates, submodels, initial, given, past.title_careers[LAST_DAY], player, slot)
    margins = Margins(scores.copy() if len(scores) else np.full(count, np.nan), np.zeros(1))
    scale_scores(sides, place, game, np.full(1, in_sets), usual_margins, margins)
    features = np.zeros(size), np.zeros(size * PLAYER_FEATURES), np.zeros(count * SIDE_FEATURES)
    own = sides, entries, player, place, first_seat, game, np.arange(2), slot
    inputs = Inputs(*own, *features, margins.performance, margins.weight)
    fill_features(inputs, day, times_played, past, False)
    keep_morning(estimates, mornings, day[0], opens_day, player, slot, game)

    # Each side's strength in the morning, and each player's skill afterwards: mean and variance.
    strength, skill = np.empty((2, SUBMODELS, count)), np.empty((2, SUBMODELS, size))
    scratch, none, drifts = np.empty((4, count)), np.empty(0), np.empty(SUBMODELS)
    play_sides = PlaySides(scratch[0], scratch[1], scratch[2], scratch[3])
    for at in range(SUBMODELS):
        morning = Normals(strength[0, at], strength[1, at])
        after = Normals(skill[0, at], skill[1, at])
        record = Record(morning, Normals(none, none), after, np.empty(1), False)
        beliefs = beliefs_of(estimates, NOW, at), beliefs_of(estimates, MORNING, at)
        run_filter(submodels[at], inputs, *beliefs, True, (0, 1), play_sides, record)
        drifts[at] = submodels[at].drift

    start, side_start = beliefs_of(estimates, NOW, 0).players.start, np.zeros(count)
    for side in range(count):
        for entry in range(entries[side], entries[side + 1]):
            side_start[side] += start[player[entry]] / (entries[side + 1] - entries[side])
    day_start = DayStart(side_start, strength[0].ravel(), strength[1].ravel())
    parts = Fit(fit[:SUBMODELS].ravel(), fit[SUBMODELS], fit[SUBMODELS + 1], np.zeros(SUBMODELS))
    weights = np.empty(SUBMODELS)
    fit_weights(inputs, day_start, parts, submodels[0].overlap, memory, weights)

    before, rating, values = np.empty(size), np.empty(size), [0.0] * (2 * size)
    for entry, who in enumerate(player):
        moved, shown[1, who] = blended(weights, skill[0, :, entry], skill[1, :, entry])
        before[entry], rating[entry] = shown[0, who], initial + start[who] / Q + moved
        shown[2, who], shown[3, who] = weighted(weights, drifts), day[0]
    hold_changes(inputs, player, held, before, rating)
    for entry, who in enumerate(player):
        values[2 * entry], values[2 * entry + 1] = before[entry], rating[entry]
        shown[0, who] = rating[entry]
    return values
