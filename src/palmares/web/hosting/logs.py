"""The server's log, on standard error. It never holds a link's secret or a token."""

import logging
import re
from typing import Any

_SECRETS = re.compile(r"(?:(?<=/link/)|(?<=/wall/))[\w%:-]{20,}|(?<=\bpalmares_)[\w-]{43}")


class SecretHidingFormatter(logging.Formatter):
    """Django logs the path of a request that failed, and an error may quote anything."""

    def format(self, record: logging.LogRecord) -> str:
        return _SECRETS.sub("[hidden]", super().format(record))


LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "()": SecretHidingFormatter,
            "fmt": "%(asctime)s %(levelname)s %(message)s",
            "datefmt": "%Y-%m-%d %H:%M:%S%z",
        }
    },
    "handlers": {
        "terminal": {"class": "logging.StreamHandler", "formatter": "plain"},
        "none": {"class": "logging.NullHandler"},
    },
    "root": {"handlers": ["terminal"], "level": "WARNING"},
    "loggers": {
        # Their warnings are one line for each wrong address, wrong password or busy moment.
        **{name: {"level": "ERROR"} for name in ("django", "axes", "waitress.queue")},
        # What they log can hold a destination's address.
        **{name: {"handlers": ["none"], "propagate": False} for name in ("apprise", "urllib3")},
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}


def log_routine_events() -> None:
    """For the server. A command prints what it did, and logs only what went wrong."""
    logging.getLogger("palmares").setLevel(logging.INFO)
