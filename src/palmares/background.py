"""Do one job on another core, while the caller goes on."""

from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")


def in_background(job: Callable[[], Result]) -> Callable[[], Result]:
    """Call the result to wait for the job. It pays if the job releases the interpreter's lock."""
    from concurrent.futures import ThreadPoolExecutor

    worker = ThreadPoolExecutor(1)
    future = worker.submit(job)
    worker.shutdown(wait=False)
    return future.result
