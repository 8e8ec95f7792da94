"""Two ratings and a result. It reads nothing of the club's, so it is open to all."""

from functools import cache

from django import forms
from django.http import HttpResponse
from django.shortcuts import render

from palmares.analysis.predict.duel import duel
from palmares.rules.loading import preset, preset_names
from palmares.web.core.access import Request
from palmares.web.core.pages import errors_on
from palmares.web.core.words import lazy_


@cache
def _presets() -> list[tuple[str, str]]:
    return [(name, name) for name in preset_names() if preset(name).system.abilities.start]


class DuelForm(forms.Form):
    first = forms.FloatField(label=lazy_("Player 1's rating"), initial=2300)
    second = forms.FloatField(label=lazy_("Player 2's rating"), initial=1800)
    winner = forms.TypedChoiceField(
        label=lazy_("Result"),
        choices=[(1, lazy_("1 wins")), (0, lazy_("Draw")), (2, lazy_("2 wins"))],
        coerce=int,
        initial=1,
    )
    rules = forms.ChoiceField(label=lazy_("Rules"), choices=_presets, initial="elo")
    first_plays = forms.IntegerField(
        label=lazy_("Player 1's earlier games"), min_value=0, max_value=10**6, required=False
    )
    second_plays = forms.IntegerField(
        label=lazy_("Player 2's earlier games"), min_value=0, max_value=10**6, required=False
    )


def calculator(request: Request) -> HttpResponse:
    form, result = DuelForm(request.GET if "first" in request.GET else None), None
    if form.is_valid():
        with errors_on(form):
            data = form.cleaned_data
            plays = data["first_plays"] or 0, data["second_plays"] or 0
            rules = preset(data["rules"])
            result = duel(data["first"], data["second"], data["winner"], rules, plays=plays)
    return render(request, "calculator.html", {"form": form, "result": result})
