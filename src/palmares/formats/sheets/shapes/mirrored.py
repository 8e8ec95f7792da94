"""Sheets that list each duel twice, once from each side: "player, opponent, result"."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import polars as pl

from palmares.arrays import Bools, Floats, Ints
from palmares.errors import Problem
from palmares.formats.layout import Layout
from palmares.formats.people import resolve_aliases
from palmares.language import _
from palmares.plays.draft import Draft
from palmares.plays.texts import intern

_FEWEST_ROWS = 6
_ROWS_TO_LOOK_AT = 300


def once_each(draft: Draft, layout: Layout, *, from_one_side: bool) -> Draft | None:
    """Without the plays that repeat one with the sides exchanged. None unless that is the rule.

    A real return match may have the same winner and scores, but not every one in a sheet.
    `from_one_side` is whether a header says "opponent". If none does, it takes more evidence.
    """
    plays, scores = len(draft.row), draft.details.get("score")
    telling = scores is not None and draft.moment is not None
    if plays < _FEWEST_ROWS - 2 * telling or len(draft.play) != 2 * plays:
        return None
    if not from_one_side and not (telling and _come_in_pairs(draft.player.codes)):
        return None
    columns = (_players(draft, layout), draft.place, scores)
    # By play, side and column.
    told = np.column_stack([each for each in columns if each is not None]).reshape(plays, 2, -1)
    turned = told[:, 0, 0] > told[:, 1, 0]
    alike = np.where(turned[:, None, None], told[:, ::-1], told).reshape(plays, -1)
    moment = np.zeros(plays, np.int64) if draft.moment is None else draft.moment
    if (found := pair_off(pl.DataFrame(alike).with_columns(moment=moment), turned)) is None:
        return None
    again, single = found
    problems = [
        (later, _told_two_ways(draft, earlier, later))
        for earlier, later in combinations(single[:_ROWS_TO_LOOK_AT].tolist(), 2)
        if moment[earlier] == moment[later]
        and (draft.moment is not None or later == earlier + 1)
        and _differ_once(told[earlier], told[later, ::-1])
    ]
    return replace(draft, problems=[*draft.problems, *problems]).with_plays(~again)


def pair_off(table: pl.DataFrame, turned: Bools, share: float = 0.8) -> tuple[Bools, Ints] | None:
    """Of equal rows that are told one way and the other, the later; and the rows left over.

    None unless most pair off.
    """
    key, first_way = table.columns, pl.col("turned") == pl.col("turned").first()
    second, paired, once = (
        table.with_columns(turned=turned)
        .select(
            second=(~first_way & ((~first_way).cum_sum() <= first_way.sum())).over(key),
            paired=(2 * first_way.sum() == pl.len()).over(key),
            once=(pl.len() == 2).over(key),
        )
        .to_numpy()
        .T
    )
    # A guest's duels may be listed once. But where results recur, most would pair off by chance.
    if paired.all() or np.mean(paired & once) >= share:
        return second, np.flatnonzero(~paired & ~second)
    return None


def _players(draft: Draft, layout: Layout) -> Ints:
    """One number for all the spellings of a name."""
    key = layout.player_key
    aliases = resolve_aliases(layout.aliases, key)
    (numbers,), _keys = intern([key(aliases.get(key(name), name)) for name in draft.player.values])
    return numbers[draft.player.codes]


def _come_in_pairs(codes: Ints) -> bool:
    names = codes[: 2 * _ROWS_TO_LOOK_AT].reshape(-1, 2)
    return bool(np.mean((names[1:] == names[:-1, ::-1]).all(axis=1)) >= 0.45)


def _differ_once(own: Floats, other: Floats) -> bool:
    """In one name, or else in the result."""
    differ = ~np.isclose(own, other, rtol=0, equal_nan=True)
    return bool(differ[:, 0].sum() + differ[:, 1:].any() == 1)


def _told_two_ways(draft: Draft, earlier: int, later: int) -> Problem:
    cause = _(
        "this seems to be the duel of row {row} from the other side, with another name or result",
        row=draft.row[earlier],
    )
    return Problem(f"{draft.source} {draft.row[later]}", cause, _("Make the two rows agree."))
