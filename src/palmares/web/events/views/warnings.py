"""Before a play is voided or put back, say what rests on it in its event."""

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from palmares.plays import records
from palmares.web.core.access import Request
from palmares.web.core.snapshot import snapshot
from palmares.web.core.words import _
from palmares.web.events.queries.consequences import warning_for
from palmares.web.models import Change, Kind, Play
from palmares.web.plays.services.plays import require_may_change
from palmares.web.plays.services.storing import as_play, checked


def _ask(request: Request, row: Play, new: records.Play | None, action: str) -> HttpResponse | None:
    """None if nothing rests on the play, or the member has read the warning."""
    if "warned" in request.POST:
        return None
    if not (text := warning_for(snapshot(), row.facts()["event"], row.id, new)):
        return None
    context = {"heading": _("Play {number}", number=row.id), "text": text, "action": action}
    more = {"fields": {"warned": "yes"}, "back": reverse("play", args=[row.id])}
    return render(request, "confirm.html", context | more)


def ask_before_voiding(request: Request, number: int) -> HttpResponse | None:
    require_may_change(request.actor, row := Play.objects.get(id=number))
    return _ask(request, row, None, _("Void"))


def ask_before_undoing(request: Request, number: int) -> HttpResponse | None:
    change = Change.objects.filter(id=number, kind=Kind.PLAY).first()
    row = Play.objects.filter(id=change.subject).first() if change else None
    if not (change and row and change.after.get("event")):
        return None
    club, new = snapshot(), None
    if change.before and not change.before["voided"]:
        log = checked(as_play(change.before, club.players, club.titles))
        new = log.with_titles(club.log.titles).play(0)
    return _ask(request, row, new, _("Undo"))
