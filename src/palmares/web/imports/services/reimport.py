"""Follow what a later export has edited or deleted, in plays that the club has not edited."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from django.db.models import Q

from palmares.arrays import Bools
from palmares.plays.fingerprints import fingerprints
from palmares.plays.log import Log
from palmares.plays.reasons import Reason
from palmares.web.core.snapshot import Snapshot
from palmares.web.imports.services.matching import as_ours
from palmares.web.models import Action, Change, Entry, Kind, Play
from palmares.web.models.history import REVIEW_ACTIONS


def export_time(log: Log) -> str:
    """When the latest of the log's files was exported. Blank if none says."""
    return max((version.written for version in log.versions.values()), default="")


class Revisions(NamedTuple):
    edited: Bools
    """Per play of the file."""
    deleted: list[int]
    """Stored plays that the file lacks, and says were deleted."""
    kept: int
    """How many differ in the file, and stay as the club has them."""

    @property
    def followed(self) -> int:
        return int(self.edited.sum()) + len(self.deleted)


def revisions(log: Log, club: Snapshot, same_as: Mapping[str, str]) -> Revisions:
    """What the log's exports have changed. An older export changes nothing."""
    ids = log.global_ids
    edited, kept = np.zeros(len(log), np.bool_), 0
    if not any(ids):
        return Revisions(edited, [], kept)
    rows = Play.objects.exclude(global_id=None).filter(voided=False)
    stored = {each: rest for each, *rest in rows.values_list("global_id", "id", "origin")}
    ours = _contents(club.log.select(np.isin(club.log.row, [row[0] for row in stored.values()])))
    since, erased = _last_exported(), _erased_players(club)

    def is_later(label: str) -> bool:
        written, version = since.get(stored[label][0]), log.versions.get(label)
        return bool(written and version and version.is_later_than(written))

    theirs = zip(ids, fingerprints(log), as_ours(log, club, same_as), strict=True)
    for at, (label, as_written, digest) in enumerate(theirs):
        if label and label in stored:
            number, origin = stored[label]
            if ours.get(number) != (digest, log.unrated[at]):
                edited[at] = is_later(label) and _keeps(log, at, erased[number], club)
                kept += not edited[at] and as_written != origin
    gone = sorted(
        label
        for label in stored.keys() & log.versions.keys() - set(ids)
        if log.versions[label].deleted
    )
    standing = set(club.log.row[~club.log.unrated_because(Reason.DELETED)].tolist())
    gone = [label for label in gone if stored[label][0] in standing]
    deleted = [stored[label][0] for label in gone if is_later(label)]
    return Revisions(edited, deleted, kept + len(gone) - len(deleted))


def _erased_players(club: Snapshot) -> defaultdict[int, set[int]]:
    """By play."""
    found = defaultdict(set)
    for play, row in Entry.objects.filter(player__erased=True).values_list("play", "player"):
        found[play].add(club.players.main[row])
    return found


def _keeps(log: Log, at: int, erased: set[int], club: Snapshot) -> bool:
    """Whether a play of the file still has these players. If not, it may hold their new name."""
    return not erased or erased <= {club.players.find(e.player) for e in log.play(at).entries}


def _contents(log: Log) -> dict[int, tuple[str, str]]:
    plays = enumerate(zip(log.row.tolist(), fingerprints(log), strict=True))
    return {number: (digest, log.unrated[at]) for at, (number, digest) in plays}


def _last_exported() -> dict[int, str]:
    """By play, the time of the export that it was last taken from.

    Blank once the club edits it, and while it is disputed.
    """
    imports = Change.objects.filter(kind=Kind.IMPORT).values_list("id", "after")
    written = {number: after["written"] for number, after in imports}
    source = dict(Play.objects.exclude(global_id=None).values_list("id", "added"))
    # A change and its undoing cancel out, unless the club turned down an export's edit that way.
    in_force = Q(undoes=None) | Q(part_of=None, undoes__part_of__isnull=False)
    changes = Change.objects.filter(in_force, kind=Kind.PLAY, undone_by=None)
    edits = changes.exclude(action__in=(Action.ADD, *REVIEW_ACTIONS))
    source |= dict(edits.order_by("id").values_list("subject", "part_of"))
    source |= dict.fromkeys(Play.objects.filter(review__isnull=False).values_list("id", flat=True))
    return {play: written.get(change, "") for play, change in source.items()}
