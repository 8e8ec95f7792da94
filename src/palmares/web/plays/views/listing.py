"""The list of plays, and its filters."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import render

from palmares.web.core.access import Request
from palmares.web.core.names import Names
from palmares.web.core.pages import page_of, whole_number
from palmares.web.core.snapshot import Snapshot, snapshot
from palmares.web.core.words import date_text, lazy_
from palmares.web.plays.queries.listing import listed_plays
from palmares.web.plays.queries.summaries import summary_at

_PLAYS_PER_PAGE = 30


class NameField(forms.ChoiceField):
    """Takes the id of a player or a title, also a merged one, and gives today's name."""

    names: Names

    def offer(self, names: Names) -> None:
        self.names, self.choices = names, [("", "–"), *names.listed()]

    def prepare_value(self, value: Any) -> Any:
        return self.names.main.get(whole_number(value) or 0, value)

    def clean(self, value: Any) -> str:
        return self.names.name(whole_number(super().clean(self.prepare_value(value))))


def _day(label: Any) -> forms.DateField:
    return forms.DateField(label=label, required=False, widget=forms.DateInput({"type": "date"}))


class PlayFilters(forms.Form):
    player = NameField(label=lazy_("Player"), required=False)
    rival = NameField(label=lazy_("Opponent"), required=False)
    title = NameField(label=lazy_("Title"), required=False)
    since = _day(lazy_("From this day"))
    until = _day(lazy_("Up to this day"))
    on_hold = forms.BooleanField(label=lazy_("Disputed or unconfirmed"), required=False)

    def __init__(self, data: Any, club: Snapshot) -> None:
        super().__init__(data)
        for name, field in self.fields.items():
            if isinstance(field, NameField):
                field.offer(club.titles if name == "title" else club.players)

    def in_words(self) -> list[str]:
        data = self.cleaned_data
        days = [date_text(data[key]) if data.get(key) else "…" for key in ("since", "until")]
        words = [
            " – ".join(filter(None, (data.get("player"), data.get("rival")))),
            data.get("title"),
            " – ".join(days) if data.get("since") or data.get("until") else "",
            self.fields["on_hold"].label if data.get("on_hold") else "",
        ]
        return [str(each) for each in words if each]


def log(request: Request) -> HttpResponse:
    club = snapshot(request.club)
    form = PlayFilters(request.GET, club)
    chosen: Any = listed_plays(club.log, **form.cleaned_data) if form.is_valid() else []
    page = page_of(request, chosen, _PLAYS_PER_PAGE)
    context = {
        "form": form,
        "about": form.in_words(),
        "page": page,
        "plays": [summary_at(club.log, int(at)) for at in page],
        "empty": not len(club.log),
    }
    return render(request, "plays.html", context)
