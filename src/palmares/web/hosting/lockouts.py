"""Count failed sign-ins with django-axes, and store nothing that was typed."""

import logging
from typing import Any

from axes.handlers.database import AxesDatabaseHandler
from django.http import QueryDict
from django.utils.crypto import salted_hmac

from palmares.plays.names import name_key
from palmares.web.models import Member

log = logging.getLogger(__name__)


def _digest(name: str) -> str:
    """People type their password into the name field too."""
    return salted_hmac("attempted name", name_key(name), algorithm="sha256").hexdigest()


def _typed_name(request: Any, credentials: dict[str, str] | None) -> str:
    return (credentials or request.POST).get("username") or ""


def attempted_name(request: Any, credentials: dict[str, str] | None) -> str:
    return _digest(_typed_name(request, credentials))


class Handler(AxesDatabaseHandler):
    def user_login_failed(
        self, sender: Any, credentials: dict[str, str], request: Any = None, **details: Any
    ) -> None:
        if request is None:
            return
        was_locked_out = request.axes_locked_out
        # django-axes stores the form and the query, so it is shown empty ones.
        sent = request.GET, request.POST
        request.GET = request.POST = QueryDict()
        try:
            super().user_login_failed(sender, credentials, request, **details)
        finally:
            request.GET, request.POST = sent
        if request.axes_locked_out and not was_locked_out:
            member = Member.objects.filter(key=name_key(_typed_name(request, credentials))).first()
            who = f'"{member.username}"' if member else "an unknown name"
            log.warning("Locked out %s at %s after failed sign-ins", who, request.axes_ip_address)

    def reset_attempts(self, *, username: str | None = None, **others: Any) -> Any:
        return super().reset_attempts(username=username and _digest(username), **others)
