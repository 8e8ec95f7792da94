"""Take an import out again."""

from collections.abc import Iterable

from django.db.models import Q, TextField, Value
from django.db.models.functions import Concat

from palmares.web.boards.queries.closed import kept_names
from palmares.web.core.actors import Actor
from palmares.web.core.changes import forget_cached_plays, kind_of, note
from palmares.web.imports.services.staging import BATCH_ROWS
from palmares.web.models import (
    Action,
    Change,
    Entry,
    Kind,
    Member,
    Named,
    Play,
    Player,
    StartRating,
    Title,
)
from palmares.web.models.names import HIDDEN


def withdraw(actor: Actor, change: Change) -> None:
    """Hide an import's plays, with the players and titles that only it had brought.

    Call this while `changing`, inside `import_lock`, which then deletes the hidden rows.
    """
    plays = Play.objects.filter(added=change).values("id")
    Change.objects.filter(kind=Kind.PLAY, subject__in=plays).update(before={}, after={})
    note(actor, Kind.IMPORT, Action.UNDO, after=change.after, undoes=change)
    remaining = Entry.objects.filter(play__in=Play.objects.all()).exclude(player=None)
    playing = Q(id__in=remaining.values("player"))
    rated = Q(id__in=StartRating.objects.values("player"))
    linked = Q(id__in=Member.objects.exclude(player=None).values("player"))
    in_use = playing | rated | linked | Q(erased=True)
    players, titles = kept_names()
    _hide_unused(Player, set(change.after["players"]) - players, in_use)
    played = Q(id__in=Play.objects.exclude(title=None).values("title"))
    _hide_unused(Title, set(change.after["titles"]) - titles, played | Q(boards__isnull=False))
    forget_cached_plays()


def _hide_unused(model: type[Named], numbers: Iterable[int], in_use: Q) -> None:
    """A row that an organiser has since graded, renamed or merged is theirs, and stays."""
    rows = model._default_manager
    worked_on = Change.objects.filter(kind=kind_of(model)).values("subject")
    unused = set(numbers) - set(
        rows.filter(in_use | Q(id__in=worked_on)).values_list("id", flat=True)
    )
    links = dict(rows.exclude(same_as=None).values_list("id", "same_as"))
    while needed := unused & {main for alias, main in links.items() if alias not in unused}:
        unused -= needed
    ids = sorted(unused)
    for at in range(0, len(ids), BATCH_ROWS):
        batch = rows.filter(id__in=ids[at : at + BATCH_ROWS])
        batch.update(key=Concat(Value(HIDDEN), "key", output_field=TextField()), same_as=None)
