"""Discord's command: https://discord.com/developers/docs/interactions/receiving-and-responding"""

import re
import time

from django.http import HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from pydantic import BaseModel, ValidationError

from palmares.web.core.access import Request
from palmares.web.core.pages import full_address
from palmares.web.integrations.chat.answering import Call
from palmares.web.integrations.chat.deadline import Attempt, Reply
from palmares.web.integrations.services.chat_keys import key_of
from palmares.web.integrations.services.chat_links import Caller
from palmares.web.models import ChatService

SERVICE = ChatService.Name.DISCORD.value
_PING, _COMMAND = 1, 2
_PONG, _MESSAGE = 1, 4
_EPHEMERAL = 1 << 6
_LONGEST_MESSAGE = 2000
_OLDEST_SECONDS = 300
"""Discord names no limit. This is Slack's."""
_MARKDOWN = re.compile(r"[\\*_~`|<>\[\]]|^[#-]", re.MULTILINE)


class _User(BaseModel):
    id: str
    username: str = ""


class _Member(BaseModel):
    user: _User


class _Option(BaseModel):
    value: str = ""


class _Resolved(BaseModel):
    users: dict[str, _User] = {}


class _Data(BaseModel):
    options: list[_Option] = []
    resolved: _Resolved = _Resolved()

    @property
    def text(self) -> str:
        """With a name in each mention, as Slack writes them, where Discord has sent one."""
        text = " ".join(option.value for option in self.options)
        for user in self.resolved.users.values():
            text = text.replace(f"<@{user.id}>", f"<@{user.id}|{user.username}>")
        return text


class _Interaction(BaseModel):
    type: int
    id: str = ""
    member: _Member | None = None
    """On a server. In a direct message, there is a `user` instead."""
    user: _User | None = None
    data: _Data = _Data()


@csrf_exempt
def command(request: Request) -> HttpResponse:
    attempt = Attempt()
    if not _is_signed(request):
        return HttpResponse(status=401)
    try:
        sent = _Interaction.model_validate_json(request.body)
    except ValidationError:
        return HttpResponse(status=400)
    if sent.type == _PING:
        return JsonResponse({"type": _PONG})
    user = sent.member.user if sent.member else sent.user
    if sent.type != _COMMAND or not (user and sent.id):
        return HttpResponse(status=400)
    caller = Caller(SERVICE, "", user.id, user.username)
    call = Call(caller, sent.data.text, sent.id, full_address(request, "/")[:-1])
    return JsonResponse({"type": _MESSAGE, "data": _message(attempt.run(call.answer))})


def _is_signed(request: Request) -> bool:
    from nacl.exceptions import BadSignatureError
    from nacl.signing import VerifyKey

    if not (key := key_of(SERVICE)):
        return False
    sent = request.headers.get("X-Signature-Timestamp", "")
    try:
        signature = bytes.fromhex(request.headers.get("X-Signature-Ed25519", ""))
        VerifyKey(bytes.fromhex(key)).verify(sent.encode() + request.body, signature)
        return abs(int(time.time()) - int(sent)) <= _OLDEST_SECONDS
    except (BadSignatureError, ValueError):
        return False


def _message(reply: Reply) -> dict[str, object]:
    """Only the caller sees it, and it notifies nobody."""
    text, room = _MARKDOWN.sub(r"\\\g<0>", reply.text), _LONGEST_MESSAGE - len(reply.link) - 2
    if len(text) > room:
        text = f"{text[:room]}…"
    content = "\n".join(filter(None, [text, reply.link]))
    return {"content": content, "flags": _EPHEMERAL, "allowed_mentions": {"parse": []}}
