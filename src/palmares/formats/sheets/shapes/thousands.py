"""A spreadsheet takes 42.577 for a decimal, where its typist meant 42577."""

from dataclasses import replace

import numpy as np

from palmares.formats.sheets.shapes.cells import Cells
from palmares.language import _
from palmares.plays.draft import Draft

_FEWEST_SCORES = 10


def with_thousands(cells: Cells, draft: Draft) -> Draft:
    """Only if most have three decimals, and all then lie among one title's other scores."""
    score = draft.details.get("score")
    if score is None or (draft.game and len(draft.game.values) > 1) or not (score >= 1000).any():
        return draft
    is_small = (score > 0) & (score < 1000)
    large, raised = score[score >= 1000], (1000 * score[is_small]).round(6)
    if len(large) < _FEWEST_SCORES or not len(raised) or np.any(np.append(large, raised) % 1):
        return draft
    fit = (large.min() / 2 <= raised) & (raised <= 2 * large.max())
    if not fit.all() or np.mean(raised % 10 != 0) <= 0.5:
        return draft
    remark = _(
        "Scores such as {small} were read as {large}, like the others.",
        small=f"{raised[0] / 1000:.3f}",
        large=f"{raised[0]:.0f}",
    )
    cells.remarks.append(remark)
    scores = np.where(is_small, (1000 * score).round(), score)
    return replace(draft, details=draft.details | {"score": scores})
