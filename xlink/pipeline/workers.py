"""Running a stage's tasks: in this process, on all its cores, or on a Dask cluster.

A task is a function of the project and a small argument. It reads and writes the store itself, and
may be run twice, so that a worker or the client can die at any moment.
"""

import gc
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import Any, TypeVar

from xlink.batching import batched
from xlink.errors import ModelError
from xlink.pipeline import scheduler
from xlink.pipeline.project import Project
from xlink.processes import new_pool
from xlink.progress import Reporter

Task = TypeVar("Task")
Result = TypeVar("Result")

# New objects between garbage collections. At the default, collecting takes a tenth of the time.
_RARELY = 100_000
_SHARE = 200  # documents in one task
_MOST_PROCESSES = 16  # each holds models of its own, up to a gigabyte
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
# Stops glibc from returning each tagger array to the system, which costs a sixth of the time.
_REUSED_MEMORY = {"MALLOC_MMAP_THRESHOLD_": "30000000", "MALLOC_TRIM_THRESHOLD_": "100000000"}


def each(
    project: Project,
    function: Callable[[Project, Task], Result],
    tasks: Sequence[Task],
    *,
    is_small: bool = False,
) -> Iterator[Result]:
    """The results in order. Work that `is_small` costs less than starting processes for it."""
    if project.scheduler and tasks:
        with scheduler.connected(project) as client:
            run = partial(_run, scheduler.shareable(project), function)
            yield from _collected(project, client.get_executor(pure=False), run, tasks, len(tasks))
    elif (processes := 1 if is_small else min(len(tasks), capacity(project))) > 1:
        with _pool(processes) as pool:
            run = partial(_run, replace(project, reporter=Reporter()), function)
            yield from _collected(project, pool, run, tasks, 4 * processes)
    else:
        yield from (function(project, task) for task in tasks)


def each_share(
    project: Project,
    function: Callable[[Project, Any], object],
    keys: list[str],
    doing: str,
    little: int,
    task: Callable[[list[str]], object] = list,
) -> None:
    """Share out these documents, unless they have no more than `little` characters in all."""
    if not keys:
        return
    texts = (
        row["text"]
        for some in batched(keys, 50)
        for row in project.store.get("documents", some, ["text"]).values()
    )
    is_small = not project.scheduler and all(n <= little for n in accumulate(map(len, texts)))
    most = min(max(_SHARE, len(keys) // 500), 10 * _SHARE)  # each task costs a connection
    size = _SHARE if is_small else min(most, -(-len(keys) // (8 * capacity(project))))
    shares = list(batched(keys, size))
    results = each(project, function, [task(share) for share in shares], is_small=is_small)
    done = (key for _, share in zip(results, shares, strict=True) for key in share)
    deque(project.reporter.track(done, doing, len(keys)), maxlen=0)


def capacity(project: Project) -> int:
    """How many tasks can run at once."""
    if project.scheduler:
        with scheduler.connected(project) as client:
            return max(1, int(sum(client.nthreads().values())))
    import loky

    return int(min(loky.cpu_count(), _MOST_PROCESSES))


class _Relay(Reporter):
    def __init__(self) -> None:
        self.warnings: list[str] = []

    def warn(self, message: str) -> None:
        self.warnings.append(message)


def _run(
    project: Project, function: Callable[[Project, Task], Result], task: Task
) -> tuple[Result, list[str]]:
    gc.set_threshold(_RARELY)
    with closing(replace(project, reporter=(relay := _Relay()))) as own:
        return function(own, task), relay.warnings


def _collected(
    project: Project,
    executor: Executor,
    run: Callable[[Task], tuple[Result, list[str]]],
    tasks: Sequence[Task],
    ahead: int,
) -> Iterator[Result]:
    waiting, said = deque(tasks), set()
    running: deque[Future[tuple[Result, list[str]]]] = deque()
    try:
        while waiting or running:
            while waiting and len(running) < ahead:
                running.append(executor.submit(run, waiting.popleft()))
            result, warnings = running.popleft().result()
            for warning in warnings:
                if warning not in said:
                    said.add(warning)
                    project.reporter.warn(warning)
            yield result
    finally:
        for future in running if project.scheduler else ():  # a local pool is killed instead
            future.cancel()


@contextmanager
def _pool(processes: int) -> Iterator[Executor]:
    pool = new_pool(processes, _ONE_THREAD | _REUSED_MEMORY)
    try:
        yield pool
    except BrokenExecutor:
        raise ModelError(
            "A worker process was stopped, perhaps for lack of memory. Run the command again to "
            "resume; LOKY_MAX_CPU_COUNT limits the number of processes."
        ) from None
    finally:
        pool.shutdown(kill_workers=True)
