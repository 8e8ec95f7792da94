"""The organiser's pages for the wall."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render

from palmares.web.accounts.views.secrets import redirect_to_secret
from palmares.web.boards.queries.tables import boards
from palmares.web.core.access import Request
from palmares.web.core.pages import errors_on, posted
from palmares.web.core.words import lazy_
from palmares.web.integrations.queries.slides import Choice
from palmares.web.integrations.services import displays
from palmares.web.models import Display


class DisplayForm(forms.Form):
    name = forms.CharField(label=lazy_("Where is the screen?"))
    boards = forms.TypedMultipleChoiceField(
        label=lazy_("Leaderboards"), coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )
    results = forms.BooleanField(
        label=lazy_("Latest results"),
        help_text=lazy_("Those of the ticked leaderboards. If none is ticked, the whole club's."),
        required=False,
    )
    pairings = forms.BooleanField(label=lazy_("The pairings of events under way"), required=False)
    qr = forms.BooleanField(label=lazy_("A QR code to record a play"), required=False)

    def __init__(self, data: Any, name: str, choice: Choice) -> None:
        super().__init__(data, initial=choice._asdict() | {"name": name})
        field: Any = self.fields["boards"]
        field.choices = [(board.id, board.name) for board in boards()]

    def chosen(self) -> tuple[str, Choice]:
        data = self.cleaned_data
        choice = Choice(tuple(data["boards"]), data["results"], data["pairings"], data["qr"])
        return data["name"], choice


def listing(request: Request) -> HttpResponse:
    first = tuple(board.id for board in boards()[:1])
    form = DisplayForm(posted(request), "", Choice(first, results=True, pairings=True, qr=True))
    if form.is_valid():
        with errors_on(form):
            return redirect_to_secret(request, displays.add_display(request.actor, *form.chosen()))
    context = {"form": form, "displays": Display.objects.order_by("id")}
    return render(request, "organise/displays.html", context)


def change(request: Request, number: int) -> HttpResponse:
    display = Display.objects.get(id=number)
    form = DisplayForm(posted(request), display.name, Choice.of(display))
    if form.is_valid():
        with errors_on(form):
            displays.change_display(request.actor, number, *form.chosen())
            return redirect("displays")
    return render(request, "organise/displays.html", {"form": form, "changing": display})


def revoke(request: Request, number: int) -> HttpResponse:
    displays.revoke_display(request.actor, number)
    return redirect("displays")
