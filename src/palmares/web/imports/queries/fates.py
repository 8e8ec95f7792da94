"""Which version of a play stands: the file's or the club's."""

from enum import IntEnum

import numpy as np

from palmares.arrays import Bools, Ints
from palmares.plays.log import Log
from palmares.plays.reasons import Reason
from palmares.plays.reconciling import rules
from palmares.plays.reconciling.comparing import Comparison
from palmares.plays.reconciling.traits import Traits, combined
from palmares.web.core.snapshot import Snapshot
from palmares.web.imports.queries.asking import Answer, Asked
from palmares.web.imports.queries.stored import StoredPlays


class Fate(IntEnum):
    """What becomes of a play of the file."""

    NEW = 0
    PRESENT = 1
    CHANGED = 2
    COMPLETED = 3
    """The stored play gains details that it lacks."""
    KEPT = 4
    """It differs, and the club's version stays."""
    POSTPONED = 5
    """It is beyond `MOST_EDITS`."""
    HELD = 6
    """It may be a stored play, and nobody has said whether it is."""


_ANSWERED = {
    None: Fate.HELD,
    Answer.NEW: Fate.NEW,
    Answer.SAME: Fate.PRESENT,
    Answer.REPLACE: Fate.CHANGED,
}


def fates(log: Log, new: Traits, stored: StoredPlays, found: Comparison, club: Snapshot) -> Ints:
    fate = np.where(found.twin >= 0, Fate.PRESENT, Fate.NEW)
    at = np.flatnonzero((found.twin >= 0) & ~found.doubtful)
    twin = found.twin[at]
    ours, theirs = new.take(at), stored.stored.now.take(twin)
    own, remembered, same_bytes = np.zeros((3, len(at)), np.bool_)
    as_it_is = combined(twin, ours["fingerprint"], ours["guests"])
    for copy in found.copies:
        plays, rows, inside = copy.source.plays, stored.rows[copy.source.key], copy.file.plays[at]
        own |= inside & np.isin(twin, plays[rows["own"]])
        as_it_was = combined(plays, rows["fingerprint"], rows["guests"])
        remembered |= inside & np.isin(as_it_is, as_it_was)
        same_bytes |= inside & copy.same_bytes
    same_id = (ours["id"] == theirs["id"]) & (ours["id"] != 0)
    read_anew = own & same_bytes & ~remembered
    later = [
        _is_later(log, log.label[play], stored.written[old], or_same=anew)
        for play, old, anew in zip(at[same_id], twin[same_id], read_anew[same_id], strict=True)
    ]
    may_edit = own & (theirs["id"] == 0) & (ours["id"] == 0)
    # A row that has not changed does not take back an answer, or what another file has corrected.
    may_edit &= ~(remembered & (rules.other_row(ours, theirs) | rules.adds_scores(theirs, ours)))
    # Of two files that hold a play, the one with its scores is kept.
    may_edit |= theirs["imported"] & (theirs["id"] == 0) & rules.adds_scores(ours, theirs)
    may_edit[same_id] = later
    erased = _erased_in(club, len(stored.ids))[twin]
    # A changed name in an erased player's play may be their new one.
    may_edit &= ~stored.corrected[twin] & ~(erased & (ours["players"] != theirs["players"]))
    differs = rules.differs(ours, theirs)
    as_before = remembered | (ours["fingerprint"] == theirs["fingerprint"])
    as_before |= ours["first_fingerprint"] == theirs["fingerprint"]
    disagrees = np.where(same_id, differs, ~rules.same_result(ours, theirs))
    completes = (
        theirs["imported"] & ~stored.corrected[twin] & ~erased & rules.completes(ours, theirs)
    )
    fate[at] = np.select(
        [differs & may_edit, disagrees & ~as_before, completes],
        [Fate.CHANGED, Fate.KEPT, Fate.COMPLETED],
        Fate.PRESENT,
    )
    return fate


def as_answered(asked: Asked, fate: Ints, found: Comparison, ids: Ints) -> tuple[Ints, Comparison]:
    """The fates and the twins once the doubtful plays have their answers."""
    fate, twin = fate.copy(), found.twin.copy()
    missing = dict(zip(ids[found.missing].tolist(), found.missing.tolist(), strict=True))
    for at in np.flatnonzero(found.doubtful).tolist():
        answer = asked.answers.get(int(ids[twin[at]]), asked.answer)
        if not isinstance(answer, int):
            fate[at] = _ANSWERED[answer]
        elif answer in missing:
            fate[at], twin[at] = Fate.CHANGED, missing[answer]
        else:
            fate[at] = Fate.HELD
    claimed = twin[found.doubtful & (fate != Fate.NEW)]
    if len(np.unique(claimed)) < len(claimed):
        # Two rows cannot be one play.
        return np.where(twin != found.twin, Fate.HELD, fate), found
    return fate, found._replace(twin=twin)


def _is_later(log: Log, label: str, written: str, *, or_same: bool = False) -> bool:
    version = log.versions.get(label)
    if or_same and (version.written if version else "") == written:
        return True
    return bool(written and version and version.is_later_than(written))


def _erased_in(club: Snapshot, length: int) -> Bools:
    log, names = club.log, {club.players.name(row) for row in club.erased}
    erased = np.array([name in names for name in log.players], np.bool_)
    return np.bincount(log.entry_play[erased[log.player]], minlength=length) > 0


def gone_plays(asked: Asked, stored: StoredPlays, found: Comparison, fate: Ints) -> Ints:
    """An app's export may be partial, so a play with an id is gone only if the app says so."""
    gone = np.zeros(len(stored.ids), np.bool_)
    for source in (copy.source for copy in found.copies):
        own = stored.rows[source.key]["own"] & (source.listed | asked.gone_before)
        gone[source.plays[own]] = True
    gone[found.twin[fate != Fate.NEW]] = False
    now = stored.stored.now
    return np.flatnonzero(gone & now["chosen"] & ~now["corrected"] & (now["id"] == 0))


def deleted_plays(
    log: Log, stored: StoredPlays, found: Comparison, club: Snapshot
) -> tuple[Ints, int]:
    labels = {label for label, version in log.versions.items() if version.deleted}
    standing = ~club.log.unrated_because(Reason.DELETED)
    standing[found.twin[(found.twin >= 0) & (found.twin < len(standing))]] = False
    named = [at for at, label in enumerate(stored.global_ids[: len(standing)]) if label in labels]
    named = [at for at in named if standing[at]]
    followed = [
        at
        for at in named
        if _is_later(log, stored.global_ids[at] or "", stored.written[at])
        and not stored.corrected[at]
    ]
    return np.array(followed, np.int64), len(named) - len(followed)
