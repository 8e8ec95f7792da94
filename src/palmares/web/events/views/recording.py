"""What a member does in an event: enter it, and give a result."""

from contextlib import suppress

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from palmares.errors import InputError
from palmares.web.core.access import Request
from palmares.web.core.snapshot import snapshot
from palmares.web.core.wording import for_the_site
from palmares.web.core.words import _
from palmares.web.events.queries.state import state_of
from palmares.web.events.services import entrants
from palmares.web.events.services.results import Table
from palmares.web.models import Pairing, Play
from palmares.web.plays.views.play_form import PlayForm
from palmares.web.plays.views.recording import record_from
from palmares.web.plays.views.verdicts import Verdict, form_response, only_checks, saved


def own_entry(request: Request, number: int) -> HttpResponse:
    if request.POST.get("do") == "leave":
        entrants.leave(request.actor, number)
        messages.success(request, _("You are no longer entered."))
    else:
        entrants.enter_self(request.actor, number)
        messages.success(request, _("You are entered."))
    return redirect("event", number)


def record(request: Request, number: int) -> HttpResponse:
    """The ordinary form, with the pairing's players."""
    state = state_of(get_object_or_404(Pairing, id=number).event_id)
    table = Table.within(state, number, snapshot())
    address = reverse("event", args=[state.id])
    try:
        table.require_open()
    except InputError as error:
        if request.method == "POST":
            return _decided_already(request, table, address, for_the_site(error))
        messages.warning(request, for_the_site(error))
        return redirect(address)

    def then(play: Play) -> str:
        Table.of(number).require_decided_by(play)
        return address

    # An earlier play with the same result is another round's, and no slip.
    latest = int(table.club.log.row.max(initial=0))
    return record_from(request, table.start(), then, after=latest)


def _decided_already(request: Request, table: Table, address: str, why: str) -> HttpResponse:
    """The opponent has sent the result too, or a phone sends it again."""
    form = PlayForm(request.POST, table.start()._replace(date=request.club.today()), table.club)
    verdict = Verdict.of(form)
    with suppress(InputError):
        if verdict.proposal and table.has_same_result(verdict.proposal.play):
            if only_checks(request):
                return form_response(request, form, verdict)
            return saved(request, address, _("Recorded already."), messages.WARNING)
    return form_response(request, form, Verdict(wrong=why))
