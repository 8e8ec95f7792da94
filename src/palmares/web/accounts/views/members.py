"""Accounts, invitations and API tokens."""

from collections.abc import Callable
from functools import partial

from django import forms
from django.conf import settings
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from palmares.web.accounts.services import accounts
from palmares.web.core.access import Request
from palmares.web.core.actors import Actor
from palmares.web.core.words import _, lazy_
from palmares.web.models import Link, Member, Role, Token

_INVITATIONS = {
    "one": (Role.MEMBER, False),
    "many": (Role.MEMBER, True),
    "organiser": (Role.ORGANISER, False),
}
_ACCOUNT_CHANGES: dict[str, Callable[[Actor, int], None]] = {
    "promote": partial(accounts.set_role, role=Role.ORGANISER),
    "demote": partial(accounts.set_role, role=Role.MEMBER),
    "close": accounts.close_account,
    "reopen": accounts.reopen_account,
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
            (Role.ORGANISER.value, lazy_("Also correct and void")),
        ],
    )


def members(request: Request, **sent: forms.Form) -> HttpResponse:
    invitations = Link.objects.filter(purpose=Link.Purpose.INVITATION)
    context = {
        "members": Member.objects.order_by("-is_active", "key"),
        "invitations": invitations.filter(expires_at__gt=timezone.now()).order_by("id"),
        "tokens": Token.objects.filter(revoked=False).order_by("id"),
        "invitation": InvitationForm(),
        "token": TokenForm(),
    }
    return render(request, "organise/members.html", context | sent)


def _shown_once(request: Request, heading: str, text: str, secret: str) -> HttpResponse:
    context = {"heading": heading, "text": text, "secret": secret}
    response = render(request, "organise/secret.html", context)
    response["Cache-Control"] = "no-store"
    return response


def _address(request: Request, secret: str) -> str:
    path = reverse("link", args=[secret])
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def invite(request: Request) -> HttpResponse:
    form = InvitationForm(request.POST)
    if not form.is_valid():
        return members(request, invitation=form)
    secret = accounts.invite(request.actor, *_INVITATIONS[form.cleaned_data["whom"]])
    text = _("Send this link yourself. It works for a week.")
    return _shown_once(request, _("Invitation"), text, _address(request, secret))


def revoke_invitation(request: Request, number: int) -> HttpResponse:
    accounts.revoke_link(request.actor, number)
    return redirect("members")


def change_account(request: Request, number: int) -> HttpResponse:
    member, asked = Member.objects.get(id=number), request.POST.get("do")
    if asked == "password":
        address = _address(request, accounts.password_link(request.actor, member))
        text = _("Send this link yourself. It works once, for a day.")
        return _shown_once(request, _("A new password for {name}", name=member), text, address)
    if asked not in _ACCOUNT_CHANGES:
        raise Http404
    _ACCOUNT_CHANGES[asked](request.actor, number)
    return redirect("home" if member == request.member else "members")


def issue_token(request: Request) -> HttpResponse:
    form = TokenForm(request.POST)
    if not form.is_valid():
        return members(request, token=form)
    secret = accounts.issue_token(request.actor, **form.cleaned_data)
    text = _("Send it in the header “Authorization: Bearer”. It works until it is revoked.")
    return _shown_once(request, _("API token"), text, secret)


def revoke_token(request: Request, number: int) -> HttpResponse:
    accounts.revoke_token(request.actor, number)
    return redirect("members")
