"""Who is calling the API."""

from django.http import HttpRequest
from ninja.security import HttpBearer

from palmares.web.accounts.services import accounts
from palmares.web.core.actors import Actor
from palmares.web.models import Role
from palmares.web.plays.views import schemas as schemas


class MemberToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Actor | None:
        found = accounts.find_token(token)
        return Actor.of_token(found) if found else None


class OrganiserToken(MemberToken):
    def authenticate(self, request: HttpRequest, token: str) -> Actor | None:
        actor = super().authenticate(request, token)
        if actor:
            actor.require(Role.ORGANISER)
        return actor
