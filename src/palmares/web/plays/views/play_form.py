"""The form on which a play is recorded or corrected."""

import datetime
import secrets
from enum import StrEnum
from functools import cached_property
from typing import Any

from django import forms

from palmares import language
from palmares.errors import InputError
from palmares.plays.dates import Precision, parse_moment
from palmares.plays.kinds import Points
from palmares.plays.names import name_key
from palmares.plays.reasons import Reason
from palmares.plays.records import Entry, Play
from palmares.web.core.pages import as_typed
from palmares.web.core.words import _, lazy_
from palmares.web.names.services.names import LONGEST_NAME
from palmares.web.plays.services.storing import MOST_PLAYERS

_WORKED_OUT = (Reason.SOLO, Reason.NO_RESULT, Reason.NO_PLAYERS)
_OFFERED = (Reason.UNFINISHED.words, Reason.FORFEIT.words, Reason.IGNORED.words)
# Each row repeats its lists. Beyond these it shows its own value, and the script adds places.
_MOST_OPTIONS = 16
_FIGURES = ("score", "seat", "handicap", "experience")


class Mode(StrEnum):
    ORDER = "order"
    WINNER = "winner"
    SCORES = "scores"
    TOGETHER = "together"


def mode_of(play: Play) -> Mode:
    """How a stored play was written down."""
    places = {entry.place for entry in play.entries}
    if play.reason == Reason.COOPERATIVE and len(places) == 1:
        return Mode.TOGETHER
    if places == {None} and any(entry.score is not None for entry in play.entries):
        return Mode.SCORES
    return Mode.WINNER if places == {1, None} else Mode.ORDER


class EntryForm(forms.Form):
    player = forms.CharField(required=False, max_length=LONGEST_NAME)
    guest = forms.BooleanField(required=False)
    place = forms.IntegerField(required=False, min_value=1)
    won = forms.BooleanField(required=False)
    score = forms.FloatField(
        required=False, widget=forms.NumberInput({"placeholder": lazy_("Score")})
    )
    team = forms.CharField(required=False, max_length=LONGEST_NAME)
    seat = forms.IntegerField(required=False, min_value=1)
    handicap = forms.FloatField(required=False, min_value=0)
    experience = forms.IntegerField(required=False, min_value=1)
    note = forms.CharField(required=False)
    sets = forms.CharField(required=False, widget=forms.TextInput({"placeholder": "11 9 11"}))


# The spare rows are for browsers without scripts. The script takes them away.
EntryForms = forms.formset_factory(
    EntryForm, extra=4, max_num=MOST_PLAYERS, absolute_max=MOST_PLAYERS, validate_max=True
)


class PlayForm(forms.Form):
    game = forms.CharField(label=lazy_("Title"), required=False, max_length=LONGEST_NAME)
    mode = forms.ChoiceField(
        choices=[
            (Mode.ORDER.value, lazy_("Order")),
            (Mode.WINNER.value, lazy_("Winner")),
            (Mode.SCORES.value, lazy_("Scores")),
            (Mode.TOGETHER.value, lazy_("Co-op")),
        ]
    )
    together = forms.ChoiceField(
        choices=[("won", lazy_("Everyone won")), ("lost", lazy_("Everyone lost"))], required=False
    )
    date = forms.DateField(
        label=lazy_("Date"), required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )
    time = forms.TimeField(
        label=lazy_("Time"), required=False, widget=forms.TimeInput({"type": "time"}, "%H:%M:%S")
    )
    unrated = forms.ChoiceField(label=lazy_("Does it count?"), required=False)
    key = forms.CharField(widget=forms.HiddenInput, required=False)
    revision = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, start: Play, mode: Mode, revision: int | None = None) -> None:
        """`start` fills the form in. It also gives the date, if the field is left empty."""
        self.start = start
        together = mode == Mode.TOGETHER
        reason = "" if together or start.reason in _WORKED_OUT else start.unrated
        initial = {
            "game": start.game,
            "mode": mode.value,
            "unrated": reason,
            "key": secrets.token_urlsafe(12),
            "revision": revision,
            **_day_and_time(start),
        }
        if together and revision is not None:
            initial["together"] = "won" if start.entries[0].place else "lost"
        super().__init__(data, initial=initial)
        offered = dict.fromkeys(filter(None, (*_OFFERED, reason)))
        self.fields["unrated"].choices = [  # type: ignore[attr-defined]
            ("", _("Yes")),
            *((each, _("No: {reason}", reason=language._(each))) for each in offered),
        ]
        rows = [
            as_typed(entry._asdict())
            | {"won": mode == Mode.WINNER and entry.place == 1, "sets": Points().cell(entry.sets)}
            for entry in start.entries
        ]
        self.entries = EntryForms(data, prefix="row", initial=None if data else rows)

    def is_valid(self) -> bool:
        return super().is_valid() and self.entries.is_valid()

    @cached_property
    def teams(self) -> list[str]:
        used = (form["team"].value() for form in self.entries)
        return list(dict.fromkeys([*"ABCDEFGH", *filter(None, used)]))[:_MOST_OPTIONS]

    @cached_property
    def places(self) -> list[str]:
        return [str(place) for place in range(1, min(len(self.entries.forms), _MOST_OPTIONS) + 1)]

    def detailed(self) -> bool:
        """Whether anything is filled in among the fields that are folded away at first."""
        shown = ["score"] if self["mode"].value() == Mode.SCORES else []
        folded = [name for name in ("team", "sets", *_FIGURES) if name not in shown]
        fields = [self["time"], self["unrated"], *(row[n] for row in self.entries for n in folded)]
        return any(field.value() not in (None, "") for field in fields)

    def play(self) -> Play:
        data, mode = self.cleaned_data, Mode(self.cleaned_data["mode"])
        rows = [row for row in self.entries.cleaned_data if row.get("player") or row.get("guest")]
        entries = [self._entry(row, mode) for row in rows]
        if not entries:
            raise InputError(_("Add the players first."))
        unrated = data["unrated"] or (Reason.COOPERATIVE.words if mode == Mode.TOGETHER else "")
        if mode == Mode.TOGETHER and not data["together"]:
            raise InputError(_("Say whether everyone won or lost."))
        decided = [entry.score if mode == Mode.SCORES else entry.place for entry in entries]
        excused = len(entries) == 1 or unrated or self.start.reason == Reason.NO_RESULT
        if set(decided) == {None} and not excused and not any(entry.sets for entry in entries):
            raise InputError(_("Say who won: by the order, the winner or the scores."))
        date = data["date"] or self.start.date
        if data["date"] and data["time"]:
            date = datetime.datetime.combine(data["date"], data["time"])
        # Details that the form has no input for stay as they are.
        return self.start._replace(entries=entries, date=date, game=data["game"], unrated=unrated)

    def _entry(self, row: dict[str, Any], mode: Mode) -> Entry:
        place = {
            Mode.ORDER: row["place"],
            Mode.WINNER: 1 if row["won"] else None,
            Mode.SCORES: None,
            Mode.TOGETHER: 1 if self.cleaned_data["together"] == "won" else None,
        }[mode]
        facts = {name: row[name] for name in (*_FIGURES, "team", "guest", "note")}
        if any(key.endswith("-sets") for key in self.data):
            facts["sets"] = row["sets"]
        name = row["player"] or _("Guest")
        own = (each for each in self.start.entries if name_key(each.player) == name_key(name))
        return next(own, Entry(name))._replace(player=name, place=place, **facts)


def _day_and_time(play: Play) -> dict[str, Any]:
    _moment, precision = parse_moment(play.date)
    if precision < Precision.DAY:
        return {}
    moment = datetime.datetime.fromisoformat(str(play.date))
    return {"date": moment.date(), "time": moment.time() if precision == Precision.TIME else None}
