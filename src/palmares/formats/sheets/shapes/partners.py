"""Teams that no column names: players who share a result, play after play."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from palmares.arrays import Bools, Floats, Ints, tally
from palmares.formats.parts import abbreviate, list_rows
from palmares.formats.sheets.shapes.cells import Cells
from palmares.formats.sheets.shapes.cooperative import said_to_be_drawn
from palmares.formats.values.results import MOST_GAMES
from palmares.language import _
from palmares.plays.draft import Draft
from palmares.plays.texts import Texts
from palmares.remedies import Code, Options, advise, joined

_FEWEST_PLAYERS = 4
_FEWEST_PLAYS = 3


def with_teams_by_results(cells: Cells, draft: Draft) -> Draft:
    """Title by title. Ties come by chance, so they do not part most plays into groups."""
    if (
        draft.team is not None
        or cells.roles.keys() & {"team", "side1", "loser"}
        or cells.layout.meaning_of("shared")
    ):
        return draft
    plays = len(draft.row)
    results = [
        one for one in (draft.won, draft.place, draft.details.get("score")) if one is not None
    ]
    if not results or not (large := tally(draft.play, plays) >= _FEWEST_PLAYERS).any():
        return draft
    titles = draft.games
    # Wins, and counts of wins, are shared more easily than points.
    needed = 0.5 if (results[-1] > MOST_GAMES).any() else 0.75
    if not _in_most(_highest_is_shared(draft, results[-1]), large, titles, needed).any():
        return draft
    team, size = _by_result(draft, results)
    teams, largest, smallest = _highest(draft, team), _highest(draft, size), -_highest(draft, -size)
    # Among three teams, two that tie would pass for one of twice the size.
    parted = (teams == 2) | ((teams > 2) & (smallest == largest) & (smallest > 1))
    parted &= ~said_to_be_drawn(cells, draft)
    if "place" in cells.roles and draft.place is not None:
        # Places such as 1, 1, 3 say that those are ties.
        parted &= _highest(draft, np.nan_to_num(draft.place)) <= teams
    in_teams = _in_most(parted & (smallest > 1), large & (teams > 1), titles, needed)
    # One against three may as well have won alone, unless the three have paid for it.
    is_paid = np.bincount(draft.play, results[-1], plays) == 0
    is_clear = (smallest > 1) | ((largest == 2) & (teams == 2)) | (is_paid & (largest > 1))
    found = in_teams[titles.codes] & parted & is_clear
    if not found.any():
        return draft
    _remark(cells, sorted({titles.values[at] for at in np.flatnonzero(in_teams).tolist()} - {""}))
    if (unclear := in_teams[titles.codes] & large & ~found).any():
        remark = _(
            "No teams show in rows {rows}, so each plays alone there.",
            rows=list_rows(draft.row[unclear]),
        )
        cells.remarks.append(remark)
    codes = np.where(found[draft.play] & (size > 1), team, 0)
    return replace(draft, team=Texts(codes, ["", *map(str, range(1, codes.max() + 1))]))


def _highest(draft: Draft, values: NDArray[Any]) -> Floats:
    """Per play."""
    highest = np.full(len(draft.row), -np.inf)
    np.maximum.at(highest, draft.play, values.astype(np.float64))
    return highest


def _highest_is_shared(draft: Draft, result: NDArray[Any]) -> Bools:
    """Per play. Most sheets fail this test, which spares them a sort."""
    figure = np.nan_to_num(result)
    leading = figure == _highest(draft, figure)[draft.play]
    found: Bools = np.bincount(draft.play, leading, len(draft.row)) > 1
    return found


def _in_most(fits: Bools, among: Bools, titles: Texts, share: float) -> Bools:
    """Per title."""
    fitting, all_of = (
        np.bincount(titles.codes, each, len(titles.values)) for each in (fits & among, among)
    )
    found: Bools = (fitting >= _FEWEST_PLAYS) & (fitting >= share * all_of)
    return found


def _by_result(draft: Draft, results: list[NDArray[Any]]) -> tuple[Ints, Ints]:
    """Per entry, the number of its result within the play, from 1, and how many share it."""
    keys = [np.nan_to_num(one, nan=np.inf) for one in (draft.play, *results)]
    order = np.lexsort(keys[::-1])
    changes = [key[order][1:] != key[order][:-1] for key in keys]
    group = np.cumsum(np.append(False, np.logical_or.reduce(changes)), dtype=np.int32)
    first_of_play = np.maximum.accumulate(np.where(np.append(True, changes[0]), group, 0))
    number, size = np.empty_like(group), np.empty_like(group)
    number[order], size[order] = group - first_of_play + 1, np.bincount(group)[group]
    return number, size


def _remark(cells: Cells, titles: list[str]) -> None:
    if titles:
        remark = _(
            "In {titles}, those who share a result were read as a team. Did each play alone?",
            titles=abbreviate(titles),
        )
    else:
        remark = _("Those who share a result were read as a team. Did each play alone?")
    remedy = advise(Code.GIVE_OPTIONS, options=Options(values={"shared": "draw"}))
    cells.remarks.append(joined(remark, remedy))
