"""Send one piece of news to one destination, and note how that went."""

import logging
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple
from uuid import UUID

from django.utils import timezone

from palmares.web.core.sealing import unseal
from palmares.web.integrations.sending import announcing, webhooks
from palmares.web.integrations.sending.attempts import Outcome, attempt
from palmares.web.models import Destination, Failure

log = logging.getLogger(__name__)


class News(NamedTuple):
    data: dict[str, Any]
    """For programs."""
    lines: list[str]
    """For people."""


def send(destination: Destination, key: UUID, topic: str, at: datetime, news: News) -> Outcome:
    if (address := unseal(destination.sealed_address)) is None:
        return Outcome(Failure.LOST)
    if destination.kind == Destination.Kind.ANNOUNCEMENT:
        return attempt(partial(announcing.announce, address, news.lines))
    secret = unseal(destination.sealed_secret) or ""
    return attempt(partial(webhooks.call, address, secret, f"msg_{key.hex}", topic, at, news.data))


def note_outcome(destination: Destination, outcome: Outcome) -> None:
    """The log gets a line when a destination begins to fail, and not for each attempt."""
    if outcome.failure and not destination.failure:
        cause = outcome.status or outcome.failure
        log.warning("Sending to %s %s failed: %s", destination.kind, destination.id, cause)
    row = Destination.objects.filter(id=destination.id)
    row.update(tried_at=timezone.now(), failure=outcome.failure, status=outcome.status)
