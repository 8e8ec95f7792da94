"""Make an invitation, another link or a token, and show it on a page that can be reloaded.

The database holds only a digest, so the secret goes from the form to its page in a brief cookie.
"""

from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from palmares.web.accounts.services import accounts
from palmares.web.core.access import Request
from palmares.web.core.pages import full_address
from palmares.web.core.qr import qr_code
from palmares.web.core.words import _, lazy_
from palmares.web.hosting.addresses import host_in_links, is_loopback
from palmares.web.integrations.services.displays import find_display
from palmares.web.models import Role

_COOKIE = "secret"
_SHOWN_SECONDS = 600
INVITATIONS = {
    "one": (Role.MEMBER, False),
    "many": (Role.MEMBER, True),
    "organiser": (Role.ORGANISER, False),
}


class InvitationForm(forms.Form):
    whom = forms.ChoiceField(
        label=lazy_("Who is it for?"),
        choices=[
            ("one", lazy_("One member")),
            ("many", lazy_("Any number of members")),
            ("organiser", lazy_("One organiser")),
        ],
    )


class TokenForm(forms.Form):
    name = forms.CharField(label=lazy_("What is it for?"))
    role = forms.ChoiceField(
        label=lazy_("What may it do?"),
        choices=[
            (Role.MEMBER.value, lazy_("Read and record")),
            (Role.ORGANISER.value, lazy_("Also correct and void any play")),
        ],
    )


def _salt(request: Request) -> str:
    """So that nobody who signs in later on this browser can open the page."""
    return request.session.session_key or ""


def redirect_to_secret(request: Request, secret: str) -> HttpResponse:
    response = redirect("secret")
    response.set_signed_cookie(
        _COOKIE,
        secret,
        _salt(request),
        max_age=_SHOWN_SECONDS,
        path=reverse("secret"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Strict",
    )
    return response


def show(request: Request) -> HttpResponse:
    secret = request.get_signed_cookie(_COOKIE, "", _salt(request), _SHOWN_SECONDS) or ""
    context: dict[str, object]
    if token := accounts.find_token(secret):
        text = _("Send it in the header “Authorization: Bearer”. It works until it is revoked.")
        context = {"heading": _("API token"), "text": text, "secret": secret}
        context["back"] = reverse("own-tokens" if token.personal else "members")
    elif display := find_display(secret):
        text = _("Open this link on the screen. It works until it is revoked.")
        context = {"heading": display.name, "text": text, "back": reverse("displays")}
        context |= _link_context(request, secret, "wall")
    elif (link := accounts.find_link(secret)) is None:
        text = _("It has been used or revoked, or was made over ten minutes ago.")
        context = {"heading": _("This can no longer be shown"), "text": text}
    elif link.member:
        text = _("Send this link yourself. It works once, for a day.")
        heading = _("A new password for {name}", name=link.member)
        context = {"heading": heading, "text": text, **_link_context(request, secret)}
    else:
        text = _("Send this link yourself. It works for a week.")
        context = {"heading": _("Invitation"), "text": text, **_link_context(request, secret)}
    response = render(request, "organise/secret.html", context)
    response["Cache-Control"] = "no-store"
    return response


def _link_context(request: Request, secret: str, page: str = "link") -> dict[str, object]:
    url = full_address(request, reverse(page, args=[secret]))
    host = host_in_links(urlsplit(url).hostname or "").strip("[]")
    return {"secret": url, "qr": qr_code(url, _("QR code of the link")), "local": is_loopback(host)}
