"""The server's connections: idle ones never use up its file descriptors."""

import json
import sys
from typing import Any

from waitress.channel import HTTPChannel
from waitress.task import ErrorTask

_MOST_CONNECTIONS = 500
# Each thread may hold the database, its log, and a file that it reads or sends.
_DESCRIPTORS_PER_THREAD, _OTHER_DESCRIPTORS = 4, 40
_SPARE_CONNECTIONS = 16


def connection_limit(threads: int) -> int:
    """Ask the system for enough descriptors, and return how many connections they allow."""
    if sys.platform == "win32":
        return _MOST_CONNECTIONS
    import resource

    reserved = threads * _DESCRIPTORS_PER_THREAD + _OTHER_DESCRIPTORS
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * _MOST_CONNECTIONS + reserved  # A large upload or answer waits in a file.
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return max(min(allowed - reserved, _MOST_CONNECTIONS), 2 * _SPARE_CONNECTIONS)


class _ApiErrorTask(ErrorTask):  # type: ignore[misc]
    """Waitress refuses some requests itself, such as a huge one. The API's errors are all JSON."""

    def execute(self) -> None:
        if not (getattr(self.request, "path", None) or "").startswith("/api/"):
            super().execute()
            return
        error = self.request.error
        body = json.dumps({"detail": error.reason}).encode()
        self.status, self.content_length = f"{error.code} {error.reason}", len(body)
        self.response_headers.append(("Content-Type", "application/json"))
        self.set_close_on_finish()
        self.write(body)


class Connection(HTTPChannel):  # type: ignore[misc]
    """Near the limit, a new connection closes the one that has been idle longest."""

    error_task_class = _ApiErrorTask

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        if len(self._map) > self.adj.connection_limit - _SPARE_CONNECTIONS:
            others = (each for each in self._map.values() if each is not self)
            idle = [each for each in others if isinstance(each, Connection) and each.is_idle()]
            if idle:
                min(idle, key=lambda each: each.last_activity).will_close = True

    def is_idle(self) -> bool:
        return not (self.requests or self.total_outbufs_len or self.will_close)
