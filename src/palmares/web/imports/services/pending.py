"""Files that wait: for their preview, or as a member's offer for an organiser."""

from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils import timezone

from palmares.errors import InputError
from palmares.formats.read import read
from palmares.formats.sources import Upload
from palmares.plays.log import Log
from palmares.plays.origins import BG_STATS
from palmares.web.core.actors import Actor
from palmares.web.core.uploads import MOST_UNPACKED_BYTES
from palmares.web.core.words import _
from palmares.web.imports.queries.choosing import Part
from palmares.web.models import PendingImport, Role


def hold(actor: Actor, file: Upload) -> PendingImport:
    """Keep a file for its preview. Files whose preview was abandoned go after a day."""
    actor.require(Role.ORGANISER)
    return PendingImport.objects.create(name=file.name, data=file.data)


def offers() -> QuerySet[PendingImport]:
    waiting = PendingImport.objects.filter(PendingImport.waiting(), offer__isnull=False)
    return waiting.select_related("member").defer("data").order_by("at")


def for_organiser(number: UUID) -> PendingImport:
    """A member's file stays their own until they have offered it."""
    return PendingImport.objects.get(Q(member=None) | Q(offer__isnull=False), id=number)


def upload_of(pending: PendingImport) -> Upload:
    return Upload(pending.name, bytes(pending.data))


def read_own(file: Upload) -> Log:
    log = read(file, skip_invalid=True, max_bytes=MOST_UNPACKED_BYTES)
    if not any(version.account.startswith(BG_STATS) for version in log.versions.values()):
        raise InputError(_("This is not a BG Stats file. Give other files to an organiser."))
    return log


def begin_offer(actor: Actor, file: Upload) -> PendingImport:
    """A member has one file waiting at most, so a new one replaces it."""
    actor.require(Role.MEMBER)
    read_own(file)
    withdraw_offer(actor)
    return PendingImport.objects.create(name=file.name, data=file.data, member=actor.member)


def own_file(actor: Actor) -> PendingImport | None:
    own = PendingImport.objects.filter(PendingImport.waiting(), member__isnull=False)
    return own.filter(member=actor.member).first()


def offer(actor: Actor, pending: PendingImport, part: Part) -> None:
    actor.require(Role.MEMBER)
    if not part.holds(read_own(upload_of(pending))).any():
        raise InputError(_("No play has these locations and dates. Choose others."))
    own = PendingImport.objects.filter(id=pending.id, member=actor.member)
    own.update(offer=part.as_json(), at=timezone.now())


def withdraw_offer(actor: Actor) -> None:
    PendingImport.objects.filter(member__isnull=False).filter(member=actor.member).delete()


def discard(actor: Actor, pending: PendingImport) -> None:
    actor.require(Role.ORGANISER)
    PendingImport.objects.filter(id=pending.id).delete()
