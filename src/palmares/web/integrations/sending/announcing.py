"""Send lines of text through Apprise, so that whatever a name holds stays text."""

import re
from typing import Any

from django.conf import settings

from palmares.errors import InputError
from palmares.web.core.words import _
from palmares.web.integrations.sending.attempts import ANSWER_SECONDS, CONNECT_SECONDS

MOST_CHARACTERS = 1900
"""Even with its markup escaped, this much fits one message of Discord's."""

# Apprise escapes markup, but leaves mentions as they are, and even repeats them for Discord.
_MENTION = re.compile(r"@|<(?=[!#])")
_ZERO_WIDTH_SPACE = "\u200b"
# What makes each service take Apprise's escaped text, and not read markup into it.
_OPTIONS = {
    "slack": {"use_blocks": True, "include_footer": False},
    "discord": {"format": "markdown"},
    "mmost": {"format": "markdown"},
    "mmosts": {"format": "markdown"},
}
_TEAMS = "NotifyWorkflows"


def _service(address: str) -> Any:
    from apprise import Apprise, AppriseAsset
    from apprise.plugins import url_to_dict

    # With no time limit of its own, Apprise sends on this thread, where `attempt` watches it.
    asset = AppriseAsset(
        app_id="Palmares",
        app_desc="Palmares",
        app_url=settings.PUBLIC_URL or AppriseAsset.app_url,  # Discord's message links to it.
        image_url_mask="",
        image_url_logo="",
        async_mode=False,
        http_redirects=False,
        service_timeout=0,
    )
    parts = url_to_dict(address)  # type: ignore[no-untyped-call]
    limits = {"cto": CONNECT_SECONDS, "rto": ANSWER_SECONDS, "retry": 0}
    options = parts and parts | _OPTIONS.get(parts["schema"], {}) | limits
    if not options or (service := Apprise.instantiate(options, asset)) is None:
        raise InputError(_("Apprise cannot read this address. Check that it is whole."))
    return service


def service_name(address: str) -> str:
    """Raises InputError. Nothing is sent."""
    service = _service(address)
    return "Teams" if type(service).__name__ == _TEAMS else str(service.service_name)


def announce(address: str, lines: list[str]) -> bool:
    from apprise import Apprise

    service = _service(address)
    lines = [_MENTION.sub(rf"\g<0>{_ZERO_WIDTH_SPACE}", line) for line in lines]
    # In a card of Teams, one line break is only a space.
    separator = "\n\n" if type(service).__name__ == _TEAMS else "\n"
    body = _fitting(separator.join(lines), min(service.body_maxlen, MOST_CHARACTERS))
    return bool(Apprise(service).notify(body, body_format="text"))


def _fitting(text: str, limit: int) -> str:
    """One message, because half of a split one would be sent again after a failure."""
    if len(text) <= limit:
        return text
    ending = "\n… " + _("The rest is on the club's site.")
    kept = text[: max(limit - len(ending), 0)]
    return (kept.rpartition("\n")[0] or kept) + ending
