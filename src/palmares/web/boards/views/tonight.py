"""Chances, stakes and fair teams or tables for those present."""

from typing import Any, NamedTuple
from urllib.parse import urlencode

from django import forms
from django.http import HttpResponse
from django.shortcuts import render

from palmares.analysis.predict.balance import MAX_PLAYERS, balance
from palmares.analysis.predict.predict import Prediction, predict
from palmares.errors import InputError
from palmares.plays.names import name_key, split_names, tidy
from palmares.web.boards.queries.board_view import BoardView
from palmares.web.boards.queries.tables import Scope
from palmares.web.core.access import Request
from palmares.web.core.jobs import result_of
from palmares.web.core.pages import errors_on
from palmares.web.core.snapshot import Snapshot
from palmares.web.core.wording import for_the_site
from palmares.web.core.words import _, lazy_

_RECENT = 24


class Evening(NamedTuple):
    players: tuple[str, ...]
    game: str | None
    split: str
    groups: int


class TonightForm(forms.Form):
    others = forms.CharField(
        label=lazy_("Anyone else"), help_text=lazy_("Names, with commas between."), required=False
    )
    game = forms.ChoiceField(label=lazy_("Title"), required=False)
    split = forms.ChoiceField(
        label=lazy_("Arrange them"),
        choices=[
            ("together", lazy_("All in one play")),
            ("teams", lazy_("In balanced teams")),
            ("tables", lazy_("At tables of close opponents")),
        ],
    )
    groups = forms.IntegerField(
        label=lazy_("How many teams or tables"), initial=2, min_value=2, required=False
    )

    def __init__(self, data: Any, club: Snapshot) -> None:
        super().__init__(data)
        self.club = club
        titles = [(name, name) for _number, name in club.titles.listed()]
        self.fields["game"].choices = [("", _("Any title")), *titles]  # type: ignore[attr-defined]

    def evening(self, ticked: list[str]) -> Evening:
        data = self.cleaned_data
        typed = split_names(data["others"], self.club.players.find)
        names = map(self.club.players.current, map(tidy, [*ticked, *typed]))
        players = tuple({name_key(name): name for name in names if name}.values())
        if not 2 <= len(players) <= MAX_PLAYERS:
            raise InputError(_("Pick from 2 to {limit} players.", limit=MAX_PLAYERS))
        return Evening(players, data["game"] or None, data["split"], data["groups"] or 2)


def tonight(request: Request) -> HttpResponse:
    view, ticked = BoardView.of(request), request.GET.getlist("player")
    form = TonightForm(request.GET if "split" in request.GET else None, view.club)
    offered = sorted({*view.club.recent_players(_RECENT), *ticked}, key=str.casefold)
    context = {"view": view, "form": form, "offered": offered, "ticked": ticked}
    if form.is_valid():
        with errors_on(form):
            evening, scope = form.evening(ticked), view.scope
            group = ("tonight", scope.rules.system_name)
            tables = result_of(
                group, (scope, evening), view.club, lambda club: _plan(club, scope, evening)
            )
            context["tables"] = [(table, _record_query(table, evening)) for table in tables]
            notices = (for_the_site(notice) for table in tables for notice in table.notices)
            context["notices"] = list(dict.fromkeys(notices))
    return render(request, "tonight.html", context)


def _plan(club: Snapshot, scope: Scope, evening: Evening) -> list[Prediction]:
    log, rules, game = scope.current_log(club), scope.rules, evening.game
    start = scope.start(club)
    plays = [[[player] for player in evening.players]]
    if evening.split != "together":
        groups: dict[str, Any] = {evening.split: evening.groups}
        split = balance(log, evening.players, rules, game=game, start=start, **groups)
        plays = [[side.players for side in table.sides] for table in split.tables]
    return [predict(log, sides, rules, game=game, start=start) for sides in plays]


def _record_query(table: Prediction, evening: Evening) -> str:
    pairs = [("game", evening.game or "")]
    for number, side in enumerate(table.sides):
        team = chr(ord("A") + number % 26) * (1 + number // 26) if len(side.players) > 1 else ""
        for player in side.players:
            pairs += [("player", player), ("team", team)]
    return urlencode(pairs)
