"""Long work: it runs in the background, one job at a time, says how far it is, and can be stopped.

Every stage keeps what it has finished, so to resume a job is to start it again.
"""

import logging
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, Literal, TypeVar

from xlink.errors import NotFoundError, XlinkError
from xlink.progress import Reporter
from xlink.web.failures import Failure, failure, for_the_page

T = TypeVar("T")

_KEPT = 20  # jobs
_MOST_WARNINGS = 50


class _Stopped(BaseException):
    """Like Ctrl+C, it passes through whatever catches errors."""


@dataclass(eq=False)
class Step:
    doing: str
    done: int
    total: int | None


class Follower(Reporter):
    """Notes how the work is going, for another thread to read."""

    def __init__(self) -> None:
        self.steps: list[Step] = []  # the outermost first
        self.warnings: list[str] = []
        self.stopping = False

    def track(self, items: Iterable[T], doing: str, total: int | None = None) -> Iterator[T]:
        step = Step(doing, 0, len(items) if isinstance(items, Sized) else total)
        self.steps.append(step)
        try:
            self.heed_stop()
            for item in items:
                yield item
                step.done += 1
                self.heed_stop()
        finally:
            self.steps.remove(step)

    def warn(self, message: str) -> None:
        message = for_the_page(message)
        if message not in self.warnings and len(self.warnings) < _MOST_WARNINGS:
            self.warnings.append(message)

    def heed_stop(self) -> None:
        if self.stopping:
            raise _Stopped


Work = Callable[[Follower], dict[str, Any]]


@dataclass
class Job:
    id: int
    kind: str
    subject: str  # the concept or list that it is about, if any
    state: Literal["waiting", "running", "stopped", "failed", "done"] = "waiting"
    steps: list[Step] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    result: dict[str, Any] | None = None
    failure: Failure | None = None


class Jobs:
    def __init__(self) -> None:
        self._worker = ThreadPoolExecutor(1, "xlink-job")
        self._ids = count(1)
        self._jobs: dict[int, tuple[Job, Follower, Work]] = {}

    def start(self, kind: str, work: Work, subject: str = "") -> Job:
        follower = Follower()
        job = Job(next(self._ids), kind, subject, steps=follower.steps, warnings=follower.warnings)
        for old in self.all()[:-_KEPT]:
            if old.state in ("stopped", "failed", "done"):
                self._jobs.pop(old.id, None)
        self._jobs[job.id] = job, follower, work
        self._worker.submit(_run, job, follower, work)
        return replace(job)

    def all(self) -> list[Job]:
        """As they stand at this moment, the oldest first."""
        return [replace(job, steps=[*job.steps]) for job, _, _ in list(self._jobs.values())]

    def stop(self, id: int) -> Job:
        job, follower, _ = self._find(id)
        follower.stopping = True
        return replace(job)

    def resume(self, id: int) -> Job:
        job, _, work = self._find(id)
        if job.state not in ("stopped", "failed"):
            return replace(job)
        self._jobs.pop(id, None)
        return self.start(job.kind, work, job.subject)

    def close(self) -> None:
        for job in self.all():
            self.stop(job.id)
        self._worker.shutdown()

    def _find(self, id: int) -> tuple[Job, Follower, Work]:
        if found := self._jobs.get(id):
            return found
        raise NotFoundError(f"There is no job {id}. Start the work again.")


def _run(job: Job, follower: Follower, work: Work) -> None:
    try:
        follower.heed_stop()
        job.state = "running"
        job.result = work(follower)
        job.state = "done"
    except _Stopped:
        job.state = "stopped"
    except Exception as error:
        if not isinstance(error, XlinkError):
            logging.getLogger("uvicorn.error").exception("The job failed.")
        job.failure = failure(error)
        job.state = "failed"
