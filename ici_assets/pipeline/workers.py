"""Worker processes, one cohort at a time each."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from importlib import import_module
from multiprocessing.process import BaseProcess
from typing import TypeVar

from joblib import cpu_count

from ici_assets.errors import IciError
from ici_assets.garbage import collect_seldom

Result = TypeVar("Result")

# Each worker holds a cohort in memory, and all of them write to one SQLite event log.
_MAX_WORKERS = 8
# Starting the workers takes about as long as comparing this many small cohorts.
COHORTS_WORTH_WORKERS = 6
_POOL: ContextVar[ProcessPoolExecutor | None] = ContextVar("pool", default=None)


@contextmanager
def keeping_workers() -> Iterator[ProcessPoolExecutor]:
    """Workers start on first use and last until the outermost of these blocks ends."""
    if pool := _POOL.get():
        yield pool
        return
    pool = ProcessPoolExecutor(_size(), multiprocessing.get_context("spawn"), _start_worker)
    _POOL.set(pool)
    try:
        yield pool
    finally:
        _POOL.set(None)
        pool.shutdown(cancel_futures=True)


def warm_up(module: str) -> None:
    """Have the kept workers import the module while this process does something else."""
    if (pool := _POOL.get()) and _size() > 1:
        with suppress(BrokenProcessPool):  # which `in_parallel` explains
            for _ in range(_size()):
                _submit(pool, _load, module)


def in_parallel(
    work: Callable[[str], Result], cohorts: Sequence[str]
) -> Iterator[tuple[str, Result]]:
    """Each cohort with its result, as they finish."""
    if min(len(cohorts), _size()) < 2:
        yield from ((cohort, work(cohort)) for cohort in cohorts)
        return
    with keeping_workers() as pool:
        try:
            tasks = {_submit(pool, work, cohort): cohort for cohort in cohorts}
            yield from ((tasks[task], task.result()) for task in as_completed(tasks))
        except BrokenProcessPool:
            raise IciError(
                "a worker was killed, perhaps for lack of memory. What was finished is kept: "
                "run again, naming large cohorts one at a time."
            ) from None


def _submit(pool: ProcessPoolExecutor, work: Callable[[str], Result], name: str) -> Future[Result]:
    """A worker that starts now holds Ctrl-C back until it can stop without a traceback."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        return pool.submit(work, name)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _size() -> int:
    return min(cpu_count(), _MAX_WORKERS)


def _load(module: str) -> None:
    import_module(module)


def _start_worker() -> None:
    """It stops with the parent, however it is stopped. The store is safe at any point."""

    def exit_after(parent: BaseProcess) -> None:
        parent.join()
        os._exit(1)

    collect_seldom()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})
    parent = multiprocessing.parent_process()
    threading.Thread(target=exit_after, args=(parent,), daemon=True).start()
