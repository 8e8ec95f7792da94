"""A browser with a phone's screen, on the club of the test, served from this process."""

import shutil
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest
from django.conf import settings
from waitress import create_server, wasyncore
from web.processes import missing

from palmares.web.hosting.server import application

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
LAYOUT_FAULTS = Path(__file__).with_name("layout_faults.js").read_text("utf-8")

sqlite_only = pytest.mark.parametrize("new_database", ["sqlite"], indirect=True)


@contextmanager
def chromium():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    try:
        from playwright.sync_api import expect, sync_playwright
    except ImportError:
        path = None
    if not path:
        missing("Chromium or Playwright")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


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
                viewport={"width": 360, "height": 740},
                java_script_enabled=scripts,
            )
            if client:
                name = settings.SESSION_COOKIE_NAME
                session = {"name": name, "value": client.cookies[name].value, "url": address}
                context.add_cookies([session])
            context.set_default_timeout(60_000)
            return context.new_page()

        yield open_page
