"""Compare files with plays that are stored, some of which came from earlier copies of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from palmares.arrays import Bools, Ints
from palmares.plays.reconciling import rules
from palmares.plays.reconciling.pairing import Pairs
from palmares.plays.reconciling.sequences import copied_rows
from palmares.plays.reconciling.traits import CONTEXT, Keys, Traits

_TABLE = ("day", "players")
_RESULT = ("players", "winners")
_ROW = ("day", *_RESULT)


class Source(NamedTuple):
    """A file that was imported, once or in several copies. The arrays have an item per row."""

    key: str
    name: str
    plays: Ints
    """Indexes into the stored plays."""
    fingerprints: Keys
    """These two are as the latest copy had them."""
    labels: Keys
    account: int = 0
    """The `issuer` of its plays' ids, where it has any."""


class File(NamedTuple):
    name: str
    plays: Bools
    copy_of: str | None = None
    """The key of its source, where the user has said. Blank for a new one."""


@dataclass(frozen=True)
class Stored:
    now: Traits
    """With the traits `fingerprint`, as the play first arrived, `imported` and `void`."""
    before: Traits
    """The same plays, as they were before they were corrected by hand."""
    sources: Sequence[Source]


class Comparison(NamedTuple):
    twin: Ints
    """For each play of the files, the stored play that it is or may be, or -1."""
    doubtful: Bools
    """Where only a person can tell whether the twin is the same play."""
    sources: list[Source | None]
    """For each file, the source that it is a later copy of."""


def compare(new: Traits, files: Sequence[File], stored: Stored) -> Comparison:
    """`new` also has the traits `row`, `label`, `fingerprint` and `first_fingerprint`.

    The last is the one that an earlier release gave the same row.
    """
    pairs, live = Pairs(new, stored.now), ~stored.now["void"]
    rules.pair_ids(pairs)
    sources = [_source_of(file, new, stored) for file in files]
    copies = [(file, source) for file, source in zip(files, sources, strict=True) if source]
    for file, source in copies:
        _pair_copied(pairs, file, source, stored)
    rules.pair_same(pairs, new=new["dated"], old=live)
    _pair_as_imported(pairs, stored)
    for file in files:
        if file.copy_of is None:
            _pair_undated(pairs, file, stored)
    pairs.old = stored.before
    for file, source in copies:
        labels = _by_play(source, source.labels, len(stored.now))
        rules.pair_edited(pairs, source.plays, labels, new=file.plays & (new["id"] == 0))
    pairs.old, sure = stored.now, pairs.paired
    for file, source in copies:
        listed = _by_play(source, source.fingerprints, len(stored.now)) != 0
        rules.pair_renamed(pairs, new=file.plays, old=listed & live)
    rules.pair_doubtful(pairs, old=live)
    # A file may have its own name for the title of a play that was recorded by hand.
    pairs.by_traits(*_ROW, new=new["dated"], old=live & ~stored.now["imported"])
    unplaced = live & ~(stored.now["dated"] & stored.now["imported"])
    pairs.by_traits("players", "winners", test=rules.same_play, new=~new["dated"], old=unplaced)
    return Comparison(pairs.twin, pairs.paired & ~sure, sources)


def compare_ids(new: Traits, files: Sequence[File], stored: Stored) -> Comparison:
    """For files that are said to be all new. One id is still stored only once."""
    pairs = Pairs(new, stored.now)
    rules.pair_ids(pairs)
    return Comparison(pairs.twin, np.zeros(len(new), np.bool_), [None] * len(files))


def _by_play(source: Source, values: Keys, length: int) -> Keys:
    spread = np.zeros(length, np.uint64)
    spread[source.plays] = values
    return spread


def _in_order(plays: Bools, new: Traits) -> Ints:
    rows = np.flatnonzero(plays)
    return rows[np.argsort(new["row"][rows], kind="stable")]


def _copied(file: File, new: Traits, source: Source, stored: Stored) -> tuple[Ints, Ints]:
    """The source's undated plays that the file has in the same order.

    Where the source has no dates at all, the file may have gained them since.
    """
    kept = ~stored.before["dated"][source.plays]
    plays, gains = source.plays[kept], kept.all() and new["dated"][file.plays].any()
    if not len(plays) or not len(rows := _in_order(file.plays & (gains | ~new["dated"]), new)):
        return plays[:0], plays[:0]
    same_name = file.copy_of is not None or file.name in (source.name, *source.name.split(", "))
    own, old, compared = new.take(rows), stored.before.take(plays), _RESULT if gains else _ROW
    keys = [
        (own["fingerprint"], source.fingerprints[kept]),
        (own["first_fingerprint"], source.fingerprints[kept]),
        (own.key(*compared), old.key(*compared)),
    ]
    found = [copied_rows(own, old, pair, same_name=same_name) for pair in keys]
    ours, theirs = max(found, key=lambda pair: len(pair[0]))
    one, other, prints = own.take(ours), old.take(theirs), keys[0][1][theirs]
    as_read = (one["fingerprint"] == prints) | (one["first_fingerprint"] == prints)
    same = (as_read & _same_context(one, other)) | rules.same_play(one, other)
    # The same winners in the same order, with other scores, are another sheet's.
    same &= 2 * same.sum() > len(same)
    return rows[ours][same], plays[theirs][same]


def _source_of(file: File, new: Traits, stored: Stored) -> Source | None:
    """A source with the file's name need share only one play. Another must share most."""
    if file.copy_of is not None:
        return next((each for each in stored.sources if each.key == file.copy_of), None)
    dated = new.take(np.flatnonzero(file.plays & new["dated"]))
    prints = {*dated["fingerprint"].tolist(), *dated["first_fingerprint"].tolist()}
    results, tables = (set(dated.key(*names).tolist()) for names in ((*_ROW, "scores"), _TABLE))
    best, most = None, 0
    # One member's export is no copy of another's, however many plays they share.
    account = int(new["issuer"][file.plays].max(initial=0))
    for source in (each for each in stored.sources if _may_be_copy(account, each, new, file)):
        old = stored.before.take(source.plays)
        unchanged = _among(source.fingerprints, prints) | _among(old.key(*_ROW, "scores"), results)
        undated = len(_copied(file, new, source, stored)[0])
        shared = undated + int((unchanged | _among(old.key(*_TABLE), tables)).sum())
        enough = file.name == source.name or 2 * shared > min(len(old), file.plays.sum())
        # Without one equal row, it may as well hold that evening's other plays.
        equal = undated or unchanged.any() or (shared > 1 and shared == len(old) < len(dated))
        if enough and equal and (weight := shared * (1 + (file.name == source.name))) >= most:
            best, most = source, weight
    return best


def _may_be_copy(account: int, source: Source, new: Traits, file: File) -> bool:
    return account == source.account or not (source.account or new["logged"][file.plays].any())


def _among(keys: Keys, known: set[int]) -> Bools:
    return np.fromiter(map(known.__contains__, keys.tolist()), np.bool_, len(keys))


def _same_context(new: Traits, old: Traits) -> Bools:
    return rules.agree(new, old, *CONTEXT) & ~rules.two_ids(new, old)


def _pair_copied(pairs: Pairs, file: File, source: Source, stored: Stored) -> None:
    """Pair the rows that are as the source had them, whatever has been done to their plays."""
    new, pairs.old = pairs.new, stored.before
    rows, plays = _copied(file, new, source, stored)
    pairs.add(rows, plays)
    both_dated = new["dated"][file.plays].any() and stored.before["dated"][source.plays].any()
    if len(rows) and not both_dated:
        # Without dates, a row's place says more than an equal row further down does.
        rules.pair_in_place(pairs, source.plays, new=file.plays)
    prints = _by_play(source, source.fingerprints, len(stored.now))
    for name in ("fingerprint", "first_fingerprint"):
        pairs.by_keys(new[name], prints, test=_same_context, new=file.plays)
    rules.pair_same(pairs, new=file.plays, old=prints != 0)
    pairs.old = stored.now


def _pair_as_imported(pairs: Pairs, stored: Stored) -> None:
    """A play that was corrected, voided or erased does not come back with another file."""
    new, imported = pairs.new, stored.now["imported"]
    pairs.old = stored.before
    rules.pair_same(pairs, new=new["dated"], old=imported)
    for name in ("fingerprint", "first_fingerprint"):
        keys = new[name], stored.now["fingerprint"]
        pairs.by_keys(*keys, test=_same_context, new=new["dated"], old=imported)
    pairs.old = stored.now


def _pair_undated(pairs: Pairs, file: File, stored: Stored) -> None:
    """A file may hold the undated plays of several sources, as the club's own export does."""
    new, now = pairs.new, stored.now
    rows = _in_order(file.plays & ~new["dated"], new)
    plays = np.flatnonzero(~now["dated"] & ~now["void"])
    if pairs.paired[rows].all() or not len(plays):
        return
    known = pairs.paired[file.plays & new["dated"]]
    own, old, compared = new.take(rows), now.take(plays), (*_ROW, "title", "scores")
    keys = own.key(*compared), old.key(*compared)
    ours, theirs = copied_rows(own, old, keys, same_name=bool(2 * known.sum() > len(known)))
    same = rules.same_play(new.take(rows[ours]), now.take(plays[theirs]))
    pairs.add(rows[ours][same], plays[theirs][same])
