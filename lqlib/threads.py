"""Spread a job over the processor's cores.

Numba's own threads do not survive a fork, or calls from several threads, and these do.
"""

import os
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from contextvars import ContextVar, copy_context
from functools import cache
from typing import TypeVar

Result = TypeVar("Result")

# A cell is about a nanosecond of work, so a part takes longer than waking a thread does.
CELLS_PER_PART = 250_000
LIMITS = ("OMP_NUM_THREADS", "NUMBA_NUM_THREADS")
_inside_a_job = ContextVar("inside_a_job", default=False)


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """Threads that sleep between jobs. A forked process lacks its parent's, so each has its own."""
    return ThreadPoolExecutor(max_workers=1024, thread_name_prefix="lqlib")


def thread_count() -> int:
    """The cores that this process may use, or the lowest of the ``LIMITS`` that are set."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    # OpenMP allows a list, with one number for each level of nesting.
    limits = [os.environ.get(name, "").partition(",")[0].strip() for name in LIMITS]
    return min([cores or 1, *(int(n) for n in limits if n.isdecimal() and int(n))])


def spread(
    job: Callable[[slice], Result], total: int, cells_each: int, multiple: int = 1
) -> list[Result]:
    """Call ``job`` on consecutive slices of ``range(total)``, and return its results in order.

    ``cells_each`` is the work for one item, and each slice starts at a multiple of ``multiple``.
    The slices do not depend on the number of threads, so neither do the results. The job gains
    only while it releases the GIL, as NumPy and ``nogil`` kernels do.
    """
    step = multiple * max(1, CELLS_PER_PART // max(1, cells_each * multiple))
    parts = [slice(start, min(start + step, total)) for start in range(0, total, step)]
    if len(parts) < 2 or total * cells_each < 2 * CELLS_PER_PART or _inside_a_job.get():
        return [job(part) for part in parts]
    waiting = deque(enumerate(parts))
    results: dict[int, Result] = {}
    errors: dict[int, BaseException] = {}

    def work() -> None:
        _inside_a_job.set(True)
        with suppress(IndexError):
            while not errors:
                place, part = waiting.popleft()
                try:
                    results[place] = job(part)
                except Exception as error:
                    errors[place] = error

    # Each thread gets a copy of the caller's context, which holds NumPy's error state.
    pool, count = _pool(os.getpid()), min(thread_count(), len(parts))
    helpers = []
    try:
        # Once the main thread has ended the pool takes no work, and the caller does it all.
        with suppress(RuntimeError):
            for _ in range(count - 1):
                helpers.append(pool.submit(copy_context().run, work))
        copy_context().run(work)
    finally:
        # After Ctrl-C, the helpers finish the parts that they have begun and find no more.
        waiting.clear()
        wait([helper for helper in helpers if not helper.cancel()])
    if errors:
        raise errors[min(errors)]
    return [results[place] for place in range(len(parts))]
