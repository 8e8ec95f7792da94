"""The wall. A display asks for its page every two seconds, and is mostly told that it is the same.

The page is made once for each revision, however many displays show it.
"""

import time
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256

from django.http import HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.cache import get_conditional_response

from palmares.language import current_language
from palmares.web.core import errors
from palmares.web.core.access import Request
from palmares.web.core.pages import full_address
from palmares.web.core.qr import qr_code
from palmares.web.core.snapshot import snapshot
from palmares.web.core.words import _
from palmares.web.integrations.queries.slides import Choice, wall_of
from palmares.web.integrations.services.displays import find_display

REMAKE_SECONDS = 1.0
"""While plays pour in, displays cause no more than one new page in this time."""


@dataclass(frozen=True)
class _Page:
    html: bytes
    etag: str
    revision: int | None
    """None if a table on it is missing or out of date."""


@dataclass
class _Latest:
    page: _Page | None = None
    begun: float = 0


@lru_cache(64)
def _latest(*_key: object) -> _Latest:
    return _Latest()


def wall(request: Request, secret: str) -> HttpResponse:
    if (display := find_display(secret)) is None:
        response = errors.notice(request, 404, _("Not found"), _revoked())
    else:
        page = _page(request, Choice.of(display))
        response = get_conditional_response(request, page.etag) or HttpResponse(page.html)
        response["ETag"] = page.etag
        response.xframe_options_exempt = True
    response["Cache-Control"] = "no-store"
    response["Referrer-Policy"] = "no-referrer"
    response["X-Robots-Tag"] = "noindex"
    return response


def _revoked() -> str:
    return _("This display's link no longer works. Ask an organiser for a new one.")


def _page(request: Request, choice: Choice) -> _Page:
    club, address = request.club, full_address(request, reverse("record"))
    latest = _latest(club.generation, club.name, current_language(), choice, address)
    if page := latest.page:
        recent = time.monotonic() - latest.begun < REMAKE_SECONDS
        if page.revision == club.revision or (recent and "If-None-Match" in request.headers):
            return page
    latest.begun = time.monotonic()
    shown = wall_of(choice, snapshot(club))
    context = {
        "club": club.name,
        "wall": shown,
        "outdated": request.freshness.outdated,
        "revoked": _revoked(),
        "qr": choice.qr and qr_code(address, _("Record a play")),
    }
    # Without the request: the page is the same for whoever is signed in on that browser.
    html = render_to_string("wall/wall.html", context).encode()
    current = shown.complete and not request.freshness.outdated
    page = _Page(html, f'"{sha256(html).hexdigest()[:32]}"', club.revision if current else None)
    latest.page = page
    return page
