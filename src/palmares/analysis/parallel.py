"""Independent jobs on all cores, or on a Dask cluster."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from palmares.errors import InputError
from palmares.language import _, current_language, speaking
from palmares.plays.log import Log
from palmares.systems.pairs import large_field_pairs
from palmares.systems.replay import Progress, quiet

Job = TypeVar("Job")
Result = TypeVar("Result")

CONNECT_SECONDS = 10
_ALL_CORES = -1
_MOST_PARALLEL_PAIRS = 1_000_000


def workers_for(log: Log) -> int:
    """One job at a time where large fields make each job need much memory; else all cores."""
    return 1 if large_field_pairs(log) > _MOST_PARALLEL_PAIRS else _ALL_CORES


def parallel_map(
    work: Callable[[Job], Result],
    jobs: Sequence[Job],
    task: str = "",
    progress: Progress = quiet,
    *,
    workers: int = _ALL_CORES,
) -> list[Result]:
    """work(job) for each job, in order. Compiled kernels release the GIL, so threads suffice."""
    from joblib import Parallel, delayed

    language = current_language()
    results: list[Result] = []
    parallel = Parallel(n_jobs=workers, prefer="threads", return_as="generator")
    for result in parallel(delayed(_in_language)(language, work, job) for job in jobs):
        results.append(result)
        progress(task, len(results), len(jobs))
    return results


def _in_language(language: str, work: Callable[[Job], Result], job: Job) -> Result:
    with speaking(language):
        return work(job)


@contextmanager
def on_cluster(address: str | None) -> Iterator[None]:
    """In this block, `parallel_map` uses the Dask scheduler at this address, if one is given."""
    if address is None:
        yield
        return
    from joblib import parallel_config

    try:
        from distributed import Client
    except ImportError:
        message = _("A cluster needs Dask. Install it with: pip install 'palmares[dask]'")
        raise InputError(message) from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS)  # type: ignore[no-untyped-call]
    except (OSError, ValueError):
        message = _(
            "No Dask scheduler answers at {address}. Give the address that `dask scheduler` "
            "printed, such as tcp://127.0.0.1:8786.",
            address=address,
        )
        raise InputError(message) from None
    with client, parallel_config(backend="dask"):
        yield
