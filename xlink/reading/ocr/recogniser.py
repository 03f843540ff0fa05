"""Runs OCR on all cores while reading goes on, and never twice for one page."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property
from subprocess import CalledProcessError
from typing import Protocol

from xlink.model.records import Document
from xlink.progress import Reporter
from xlink.reading.errors import cause_of
from xlink.reading.formats import guarded
from xlink.reading.ocr import tesseract
from xlink.reading.ocr.scans import Reading, Scan
from xlink.reading.programs import TESSERACT
from xlink.reading.source import Item, Pending, Skipped, Source

_Started = tuple[Pending, list[Reading | Future[Reading]]]


class Memory(Protocol):
    def recall(
        self, keys: list[str], source: Source, installed: list[str]
    ) -> dict[str, Reading]: ...

    def keep(self, key: str, source: Source, installed: list[str], reading: Reading) -> None:
        """Called from any thread."""


class Recogniser:
    def __init__(
        self, memory: Memory | None = None, reporter: Reporter | None = None, wanted: bool = True
    ) -> None:
        self._memory, self._reporter, self._wanted = memory, reporter or Reporter(), wanted
        self._running: dict[tuple[str, str | None], Future[Reading]] = {}

    def lack(self, language: str | None = None) -> str:
        """What must be installed before scans can be read in this language, if anything."""
        if not self._installed:
            return f"Scans need Tesseract. Run `{TESSERACT.installation}`, then index again."
        for code in language.split("+") if language else ():
            if code not in self._installed:
                return (
                    f"Tesseract has no language {code!r}, only {', '.join(self._installed)}."
                    f" Check the code, or run `{tesseract.installation(code)}`."
                )
        return ""

    def settled(self, items: Iterable[Item]) -> Iterator[Document | Skipped]:
        """The items, those that need OCR coming later than the others."""
        waiting: deque[_Started] = deque()
        for item in items:
            if not isinstance(item, Pending):
                yield item
                continue
            waiting.append(self._start(item))
            # Wait for the first only when those after it can keep every core busy.
            while sum(len(work) for _, work in waiting) - len(waiting[0][1]) >= 2 * self._cores:
                yield from self._finish(*waiting.popleft())
        for started in waiting:
            yield from self._finish(*started)

    def close(self) -> None:
        if pool := self.__dict__.pop("_pool", None):
            pool.shutdown(cancel_futures=True)

    @cached_property
    def _cores(self) -> int:
        import loky  # unlike os, it knows what a container is allowed

        return int(loky.cpu_count())

    @cached_property
    def _pool(self) -> ThreadPoolExecutor:
        return ThreadPoolExecutor(self._cores)

    @cached_property
    def _obstacle(self) -> str:
        if not self._wanted:
            return "needs OCR, which was turned off"
        if lack := self.lack():
            self._reporter.warn(lack)
            return "needs OCR, which is not installed"
        return ""

    @cached_property
    def _installed(self) -> list[str]:
        with suppress(OSError, CalledProcessError):
            return tesseract.languages()
        return []

    @property
    def _choices(self) -> list[str]:
        return self._installed if self._wanted else []

    def _start(self, pending: Pending) -> _Started:
        source, scans = pending.source, pending.scans
        keys = [scan.key for scan in scans]
        known = self._memory.recall(keys, source, self._choices) if self._memory else {}
        return pending, [known.get(scan.key) or self._submit(scan, source) for scan in scans]

    def _submit(self, scan: Scan, source: Source) -> Reading | Future[Reading]:
        language = source.options.ocr_language
        if obstacle := self._obstacle or self.lack(language):
            return Reading([], obstacle)
        if (job := (scan.key, language)) not in self._running:
            self._running[job] = self._pool.submit(self._recognise, scan, source)
        return self._running[job]

    def _recognise(self, scan: Scan, source: Source) -> Reading:
        try:
            reading = tesseract.recognised(
                scan.draw(), source.options.ocr_language, self._installed
            )
        except CalledProcessError:
            return Reading([], "OCR failed; index again, or run tesseract on it to see why")
        except Exception as error:
            return Reading([], cause_of(error))
        if self._memory:
            self._memory.keep(scan.key, source, self._choices, reading)
        return reading

    def _finish(
        self, pending: Pending, work: list[Reading | Future[Reading]]
    ) -> Iterator[Document | Skipped]:
        pages = self._reporter.track(work, "Reading scanned pages")
        readings = [page if isinstance(page, Reading) else page.result() for page in pages]
        for scan in pending.scans:
            self._running.pop((scan.key, pending.source.options.ocr_language), None)
        return guarded(pending.source, pending.finish(readings))
