"""Answer in time, whatever the club is busy with, and never store what the answer denies."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.db import connection

from palmares.errors import InputError
from palmares.language import current_language, speaking
from palmares.web.core.changes import write_lock
from palmares.web.core.wording import for_the_site
from palmares.web.core.words import _

SECONDS = 2.2
"""Slack and Discord wait for three. The rest is for the network."""
_SECONDS_TO_FINISH = 0.3
_places = threading.BoundedSemaphore(32)

log = logging.getLogger(__name__)


class Reply(NamedTuple):
    text: str
    """Plain text. Each service escapes it."""
    link: str = ""


class Attempt:
    """One command's work. `reply` is at every moment the true thing to answer."""

    def __init__(self) -> None:
        self._ends = time.monotonic() + SECONDS
        self._lock = threading.Lock()
        self._answered = False
        self.reply = Reply(_("The club is busy, and nothing was stored. Send it again."))

    @property
    def patience(self) -> float:
        """How long a table may still be waited for."""
        return max(self._ends - time.monotonic() - _SECONDS_TO_FINISH, 0)

    @contextmanager
    def storing(self) -> Iterator[None]:
        """A transaction that is rolled back if the caller has been told that nothing was stored."""
        with write_lock():
            self._require_unanswered()
            yield
            with self._lock:
                self._require_unanswered()
                self.reply = Reply(_("It is being saved. Look on the site before you repeat it."))

    def _require_unanswered(self) -> None:
        if self._answered:
            raise InputError(self.reply.text)

    def run(self, work: Callable[["Attempt"], Reply]) -> Reply:
        """The work has its own thread, because a wait for the database cannot be cut short."""
        if _places.acquire(blocking=False):
            thread = threading.Thread(
                target=self._work, args=(work, current_language()), daemon=True
            )
            thread.start()
            thread.join(self._ends - time.monotonic())
        with self._lock:
            self._answered = True
            return self.reply

    def _work(self, work: Callable[["Attempt"], Reply], language: str) -> None:
        with speaking(language):
            try:
                self.reply = work(self)
            except InputError as error:
                self.reply = Reply(for_the_site(error))
            except Exception:
                log.exception("A chat command failed")
                self.reply = Reply(
                    _("Something went wrong. Look on the site before you repeat it.")
                )
            finally:
                _places.release()
                connection.close()
