"""A row that has left a sheet may be one that has come. Only a person can tell, so these ask."""

from collections.abc import Sequence

import numpy as np

from palmares.arrays import Bools, Ints
from palmares.plays.reconciling import rules
from palmares.plays.reconciling.copies import Copy, File, Source
from palmares.plays.reconciling.pairing import Pairs, Test
from palmares.plays.reconciling.sequences import come_again, possible_rows
from palmares.plays.reconciling.traits import Traits

_SHORT = 2
"""So few rows are no run by which a file is known."""


def pair_alike(pairs: Pairs, copy: Copy) -> None:
    """Pair the rows with up to two edits, where the new one is not simply a later play.

    So it stands in the other's place, or has one of the sheet's days. A sheet that was sorted again
    has no places, and without dates any of its rows may be the one.
    """
    new, source = pairs.new, copy.source
    old = _marked(pairs, source.plays[source.listed]) & (pairs.old["id"] == 0)
    rows = copy.file.plays & (new["id"] == 0)
    if not (old & ~pairs.taken).any():
        return
    days = pairs.old["day"][old & pairs.old["dated"]]
    anywhere = ~np.logical_or(*_ends(new, copy)) | (not copy.in_order)
    within = np.where(new["dated"], new["day"] <= days.max(initial=-1 << 62), anywhere)
    places = rules.places(pairs, copy.earlier)
    for most in (1, 2):
        if copy.in_order:
            pairs.by_keys(*places, test=_alike(most), new=rows, old=old)
        _pair_anywhere(pairs, _alike(most), new=rows & within, old=old)


def pair_short_list(pairs: Pairs, file: File, source: Source) -> None:
    """A file with a source's name, where one of the two is only a play or two, each corrected."""

    def corrected(one: Traits, other: Traits) -> Bools:
        alike = np.where(one["day"] == other["day"], _alike(2)(one, other), _alike(1)(one, other))
        dated: Bools = alike & one["dated"]
        return dated

    plays, rows = source.plays[source.listed], file.plays & (pairs.new["id"] == 0)
    # A winner alone is in any long list.
    short_file = file.plays.sum() <= _SHORT and pairs.new["scored"][file.plays].all()
    if len(plays) > _SHORT and not short_file:
        return
    found = Pairs(pairs.new, pairs.old)
    old = _marked(pairs, plays) & ~pairs.taken & pairs.old["dated"]
    _pair_anywhere(found, corrected, new=rows & ~pairs.paired, old=old)
    if found.paired.sum() == min(len(plays), file.plays.sum()):
        pairs.add(np.flatnonzero(found.paired), found.twin[found.paired])


def pair_moved(pairs: Pairs, copy: Copy, files: Sequence[File]) -> None:
    """Rows that seem to be dropped may have moved, also to another sheet, or have come back."""
    if not len(copy.dropped):
        return
    new, source = pairs.new, copy.source
    dropped = np.isin(source.plays, copy.dropped)
    # A list grows at the end from which it drops nothing.
    above, below = _ends(new, copy)
    grown = ((above & ~dropped[0]) | (below & ~dropped[-1])) & copy.in_order
    rows, old = copy.file.plays & ~grown, _marked(pairs, copy.dropped)
    for names in (("scores",), ()):
        pairs.by_traits("players", "winners", *names, test=rules.same_play, new=rows, old=old)
    plays, possible = (
        source.plays[dropped & source.listed],
        possible_rows(new, pairs.old.take(source.plays)),
    )
    for file in files:
        left, plays = file.rows(new, ~pairs.paired), plays[~pairs.taken[plays]]
        ours, theirs = come_again(new.take(left), pairs.old.take(plays), possible)
        pairs.add(left[ours], plays[theirs])


def _ends(new: Traits, copy: Copy) -> tuple[Bools, Bools]:
    """The rows above and below all that the two copies share."""
    row, shared = new["row"], new["row"][copy.rows]
    return row < shared.min(initial=row.max() + 1), row > shared.max(initial=0)


def _marked(pairs: Pairs, plays: Ints) -> Bools:
    marked = np.zeros(len(pairs.old), np.bool_)
    marked[plays] = True
    return marked


def _alike(most: int) -> Test:
    def alike(one: Traits, other: Traits) -> Bools:
        found: Bools = (rules.slips(one, other) <= most) & rules.agree(one, other, "round", "pace")
        return found

    return alike


def _pair_anywhere(pairs: Pairs, test: Test, *, new: Bools, old: Bools) -> None:
    """Two edits leave at least one of these as it was."""
    for name in ("players", "day", "winners", "bare_scores"):
        pairs.by_traits(name, test=test, new=new, old=old)
