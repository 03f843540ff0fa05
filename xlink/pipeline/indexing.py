"""Bring documents into the project, and drop those whose files have lost them."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any
from zlib import crc32

from xlink.dates import iso_date
from xlink.errors import InputError
from xlink.languages import named_language
from xlink.model.records import Document
from xlink.pipeline.file_options import FileOptions
from xlink.pipeline.intake import Intake
from xlink.pipeline.originals import record_originals
from xlink.pipeline.project import Project
from xlink.pipeline.scans import StoredScans
from xlink.pipeline.unread import record_unread
from xlink.reading import Options, Skipped
from xlink.reading.files import items_in_file, items_in_pipe
from xlink.reading.folders import Walk, is_gone
from xlink.reading.formats import holds_records
from xlink.reading.ocr.recogniser import Recogniser
from xlink.reading.passwords import Passwords
from xlink.reading.source import Item, label


@dataclass(frozen=True)
class IndexReport:
    """Numbers of documents, and what was left out."""

    added: int = 0
    changed: int = 0
    unchanged: int = 0
    removed: int = 0
    skipped: tuple[Skipped, ...] = ()


@dataclass(frozen=True)
class _Part:
    """One process's share. Files of the same name go to one process, so that ids cannot clash."""

    number: int
    total: int

    def has(self, name: str) -> bool:
        if self.total == 1:
            return True
        tail = name.rpartition("/")[2].encode(errors="replace")
        return crc32(tail) % self.total == self.number - 1

    def reads(self, source: str) -> bool:
        """Every process reads a file of records, and takes its share of them."""
        return self.total == 1 or holds_records(source) or self.has(Path(source).name)

    def has_document(self, key: str, source: str) -> bool:
        return self.total == 1 or self.has(key if holds_records(source) else Path(source).name)


@dataclass(frozen=True)
class _Run:
    part: _Part
    scans: StoredScans
    recogniser: Recogniser
    passwords: Passwords


class Indexer:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._store, self._reporter = project.store, project.reporter

    def index(
        self,
        *paths: str | os.PathLike[str],
        prune: bool = False,
        part: tuple[int, int] | None = None,
        ocr: bool = True,
        passwords: Iterable[str] = (),
        **given: Any,
    ) -> IndexReport:
        """`given` are fields of `Options`. Each file keeps them."""
        if (language := given.get("language")) and not named_language(language):
            raise InputError(
                f"Give the language as a two-letter code such as de, not {language!r}."
            )
        share = _Part(*part or (1, 1))
        if not 1 <= share.number <= share.total:
            raise InputError("A part is one of 1/N to N/N, such as 1/2.")
        names = [os.fspath(path) for path in paths]
        if "" in names:
            raise InputError("A path is empty; write . for the current folder.")
        scans = StoredScans(self._store)
        with closing(Recogniser(scans, self._reporter, ocr)) as recogniser:
            if ocr and (codes := given.get("ocr_language")) and (lack := recogniser.lack(codes)):
                raise InputError(lack)
            run = _Run(share, scans, recogniser, Passwords(passwords))
            report = self._index(names, given, run, prune)
            # Pruning may have freed the ids that kept other files' records out.
            if not report.removed or not (blocked := FileOptions(self._store).blocked()):
                return report
            again = self._index(blocked, {}, run, prune=False)
        return replace(
            report,
            added=report.added + again.added,
            changed=report.changed + again.changed,
            skipped=(*(s for s in report.skipped if s.source not in blocked), *again.skipped),
        )

    def add(self, documents: Iterable[Document]) -> IndexReport:
        with closing(Intake(self._store)) as intake:
            intake.take(self._reporter.track(map(_checked, documents), "Indexing"))
            self._warn_of_language(intake)
            return _report(intake)

    def _index(
        self, names: list[str], given: dict[str, Any], run: _Run, prune: bool
    ) -> IndexReport:
        files = [Path(name) for name in names if name != "-"]
        walk = Walk(files, ignored=[Path(self._project.address)])
        found, kept = list(walk), FileOptions(self._store, given)
        read = {label(path) for path in found if isinstance(path, Path)}
        options = partial(Options, warn=self._reporter.warn, passwords=run.passwords)
        with closing(Intake(self._store)) as intake:
            if "-" in names:
                piped = run.recogniser.settled(items_in_pipe(sys.stdin.buffer, options(**given)))
                intake.take(i for i in piped if isinstance(i, Skipped) or run.part.has(i.id))
            items = self._read(found, lambda path: options(**kept.of(path)), run.part)
            intake.take(run.recogniser.settled(items))
            # One share of a file cannot tell that none of its records is blocked any more.
            blocked = intake.blocked.union(kept.blocked() if run.part.total > 1 else ())
            kept.save(intake.sources & read, blocked)
            record_originals(self._store, intake.sources & read)
            if prune:
                self._prune(walk, read, intake, run)
                kept.forget(lambda source: walk.covers(source) and is_gone(source))
            record_unread(self._store, intake.skipped, partial(self._is_settled, walk, read, run))
            self._warn_of_language(intake)
            return _report(intake)

    def _read(
        self, found: list[Path | Skipped], options_of: Callable[[Path], Options], part: _Part
    ) -> Iterator[Item]:
        for path in self._reporter.track(found, "Indexing files"):
            if isinstance(path, Skipped):
                yield path
            elif holds_records(path.name):
                items = items_in_file(path, options_of(path))
                for item in self._reporter.track(items, "Reading records"):
                    if not isinstance(item, Document) or part.has(item.id):
                        yield item
            elif part.has(label(path.name)):
                yield from items_in_file(path, options_of(path))

    def _is_settled(self, walk: Walk, read: set[str], run: _Run, source: str) -> bool:
        """Whether it was read just now, or is gone and has left no documents behind."""
        if source in read:
            return run.part.reads(source)
        if not walk.covers(source):
            return False
        if os.path.isdir(source):  # noqa: PTH112, as pathlib raises where a folder is barred
            return True
        return is_gone(source) and not self._store.count("documents", {"source": source})

    def _prune(self, walk: Walk, read: set[str], intake: Intake, run: _Run) -> None:
        part = run.part
        failed = {skipped.source for skipped in intake.skipped if skipped.failed}
        deleted = lru_cache(1024)(lambda source: walk.covers(source) and is_gone(source))
        stale, spared = [], set()
        for row in self._store.scan("documents", fields=["source"]):
            key, source = row["key"], row["source"]
            if not (source in read or deleted(source)) or not part.has_document(key, source):
                continue
            if intake.seen_in(key) is not None:
                continue
            if source in read and source in failed:
                spared.add(source)
            else:
                stale.append(key)
        self._store.delete("documents", stale)
        run.scans.prune(lambda s: part.reads(s) and s not in spared and (s in read or deleted(s)))
        intake.counts["removed"] = len(stale)
        # A path that is gone is no error here: naming it is how its documents are pruned.
        intake.skipped = [
            skipped
            for skipped in intake.skipped
            if not deleted(skipped.source) or not stale or skipped.source in read
        ]
        for source in sorted(spared):
            self._reporter.warn(f"Nothing was pruned from {source}: it could not be read in full.")

    def _warn_of_language(self, intake: Intake) -> None:
        if count := intake.counts["foreign"]:
            self._reporter.warn(
                f"Text that is not English seems to fill {count:,} of the documents, such as"
                f" {intake.first_foreign}. `xlink doctor` shows which languages have a tagger."
            )


def _checked(document: Document) -> Document:
    if not isinstance(document, Document):
        raise InputError(f"add takes xlink.Document values, not {type(document).__name__}.")
    if not isinstance(document.id, str) or not isinstance(document.text, str):
        raise InputError(f"The id and the text of document {document.id!r} must be strings.")
    if document.date is None:
        return document
    if date := iso_date(str(document.date)):
        return replace(document, date=date)
    raise InputError(f"Write the date of document {document.id!r} as 2024-02-01, 2024-02 or 2024.")


def _report(intake: Intake) -> IndexReport:
    counts = (intake.counts[outcome] for outcome in ("added", "changed", "unchanged", "removed"))
    added, changed, unchanged, removed = counts
    return IndexReport(added, changed, unchanged, removed, tuple(intake.skipped))
