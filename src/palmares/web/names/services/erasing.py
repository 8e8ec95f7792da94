"""Take a person's name out of the club, and leave everyone's results as they were."""

import re
from collections.abc import Callable
from typing import Any

from django.db import connection

from palmares.errors import InputError
from palmares.language import speaking
from palmares.plays.names import name_key
from palmares.web.accounts.services import accounts
from palmares.web.core.changes import Actor, changing, forget_cached_plays, note
from palmares.web.core.names import Names
from palmares.web.core.words import _
from palmares.web.models import Action, Change, Club, Entry, Kind, Member, PendingImport, Player

_FREE_TEXT = ("guest", "team", "note")


def erase_player(actor: Actor, number: int) -> None:
    """Under every spelling, and from teams, notes, the history and an account of that name."""
    with changing(), speaking(Club.objects.get().language):
        players = Names.load(Player)
        rows = list(Player.objects.filter(id__in=players.group(number)))
        main, spellings = players.main[number], [row.name for row in rows]
        stand_in = _anonymous(main)
        _close_accounts(actor, spellings, stand_in)
        scrub = _scrubber(spellings, stand_in)
        for row in rows:
            row.name, row.erased = _anonymous(row.id), True
            row.save()
        _scrub_entries(scrub)
        _scrub_history(scrub, [row.id for row in rows])
        PendingImport.objects.all().delete()
        forget_cached_plays()
        note(actor, Kind.PLAYER, Action.ERASE, subject=main)
    if connection.vendor == "sqlite":
        connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _anonymous(number: int) -> str:
    name = _("Former player {number}", number=number)
    while Player.objects.filter(key=name_key(name)).exclude(id=number).exists():
        name += "*"
    return name


def _close_accounts(actor: Actor, spellings: list[str], stand_in: str) -> None:
    for member in Member.objects.filter(key__in=[name_key(name) for name in spellings]):
        if member == actor.member:
            raise InputError(_("This is your own name. Ask another organiser to erase it."))
        accounts.close_account(member.id)
        accounts.forget_attempts(member)
        name = f"{stand_in} ({member.id})"
        Member.objects.filter(id=member.id).update(username=name, key=name_key(name))


def _scrubber(spellings: list[str], stand_in: str) -> Callable[[str], str]:
    """Replaces whole words only, so that erasing Ann leaves Anne alone."""
    names = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    pattern = re.compile(rf"(?<![^\W_])(?:{names})(?![^\W_])", re.IGNORECASE)
    return lambda text: pattern.sub(lambda _match: stand_in, text)


def _scrub_entries(scrub: Callable[[str], str]) -> None:
    for column in _FREE_TEXT:
        for text in list(Entry.objects.values_list(column, flat=True).distinct()):
            if (scrubbed := scrub(text)) != text:
                Entry.objects.filter(**{column: text}).update(**{column: scrubbed})


def _scrub_history(scrub: Callable[[str], str], rows: list[int]) -> None:
    def scrubbed(value: Any, key: str = "") -> Any:
        if isinstance(value, dict):
            return {name: scrubbed(item, name) for name, item in value.items()}
        if isinstance(value, list):
            return [scrubbed(item) for item in value]
        return scrub(value) if key in (*_FREE_TEXT, "file") else value

    Change.objects.filter(kind=Kind.PLAYER, subject__in=rows).update(before={}, after={})
    changes = Change.objects.filter(kind__in=(Kind.PLAY, Kind.IMPORT))
    for number, *facts in list(changes.values_list("id", "before", "after")):
        if (clean := scrubbed(facts)) != facts:
            Change.objects.filter(id=number).update(before=clean[0], after=clean[1])
