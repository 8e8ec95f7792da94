"""One player's row on the form of a play."""

from typing import Any

from django import forms

from palmares.errors import InputError
from palmares.formats.typed_results import NO_SCORE, read_typed_score, score_text
from palmares.plays.kinds import Points
from palmares.plays.records import Entry
from palmares.web.core.words import _, lazy_
from palmares.web.models import Scoring
from palmares.web.names.services.names import LONGEST_NAME
from palmares.web.plays.services.storing import MOST_PLAYERS

_DECIMAL = {"inputmode": "decimal"}
_WHOLE = {"inputmode": "numeric"}


class EntryForm(forms.Form):
    """Figures are typed as text: a browser's number field drops or changes what it cannot read."""

    player = forms.CharField(label=lazy_("Player"), required=False, max_length=LONGEST_NAME)
    guest = forms.BooleanField(label=lazy_("Guest"), required=False)
    place = forms.IntegerField(label=lazy_("Place"), required=False, min_value=1)
    won = forms.BooleanField(required=False)
    score = forms.CharField(
        label=lazy_("Score"),
        required=False,
        widget=forms.TextInput({**_DECIMAL, "placeholder": lazy_("Score")}),
    )
    team = forms.CharField(label=lazy_("Team"), required=False, max_length=LONGEST_NAME)
    seat = forms.IntegerField(
        label=lazy_("Seat"), required=False, min_value=1, widget=forms.TextInput(_WHOLE)
    )
    handicap = forms.CharField(
        label=lazy_("Handicap"), required=False, widget=forms.TextInput(_DECIMAL)
    )
    experience = forms.IntegerField(
        label=lazy_("Experience"), required=False, min_value=1, widget=forms.TextInput(_WHOLE)
    )
    # These two come from imports, and are shown only where they hold something.
    note = forms.CharField(label=lazy_("Note"), required=False)
    sets = forms.CharField(label=lazy_("Sets"), required=False)

    def offered(self) -> list[forms.BoundField]:
        return [self[name] for name in ("seat", "handicap", "experience", "guest")]

    def imported(self) -> list[forms.BoundField]:
        return [self["note"], self["sets"]]

    @property
    def is_used(self) -> bool:
        return bool(str(self["player"].value() or "").strip() or self["guest"].value())

    @property
    def name(self) -> str:
        return str(self["player"].value() or "").strip() or _("Guest")

    def entry(self, old: Entry, scoring: Scoring) -> Entry:
        """Each way of scoring reads only the controls that it shows."""
        data = self.cleaned_data
        places = {Scoring.ORDER: data["place"], Scoring.WINNER: 1 if data["won"] else None}
        in_sets = scoring == Scoring.SETS
        return old._replace(
            player=self.name,
            place=places.get(scoring),
            score=None if in_sets else self._figure("score"),
            sets=() if in_sets else data["sets"],
            handicap=self._figure("handicap"),
            **{name: data[name] for name in ("guest", "team", "seat", "experience", "note")},
        )

    def _figure(self, name: str) -> float | None:
        try:
            return read_typed_score(self.cleaned_data[name])
        except InputError as error:
            raise InputError(self.about(name, str(error))) from None

    def about(self, field: str, problem: str) -> str:
        return _("{label}: {text}", label=f"{self[field].label} ({self.name})", text=problem)


# The spare rows are for browsers without scripts. The script takes them away.
EntryForms = forms.formset_factory(
    EntryForm, extra=4, max_num=MOST_PLAYERS, absolute_max=MOST_PLAYERS, validate_max=True
)


def initial_row(entry: Entry, scoring: Scoring | None, *, stored: bool) -> dict[str, Any]:
    row: dict[str, Any] = entry._asdict()
    row |= {"won": entry.place == 1, "sets": Points().cell(entry.sets)}
    for name in ("score", "handicap"):
        row[name] = "" if row[name] is None else score_text(row[name])
    if stored and scoring and scoring.by_score and entry.score is None:
        row["score"] = NO_SCORE
    if scoring == Scoring.SETS:
        row |= {"score": "", "sets": ""}
    if scoring not in (Scoring.ORDER, Scoring.WINNER):
        row |= {"place": None, "won": False}
    return row
