"""Chances, stakes and fair teams or tables for those present."""

from typing import Any
from urllib.parse import urlencode

from django import forms
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render

from palmares.analysis.predict.balance import MAX_PLAYERS, balance
from palmares.analysis.predict.predict import Prediction, predict
from palmares.errors import InputError
from palmares.plays.names import name_key, split_names, tidy
from palmares.standings.seasons import Season
from palmares.web.boards.queries.board_view import BoardView
from palmares.web.boards.queries.tables import Scope
from palmares.web.boards.views.evenings import COOKIE, Evening, Tables, remember, remembered
from palmares.web.core.access import Request
from palmares.web.core.jobs import result_of
from palmares.web.core.pages import errors_on
from palmares.web.core.snapshot import Snapshot
from palmares.web.core.wording import for_the_site
from palmares.web.core.words import _, lazy_

_RECENT = 24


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
    if "clear" in request.GET:
        response: HttpResponse = redirect("tonight")
        response.delete_cookie(COOKIE)
        return response
    view = BoardView.of(request)
    kept = remembered(request, view.club.players)
    data = request.GET if "split" in request.GET else kept and _as_form_data(kept)
    form, ticked = TonightForm(data, view.club), (data or request.GET).getlist("player")
    offered = sorted({*view.club.recent_players(_RECENT), *ticked}, key=str.casefold)
    context = {"view": view, "form": form, "offered": offered, "ticked": ticked}
    if form.is_valid():
        with errors_on(form):
            evening, scope = form.evening(ticked), view.scope
            if kept and kept.asks_the_same(evening) and "afresh" not in request.GET:
                evening = kept
            season = view.calendar.default(view.club.log)
            group = ("tonight", scope.rules.system_name)
            evening, tables = result_of(
                group, (scope, evening), view.club, lambda club: _plan(club, scope, season, evening)
            )
            context["tables"] = [(table, _record_query(table, evening)) for table in tables]
            notices = (for_the_site(notice) for table in tables for notice in table.notices)
            context["notices"] = list(dict.fromkeys(notices))
            context["event_query"] = _event_query(tables, evening, view)
            context["arranged"] = evening.split != "together"
            if "afresh" in request.GET:
                # Going back to this address would arrange the players once more.
                query = request.GET.copy()
                del query["afresh"]
                response = redirect(f"{request.path}?{query.urlencode()}#outcome")
            else:
                response = render(request, "tonight.html", context)
            remember(request, response, evening, view.club.players)
            return response
    return render(request, "tonight.html", context)


def _as_form_data(evening: Evening) -> QueryDict:
    fields = {"player": evening.players, "game": evening.game or ""}
    more = {"split": evening.split, "groups": evening.groups}
    return QueryDict(urlencode(fields | more, doseq=True))


def _plan(
    club: Snapshot, scope: Scope, season: Season | None, evening: Evening
) -> tuple[Evening, list[Prediction]]:
    """The evening with its tables, and the chances at each under today's ratings."""
    log, rules, game = scope.current_log(club, season), scope.rules, evening.game
    start, players = scope.start(club), evening.players
    tables: Tables = evening.tables or (tuple((at,) for at in range(len(players))),)
    if not evening.tables and evening.split != "together":
        groups: dict[str, Any] = {evening.split: evening.groups}
        split = balance(log, players, rules, game=game, start=start, **groups)
        position = {name_key(name): at for at, name in enumerate(players)}
        tables = tuple(
            tuple(tuple(position[name_key(name)] for name in side.players) for side in table.sides)
            for table in split.tables
        )
    plays = [[[players[at] for at in side] for side in table] for table in tables]
    chances = [predict(log, sides, rules, game=game, start=start) for sides in plays]
    return evening._replace(tables=tables), chances


def _record_query(table: Prediction, evening: Evening) -> str:
    pairs = [("game", evening.game or "")]
    for number, side in enumerate(table.sides):
        team = chr(ord("A") + number % 26) * (1 + number // 26) if len(side.players) > 1 else ""
        for player in side.players:
            pairs += [("player", player), ("team", team)]
    return urlencode(pairs)


def _event_query(tables: list[Prediction], evening: Evening, view: BoardView) -> str:
    """For a new event with those present, or with their balanced teams."""
    sides = [side.players for table in tables for side in table.sides]
    teams = "\n".join(" + ".join(side) for side in sides if len(side) > 1)
    alone = [side[0] for side in sides if len(side) == 1]
    about = {"game": evening.game or "", "board": view.board.id if view.board else ""}
    return urlencode(about | {"player": alone, "others": teams}, doseq=True)
