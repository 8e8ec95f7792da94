"""Take a person's name out of the club, and leave everyone's results as they were."""

from collections.abc import Callable
from typing import Any

from django.db import connection
from django.db.models import Model

from palmares.errors import InputError
from palmares.language import speaking
from palmares.numbering import first_free
from palmares.plays.fields import ENTRY_DETAILS, PLAY_DETAILS, Field
from palmares.plays.kinds import Text
from palmares.plays.mentions import replacer
from palmares.plays.names import name_key
from palmares.web.accounts.services import accounts
from palmares.web.core.actors import Actor
from palmares.web.core.changes import changing, forget_cached_plays, note
from palmares.web.core.names import Names
from palmares.web.core.words import _
from palmares.web.imports.services.staging import import_lock
from palmares.web.models import (
    Action,
    Board,
    Change,
    Club,
    Entry,
    Kind,
    Member,
    PendingImport,
    Play,
    Player,
    StartRating,
    Token,
)
from palmares.web.models.plays import column_of


def _free_text(details: tuple[Field, ...]) -> list[str]:
    return [column_of(field) for field in details if type(field.kind) is Text]


_FREE_TEXT: dict[type[Model], tuple[str, ...]] = {
    Play: ("reason_text", *_free_text(PLAY_DETAILS)),
    Entry: ("guest", "team", *_free_text(ENTRY_DETAILS)),
    Token: ("name",),
}


def erase_player(actor: Actor, number: int) -> None:
    """Under every spelling: from free text, the history, tokens and an account of that name."""
    # An import that is running, or was interrupted, may hold the name in hidden rows.
    with import_lock(), changing(actor), speaking(Club.objects.get().language):
        players = Names.load(Player)
        rows = list(Player.objects.filter(id__in=players.group(number)))
        main, spellings = players.main[number], [row.name for row in rows]
        stand_in = _anonymous(main)
        _close_accounts(actor, spellings, stand_in)
        scrub = replacer(spellings, stand_in)
        for row in rows:
            row.name, row.erased = _anonymous(row.id), True
            row.save()
        _scrub_rows(scrub)
        _scrub_boards(scrub)
        Entry.objects.filter(player__in=rows).update(
            external_id="", birth_year=None, listed_rating=None
        )
        StartRating.objects.filter(player__in=rows).update(born=None)
        _scrub_history(scrub, [row.id for row in rows])
        PendingImport.objects.all().delete()
        forget_cached_plays()
        note(actor, Kind.PLAYER, Action.ERASE, subject=main)
    if connection.vendor == "sqlite":
        connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _anonymous(number: int) -> str:
    name = _("Former player {number}", number=number)
    others = Player.objects.exclude(id=number)
    return first_free(name, lambda text: others.filter(key=name_key(text)).exists())


def _close_accounts(actor: Actor, spellings: list[str], stand_in: str) -> None:
    for member in Member.objects.filter(key__in=[name_key(name) for name in spellings]):
        if member == actor.member:
            raise InputError(_("This is your own name. Ask another organiser to erase it."))
        accounts.close_account(actor, member.id)
        accounts.forget_attempts(member)
        name = f"{stand_in} ({member.id})"
        Member.objects.filter(id=member.id).update(username=name, key=name_key(name))


def _scrub_rows(scrub: Callable[[str], str]) -> None:
    for model, columns in _FREE_TEXT.items():
        rows = model._default_manager
        for column in columns:
            for text in list(rows.values_list(column, flat=True).distinct()):
                if (scrubbed := scrub(text)) != text:
                    rows.filter(**{column: text}).update(**{column: scrubbed})


def _scrub_boards(scrub: Callable[[str], str]) -> None:
    """A board that chooses the location "At Ana's" must still find those plays."""
    for board in Board.objects.all():
        for key, names in board.occasions():
            Board.objects.filter(id=board.id).update(**{key: list(map(scrub, names))})


def _scrub_history(scrub: Callable[[str], str], rows: list[int]) -> None:
    # Facts are read here as they were stored, and version 1 has "unrated".
    free_text = {*_FREE_TEXT[Play], *_FREE_TEXT[Entry], "file", "unrated", "username", "objection"}

    def scrubbed(value: Any, key: str = "") -> Any:
        if isinstance(value, dict):
            if "born" in value and value["player_id"] in rows:
                value = value | {"born": None}
            if "external_id" in value and value["player_id"] in rows:
                value = value | {"external_id": "", "birth_year": None, "listed_rating": None}
            return {name: scrubbed(item, name) for name, item in value.items()}
        if isinstance(value, list):
            return [scrubbed(item, key) for item in value]
        return scrub(value) if key in free_text else value

    Change.objects.filter(kind=Kind.PLAYER, subject__in=rows).update(before={}, after={})
    changes = Change.objects.exclude(kind=Kind.PLAYER)
    for number, *facts in list(changes.values_list("id", "before", "after")):
        if (clean := scrubbed(facts)) != facts:
            Change.objects.filter(id=number).update(before=clean[0], after=clean[1])
