"""The server's threads that empty the outbox: one for each destination that has something due."""

import logging
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from django.db import connection

from palmares.language import speaking
from palmares.web.core.outbox import has_news
from palmares.web.integrations.sending import deliveries
from palmares.web.integrations.sending.figures import add_figures
from palmares.web.models import Club, Message

_LOOK_EVERY_SECONDS = 1
_PAUSE_AFTER_ERROR_SECONDS = 5
_STOP_SECONDS = 5
_FIGURES = 0
"""Among the destinations' ids, the key of the thread that works out figures."""

log = logging.getLogger(__name__)


class Sender:
    def __init__(self) -> None:
        self.id, self.stopped = uuid.uuid4(), threading.Event()
        self.busy: dict[int, threading.Thread] = {}

    def run(self) -> None:
        while not self.stopped.is_set():
            has_news.clear()
            self._guarded(self._start_work)
            has_news.wait(_LOOK_EVERY_SECONDS)
        connection.close()

    def _start_work(self) -> None:
        if not Message.objects.exists():
            return
        deliveries.renew_claims(self.id, list(self.busy))
        if Message.objects.filter(figures__isnull=True).exists():
            self._start(_FIGURES, _add_figures)
        for destination in deliveries.due().values_list("destination", flat=True):
            self._start(destination, partial(self._deliver, destination))

    def _deliver(self, destination: int) -> None:
        while not self.stopped.is_set() and deliveries.deliver_next(destination, self.id):
            pass

    def _start(self, key: int, work: Callable[[], None]) -> None:
        def run() -> None:
            self._guarded(work)
            connection.close()
            del self.busy[key]
            has_news.set()

        if key not in self.busy:
            self.busy[key] = thread = threading.Thread(target=run, name="outbox", daemon=True)
            thread.start()

    def _guarded(self, work: Callable[[], None]) -> None:
        """The database may be away for a while, and the messages wait in it."""
        try:
            work()
        except Exception:
            log.exception("The outbox failed, and will try again")
            connection.close()
            self.stopped.wait(_PAUSE_AFTER_ERROR_SECONDS)


def _add_figures() -> None:
    # In the club's language, as tables are kept by language and the pages need the same ones.
    with speaking(Club.objects.get().language):
        add_figures()


@contextmanager
def sending() -> Iterator[None]:
    """At the end it waits briefly for what is on its way, which would otherwise be sent again."""
    sender = Sender()
    thread = threading.Thread(target=sender.run, name="outbox", daemon=True)
    thread.start()
    try:
        yield
    finally:
        sender.stopped.set()
        has_news.set()
        deadline = time.monotonic() + _STOP_SECONDS
        thread.join(_STOP_SECONDS)
        for each in list(sender.busy.values()):
            each.join(max(deadline - time.monotonic(), 0))
