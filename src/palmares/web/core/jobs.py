"""Replays and fits run on threads of their own, once per revision, so none holds up a request."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from queue import SimpleQueue
from typing import Any, TypeVar

from palmares.language import current_language, speaking
from palmares.web.core.snapshot import Snapshot

Result = TypeVar("Result")

TIMEOUT_SECONDS = 3.0
SECTION_TIMEOUT_SECONDS = 0.7
"""For one part of a page, which can be filled in once the rest is shown."""
_KEPT_PER_LANE = 24
# Fewer than the server's threads, so that some are always free for quick requests.
_long_waits = threading.BoundedSemaphore(16)


class NotReady(Exception):
    """The result is on its way: ask again."""


@dataclass
class _Job:
    work: Callable[[Snapshot], Any]
    snapshot: Snapshot
    language: str
    lasting: bool
    """Whether its result is still of use once the club has changed."""
    asked: float = field(default_factory=time.monotonic)
    future: Future[Any] = field(default_factory=Future)


class _Lane:
    """Jobs that take turns. A slow system's lane does not delay another's."""

    def __init__(self) -> None:
        self.jobs: OrderedDict[Hashable, _Job] = OrderedDict()
        self.queue: SimpleQueue[_Job] = SimpleQueue()
        # A daemon, because stopping the server must not wait for a fit.
        threading.Thread(target=self._run, daemon=True).start()

    def job(self, key: Hashable, wanted: _Job, since: int) -> _Job:
        self._forget_before(wanted.snapshot.revision)
        job = self.jobs.get(key)
        if job and not (job.future.running() or job.future.done()):
            if job.snapshot.revision < wanted.snapshot.revision:
                job.snapshot = wanted.snapshot
        elif not job or job.snapshot.revision < since:
            job = self.jobs[key] = wanted
            self.queue.put(job)
        self.jobs.move_to_end(key)
        if len(self.jobs) > _KEPT_PER_LANE:
            _key, forgotten = self.jobs.popitem(last=False)
            forgotten.future.cancel()
        return job

    def _forget_before(self, revision: int) -> None:
        for key, job in list(self.jobs.items()):
            if job.future.done() and not job.lasting and job.snapshot.revision < revision:
                del self.jobs[key]

    def _run(self) -> None:
        while job := self.queue.get():
            with _lock:
                if not job.future.set_running_or_notify_cancel():
                    continue
            try:
                with speaking(job.language):
                    job.future.set_result(job.work(job.snapshot))
            except Exception as error:
                job.future.set_exception(error)


_lock = threading.Lock()
_lanes: dict[str, _Lane] = {}


def result_of(
    lane: str,
    key: Hashable,
    snapshot: Snapshot,
    work: Callable[[Snapshot], Result],
    *,
    since: int | None = None,
    timeout: float | None = None,
) -> Result:
    """work(snapshot), or what it gave for this key at revision `since` or later.

    Raises NotReady once the job is `timeout` seconds old. The work may not use the database.
    """
    wanted = _Job(work, snapshot, current_language(), lasting=since is not None)
    since = snapshot.revision if since is None else min(since, snapshot.revision)
    with _lock:
        if lane not in _lanes:
            _lanes[lane] = _Lane()
        job = _lanes[lane].job((snapshot.generation, wanted.language, key), wanted, since)
    deadline = job.asked + (TIMEOUT_SECONDS if timeout is None else timeout)
    if not job.future.done() and _long_waits.acquire(blocking=False):
        try:
            wait([job.future], max(deadline - time.monotonic(), 0))
        finally:
            _long_waits.release()
    if not job.future.done() or job.future.cancelled():
        raise NotReady
    result: Result = job.future.result()
    return result
