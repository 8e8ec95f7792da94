"""Sheets that list each duel twice, once from each side: "player, opponent, result"."""

from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from palmares.arrays import Bools, Floats, Ints
from palmares.errors import Problem
from palmares.formats.layout import Layout
from palmares.formats.people import resolve_aliases
from palmares.formats.sheets.detect.roles import (
    Question,
)
from palmares.formats.sheets.shapes.cells import Cells
from palmares.formats.sheets.shapes.colours import by_colours
from palmares.formats.sheets.vocabulary import english_words
from palmares.language import _
from palmares.plays.dates import DAY
from palmares.plays.draft import Draft
from palmares.plays.texts import Texts, intern
from palmares.remedies import Code, Options, advise, joined

_FEWEST_ROWS = 6
_ROWS_TO_LOOK_AT = 300
_ROWS_BEYOND_CHANCE = 40
_FEW_SCORES = 5
_LONG = 10_000
_OF_OPPONENTS = {"opponent", "against", "versus", "vs"}


def from_either_side(cells: Cells, literal: Draft) -> tuple[Draft, Draft]:
    """Each duel once and the right way round; and as `Plays.literal` has it."""
    said = {each for header in cells.headers("side2") for each in english_words(header)}
    from_one_side = bool(said & _OF_OPPONENTS)
    once_each = partial(_once_each, layout=cells.layout, from_one_side=from_one_side)
    draft, once = literal, once_each(literal)
    # If both sides' rows already agree, the results are not written from White's side.
    if once is None and (draft := by_colours(cells, literal)) is not literal:
        once = once_each(draft)
    if once is not None:
        cells.remarks.append(_("Each duel is listed from both sides, and counts once."))
        return once, once if draft is literal else literal
    verdicts = [role for role in ("winner", "result") if role in cells.roles]
    if verdicts and "score2" in cells.roles and once_each(replace(draft, place=None)) is not None:
        cause = _(
            "{file} lists each duel from both sides, but the two rows often name different "
            "winners. Should the scores decide?",
            file=cells.sheet.name,
        )
        options = Options({role: [] for role in verdicts})
        raise Question(joined(cause, advise(Code.GIVE_OPTIONS, options=options)))
    return draft, literal


def _once_each(draft: Draft, layout: Layout, *, from_one_side: bool) -> Draft | None:
    """Without the plays that repeat one with the sides exchanged. None unless that is the rule.

    A real return match may have the same winner and scores, but not every one in a sheet.
    `from_one_side` is whether a header says "opponent". If none does, it takes more evidence.
    """
    plays, scores = len(draft.row), draft.details.get("score")
    telling = scores is not None and draft.moment is not None
    if plays < _FEWEST_ROWS - 2 * telling or not (from_one_side or _seem_doubled(draft)):
        return None
    players = _players(draft, layout)
    if (few := _plays_of_a_few(draft, players)) and not _once_each(
        few, layout, from_one_side=from_one_side
    ):
        return None
    names = _by_side(draft, players, -1)
    figures = [
        _by_side(draft, each, np.nan)[..., :1] for each in (draft.place, scores) if each is not None
    ]
    # By play and side: the names, and then the figures.
    told = np.concatenate([np.sort(names), *figures], axis=2)
    highest = names.max(axis=2, keepdims=True)
    alike = np.where(highest[:, :1] > highest[:, 1:], told[:, ::-1], told).reshape(plays, -1)
    day = np.zeros(plays, np.int64) if draft.moment is None else draft.moment // DAY
    # In return games, the winner alone is often the same.
    share = 0.8 if from_one_side or scores is not None else 1
    table = pl.DataFrame(alike).with_columns(day=day)
    if (found := pair_off(table, names[:, 0, 0], share, but_for_slips=from_one_side)) is None:
        return None
    again, single = found
    problems: dict[int, Problem] = {}
    for earlier, later in combinations(single[:_ROWS_TO_LOOK_AT].tolist(), 2):
        near = day[earlier] == day[later] and (draft.moment is not None or later == earlier + 1)
        if (
            near
            and earlier not in problems
            and _differ_once(told[earlier], told[later, ::-1], names.shape[2])
        ):
            problems[later] = _told_two_ways(draft, earlier, later)
    unrated = draft.unrated and _from_either_row(draft.unrated, table, names[:, 0, 0])
    problems_of_all = [*draft.problems, *problems.items()]
    return replace(draft, problems=problems_of_all, unrated=unrated).with_plays(~again)


def _from_either_row(reasons: Texts, table: pl.DataFrame, whose: Ints) -> Texts:
    """Only one of the two players may have noted that a duel does not count."""
    rows = table.with_columns(whose=whose, code=reasons.codes, has_reason=reasons.filled())
    rows = rows.with_columns(nth=pl.int_range(pl.len()).over([*table.columns, "whose"]))
    code = pl.col("code").get(pl.col("has_reason").arg_max()).over([*table.columns, "nth"])
    return Texts(rows.select(code).to_series().to_numpy(), reasons.values)


def pair_off(
    table: pl.DataFrame, whose: Ints | Bools, share: float, *, but_for_slips: bool = False
) -> tuple[Bools, Ints] | None:
    """Of equal rows that are different players' or sides', all but the first one's.

    Also gives the rows that are left over. None unless most pair off.
    With `but_for_slips`, it is enough that far fewer are left over than chance would leave.
    """
    rows = table.with_columns(whose=whose)
    own = [*table.columns, "whose"]
    rows = rows.with_columns(nth=pl.int_range(pl.len()).over(own), times=pl.len().over(own))
    is_first, tellers = pl.col("whose") == pl.col("whose").first(), pl.col("whose").n_unique()
    second, paired, once = (
        rows.select(
            second=(~is_first & (pl.col("nth") < pl.col("times").first())).over(table.columns),
            paired=((tellers > 1) & (pl.col("times").n_unique() == 1)).over(table.columns),
            once=pl.col("times") == 1,
        )
        .to_numpy()
        .T
    )
    # A guest's duels may be listed once. But where results recur, most would pair off by chance.
    if (
        paired.all()
        or np.mean(paired & once) >= share
        or (but_for_slips and _are_even(rows, table.columns))
    ):
        return second, np.flatnonzero(~paired & ~second)
    return None


def _are_even(rows: pl.DataFrame, key: list[str]) -> bool:
    """Listed once each, n equal duels fall to the two sides about √n apart."""
    of_first = (pl.col("whose") == pl.col("whose").first()).sum().cast(pl.Int64)
    size, first = (
        rows.group_by(key).agg(size=pl.len(), first=of_first).select("size", "first").to_numpy().T
    )
    by_chance = np.sqrt(size).sum()
    return bool(
        by_chance > _ROWS_BEYOND_CHANCE and np.abs(size - 2 * first).sum() < 0.15 * by_chance
    )


def _plays_of_a_few(draft: Draft, players: Ints) -> Draft | None:
    """A small part of a long sheet, with both rows of each of its duels. It tells as much."""
    if len(draft.row) < _LONG:
        return None
    plays = np.bincount(players)
    # A guest's duels may be listed once, so those who played most are taken.
    most = np.argsort(-plays)
    is_chosen = np.zeros(len(plays), np.bool_)
    is_chosen[most[: 1 + np.searchsorted(np.cumsum(plays[most]), _LONG // 4)]] = True
    keep = np.zeros(len(draft.row), np.bool_)
    keep[draft.play[is_chosen[players]]] = True
    return draft.with_plays(keep) if 2 * keep.sum() < len(keep) else None


def _by_side(draft: Draft, values: NDArray[Any], nobody: float) -> NDArray[Any]:
    """The first entries' values, by play, side and member. A bye has no side."""
    play, seat = draft.play[: len(values)], draft.details["seat"][: len(values)]
    side = 2 * play.astype(np.int64) + (seat != seat[np.searchsorted(play, play)])
    member = np.arange(len(side)) - np.searchsorted(side, side)
    plays = len(draft.row) if len(play) == len(draft.play) else play.max(initial=0) + 1
    table = np.full((2 * plays, member.max(initial=0) + 1), nobody)
    table[side, member] = values
    return table.reshape(plays, 2, -1)


def _players(draft: Draft, layout: Layout) -> Ints:
    """One number for all the spellings of a name."""
    key = layout.player_key
    aliases = resolve_aliases(layout.aliases, key)
    (numbers,), _keys = intern([key(aliases.get(key(name), name)) for name in draft.player.values])
    return numbers[draft.player.codes]


def _seem_doubled(draft: Draft) -> bool:
    """Each row is followed by its reverse, too often or with too varied scores for return games."""
    start = np.searchsorted(draft.play, np.int32(_ROWS_TO_LOOK_AT))
    names = np.sort(_by_side(draft, draft.player.codes[:start], -1))
    if np.mean((names[1:] == names[:-1, ::-1]).all(axis=(1, 2))) < 0.45:
        return False
    scores = draft.details.get("score")
    if draft.moment is not None:
        return scores is not None or len(draft.row) >= _ROWS_BEYOND_CHANCE
    return scores is not None and len(np.unique(scores[: 2 * _ROWS_TO_LOOK_AT])) > _FEW_SCORES


def _differ_once(own: Floats, other: Floats, members: int) -> bool:
    """In one name, or else in the result."""
    differ = ~np.isclose(own, other, rtol=0, equal_nan=True)
    return bool(differ[:, :members].sum() + differ[:, members:].any() == 1)


def _told_two_ways(draft: Draft, earlier: int, later: int) -> Problem:
    cause = _(
        "this seems to be the duel of row {row} from the other side, with another name or result",
        row=draft.row[earlier],
    )
    return Problem(f"{draft.source} {draft.row[later]}", cause, _("Make the two rows agree."))
