"""Working on several pictures at once. Pillow lets other threads run while it decodes, resizes and encodes."""

import warnings
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import TypeVar

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")

_MOST_THREADS = 4
"""Each thread holds a decoded picture, so more would cost much memory for little time."""


def in_threads(
    work: Callable[[_Job], _Result], jobs: Sequence[_Job], progress: Callable[[int, int], None]
) -> list[_Result]:
    """Return the results in the order of the jobs. If some jobs fail, the error is that of the first of them."""
    if len(jobs) < 2:
        return [work(job) for job in jobs]
    from concurrent.futures import ThreadPoolExecutor

    from punchboard.second_process import cores

    import_module("PIL.Image")  # If it was postponed, two threads must not both set off its loading.
    results: list[_Result] = []
    pool = ThreadPoolExecutor(min(_MOST_THREADS, cores()))
    # Each job silences Pillow's warnings, and threads would put the filters back in the wrong order.
    with warnings.catch_warnings(action="ignore"):
        try:
            for result in pool.map(work, jobs):
                progress(len(results), len(jobs))
                results.append(result)
        finally:
            pool.shutdown(cancel_futures=True)
    return results
