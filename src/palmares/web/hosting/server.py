"""The site on waitress."""

import ipaddress
import signal
import sys
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from waitress import create_server
from whitenoise import WhiteNoise

from palmares import charts
from palmares.errors import InputError
from palmares.web.hosting.settings import MAX_UPLOAD_BYTES, STATIC

THREADS = 24


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def application() -> Any:
    site = WhiteNoise(WSGIHandler(), root=STATIC, prefix="static", max_age=86_400)
    site.add_file_to_dictionary("/static/charts.css", str(charts.STYLESHEET))
    return site


def serve(host: str, port: int, ready: Callable[[str], None]) -> None:
    """Serve until interrupted. `ready` is told the site's address once it is listening."""
    try:
        server = create_server(
            application(),
            host="127.0.0.1" if host == "localhost" else host,
            port=port,
            threads=THREADS,
            connection_limit=500,
            # Twice the limit, so that a file that is somewhat too large gets our explanation.
            max_request_body_size=2 * MAX_UPLOAD_BYTES,
            ident="",
            **_behind_proxy(host),
        )
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        message = f"Cannot listen on {host}, port {port}: {cause}. Choose another --port or --host."
        raise InputError(message) from None
    # Each query gives up the interpreter, and would wait 5 ms to get it back from a fit.
    sys.setswitchinterval(0.001)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    shown = "127.0.0.1" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    ready(settings.PUBLIC_URL or f"http://{shown}:{server.effective_port}")
    server.run()


def _behind_proxy(host: str) -> dict[str, Any]:
    """Only a proxy on this machine is believed about who is calling."""
    if not settings.PUBLIC_URL.startswith("https:"):
        return {}
    return {
        "url_scheme": "https",
        "trusted_proxy": host if ":" in host and is_loopback(host) else "127.0.0.1",
        "trusted_proxy_headers": {"x-forwarded-for"},
    }
