"""Which file of those imported a new file is a later copy of."""

import numpy as np

from palmares.arrays import Bools
from palmares.plays.reconciling import rules
from palmares.plays.reconciling.copies import OUTCOME, ROW, Copy, File, Source, Stored
from palmares.plays.reconciling.pairing import Pairs
from palmares.plays.reconciling.same_file import begins_with, same_kind
from palmares.plays.reconciling.traits import Keys, Traits
from palmares.plays.reconciling.undated import listed_copy

_TABLE = ("day", "players")


def copy_of(file: File, new: Traits, stored: Stored) -> Copy | None:
    """A file with a source's name need share only one play. Another must hold most of its plays."""
    if file.copy_of is not None:
        said = (_copy(file, s, new, stored.before) for s in stored.sources if s.key == file.copy_of)
        return next((copy._replace(sure=True) for copy in said), None)
    dated = new.take(np.flatnonzero(file.plays & new["dated"]))
    prints = {*dated["fingerprint"].tolist(), *dated["first_fingerprint"].tolist()}
    results, tables = (set(dated.key(*names).tolist()) for names in ((*ROW, "scores"), _TABLE))
    own = new.take(np.flatnonzero(file.plays))
    bare = own.key(*OUTCOME, "scores")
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
            bare = old.key(*OUTCOME, "scores")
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
    latest = next((s for s in reversed(stored.sources) if file.is_named_as(s)), None)
    return [
        source._replace(superseded=source is not latest)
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
    by_list = listed_copy(file, source, new, before)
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
