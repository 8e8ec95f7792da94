"""Independent jobs on all cores."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from palmares.systems.replay import Progress, quiet

Job = TypeVar("Job")
Result = TypeVar("Result")


def spread(
    work: Callable[[Job], Result], jobs: Sequence[Job], task: str = "", progress: Progress = quiet
) -> list[Result]:
    """work(job) for each job, in order. Compiled kernels release the GIL, so threads suffice."""
    from joblib import Parallel, delayed

    results: list[Result] = []
    parallel = Parallel(n_jobs=-1, prefer="threads", return_as="generator")
    for result in parallel(delayed(work)(job) for job in jobs):
        results.append(result)
        progress(task, len(results), len(jobs))
    return results
