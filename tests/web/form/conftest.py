"""One browser and one server for every test of the form. The server is a thread of this process."""

import threading

import pytest
from waitress import create_server
from web.browsing import chromium, phone_page
from web.form.phone import Phone

from palmares.web.hosting.server import application


@pytest.fixture(scope="module")
def browser():
    # Playwright runs an event loop, in which Django would refuse to touch the database.
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        with chromium(keeping_pages=True) as browser:
            yield browser


@pytest.fixture(scope="module")
def address(database):
    server = create_server(application(), host="127.0.0.1", port=0)
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    yield f"http://127.0.0.1:{server.effective_port}"
    server.task_dispatcher.shutdown()
    server.trigger.pull_trigger(lambda: [each.close() for each in list(server._map.values())])
    thread.join()


@pytest.fixture
def phone(browser, address, club, request):
    """Max's phone. A test may give the browser's options as this fixture's parameter."""
    options = {"service_workers": "block", "base_url": address} | getattr(request, "param", {})
    with phone_page(browser, **options) as page:
        yield Phone(page, address, club)
