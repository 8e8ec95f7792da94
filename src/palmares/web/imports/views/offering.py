"""A member offers their own BG Stats file, or a part of it, for an organiser to import."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from palmares.web.core.access import Request
from palmares.web.core.pages import errors_on
from palmares.web.core.uploads import UploadForm
from palmares.web.core.words import _
from palmares.web.imports.services import pending
from palmares.web.imports.views.choices_form import PartForm
from palmares.web.models.imports import OFFER_DAYS


def offer(request: Request) -> HttpResponse:
    actor, step = request.actor, request.POST.get("do")
    if step == "withdraw":
        pending.withdraw_offer(actor)
        messages.success(request, _("The file is deleted."))
        return redirect("offer")
    form = UploadForm(request.POST if step == "upload" else None, request.FILES or None)
    if form.is_valid():
        with errors_on(form):
            pending.begin_offer(actor, form.cleaned_data["file"])
            return redirect("offer")
    held, choices = pending.own_file(actor), None
    if held and held.offer is None:
        choices = PartForm(request.POST, pending.read_own(pending.upload_of(held)))
        if step == "offer" and choices.is_valid():
            with errors_on(choices):
                pending.offer(actor, held, choices.part())
                return redirect("offer")
    context = {"form": form, "held": held, "choices": choices, "days": OFFER_DAYS}
    return render(request, "offer.html", context)
