"""Change many stored plays at once, without holding up writers.

The new versions are first written as hidden plays, with hidden lines in the history. A few
statements then put them all in place.
"""

from collections.abc import Iterable
from typing import NamedTuple

from django.db import connection
from django.db.models import OuterRef, Subquery

from palmares.web.core.actors import Actor
from palmares.web.core.changes import note
from palmares.web.imports.services.inserting import batched, insert_entries
from palmares.web.imports.services.staging import Batches
from palmares.web.models import Action, Change, Entry, Facts, Kind, Play
from palmares.web.models.history import UNFINISHED


class Edit(NamedTuple):
    play: int
    before: Facts
    after: Facts
    undoes: int | None = None


class StagedEdits:
    def __init__(self, actor: Actor, whole: Change, batches: Batches) -> None:
        """`whole` is the import that makes the edits, or whose undoing does."""
        self.actor, self.whole, self.batches = actor, whole, batches
        self.holder: Change | None = None
        """An import that is never finished, and so hides the new versions."""

    def stage(self, edits: Iterable[Edit]) -> int:
        """Returns how many there are."""
        count = 0
        changed = (edit for edit in edits if edit.after != edit.before)
        # A line of the history holds the play twice more.
        for batch in batched(changed, lambda edit: 3 * (1 + len(edit.after["entries"]))):
            if self.holder is None:
                with self.batches.transaction():
                    self.holder = note(self.actor, Kind.IMPORT, UNFINISHED)
            plays = [(self._copy(edit), edit.after["entries"]) for edit in batch]
            lines = list(map(self._line, batch))
            with self.batches.transaction():
                Play.objects.bulk_create(play for play, _entries in plays)
                insert_entries(plays)
                Change.objects.bulk_create(lines)
            count += len(batch)
        return count

    def _copy(self, edit: Edit) -> Play:
        fields = {name: edit.after[name] for name in Play.FACTS}
        return Play(**fields, revision=0, added=self.holder, replaces=edit.play)

    def _line(self, edit: Edit) -> Change:
        return Change(
            member=self.actor.member,
            token=self.actor.token,
            kind=Kind.PLAY,
            action=UNFINISHED,
            subject=edit.play,
            before=edit.before,
            after=edit.after,
            undoes_id=edit.undoes,
            part_of=self.whole,
        )

    def show(self, action: Action, read_at: int, revision: int) -> list[int]:
        """Call this while `changing`. A play that has changed since `read_at` stays as it is.

        Returns the plays that were changed.
        """
        if self.holder is None:
            return []
        copies = Play.with_hidden.filter(added=self.holder, replaces__isnull=False)
        targets = copies.values("replaces")
        since = Play.objects.filter(revision__gt=read_at, id__in=targets)
        copies.filter(replaces__in=list(since.values_list("id", flat=True))).update(replaces=None)
        lines = Change.with_hidden.filter(part_of=self.whole, action=UNFINISHED)
        if action == Action.EDIT:
            lines.filter(subject__in=targets.filter(voided=True)).update(action=Action.REMOVE)
        lines.filter(subject__in=targets).update(action=action)
        Entry.objects.filter(play__in=targets).delete()
        target = Play.with_hidden.filter(id=OuterRef("play")).values("replaces")
        Entry.objects.filter(play__in=copies).update(play=Subquery(target))
        self._copy_columns(self.holder, revision)
        return list(copies.values_list("replaces", flat=True))

    def _copy_columns(self, holder: Change, revision: int) -> None:
        quote = connection.ops.quote_name
        table, columns = quote(Play._meta.db_table), ", ".join(map(quote, Play.FACTS))
        with connection.cursor() as cursor:
            cursor.execute(
                f"UPDATE {table} SET revision = %s, ({columns}) = "
                f"(SELECT {columns} FROM {table} AS staged WHERE staged.replaces = {table}.id) "
                f"WHERE id IN (SELECT replaces FROM {table} WHERE added_id = %s)",
                [revision, holder.id],
            )
