"""A leaderboard's name, and its choice of plays."""

from typing import Any

from django import forms
from django.core import signing

from palmares.plays.names import name_key
from palmares.web.boards.queries.differences import PACES, SIDES, occasion_label, occasion_words
from palmares.web.core.snapshot import Snapshot
from palmares.web.core.words import _, lazy_
from palmares.web.models import Board, Facts

_SALT = "board settings"
_TYPED = {"location": lazy_("Another location"), "event": lazy_("Another event")}


def sealed(settings: Facts) -> str:
    """A page carries the settings that it was drawn from, so that a stale one is noticed."""
    return signing.Signer(salt=_SALT).sign_object(settings, compress=True)


def unsealed(text: str | None) -> Facts | None:
    try:
        settings: Facts = signing.Signer(salt=_SALT).unsign_object(text or "")
    except signing.BadSignature:
        return None
    return settings


class Names(forms.MultipleChoiceField):
    """Any name may be sent: the last play that had it may be gone since the page was drawn."""

    widget = forms.CheckboxSelectMultiple

    def valid_value(self, value: str) -> bool:
        return True


class BoardForm(forms.Form):
    name = forms.CharField(label=lazy_("Name"))
    sides = forms.ChoiceField(
        label=lazy_("Plays that count"),
        choices=[(value, lazy_(words)) for value, words in SIDES.items()],
    )

    def __init__(self, data: Any, settings: Facts, club: Snapshot) -> None:
        main = club.titles.main
        titles = [main[number] for number in settings.get("titles", ()) if number in main]
        super().__init__(data, initial=settings | {"titles": titles})
        self.fields["titles"] = forms.TypedMultipleChoiceField(
            label=_("Titles"),
            choices=club.titles.listed(),
            coerce=int,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )
        for key in Board.OCCASIONS:
            ticked = data.getlist(key) if data else settings.get(key, [])
            choices = _offered(key, ticked, club)
            self.fields[key] = Names(label=occasion_label(key), choices=choices, required=False)
        for key, label in _TYPED.items():
            self.fields[f"other_{key}"] = forms.CharField(label=label, required=False)

    def lists(self) -> list[tuple[forms.BoundField, forms.BoundField | None]]:
        """Each list to tick, with its field for a name that no play has yet."""
        keys = ("titles", *Board.OCCASIONS)
        return [(self[key], self[f"other_{key}"] if key in _TYPED else None) for key in keys]

    def narrowed(self) -> bool:
        return any(field and field.value() for pair in self.lists() for field in pair)

    def occasions(self) -> dict[str, list[str]]:
        data = self.cleaned_data
        return {
            key: list(filter(None, [*data[key], data.get(f"other_{key}")]))
            for key in Board.OCCASIONS
        }


def _offered(key: str, ticked: list[str], club: Snapshot) -> list[tuple[str, str]]:
    if key == "pace":
        return [(pace, occasion_words(key, pace)) for pace in PACES]
    played = {name_key(name): name for name in getattr(club.log, key).values if name}
    names = played | {name_key(name): name for name in ticked}
    return [
        (name, name if known in played else _("{name} (no play yet)", name=name))
        for known, name in sorted(names.items())
    ]
