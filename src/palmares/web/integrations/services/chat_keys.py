"""The keys by which requests from Slack and Discord are checked."""

import re

from palmares.errors import InputError
from palmares.web.core.actors import Actor
from palmares.web.core.sealing import seal, unseal
from palmares.web.models import ChatService, Role


def set_key(actor: Actor, service: str, key: str) -> None:
    """Only the command calls this, so its errors are not translated."""
    actor.require(Role.ORGANISER)
    key = key.strip()
    if service == ChatService.Name.DISCORD and not re.fullmatch("[0-9a-fA-F]{64}", key):
        raise InputError("Discord's public key is 64 hexadecimal digits. Copy it again.")
    if not re.fullmatch("[!-~]{1,200}", key) or key.startswith(("xox", "xapp-")):
        raise InputError("That is no signing secret. Copy it from the app's Basic Information.")
    ChatService.objects.update_or_create(name=service, defaults={"sealed": seal(key)})


def remove_key(actor: Actor, service: str) -> None:
    actor.require(Role.ORGANISER)
    ChatService.objects.filter(name=service).delete()


def key_of(service: str) -> str | None:
    row = ChatService.objects.filter(name=service).first()
    return unseal(row.sealed) if row else None
