"""The way to a member's own page, and the choice of their player."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from palmares.errors import InputError
from palmares.web.accounts.queries.links import free_players, matches_by_name, own_player
from palmares.web.accounts.services import links
from palmares.web.core.access import Request
from palmares.web.core.pages import whole_number
from palmares.web.core.snapshot import snapshot
from palmares.web.core.wording import for_the_site


def me(request: Request) -> HttpResponse:
    member, club, error = request.member, snapshot(request.club), ""
    assert member
    if player := own_player(member, club.players):
        return redirect("player", player)
    name = request.POST.get("name", member.username)
    if request.method == "POST":
        try:
            if picked := whole_number(request.POST.get("player")):
                links.link(request.actor, member.id, picked)
            else:
                links.link_new_player(request.actor, member.id, request.POST.get("name", ""))
            return redirect("me")
        except InputError as refusal:
            error = for_the_site(refusal)
    context = {
        "matches": matches_by_name([member], club)[member.id],
        "free": free_players(club),
        "name": name,
        "error": error,
    }
    return render(request, "own_player.html", context)
