"""Which addresses are accepted. No error quotes one, because an address is a secret."""

import re
from urllib.parse import urlsplit

from palmares.errors import InputError
from palmares.web.core.words import _

_SLACK = r"(?P<a>[A-Z0-9]+)/(?P<b>[A-Z0-9]+)/(?P<c>[A-Za-z0-9]+)/?"
_DISCORD = r"(?P<id>\d+)/(?P<token>[\w-]+)/?"
_TELEGRAM_BOT, _TELEGRAM_CHAT = r"(?P<bot>\d+:[\w-]+)", r"(?P<chat>-?\d+|@[A-Za-z]\w+)"
_TEAMS = (
    r"https://(?:[a-z0-9-]+\.)+(?:logic\.azure\.com|environment\.api\.powerplatform\.com)(?::443)?"
    r"(?:/powerautomate/automations/direct(?:/cu/\d+)?)?/workflows/[\w-]+"
    r"/triggers/[Mm]anual/paths/invoke/?\?api-version=[\w-]+"
    r"&sp=(?:/|%2[Ff])triggers(?:/|%2[Ff])[Mm]anual(?:/|%2[Ff])run&sv=1\.0&sig=[\w-]+"
)
# Each whole address, and what Apprise is given for it. Apprise's own options can name a file
# or another host, so no pattern has room for one.
_CHAT_SERVICES = {
    rf"(?:https://hooks\.slack\.com/services/|slack://){_SLACK}": r"slack://\g<a>/\g<b>/\g<c>",
    rf"https://hooks\.slack-gov\.com/services/{_SLACK}": r"\g<0>",
    rf"(?:https://(?:ptb\.|canary\.)?discord(?:app)?\.com/api(?:/v\d+)?/webhooks/|discord://)"
    rf"{_DISCORD}": r"discord://\g<id>/\g<token>",
    rf"https://discord\.com/api/webhooks/{_DISCORD}\?thread_id=(?P<thread>\d+)": (
        r"discord://\g<id>/\g<token>?thread=\g<thread>"
    ),
    rf"https://api\.telegram\.org/bot{_TELEGRAM_BOT}/sendMessage\?chat_id={_TELEGRAM_CHAT}": (
        r"tgram://\g<bot>/\g<chat>"
    ),
    rf"tgram://{_TELEGRAM_BOT}/{_TELEGRAM_CHAT}/?": r"tgram://\g<bot>/\g<chat>",
    _TEAMS: r"\g<0>",
}
_LONGEST = 2000


def chat_service_address(typed: str) -> str:
    """The address for Apprise, if this is one of Slack's, Discord's, Teams' or Telegram's own."""
    for pattern, address in _CHAT_SERVICES.items():
        if len(typed) <= _LONGEST and (found := re.fullmatch(pattern, typed.strip(), re.ASCII)):
            return found.expand(address)
    raise InputError(
        _(
            "This is not a webhook address of Slack, Discord, Teams Workflows or Telegram. Paste "
            "it whole, with nothing added. Whoever hosts the site can add other services."
        )
    )


def webhook_address(typed: str) -> str:
    typed = typed.strip()
    try:
        parts = urlsplit(typed)
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    if not sound or not typed.isprintable() or " " in typed:
        raise InputError("Write a webhook's address like https://example.org/hooks/palmares.")
    return typed
