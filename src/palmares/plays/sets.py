"""Points set by set, and the score that they make: the number of sets that each side won."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from palmares.arrays import Bools, Floats, Ints, owners, reduce_runs, run_offsets
from palmares.language import _
from palmares.plays.checks import Problems, problem_at
from palmares.plays.draft import Draft
from palmares.plays.kinds import read_points
from palmares.plays.places import side_scores
from palmares.plays.texts import Texts


def with_sets_won(draft: Draft, sides: Ints, entries: Ints) -> Draft:
    """The draft with missing scores filled in, and a problem wherever sets and scores disagree.

    Each side's entries must be together, and all hold the side's sets.
    """
    sets: Texts | None = draft.details.get("sets")
    if sets is None or draft.sets_counted or not any(sets.values):
        return draft
    side_play, entry_side = owners(sides), owners(entries)
    points = [read_points(text) for text in sets.values]
    codes = sets.codes[entries[:-1]]
    count = np.array([len(each) for each in points], np.int32)[codes]
    most = np.zeros(len(draft.row), np.int32)
    np.maximum.at(most, side_play, count)
    uneven = np.zeros(len(draft.row), np.bool_)
    uneven[side_play[count != most[side_play]]] = True
    # A side that plays alone has nobody to win a set from.
    counted = np.flatnonzero(((most > 0) & ~uneven & (np.diff(sides) > 1))[side_play])
    won = np.full(len(codes), np.nan)
    won[counted] = _sets_won(points, codes[counted], side_play[counted])

    score = draft.details.get("score", np.full(len(draft.play), np.nan))
    score = np.where(
        np.isnan(side_scores(score, entries, sides))[entry_side], won[entry_side], score
    )
    total = side_scores(score, entries, sides)
    # Text that is no list of numbers is reported with the other wrong cells.
    readable = (count > 0) | ~sets.filled()[entries[:-1]]
    problems = [
        *_uneven(draft, entries[:-1][readable & (count < most[side_play])]),
        *_contradicted(draft, entries, ~np.isnan(won) & (total != won), total, won),
    ]
    details = draft.details | {"score": score}
    return replace(draft, details=details, problems=draft.problems + problems)


def _sets_won(points: list[tuple[float, ...]], codes: Ints, side_play: Ints) -> Floats:
    """A set goes to the side with the most points. A tied one goes to nobody."""
    won = np.zeros(len(codes))
    if not len(codes):
        return won
    plays = run_offsets(side_play)
    play = owners(plays)
    for number in range(max(map(len, points))):
        scored = np.array([each[number] if number < len(each) else np.nan for each in points])[
            codes
        ]
        best = scored == reduce_runs(np.fmax, scored, plays)[play]
        won += best & (np.bincount(play, best)[play] == 1)
    return won


def play_sets_won(sets: Sequence[Sequence[float]]) -> list[float]:
    """`_sets_won` for the sides of one play."""
    won = [0.0] * len(sets)
    for points in zip(*sets, strict=True):
        if points.count(most := max(points)) == 1:
            won[points.index(most)] += 1
    return won


def _uneven(draft: Draft, entries: Ints) -> Problems:
    for entry in entries.tolist():
        cause = _("{player} has fewer sets than another side", player=draft.player[entry])
        yield problem_at(draft, entry, cause, _("Give every side its points in every set."))


def _contradicted(
    draft: Draft, entries: Ints, wrong: Bools, score: Floats, won: Floats
) -> Problems:
    for side in np.flatnonzero(wrong).tolist():
        cause = _(
            "{player} has a score of {score}, but the sets give {won}",
            player=draft.player[entries[side]],
            score=f"{score[side]:g}",
            won=f"{won[side]:g}",
        )
        remedy = _("The score is the number of sets won. Correct it, or leave it empty.")
        yield problem_at(draft, entries[side], cause, remedy)
