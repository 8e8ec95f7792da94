"""Which plays of a file the club already has."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from palmares.arrays import Bools
from palmares.plays.fingerprints import fingerprints, fingerprints_as_written
from palmares.plays.log import Log
from palmares.web.core.snapshot import Snapshot
from palmares.web.models import Kind, Play


def already_present(log: Log, club: Snapshot, same_as: Mapping[str, str], all_new: bool) -> Bools:
    """Each stored play accounts for one play of the file at most, so rematches are kept.

    A play is known by its global id; else as it was first imported, whatever has been corrected
    or voided since; else by what it holds today, under today's names. With `all_new`, the organiser
    says that plays which only look alike are different ones, as in two undated sheets.
    """
    ids = log.global_ids
    stored = dict(Play.objects.exclude(global_id=None).values_list("global_id", "id"))
    present = np.array([each in stored for each in ids], np.bool_)
    if all_new:
        return present
    taken = {stored[each] for each in ids if each in stored}
    identified = set(stored.values())

    def pair_off(theirs: Sequence[str], ours: list[tuple[int, str]]) -> None:
        free: defaultdict[tuple[str, bool], list[int]] = defaultdict(list)
        for number, digest in ours:
            if number not in taken:
                free[digest, number in identified].append(number)
        for at in np.flatnonzero(~present).tolist():
            # Two different global ids are two plays, however alike.
            twins = free[theirs[at], False] or (not ids[at] and free[theirs[at], True])
            if twins:
                taken.add(twins.pop())
                present[at] = True

    imported = Play.objects.filter(added__kind=Kind.IMPORT).values_list("id", "origin")
    pair_off(fingerprints(log), list(imported))
    if log.as_written and not present.all():
        pair_off(fingerprints_as_written(log), list(imported))
    if not present.all():
        days = log.day[~present]
        ours = club.log.select(np.isin(club.log.day, days) | (club.log.precision == 0))
        theirs = as_ours(log, club, same_as)
        pair_off(theirs, list(zip(ours.row.tolist(), fingerprints(ours), strict=True)))
    return present


def as_ours(log: Log, club: Snapshot, same_as: Mapping[str, str]) -> list[str]:
    """A file's fingerprints under the club's names, and its word on whether the lowest wins."""
    known = {title.name: title for title in club.log.titles}
    names = [(title.name, club.titles.current(title.name)) for title in log.titles]
    log = log.with_titles(replace(known[ours], name=name) for name, ours in names if ours in known)
    return fingerprints(
        log, lambda name: club.players.current(same_as.get(name, name)), club.titles.current
    )
