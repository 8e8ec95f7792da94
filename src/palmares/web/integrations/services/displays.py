"""Make, change and revoke the links that open the wall."""

import secrets

from palmares.errors import InputError
from palmares.web.accounts.services.accounts import digest_of
from palmares.web.core.actors import Actor
from palmares.web.core.words import _
from palmares.web.integrations.queries.slides import Choice
from palmares.web.models import Display, Role
from palmares.web.names.services.names import checked_name


def _facts(name: str, choice: Choice) -> dict[str, object]:
    if not (choice.boards or choice.results or choice.pairings):
        raise InputError(_("Choose a leaderboard, the results or the pairings."))
    return choice._asdict() | {"name": checked_name(name), "boards": list(choice.boards)}


def add_display(actor: Actor, name: str, choice: Choice) -> str:
    """Returns the secret of its link."""
    actor.require(Role.ORGANISER)
    secret = secrets.token_urlsafe(32)
    Display.objects.create(digest=digest_of(secret), issuer=actor.member, **_facts(name, choice))
    return secret


def change_display(actor: Actor, number: int, name: str, choice: Choice) -> None:
    actor.require(Role.ORGANISER)
    Display.objects.filter(id=number).update(**_facts(name, choice))


def revoke_display(actor: Actor, number: int) -> None:
    actor.require(Role.ORGANISER)
    Display.objects.filter(id=number).delete()


def find_display(secret: str) -> Display | None:
    return Display.objects.filter(digest=digest_of(secret)).first()
