"""Take an import out again."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from django.apps import apps
from django.db.models import Q, QuerySet, TextField, Value
from django.db.models.functions import Concat

from palmares.web.boards.queries.closed import kept_names
from palmares.web.core.actors import Actor
from palmares.web.core.changes import (
    Conflict,
    already_undone,
    changing,
    forget_cached_plays,
    kind_of,
    note,
    revise,
)
from palmares.web.core.names import Names
from palmares.web.core.words import _
from palmares.web.events.services.following import following_all
from palmares.web.events.services.importing import drop_imported_events
from palmares.web.imports.queries.stored import with_facts
from palmares.web.imports.services.editing import Edit, StagedEdits
from palmares.web.imports.services.staging import BATCH_ROWS, Batches, OutOfDate, import_lock
from palmares.web.models import (
    Action,
    Board,
    Change,
    ClosedSeason,
    Club,
    Entrant,
    Entry,
    ErasedName,
    Event,
    Kind,
    Member,
    Named,
    Play,
    Player,
    Role,
    StartRating,
    Title,
)
from palmares.web.models.names import HIDDEN

_ATTEMPTS = 3


class Withdrawn(NamedTuple):
    deleted: int
    restored: int


def given_together(change: Change) -> list[Change]:
    """The imports of one command that still stand, the latest first."""
    standing = Change.objects.filter(kind=Kind.IMPORT, action=Action.ADD, undone_by=None)
    mark = change.after.get("together")
    found = standing.filter(after__together=mark) if mark else standing.filter(id=change.id)
    return list(found.order_by("-id"))


def extent(change: Change) -> Withdrawn:
    """How many plays an undo deletes, and at most how many it puts back as they were."""
    changes = given_together(change)
    added = Play.objects.filter(added__in=changes).values("id")
    edits = sum(_edits(each).exclude(subject__in=added).count() for each in changes)
    return Withdrawn(added.count(), edits)


def _parts(change: Change) -> QuerySet[Change]:
    parts = Change.objects.filter(part_of=change, undoes=None, undone_by=None)
    return parts.exclude(after={}).order_by("-id")


def _edits(change: Change) -> QuerySet[Change]:
    return _parts(change).filter(kind=Kind.PLAY)


def withdraw(actor: Actor, change: Change) -> Withdrawn:
    """Take back all that an import did. What has been changed again since stays as it is."""
    actor.require(Role.ORGANISER)
    deleted = restored = 0
    for _attempt in range(_ATTEMPTS):
        with suppress(OutOfDate), import_lock():
            if not (changes := given_together(change)):
                raise already_undone()
            for each in changes:
                done = _withdraw(actor, each)
                deleted, restored = deleted + done.deleted, restored + done.restored
            return Withdrawn(deleted, restored)
    raise Conflict(_("Names kept changing, so nothing was undone. Try again."))


def _withdraw(actor: Actor, change: Change) -> Withdrawn:
    batches, read_at, players = Batches(), Club.objects.get().revision, Names.load(Player).main
    edits = StagedEdits(actor, change, batches)
    merged = {part.subject for part in _parts(change).filter(kind=Kind.PLAYER)}
    apart = players | {number: number for number in merged if number in players}
    staged = edits.stage(_reversals(change, apart))
    with batches.transaction(), changing(actor) as revision, following_all(actor):
        if staged and not players.items() <= Names.load(Player).main.items():
            raise OutOfDate
        restored = edits.show(Action.UNDO, read_at, revision)
        for part in _parts(change).exclude(kind=Kind.PLAY):
            _take_back(actor, part, change)
        for learnt in change.after.get("learnt", ()):
            Title.objects.filter(id=learnt["title_id"]).update(**dict.fromkeys(learnt["fields"]))
        deleted = Play.objects.filter(added=change).count()
        _hide(actor, change)
    return Withdrawn(deleted, len(restored))


def _reversals(change: Change, players: Mapping[int, int]) -> Iterator[Edit]:
    lines = {line.subject or 0: line for line in _edits(change)}
    titles = {None, *Title.objects.values_list("id", flat=True)}
    for row, facts in with_facts(lines):
        line, review = lines[row.id], {"review": row.review}
        who = [players.get(e["player_id"]) for e in line.before["entries"] if e["player_id"]]
        possible = len(set(who) - {None}) == len(who) and line.before["title_id"] in titles
        if possible and facts == line.after | review:
            yield Edit(row.id, facts, line.before | review, line.id)


def _take_back(actor: Actor, part: Change, whole: Change) -> None:
    """Fact by fact, so that a title that has been graded since is no longer won by the lowest."""
    if row := apps.get_model("club", part.kind).objects.filter(id=part.subject).first():
        now, before = row.facts(), part.before or row.ABSENT
        if isinstance(row, Board) and not part.before:
            before = before | {"titles": [], "start": []}
        facts = {name: fact for name, fact in before.items() if now[name] == part.after[name]}
        revise(actor, Action.UNDO, row, facts, undoes=part, part_of=whole)
        if isinstance(row, ClosedSeason):
            # It came with a whole club, and would keep its players here.
            emptied = {"table": {"rules": row.table["rules"]}, "archive": b""}
            ClosedSeason.objects.filter(id=row.id).update(**emptied)


def _hide(actor: Actor, change: Change) -> None:
    """Hide an import's plays, with the players and titles that only it had brought."""
    plays = Play.objects.filter(added=change).values("id")
    Change.objects.filter(kind=Kind.PLAY, subject__in=plays).update(before={}, after={})
    brought = _brought(change)
    note(actor, Kind.IMPORT, Action.UNDO, after=change.after, undoes=change)
    drop_imported_events(change)
    remaining = Entry.objects.filter(play__in=Play.objects.all()).exclude(player=None)
    playing = Q(id__in=remaining.values("player"))
    rated = Q(id__in=StartRating.objects.values("player"))
    linked = Q(id__in=Member.objects.exclude(player=None).values("player"))
    # Those who came erased with a whole club go with it.
    erased = Q(erased=True) & ~Q(id__in=change.after.get("erased", ()))
    entered = Q(id__in=Entrant.objects.values("player"))
    in_use = playing | rated | linked | erased | entered
    players, titles = kept_names()
    _hide_unused(Player, brought["players"] - players, in_use)
    ErasedName.objects.exclude(player__in=Player.objects.all()).delete()
    played = Q(id__in=Play.objects.exclude(title=None).values("title"))
    played |= Q(id__in=Event.objects.exclude(title=None).values("title"))
    _hide_unused(Title, brought["titles"] - titles, played | Q(boards__isnull=False))
    forget_cached_plays()


def _brought(change: Change) -> dict[str, set[int]]:
    """With the names that stayed for this import's plays when an earlier one was undone."""
    undone = Change.objects.filter(kind=Kind.IMPORT, action=Action.UNDO)
    earlier = list(undone.values_list("after", flat=True))
    used = {
        "players": Entry.objects.filter(play__added=change).values_list("player", flat=True),
        "titles": Play.objects.filter(added=change).values_list("title", flat=True),
    }
    return {
        key: {*change.after[key]}
        | ({n for facts in earlier for n in facts[key]} & {*rows.distinct()})
        for key, rows in used.items()
    }


def _hide_unused(model: type[Named], numbers: Iterable[int], in_use: Q) -> None:
    """A row that an organiser has since graded, renamed or merged is theirs, and stays."""
    rows = model._default_manager
    worked_on = (
        Change.objects.filter(kind=kind_of(model))
        .exclude(part_of__kind=Kind.IMPORT)
        .values("subject")
    )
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
