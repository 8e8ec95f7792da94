"""Run replays and fits in the background, and keep their results until the club changes.

Each job has its own thread, so a slow one delays no other request. A running job is never started
again because a play was recorded. If the club changes faster than a job can finish, its last result
is shown, and the page says that it is out of date.
"""

import logging
import threading
import time
from collections import OrderedDict, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar
from uuid import UUID

from palmares.errors import InputError
from palmares.language import current_language, speaking
from palmares.web.core.snapshot import Snapshot
from palmares.web.hosting.memory import release_freed_memory

Result = TypeVar("Result")

TIMEOUT_SECONDS = 3.0
SECTION_TIMEOUT_SECONDS = 0.7
"""For one part of a page, which can be filled in once the rest is shown."""
MOST_RESULTS = 32
MOST_RUNNING_PER_GROUP = 4
OUTDATED_SECONDS = 600
"""How long after a slow job ends its result may be shown in place of a newer one."""
COSTLY_SECONDS = 0.5
"""Of processor time, so that a busy machine does not make a quick job count as costly."""

logger = logging.getLogger(__name__)


class NotReady(Exception):
    """The job has not finished. Ask again."""


@dataclass
class Freshness:
    outdated: bool = False
    """Whether the request was given a result that lacks the club's latest changes."""


@dataclass(eq=False)
class _Job:
    group: Hashable
    generation: UUID
    revision: int
    started: float = field(default_factory=time.monotonic)
    ended: float | None = None
    slow: bool = False
    """Whether a request has stopped waiting for it."""
    result: Any = None
    error: Exception | None = None

    def has_ended(self) -> bool:
        return self.ended is not None

    def is_useful(self, club: Snapshot) -> bool:
        recent = self.slow and time.monotonic() - (self.ended or 0) < OUTDATED_SECONDS
        return self.generation == club.generation and (self.revision >= club.revision or recent)

    def outcome(self) -> Any:
        if self.error:
            # Each `raise` would add the request's frames to the old traceback, and keep them alive.
            raise self.error.with_traceback(None)
        return self.result


_lock = threading.Condition()
_running: dict[Hashable, _Job] = {}
_finished: OrderedDict[Hashable, _Job] = OrderedDict()
"""The least recently used comes first."""
_last_costs: defaultdict[Hashable, deque[float]] = defaultdict(lambda: deque([0, 0], maxlen=2))
"""By group. Two are kept, because a first job also pays for loading its code."""
# Half of the server's threads, so that the others are free for quick requests.
_long_waits = threading.BoundedSemaphore(12)
_freshness: ContextVar[Freshness | None] = ContextVar("freshness", default=None)


@contextmanager
def tracking_freshness() -> Iterator[Freshness]:
    """Find out whether `result_of` returns an outdated result inside this block."""
    token = _freshness.set(freshness := Freshness())
    try:
        yield freshness
    finally:
        _freshness.reset(token)


def result_of(
    group: Hashable,
    key: Hashable,
    club: Snapshot,
    work: Callable[[Snapshot], Result],
    *,
    timeout: float | None = None,
    not_before: int = 0,
) -> Result:
    """`work(club)`, computed once for each key and revision. It must not use the database.

    A `group` holds jobs of like cost, of which only a few run at once. When the job is `timeout`
    seconds old, this returns a recent result from revision `not_before` or later, or else raises
    NotReady.
    """
    key = (club.generation, current_language(), group, key)
    timeout = TIMEOUT_SECONDS if timeout is None else timeout
    deadline = time.monotonic() + timeout
    with _lock:
        _forget_old_results(club)
        job = _finished.get(key)
        if job:
            _finished.move_to_end(key)
        # A job from an older revision may be running. If it ends in time, a new one follows.
        while job is None or job.revision < club.revision:
            if not _wait_until(lambda: key in _running or _has_room(group), deadline):
                job = _outdated(job, not_before)
                break
            running = _running.get(key) or _start(group, key, club, work)
            if not _wait_until(running.has_ended, min(deadline, running.started + timeout)):
                running.slow = True
                job = _outdated(job, not_before)
                break
            job = running
    result: Result = job.outcome()
    return result


def is_costly(group: Hashable) -> bool:
    with _lock:
        return min(_last_costs[group]) > COSTLY_SECONDS


def _outdated(last: _Job | None, not_before: int) -> _Job:
    freshness = _freshness.get()
    # Outside a request, nobody could be told that the result is old.
    if last is None or last.revision < not_before or freshness is None:
        raise NotReady
    freshness.outdated = True
    return last


def _wait_until(ready: Callable[[], bool], deadline: float) -> bool:
    """Any request may wait briefly, but only a few for long. The lock is released meanwhile."""
    if _lock.wait_for(ready, min(deadline - time.monotonic(), TIMEOUT_SECONDS)):
        return True
    if not _long_waits.acquire(blocking=False):
        return False
    try:
        return _lock.wait_for(ready, deadline - time.monotonic())
    finally:
        _long_waits.release()


def _has_room(group: Hashable) -> bool:
    return sum(job.group == group for job in _running.values()) < MOST_RUNNING_PER_GROUP


def _start(group: Hashable, key: Hashable, club: Snapshot, work: Callable[[Snapshot], Any]) -> _Job:
    job = _Job(group, club.generation, club.revision)
    arguments = (job, key, club, work, current_language())
    # A daemon, because stopping the server must not wait for a fit.
    threading.Thread(target=_run, args=arguments, daemon=True).start()
    _running[key] = job
    return job


def _run(
    job: _Job, key: Hashable, club: Snapshot, work: Callable[[Snapshot], Any], language: str
) -> None:
    try:
        with speaking(language):
            job.result = work(club)
    except InputError as error:
        job.error = error
    except Exception as error:
        logger.exception("A background job failed: %s", job.group)
        job.error = error
    with _lock:
        job.ended = time.monotonic()
        _last_costs[job.group].append(time.thread_time())
        del _running[key]
        _finished[key] = job
        _finished.move_to_end(key)
        if len(_finished) > MOST_RESULTS:
            # Quick results go first: someone may still come back for a slow one.
            del _finished[min(list(_finished)[:-1], key=lambda each: _finished[each].slow)]
        _lock.notify_all()
    release_freed_memory()


def _forget_old_results(club: Snapshot) -> None:
    for key in [key for key, job in _finished.items() if not job.is_useful(club)]:
        del _finished[key]
