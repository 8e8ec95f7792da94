"""Stand-ins for Slack and Discord, which write and sign a command as each service documents."""

import hmac
import itertools
import json
import time
from urllib.parse import urlencode

from nacl.signing import SigningKey
from web.clubs import browser_of

_ids = itertools.count(1)


class Service:
    def post(self, body, headers):
        return browser_of().generic("POST", self.path, body, self.content_type, headers=headers)

    def send(self, user, text, request=None):
        body = self.body(user, text, request or f"request-{next(_ids)}")
        response = self.post(body, self.signed(body))
        assert response.status_code == 200
        return response.json()

    def say(self, user, text, request=None):
        return self.text_of(self.send(user, text, request))

    def link(self, user, browser):
        return browser.post(self.say(user, "link").split()[-1])


class Slack(Service):
    name, path, content_type = "slack", "/chat/slack/", "application/x-www-form-urlencoded"
    key = "an-invented-signing-secret"

    def body(self, user, text, request):
        form = {"team_id": "T1", "user_id": user, "user_name": f"name-{user}", "text": text}
        return urlencode(form | {"command": "/palmares", "trigger_id": request}).encode()

    def signed(self, body, age=0):
        sent = str(int(time.time()) - age)
        digest = hmac.new(self.key.encode(), f"v0:{sent}:".encode() + body, "sha256").hexdigest()
        return {"X-Slack-Request-Timestamp": sent, "X-Slack-Signature": f"v0={digest}"}

    def text_of(self, answer):
        assert answer["response_type"] == "ephemeral"
        return answer["text"]


class Discord(Service):
    name, path, content_type = "discord", "/chat/discord/", "application/json"
    signer = SigningKey(bytes(32))
    key = signer.verify_key.encode().hex()

    def body(self, user, text, request):
        data = {"name": "palmares", "options": [{"name": "text", "type": 3, "value": text}]}
        member = {"user": {"id": user, "username": f"name-{user}"}}
        return json.dumps({"type": 2, "id": request, "member": member, "data": data}).encode()

    def signed(self, body, age=0):
        sent = str(int(time.time()) - age)
        signature = self.signer.sign(sent.encode() + body).signature.hex()
        return {"X-Signature-Timestamp": sent, "X-Signature-Ed25519": signature}

    def text_of(self, answer):
        data = answer["data"]
        assert (answer["type"], data["flags"], data["allowed_mentions"]) == (4, 64, {"parse": []})
        assert len(data["content"]) <= 2000
        return data["content"]
