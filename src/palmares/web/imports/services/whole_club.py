"""Make an empty club the one in a club.zip, in short transactions as any import."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection
from django.utils import timezone

from palmares.formats.sources import damaged
from palmares.plays.names import name_key
from palmares.web.club.services.contents import CARRIED, Contents
from palmares.web.core.actors import Actor
from palmares.web.core.changes import Conflict, changing, forget_cached_plays, note, revise
from palmares.web.core.outbox import post_change
from palmares.web.core.words import _
from palmares.web.imports.queries.whole_club import WholeClub, is_empty
from palmares.web.imports.services import staging
from palmares.web.imports.services.imports import Imported
from palmares.web.imports.services.inserting import batched, insert_entries
from palmares.web.models import (
    Action,
    Board,
    Change,
    ClosedSeason,
    Club,
    ErasedName,
    Event,
    Facts,
    Kind,
    Play,
    Player,
    Reading,
    Role,
    Title,
)
from palmares.web.models.history import UNFINISHED
from palmares.web.models.names import HIDDEN
from palmares.web.models.reviews import Review


def import_club(actor: Actor, whole: WholeClub) -> Imported:
    actor.require(Role.ORGANISER)
    try:
        with staging.import_lock():
            return _store(actor, whole.file, whole.contents)
    except (IntegrityError, DataError):
        raise damaged(whole.file) from None
    except staging.OutOfDate:
        raise Conflict(_("The club is no longer empty, so nothing was imported.")) from None


@contextmanager
def _while_empty(batches: staging.Batches) -> Iterator[None]:
    """Rows keep their ids, so a play that is recorded meanwhile must get a higher one."""
    with batches.transaction():
        if not is_empty():
            raise staging.OutOfDate
        yield
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), [Play, Player, Title]):
                cursor.execute(statement)


def _store(actor: Actor, file: str, club: Contents) -> Imported:
    batches = staging.Batches()
    with _while_empty(batches):
        change = note(actor, Kind.IMPORT, UNFINISHED)
    for model, rows in ((Player, club.players), (Title, club.titles)):
        with _while_empty(batches):
            model.with_hidden.bulk_create(
                model(**row, key=HIDDEN + name_key(row["name"])) for row in rows
            )
    for batch in batched(club.plays, lambda play: 1 + len(play["entries"])):
        plays = [(_play(row, change), row["entries"]) for row in batch]
        with _while_empty(batches):
            Play.objects.bulk_create(play for play, _entries in plays)
            insert_entries(plays)
    for source in club.sources:
        with _while_empty(batches):
            Reading.objects.create(**source, change=change)
    outcome = Imported(sum(not play["voided"] for play in club.plays), 0, 0)
    with _while_empty(batches), changing(actor) as revision:
        # These lines are about rows that went with an undone import, and whose ids are now reused.
        Change.objects.filter(kind__in=(Kind.PLAY, Kind.PLAYER, Kind.TITLE)).delete()
        change.after = outcome._asdict() | {
            "file": file,
            "written": club.written,
            "players": staging.show_names(Player),
            "titles": staging.show_names(Title),
            "corrected": club.corrected,
            "erased": [row["id"] for row in club.players if row["erased"]],
        }
        change.action, change.at = Action.ADD, timezone.now()
        change.save()
        post_change(change)
        _store_settings(actor, club, change, revision)
        _store_boards(actor, club, change)
        _store_events(actor, club, change)
        forget_cached_plays()
    return outcome


def _play(row: Facts, change: Change) -> Play:
    review = Review.anew(row.get("on_hold") or "", change.at)
    return Play(**_own(Play, row), review=review.stored(), added=change)


def _own(model: type[Play | ClosedSeason], row: Facts) -> Facts:
    return {name: row[name] for name in CARRIED[model]}


def _store_settings(actor: Actor, club: Contents, change: Change, revision: int) -> None:
    ErasedName.objects.bulk_create(ErasedName(**row) for row in club.erased_names)
    if club.club:
        facts = {name: fact for name, fact in club.club.items() if name in Club.FACTS}
        revise(actor, Action.EDIT, Club.objects.get(), facts, part_of=change)
        # A closed season knows by their revisions which plays have changed since.
        revision = max(revision, club.club["revision"] + 1)
        Club.objects.update(digest_key=club.club["digest_key"], revision=revision)


def _store_boards(actor: Actor, club: Contents, change: Change) -> None:
    """A closed season finds its leaderboard's choice of plays in the line before its own."""

    def put(slug: str, row: Facts) -> Board:
        facts = {name: row[name] for name in (*Board.FACTS, "titles", "start")}
        if board := Board.objects.filter(slug=slug).first():
            revise(actor, Action.EDIT, board, facts, part_of=change)
            return board
        board = Board(slug=slug)
        board.set_facts(facts)
        note(actor, Kind.BOARD, Action.ADD, subject=board.id, after=board.facts(), part_of=change)
        return board

    slugs = {row["id"]: row["slug"] for row in club.boards}
    for row in club.seasons:
        board = put(slugs[row["board_id"]], row["board"])
        closed = ClosedSeason.objects.create(**_own(ClosedSeason, row) | {"board_id": board.id})
        note(
            actor, Kind.SEASON, Action.ADD, subject=closed.id, after=closed.facts(), part_of=change
        )
    for row in club.boards:
        put(row["slug"], row)
    for board in Board.objects.exclude(slug__in=slugs.values()):
        revise(actor, Action.REMOVE, board, Board.ABSENT, part_of=change)


def _store_events(actor: Actor, club: Contents, change: Change) -> None:
    ids = dict(Board.objects.values_list("slug", "id"))
    boards = {row["id"]: ids[row["slug"]] for row in club.boards}
    for row in club.events:
        event = Event(finished=row["finished"])
        event.set_facts(row | {"board_id": boards.get(row["board_id"])})
        note(actor, Kind.EVENT, Action.ADD, subject=event.id, after=event.facts(), part_of=change)
