"""Slack's slash command: https://docs.slack.dev/interactivity/implementing-slash-commands"""

import re
from hashlib import sha256
from xml.sax.saxutils import escape, unescape

from django.http import HttpResponse, JsonResponse, QueryDict
from django.views.decorators.csrf import csrf_exempt

from palmares.web.core.access import Request
from palmares.web.core.pages import full_address
from palmares.web.integrations.chat.answering import Call
from palmares.web.integrations.chat.deadline import Attempt, Reply
from palmares.web.integrations.services.chat_keys import key_of
from palmares.web.integrations.services.chat_links import Caller
from palmares.web.models import ChatService

SERVICE = ChatService.Name.SLACK.value
# Slack makes a link of a name such as "Agar.io", and a mention of "@here" or "#general".
_MARKED = re.compile(r"<(?:!(here|channel|everyone)(?:\|[^>]*)?|(#)?[^@|>][^|>]*\|([^>]*))>")


@csrf_exempt
def command(request: Request) -> HttpResponse:
    attempt = Attempt()
    if not _is_signed(request):
        # Slack checks the certificate with a request that it may not sign.
        return HttpResponse(status=200 if request.POST.get("ssl_check") == "1" else 401)
    form = QueryDict(request.body)
    if form.get("ssl_check"):
        return HttpResponse()
    # In an organisation of several workspaces, a user has one id for all.
    workspace = form.get("enterprise_id") or form.get("team_id", "")
    caller = Caller(SERVICE, workspace, form.get("user_id", ""), form.get("user_name", ""))
    if not caller.user:
        return HttpResponse(status=400)
    asked = form.get("trigger_id") or sha256(request.body).hexdigest()
    call = Call(caller, _as_typed(form.get("text", "")), asked, full_address(request, "/")[:-1])
    return JsonResponse(_message(attempt.run(call.answer)))


def _is_signed(request: Request) -> bool:
    """The verifier also refuses a request that is over five minutes old."""
    from slack_sdk.signature import SignatureVerifier

    if not (secret := key_of(SERVICE)):
        return False
    try:
        return SignatureVerifier(secret).is_valid_request(request.body, request.headers)
    except (ValueError, TypeError, OverflowError):
        return False


def _as_typed(text: str) -> str:
    def plain(marked: re.Match[str]) -> str:
        return f"@{marked[1]}" if marked[1] else (marked[2] or "") + marked[3]

    return unescape(_MARKED.sub(plain, text))


def _message(reply: Reply) -> dict[str, object]:
    """Only the caller sees it. Without < and >, no text can be a mention or hide a link."""
    text = "\n".join(filter(None, [escape(reply.text), reply.link]))
    # Formatting makes the link clickable, but it cannot be escaped in a name.
    formatted = bool(reply.link) and not re.search("[*_~`]", reply.text)
    return {"response_type": "ephemeral", "text": text, "mrkdwn": formatted}
