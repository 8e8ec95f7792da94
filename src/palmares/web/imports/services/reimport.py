"""Follow what a later export has edited or deleted, in plays that the club has left alone."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from django.db.models import Q

from palmares.arrays import Bools
from palmares.formats.dispatch import open_source
from palmares.formats.identity import DELETED, is_global
from palmares.formats.layout import DAY_FIRST, Layout
from palmares.formats.limits import MAX_BYTES
from palmares.formats.parts import Part
from palmares.formats.sources import Source
from palmares.plays.fingerprints import fingerprints
from palmares.plays.log import Log
from palmares.web.core.snapshot import Snapshot
from palmares.web.imports.services.matching import as_ours, global_ids
from palmares.web.models import Action, Change, Entry, Kind, Play


@dataclass(frozen=True)
class Edition:
    """When files were exported, as far as they say."""

    written: dict[str, str] = field(default_factory=dict)
    """For each global id, the ISO time of the latest file that holds or deletes that play."""
    deleted: frozenset[str] = frozenset()

    @classmethod
    def of(cls, log: Log, files: Iterable[Source]) -> "Edition":
        """`log` has been read from these files, and does not keep their times."""
        if not any(global_ids(log)):
            return cls()
        # The plays' own dates do not matter here, and so must not be found ambiguous.
        opened = (open_source(file, Layout(dates=DAY_FIRST), MAX_BYTES) for file in files)
        exports = [part for part in opened if isinstance(part, Part) and part.written]
        written: dict[str, str] = {}
        deleted: set[str] = set()
        for part in sorted(exports, key=lambda part: part.written):
            held = [] if part.draft.label is None else part.draft.label.tolist()
            written |= dict.fromkeys([*filter(is_global, held), *part.deleted], part.written)
            deleted = deleted.difference(held).union(part.deleted)
        return cls(written, frozenset(deleted))

    @property
    def latest(self) -> str:
        return max(self.written.values(), default="")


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


def revisions(log: Log, edition: Edition, club: Snapshot, same_as: Mapping[str, str]) -> Revisions:
    """An older export never takes a play back to what it was."""
    ids = global_ids(log)
    edited, kept = np.zeros(len(log), np.bool_), 0
    if not any(ids):
        return Revisions(edited, [], kept)
    rows = Play.objects.exclude(global_id=None).filter(voided=False)
    stored = {each: rest for each, *rest in rows.values_list("global_id", "id", "origin")}
    ours = _contents(club.log.select(np.isin(club.log.row, [row[0] for row in stored.values()])))
    since = _last_exported()

    def is_later(label: str) -> bool:
        return "" < since.get(stored[label][0], "") < edition.written.get(label, "")

    theirs = zip(ids, fingerprints(log), as_ours(log, club, same_as), strict=True)
    for at, (label, as_written, digest) in enumerate(theirs):
        if label and label in stored:
            number, origin = stored[label]
            if ours.get(number) != (digest, log.unrated[at]):
                edited[at] = is_later(label)
                kept += not edited[at] and as_written != origin
    gone = sorted(stored.keys() & edition.deleted.difference(ids))
    gone = [label for label in gone if ours.get(stored[label][0], ("", DELETED))[1] != DELETED]
    deleted = [stored[label][0] for label in gone if is_later(label)]
    return Revisions(edited, deleted, kept + len(gone) - len(deleted))


def _contents(log: Log) -> dict[int, tuple[str, str]]:
    plays = enumerate(zip(log.row.tolist(), fingerprints(log), strict=True))
    return {number: (digest, log.unrated[at]) for at, (number, digest) in plays}


def _last_exported() -> dict[int, str]:
    """By play, the time of the export that it stands as. Blank once the club has had a say."""
    imports = Change.objects.filter(kind=Kind.IMPORT).values_list("id", "after")
    written = {number: after["written"] for number, after in imports}
    source = dict(Play.objects.exclude(global_id=None).values_list("id", "added"))
    # A change and its undoing cancel out, unless the club turned down an export's edit that way.
    in_force = Q(undoes=None) | Q(part_of=None, undoes__part_of__isnull=False)
    changes = Change.objects.filter(in_force, kind=Kind.PLAY, undone_by=None)
    source |= dict(
        changes.exclude(action=Action.ADD).order_by("id").values_list("subject", "part_of")
    )
    # Following these would bring an erased name back.
    source |= dict.fromkeys(
        Entry.objects.filter(player__erased=True).values_list("play", flat=True)
    )
    return {play: written.get(change, "") for play, change in source.items()}
