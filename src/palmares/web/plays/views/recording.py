"""Record a play, or correct one."""

from itertools import zip_longest

import numpy as np
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from palmares.plays import records
from palmares.web.core.access import Request
from palmares.web.core.changes import Conflict
from palmares.web.core.pages import errors_on, posted, whole_number
from palmares.web.core.snapshot import Snapshot, snapshot
from palmares.web.core.words import _
from palmares.web.models import Play
from palmares.web.plays.queries.summaries import summarise
from palmares.web.plays.services import plays
from palmares.web.plays.services.storing import as_play, require_few_enough, sides_of
from palmares.web.plays.views.play_form import Mode, PlayForm, mode_of

_RECENT_TITLES = 6
_RECENT_PLAYERS = 14


def record(request: Request) -> HttpResponse:
    today = request.club.today()
    start, mode = _suggested(request)
    require_few_enough(start)
    form = PlayForm(posted(request), start._replace(date=today), mode)
    if form.is_valid():
        with errors_on(form):
            play = form.play()
            # With the play in the key, going back and sending another one is no double tap.
            key = form.cleaned_data["key"] and f"{form.cleaned_data['key']} {play}"
            row = plays.record(request.actor, play, key)
            if row.revision > request.club.revision:
                messages.success(request, _("The play is recorded."))
            else:
                text = _("This play was recorded already. For a rematch, use “Play again”.")
                messages.warning(request, text)
            return redirect("play", row.id)
    return _shown(request, form)


def _suggested(request: Request) -> tuple[records.Play, Mode]:
    """The same table again, or one from tonight's page. Its result is left blank."""
    if again := whole_number(request.GET.get("again")):
        club = snapshot(request.club)
        last = as_play(Play.objects.get(id=again).facts(), club.players, club.titles)
        entries = [records.Entry(e.player, team=e.team, guest=e.guest) for e in last.entries]
        two_sides = mode_of(last) == Mode.ORDER and len(sides_of(last)) == 2
        return records.Play(entries, game=last.game), Mode.WINNER if two_sides else mode_of(last)
    pairs = zip_longest(request.GET.getlist("player"), request.GET.getlist("team"), fillvalue="")
    entries = [records.Entry(player, team=team) for player, team in pairs]
    return records.Play(entries, game=request.GET.get("game", "")), Mode.ORDER


def correct(request: Request, number: int) -> HttpResponse:
    row, club = Play.objects.get(id=number), snapshot()
    plays.require_may_change(request.actor, row)
    stored = as_play(row.facts(), club.players, club.titles)
    require_few_enough(stored)
    data = request.POST.copy() if request.method == "POST" else None
    form = PlayForm(data, stored, mode_of(stored), row.revision)
    theirs = None
    if data and form.is_valid():
        with errors_on(form):
            try:
                plays.correct(request.actor, number, form.play(), form.cleaned_data["revision"])
            except Conflict:
                # Their version is now in view, so sending the form again is a choice.
                theirs, data["revision"] = summarise(number, stored), str(row.revision)
                raise
            messages.success(request, _("Corrected. Every table has been worked out again."))
            return redirect("play", number)
    return _shown(request, form, number=number, theirs=theirs)


def _shown(request: Request, form: PlayForm, **more: object) -> HttpResponse:
    club = snapshot(request.club)
    recent = club.recent_titles(_RECENT_TITLES)
    context = {
        "form": form,
        "recent_titles": [(name, _usual_mode(club, name)) for name in recent],
        "recent_players": sorted(club.recent_players(_RECENT_PLAYERS), key=str.casefold),
        "all_titles": club.titles.listed(),
        "all_players": club.roster,
    }
    return render(request, "record.html", context | more)


def _usual_mode(club: Snapshot, title: str) -> Mode:
    """How this title's last play was written down."""
    log = club.log
    at = int(np.flatnonzero(log.game == log.find_title(title))[-1])
    return Mode.SCORES if log.by_score[at] and log.rated[at] else mode_of(log.play(at))
