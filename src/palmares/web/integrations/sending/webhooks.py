"""Send JSON, signed as Standard Webhooks says."""

import base64
import json
import secrets
from datetime import datetime
from typing import Any

from django.utils import timezone

from palmares.web.integrations.sending.attempts import ANSWER_SECONDS, CONNECT_SECONDS


def new_secret() -> str:
    return "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()


def call(address: str, secret: str, key: str, topic: str, at: datetime, data: Any) -> bool:
    """Each attempt is signed afresh, because receivers refuse an old signature."""
    import requests
    from standardwebhooks import Webhook

    body = json.dumps({"type": topic, "timestamp": at.isoformat(), "data": data})
    now = timezone.now()
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "Palmares",
        "webhook-id": key,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(secret).sign(key, now, body),
    }
    # As a stream, so that the answer's body is never read, however large it is.
    with requests.post(
        address,
        body.encode(),
        headers=headers,
        timeout=(CONNECT_SECONDS, ANSWER_SECONDS),
        allow_redirects=False,
        stream=True,
    ) as response:
        return 200 <= response.status_code < 300
