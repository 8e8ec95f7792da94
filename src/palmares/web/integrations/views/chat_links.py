"""The pages on which a member links a chat user to their account, and unlinks it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from palmares.web.core import errors
from palmares.web.core.access import Request
from palmares.web.core.pages import whole_number
from palmares.web.core.words import _
from palmares.web.integrations.services import chat_links
from palmares.web.models import ChatService


def open_link(request: Request, secret: str) -> HttpResponse:
    """Opening it changes nothing: it may have come from someone else."""
    assert request.member
    if (caller := chat_links.caller_of(secret)) is None:
        text = _("This link has been used, or has expired. Ask for a new one.")
        return errors.notice(request, 404, _("Not found"), text)
    if request.method == "POST":
        chat_links.link(request.actor, secret)
        messages.success(request, _("The chat is linked. Send your command there again."))
        return redirect("chat" if request.member.player_id else "me")
    text = _(
        "{user} on {service} will read the club and record plays as {account}. "
        "Go on only if that is you, and you have just typed /palmares yourself.",
        user=f"@{caller.name or caller.user}",
        service=ChatService.Name(caller.service).label,
        account=request.member.username,
    )
    context = {"heading": _("Link your chat"), "text": text, "action": _("This is me"), "back": "/"}
    return render(request, "confirm.html", context)


def listing(request: Request) -> HttpResponse:
    if request.method == "POST":
        chat_links.unlink(request.actor, whole_number(request.POST.get("unlink")) or 0)
        return redirect("chat")
    context = {"links": chat_links.links_of(request.actor), "set_up": ChatService.objects.exists()}
    return render(request, "chat.html", context)
