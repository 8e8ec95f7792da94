"""Rename, merge and separate players or titles, and erase a player's name."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from palmares.errors import InputError
from palmares.web.core.access import Request
from palmares.web.core.changes import kind_of
from palmares.web.core.names import Names
from palmares.web.core.pages import errors_on, form_page, posted, whole_number
from palmares.web.core.wording import for_the_site
from palmares.web.core.words import _, lazy_
from palmares.web.models import Named, Player
from palmares.web.names.queries.erasure import plan_erasure
from palmares.web.names.services import erasing, names, players

# A form may have 5,000 fields.
_MOST_MENTIONS = 4000


def edit(request: Request, number: int, model: type[Named]) -> HttpResponse:
    row = model._default_manager.get(id=number, same_as=None)
    known, kind, error = Names.load(model), kind_of(model).value, ""
    if request.method == "POST":
        try:
            return redirect(kind, _apply(request, model, number, known))
        except InputError as refusal:
            error = for_the_site(refusal)
    aliases = set(known.group(number)) - {number}
    context = {
        "row": row,
        "kind": kind,
        "error": error,
        "others": known.listed(leaving_out=[number]),
        "into": request.POST.get("into") or request.GET.get("into", ""),
        "aliases": model._default_manager.filter(id__in=aliases).order_by("key"),
    }
    return render(request, "organise/name.html", context)


def _apply(request: Request, model: type[Named], number: int, known: Names) -> int:
    """Returns the row whose page comes next."""
    data, actor = request.POST, request.actor
    if "into" in data:
        if (into := known.find(data["into"])) is None:
            raise InputError(_("Nothing is called {name}. Pick from the list.", name=data["into"]))
        names.merge(actor, model, number, into)
        number = into
    elif "separate" in data:
        if (alias := known.by_key.get(data["separate"])) is not None:
            names.separate(actor, model, alias)
    elif "left" in data and model is Player:
        players.set_left(actor, number, left=data["left"] == "yes")
    else:
        names.rename(actor, model, number, data.get("name", ""))
    messages.success(request, _("Saved."))
    return number


class NewPlayerForm(forms.Form):
    name = forms.CharField(label=lazy_("Name"))


def add_player(request: Request) -> HttpResponse:
    form = NewPlayerForm(posted(request))
    if form.is_valid():
        with errors_on(form):
            row = players.add_player(request.actor, form.cleaned_data["name"])
            return redirect("player", row.id)
    text = _("If this name was erased, adding it says that this is someone else.")
    return form_page(request, form, _("Add a player"), _("Save"), text)


def erase(request: Request, number: int) -> HttpResponse:
    player = Player.objects.get(id=number, same_as=None)
    if request.method == "POST":
        ticked = request.POST.getlist("replace")
        choices = {key: key in ticked for key in [*request.POST.get("shown", "").split(), *ticked]}
        accounts = [whole_number(each) or 0 for each in request.POST.getlist("account")]
        erasing.erase_player(request.actor, number, choices, accounts)
        messages.success(request, _("The name is erased."))
        return redirect("player", number)
    plan = plan_erasure(number)
    context = {
        "player": player,
        "plan": plan,
        "mentions": plan.mentions[:_MOST_MENTIONS],
        "more": len(plan.mentions[_MOST_MENTIONS:]),
    }
    return render(request, "organise/erase.html", context)
