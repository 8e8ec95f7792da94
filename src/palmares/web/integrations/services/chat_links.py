"""Link a chat user to an account, and undo that.

The private link is signed and not stored, so that a stranger's command writes nothing.
"""

from datetime import timedelta
from typing import Any, NamedTuple

from django.core import signing
from django.db.models import QuerySet
from django.utils import timezone

from palmares.errors import InputError
from palmares.web.core.actors import Actor, Forbidden
from palmares.web.core.changes import write_lock
from palmares.web.core.words import _
from palmares.web.models import ChatUser, Member

LINK_LIFETIME = timedelta(minutes=15)
_SALT = "palmares.chat"


class Caller(NamedTuple):
    service: str
    workspace: str
    user: str
    name: str = ""
    """Only to be shown."""

    @property
    def identity(self) -> dict[str, Any]:
        return {"service": self.service, "workspace": self.workspace, "user": self.user}

    def row(self) -> ChatUser | None:
        return ChatUser.objects.select_related("member").filter(**self.identity).first()

    def member(self) -> Member | None:
        """Their account as it is now. It may be closed."""
        return row.member if (row := self.row()) else None


def _times_linked(caller: Caller) -> int:
    return row.times_linked if (row := caller.row()) else 0


def link_secret(caller: Caller) -> str:
    return signing.dumps([*caller, _times_linked(caller)], salt=_SALT)


def caller_of(secret: str) -> Caller | None:
    """None if the link is wrong, old or used."""
    try:
        *fields, times_linked = signing.loads(secret, salt=_SALT, max_age=LINK_LIFETIME)
    except signing.BadSignature:
        return None
    caller = Caller(*fields)
    return caller if times_linked == _times_linked(caller) else None


def link(actor: Actor, secret: str) -> None:
    if actor.person is None:
        raise Forbidden
    with write_lock():
        if (caller := caller_of(secret)) is None:
            raise InputError(_("This link has been used, or has expired. Ask for a new one."))
        count = _times_linked(caller) + 1
        facts = {"member": actor.person, "times_linked": count, "linked_at": timezone.now()}
        ChatUser.objects.update_or_create(defaults=facts, **caller.identity)


def links_of(actor: Actor) -> QuerySet[ChatUser]:
    """Those that the actor may undo: their own, or for an organiser, everyone's."""
    rows = ChatUser.objects.exclude(member=None).select_related("member").order_by("id")
    return rows if actor.organises else rows.filter(member=actor.person)


def unlink(actor: Actor, number: int) -> None:
    links_of(actor).filter(id=number).update(member=None)
