"""Pages for when a request cannot be answered as asked."""

from typing import Any

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from palmares.errors import InputError
from palmares.web.core.actors import Forbidden
from palmares.web.core.changes import Conflict
from palmares.web.core.wording import for_the_site
from palmares.web.core.words import _


def notice(request: HttpRequest, status: int, heading: str, text: str) -> HttpResponse:
    return render(request, "notice.html", {"heading": heading, "text": text}, status=status)


def not_found(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return notice(request, 404, _("Not found"), _("This page does not exist, or no longer does."))


def refused(request: HttpRequest, error: InputError) -> HttpResponse:
    if isinstance(error, Forbidden):
        return notice(request, 403, _("Not allowed"), str(error))
    status = 409 if isinstance(error, Conflict) else 400
    return notice(request, status, _("That cannot be done"), for_the_site(error))


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    text = _("Nothing was saved. Go back, reload the page and send it again.")
    return notice(request, 403, _("This form has expired"), text)


def locked_out(request: HttpRequest, *_details: Any) -> HttpResponse:
    text = _("Wait a quarter of an hour, or ask an organiser for a password link.")
    return notice(request, 429, _("Too many attempts"), text)


def not_ready(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return notice(request, 503, _("Working it out"), _("Go back and try again in a moment."))
    text = _("This takes a while. The page will appear by itself.")
    context = {"heading": _("Working it out"), "text": text}
    return render(request, "working.html", context, status=202)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Plain text, as this may come before the club and its language are known."""
    text = "This request is malformed or too large."
    if isinstance(exception, DisallowedHost):
        text = "The club is not served at this address. To allow it, give `palmares serve` a --url."
    return HttpResponse(text, status=400, content_type="text/plain")


def broken(request: HttpRequest) -> HttpResponse:
    """Without the request, whose club may be what could not be read."""
    text = _("The cause is in the server's log. Try again, and tell an organiser if it persists.")
    page = render_to_string("notice.html", {"heading": _("Something went wrong"), "text": text})
    return HttpResponse(page, status=500)
