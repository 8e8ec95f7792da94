"""Who may open what. A route that states no level is closed to all."""

from collections.abc import Callable
from enum import IntEnum
from typing import Any

from django.http import HttpRequest
from django.urls import URLPattern, path
from django.views.decorators.http import require_http_methods

from palmares.web.core.actors import Actor
from palmares.web.core.jobs import Freshness
from palmares.web.models import Club, Member, Role


class Level(IntEnum):
    ANYONE = 0
    READER = 1
    """A member, or a visitor of a published club."""
    MEMBER = 2
    ORGANISER = 3
    NOBODY = 4


class Request(HttpRequest):
    """A request that has been through the middleware."""

    club: Club
    member: Member | None
    level: Level
    actor: Actor
    """Only where there is a member."""
    reads: bool
    organises: bool
    freshness: Freshness


def level_of(member: Member | None, club: Club) -> Level:
    if member is None:
        return Level.READER if club.public else Level.ANYONE
    return Level.ORGANISER if member.role == Role.ORGANISER else Level.MEMBER


def route(
    level: Level, methods: tuple[str, ...], address: str, view: Callable[..., Any], name: str
) -> URLPattern:
    guarded: Any = require_http_methods([*methods, *(["HEAD"] if "GET" in methods else [])])(view)
    guarded.level, guarded.methods = level, methods
    pattern: URLPattern = path(address, guarded, name=name)
    return pattern
