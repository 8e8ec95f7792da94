"""A browser with a phone's screen, on the club of the test, served from this process."""

import threading
from contextlib import contextmanager
from pathlib import Path

import pytest
from django.conf import settings
from waitress import create_server, wasyncore
from web.browsing import PHONE, chromium

from palmares.web.hosting.server import application

LAYOUT_FAULTS = Path(__file__).with_name("layout_faults.js").read_text("utf-8")

sqlite_only = pytest.mark.parametrize("new_database", ["sqlite"], indirect=True)


@contextmanager
def serving():
    sockets = {}
    server = create_server(application(), map=sockets, host="127.0.0.1", port=0)
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    try:
        yield f"http://localhost:{server.effective_port}"
    finally:
        server.task_dispatcher.shutdown()
        server.trigger.pull_trigger(lambda: wasyncore.close_all(sockets))
        thread.join(60)


@contextmanager
def phones():
    """Yields a function that opens a page, signed in as a test client is."""
    with pytest.MonkeyPatch.context() as patch, serving() as address, chromium() as browser:
        # Playwright runs an event loop in this thread, where Django would refuse queries.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")

        def open_page(client=None, *, scripts=True):
            context = browser.new_context(
                base_url=address,
                java_script_enabled=scripts,
                service_workers="block",
                **PHONE,
            )
            if client:
                name = settings.SESSION_COOKIE_NAME
                session = {"name": name, "value": client.cookies[name].value, "url": address}
                context.add_cookies([session])
            context.set_default_timeout(60_000)
            return context.new_page()

        yield open_page
