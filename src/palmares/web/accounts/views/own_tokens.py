"""A member's own API tokens."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render

from palmares.web.accounts.services import accounts
from palmares.web.accounts.views.secrets import redirect_to_secret
from palmares.web.core.access import Request
from palmares.web.core.pages import errors_on, posted, whole_number
from palmares.web.core.words import lazy_
from palmares.web.models import Token


class OwnTokenForm(forms.Form):
    name = forms.CharField(label=lazy_("What is it for?"))


def own_tokens(request: Request) -> HttpResponse:
    if number := whole_number(request.POST.get("revoke")):
        accounts.revoke_token(request.actor, number)
        return redirect("own-tokens")
    form = OwnTokenForm(posted(request))
    if form.is_valid():
        with errors_on(form):
            secret = accounts.issue_own_token(request.actor, form.cleaned_data["name"])
            return redirect_to_secret(request, secret)
    tokens = Token.objects.filter(issuer=request.member, personal=True, revoked=False)
    return render(request, "own_tokens.html", {"form": form, "tokens": tokens.order_by("id")})
