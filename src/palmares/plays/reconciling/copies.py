"""Which file of those imported a new file is a later copy of."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from palmares.arrays import Bools, Ints
from palmares.plays.reconciling import rules
from palmares.plays.reconciling.pairing import Pairs
from palmares.plays.reconciling.same_file import begins_with, named_alike, same_kind
from palmares.plays.reconciling.sequences import (
    Sorted,
    copied_rows,
    is_no_accident,
    is_sorted,
    may_be_played_again,
    may_hide_a_play,
    sorted_rows,
)
from palmares.plays.reconciling.traits import Keys, Traits
from palmares.plays.reconciling.windows import window

_TABLE = ("day", "players")
_RESULT = ("players", "winners")
ROW = ("day", *_RESULT)
_NO_PLAYS: Ints = np.zeros(0, np.int64)


class Source(NamedTuple):
    """A file that was imported, once or in several copies. The arrays have an item per row."""

    key: str
    names: Sequence[str]
    """Those that its copies had, the latest last."""
    plays: Ints
    """Indexes into the stored plays."""
    fingerprints: Keys
    labels: Keys
    listed: Bools
    """Where the latest copy still had the row."""
    held: Bools
    """Where the row was held back, as nobody had said whether it is that play."""
    places: Keys
    """Where the row stood in its file."""
    account: int
    """The `issuer` of its plays' ids, where it has any."""
    digest: str
    """Of the latest copy's bytes."""
    roles: Sequence[str]
    """Those that the user gave to its columns."""

    @property
    def name(self) -> str:
        return self.names[-1]


class File(NamedTuple):
    name: str
    plays: Bools
    copy_of: str | None = None
    """The key of its source, where the user has said. Blank for a new one."""
    of_a_club: bool = False
    """A club's export holds the plays of many files, and is a copy of none of them."""
    data: bytes = b""
    roles: Sequence[str] = ()

    def is_named_as(self, source: Source) -> bool:
        return any(named_alike(self.name, name) for name in source.names)

    def rows(self, new: Traits, among: Bools | bool = True) -> Ints:
        """Its plays, in the order of their rows."""
        rows = np.flatnonzero(self.plays & among)
        return rows[np.argsort(new["row"][rows], kind="stable")]


@dataclass(frozen=True)
class Stored:
    now: Traits
    """With the traits `fingerprint`, as the play first arrived, `imported`, `corrected`, `void`."""
    before: Traits
    """The same plays, as they were before they were corrected by hand."""
    sources: Sequence[Source]


class Copy(NamedTuple):
    """A file that is a later copy of a source."""

    file: File
    source: Source
    rows: Ints
    """Those that are known by their place in the file, or by their list where dates are lacking."""
    plays: Ints
    in_order: bool = True
    sure: bool = True
    same_bytes: bool = False
    """Whether the file is the source's own, or has only grown. It may be read in another way."""
    dropped: Ints = _NO_PLAYS
    """The undated plays whose rows have left an end of the list, now or earlier."""

    @property
    def earlier(self) -> Ints:
        """The source's plays that were not dropped, in the order of their rows."""
        return self.source.plays[~np.isin(self.source.plays, self.dropped)]


def copy_of(file: File, new: Traits, stored: Stored) -> Copy | None:
    """A file with a source's name need share only one play. Another must hold most of its plays."""
    if file.copy_of is not None:
        said = (_copy(file, s, new, stored.before) for s in stored.sources if s.key == file.copy_of)
        return next((copy._replace(sure=True) for copy in said), None)
    dated = new.take(np.flatnonzero(file.plays & new["dated"]))
    prints = {*dated["fingerprint"].tolist(), *dated["first_fingerprint"].tolist()}
    results, tables = (set(dated.key(*names).tolist()) for names in ((*ROW, "scores"), _TABLE))
    own = new.take(np.flatnonzero(file.plays))
    bare = own.key(*_RESULT, "scores")
    of_any_row, of_undated = set(bare.tolist()), set(bare[~own["dated"]].tolist())
    best, most = None, (False, 0)
    for source in _possible_sources(file, new, stored):
        old, named = stored.before.take(source.plays), file.is_named_as(source)
        as_read = _among(source.fingerprints, prints)
        unchanged = as_read | _among(old.key(*ROW, "scores"), results)
        copy = _copy(file, source, new, stored.before)
        if not (named or copy.same_bytes) and _of_another_contest(own, old):
            continue
        found = unchanged | _among(old.key(*_TABLE), tables) | np.isin(source.plays, copy.plays)
        if copy.same_bytes:
            found |= source.listed
        elif unchanged[old["dated"]].any():
            # One of the two may give each date only on its first row.
            bare = old.key(*_RESULT, "scores")
            found |= np.where(old["dated"], _among(bare, of_undated), _among(bare, of_any_row))
        shared = int(found.sum())
        # Without one equal row, it may as well hold that evening's other plays.
        equal = copy.same_bytes or len(copy.rows) or unchanged.any()
        equal = equal or (named and 1 < shared == len(old) < len(dated))
        # Two sources may hold the same plays, where the later one has corrected them.
        weight = (
            copy.sure,
            (shared + int(as_read.sum())) * (1 + named + (file.name in source.names)),
        )
        expected = source.listed & ~np.isin(source.plays, copy.dropped)
        if (named or 2 * shared > expected.sum()) and equal and weight >= most:
            best, most = copy, weight
    return best


def _possible_sources(file: File, new: Traits, stored: Stored) -> list[Source]:
    """One member's export is no copy of another's, however many plays they share."""
    account = int(new["issuer"][file.plays].max(initial=0))
    logged = new["logged"][file.plays].any()
    # A chess site's download does not say whose it is.
    by_name = file.of_a_club or (account and not logged)
    return [
        source
        for source in stored.sources
        if (account == source.account or not (source.account or logged))
        and (account or same_kind(file.name, source.name))
        and (file.is_named_as(source) or not by_name)
    ]


def _of_another_contest(new: Traits, old: Traits) -> bool:
    """One evening's blitz and rapid may have the same pairings, and many of the same winners."""
    both = ((new[name], old[name]) for name in ("title", "event", "pace"))
    return any(one.all() and other.all() and not np.isin(one, other).any() for one, other in both)


def _among(keys: Keys, known: set[int]) -> Bools:
    return np.fromiter(map(known.__contains__, keys.tolist()), np.bool_, len(keys))


def _copy(file: File, source: Source, new: Traits, before: Traits) -> Copy:
    """In the same bytes, the row at each place is the same play, however it is read now."""
    by_list = _by_list(file, source, new, before)
    if not begins_with(file.data, source.digest):
        return by_list
    rows, listed = file.rows(new), source.listed
    old = before.take(source.plays[listed]).having(fingerprint=source.fingerprints[listed])
    pairs = Pairs(new.take(rows), old)
    # Another sheet of the same workbook has other places.
    if not np.isin(source.places[listed], pairs.new["place"]).any():
        return by_list
    pairs.by_keys(pairs.new["place"], source.places[listed], test=rules.read_again)
    # Two weeks' lists without dates may be equal to the last byte.
    sure = file.is_named_as(source) or old["dated"].any() or (len(by_list.rows) and by_list.sure)
    plays = source.plays[listed][pairs.twin[pairs.paired]]
    copy = Copy(file, source, rows[pairs.paired], plays, sure=bool(sure), same_bytes=True)
    return copy._replace(dropped=by_list.dropped[~np.isin(by_list.dropped, plays)])


def _by_list(file: File, source: Source, new: Traits, before: Traits) -> Copy:
    """The source's rows without a date are looked for in their order, and then in any."""
    has_dates = new["dated"][file.plays].any()
    # A row without a date may have been found to be a play that has one.
    undated = ~before["dated"][source.plays] | (not has_dates)
    # Where the source has no dates at all, the file may have gained them since.
    rows = file.rows(new, undated.all() | ~new["dated"])
    if not (undated.any() and len(rows)):
        return Copy(file, source, _NO_PLAYS, _NO_PLAYS)
    copy = _in_this_order(file, source, new, before, rows, undated)
    listed = undated & source.listed
    if len(copy.rows) < listed.sum() and (len(copy.rows) or file.is_named_as(source)):
        upside_down = _in_this_order(file, source, new, before, rows[::-1], undated)
        if len(upside_down.rows) > len(copy.rows):
            sure = upside_down.sure and bool(new["scored"][upside_down.rows].any())
            return upside_down._replace(in_order=False, sure=sure)
    if len(copy.rows):
        return copy
    copy = _as_sorted(file, source, new.take(rows), before, listed)
    return copy._replace(rows=rows[copy.rows])


def _in_this_order(
    file: File, source: Source, new: Traits, before: Traits, rows: Ints, undated: Bools
) -> Copy:
    """The file may continue the source's latest copy, or hold rows that this had lost."""
    own, listed = new.take(rows), undated & source.listed
    tried = [
        kept for kept in ([listed] if source.listed.all() else [listed, undated]) if kept.any()
    ]
    found = [copy for kept in tried for copy in _alignments(file, source, own, before, kept)]
    none = Copy(file, source, _NO_PLAYS, _NO_PLAYS)
    copy = max([none, *found], key=lambda each: (each.sure and len(each.rows) > 0, len(each.rows)))
    return copy._replace(rows=rows[copy.rows])


def _alignments(
    file: File, source: Source, own: Traits, before: Traits, kept: Bools
) -> Iterator[Copy]:
    """The ways in which the file may continue these rows of the source, the likeliest first."""
    same_name = file.copy_of is not None or file.is_named_as(source)
    old = before.take(source.plays[kept])
    if part := window(own, old, same_name=same_name):
        inside = np.isin(np.arange(len(kept)), np.flatnonzero(kept)[part.kept])
        copy = Copy(file, source, *_in_order(source, own, before, inside, same_name=True))
        if not len(copy.rows):
            copy = _as_sorted(file, source, own, before, inside)._replace(sure=False)
        yield copy._replace(sure=copy.sure and part.sure, dropped=_outside(source, inside, before))
        if part.sure and len(copy.rows):
            return
    ours, plays = _in_order(source, own, before, kept, same_name=same_name)
    if len(ours):
        sure = is_no_accident(own, before.take(source.plays[source.listed & kept]), ours)
        sure = sure and not (part or (is_sorted(own) and may_hide_a_play(own, old)))
        dropped = _NO_PLAYS if is_sorted(own) else _outside(source, kept, before)
        yield Copy(file, source, ours, plays, sure=sure, dropped=dropped)


def _outside(source: Source, kept: Bools, before: Traits) -> Ints:
    """The undated plays above and below all of these rows."""
    first, last = np.flatnonzero(kept)[[0, -1]]
    outside = ~before["dated"][source.plays]
    outside[first : last + 1] = False
    plays: Ints = source.plays[outside]
    return plays


def _as_sorted(file: File, source: Source, own: Traits, before: Traits, kept: Bools) -> Copy:
    if shared := in_any_order(file, source, own, before, kept):
        return Copy(file, source, shared.ours, shared.theirs, False, shared.sure)
    return Copy(file, source, _NO_PLAYS, _NO_PLAYS)


def in_any_order(
    file: File, source: Source, own: Traits, before: Traits, kept: Bools
) -> Sorted | None:
    """`theirs` are stored plays."""
    plays = source.plays[kept]
    found = sorted_rows(own, before.take(plays), same_name=file.is_named_as(source))
    return found and found._replace(theirs=plays[found.theirs])


def _in_order(
    source: Source, own: Traits, before: Traits, kept: Bools, *, same_name: bool
) -> tuple[Ints, Ints]:
    plays = source.plays[kept]
    old = before.take(plays)
    keys = [
        (own["fingerprint"], source.fingerprints[kept]),
        (own["first_fingerprint"], source.fingerprints[kept]),
        (own.key(*_RESULT), old.key(*_RESULT)),
    ]
    found = [copied_rows(own, old, pair, same_name=same_name) for pair in keys]
    ours, theirs = max(found, key=lambda pair: len(pair[0]))
    one, other, prints = own.take(ours), old.take(theirs), keys[0][1][theirs]
    as_read = (one["fingerprint"] == prints) | (one["first_fingerprint"] == prints)
    as_read &= rules.same_context(one, other)
    same = as_read | (rules.same_play(one, other) & rules.lacks_a_date(one, other))
    # The same winners in the same order, with other scores, are another sheet's.
    same &= 2 * same.sum() > len(same)
    same &= same_name or not may_be_played_again(own, old, ours)
    return ours[same], plays[theirs][same]
