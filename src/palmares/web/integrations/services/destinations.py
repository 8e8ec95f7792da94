"""Add, test and remove the places that the club's news goes to."""

import uuid

from django.utils import timezone

from palmares.errors import InputError
from palmares.language import speaking
from palmares.web.core.actors import COMMAND_LINE, Actor, Forbidden
from palmares.web.core.changes import write_lock
from palmares.web.core.outbox import has_news
from palmares.web.core.sealing import seal, unseal
from palmares.web.core.snapshot import snapshot
from palmares.web.core.words import _
from palmares.web.integrations.sending import addresses, announcing, figures, transport, webhooks
from palmares.web.integrations.sending.attempts import Outcome
from palmares.web.models import Club, Delivery, Destination, Message, Role


def add_announcement(actor: Actor, address: str) -> Destination:
    """Only the host may name any address: with one, the server can reach its own network."""
    actor.require(Role.ORGANISER)
    address = address.strip() if actor == COMMAND_LINE else addresses.chat_service_address(address)
    return _add(Destination.Kind.ANNOUNCEMENT, address, service=announcing.service_name(address))


def add_webhook(actor: Actor, address: str) -> tuple[Destination, str]:
    """Also returns its signing secret, which is never shown again."""
    if actor != COMMAND_LINE:
        raise Forbidden
    address, secret = addresses.webhook_address(address), webhooks.new_secret()
    return _add(Destination.Kind.WEBHOOK, address, sealed_secret=seal(secret)), secret


def _add(kind: str, address: str, **details: str) -> Destination:
    club = snapshot()
    # Nobody has followed the lead while there was nobody to tell.
    leaders = {} if Destination.objects.exists() else figures.current_leaders(club)
    with write_lock():
        if with_address(kind, address):
            raise InputError(_("This address has been added already."))
        figures.keep_leaders(leaders, club)
        return Destination.objects.create(kind=kind, sealed_address=seal(address), **details)


def with_address(kind: str, address: str) -> Destination | None:
    rows = Destination.objects.filter(kind=kind)
    return next((row for row in rows if unseal(row.sealed_address) == address.strip()), None)


def remove(actor: Actor, number: int) -> None:
    """What still waited for it is never sent."""
    actor.require(Role.ORGANISER)
    with write_lock():
        Destination.objects.filter(id=number).delete()
        Message.objects.filter(deliveries=None).delete()


def send_test(actor: Actor, number: int) -> Outcome:
    """At once, and not through the outbox. If it arrives, what waits is tried again now."""
    actor.require(Role.ORGANISER)
    destination, club = Destination.objects.get(id=number), Club.objects.get()
    with speaking(club.language):
        line = _("This is a test from {club}.", club=club.name or "Palmares")
        news = transport.News({"club": club.name}, [line])
        outcome = transport.send(destination, uuid.uuid4(), "test", timezone.now(), news)
    with write_lock():
        transport.note_outcome(destination, outcome)
        if not outcome.failure:
            waiting = Delivery.objects.filter(destination=number, sender=None)
            waiting.update(due_at=timezone.now())
    has_news.set()
    return outcome
