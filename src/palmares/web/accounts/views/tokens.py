"""Who is calling the API."""

from django.http import HttpRequest
from ninja.errors import HttpError
from ninja.security import HttpBearer

from palmares.web.accounts.services import accounts
from palmares.web.core.changes import Actor
from palmares.web.core.words import _
from palmares.web.plays.views import schemas as schemas


class MemberToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Actor | None:
        found = accounts.find_token(token)
        return Actor(found.issuer, found) if found else None


class OrganiserToken(MemberToken):
    def authenticate(self, request: HttpRequest, token: str) -> Actor | None:
        actor = super().authenticate(request, token)
        if actor and not actor.organises:
            raise HttpError(403, _("Only an organiser may do this."))
        return actor
