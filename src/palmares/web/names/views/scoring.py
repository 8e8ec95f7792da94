"""How a title is scored, and the handicap of its first seat."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from palmares.web.core.access import Request
from palmares.web.core.pages import errors_on, posted
from palmares.web.core.snapshot import Snapshot, snapshot
from palmares.web.core.words import _, lazy_, ngettext
from palmares.web.models import Scoring, Title
from palmares.web.names.queries.scoring import LABELS, plays_that_would_turn, scoring_of
from palmares.web.names.services.titles import set_scoring


class ScoringForm(forms.Form):
    scoring = forms.ChoiceField(
        choices=[(each.value, label) for each, label in LABELS.items()], required=False
    )
    handicap = forms.FloatField(
        label=lazy_("Handicap of the first seat"),
        help_text=lazy_(
            "A factor such as 0.8 on club points. Plays recorded from now on give it to seat 1."
        ),
        required=False,
    )


def edit_scoring(request: Request, number: int) -> HttpResponse:
    title, club = Title.objects.get(id=number, same_as=None), snapshot(request.club)
    # The audit links here with the handicap that it suggests.
    handicap = request.GET.get("handicap", title.handicap)
    initial = {"scoring": scoring_of(club, title), "handicap": handicap}
    form = ScoringForm(posted(request), initial=initial)
    if form.is_valid():
        with errors_on(form):
            chosen = form.cleaned_data["scoring"]
            scoring = Scoring(chosen) if chosen else None
            set_scoring(request.actor, number, scoring, form.cleaned_data["handicap"])
            messages.success(request, _("The scoring of {title} is saved.", title=title.name))
            return redirect("title", number)
    choices = [(each.value, LABELS[each], turning_words(club, title, each)) for each in LABELS]
    context: dict[str, Any] = {"form": form, "title": title, "choices": choices}
    return render(request, "organise/scoring.html", context)


def turning_words(club: Snapshot, title: Title, scoring: Scoring) -> str:
    """Blank if this choice would change no play."""
    if not scoring.by_score:
        return ""
    count = len(plays_that_would_turn(club, title, lowest_wins=scoring == Scoring.LOWEST))
    return ngettext("{n} play would turn", "{n} plays would turn", count) if count else ""
