"""The organiser's page for announcements and webhooks."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from palmares.web.core.access import Request
from palmares.web.core.pages import errors_on, posted
from palmares.web.core.words import _, lazy_
from palmares.web.integrations.queries.destinations import destinations, failure_text
from palmares.web.integrations.services import destinations as services


class SecretInput(forms.PasswordInput):
    """It never shows what was sent. As plain text, it is not offered to a password manager."""

    input_type = "text"


class AddressForm(forms.Form):
    address = forms.CharField(
        label=lazy_("The channel's webhook address"),
        help_text=lazy_("It is a secret, so it is never shown again."),
        widget=SecretInput({"autocomplete": "off", "spellcheck": "false"}),
    )


def listing(request: Request) -> HttpResponse:
    form = AddressForm(posted(request))
    if form.is_valid():
        with errors_on(form):
            services.add_announcement(request.actor, form.cleaned_data["address"])
            messages.success(request, _("Added. Send a test to see that it arrives."))
            return redirect("destinations")
    context = {"form": form, "destinations": destinations()}
    return render(request, "organise/destinations.html", context)


def send_test(request: Request, number: int) -> HttpResponse:
    outcome = services.send_test(request.actor, number)
    if outcome.failure:
        messages.warning(request, failure_text(outcome.failure, outcome.status))
    else:
        messages.success(request, _("The test was delivered."))
    return redirect("destinations")


def remove(request: Request, number: int) -> HttpResponse:
    if request.POST.get("sure"):
        services.remove(request.actor, number)
        return redirect("destinations")
    context = {
        "heading": _("Remove this destination?"),
        "text": _("Its address is forgotten, and the messages that wait for it are never sent."),
        "action": _("Remove"),
        "back": reverse("destinations"),
        "fields": {"sure": "yes"},
    }
    return render(request, "confirm.html", context)
