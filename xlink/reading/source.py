"""What a format's reader is given, and what it gives back."""

import os
import weakref
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from hashlib import sha256
from io import TextIOWrapper
from pathlib import Path
from shutil import copyfileobj
from tempfile import SpooledTemporaryFile, mkstemp
from typing import IO, Any

from xlink.dates import DateOrder as DateOrder
from xlink.dates import date_in_name
from xlink.model.records import Document
from xlink.progress import Reporter
from xlink.reading import limits
from xlink.reading.errors import UnreadableError as UnreadableError
from xlink.reading.errors import too_large as too_large
from xlink.reading.layout import Layout
from xlink.reading.ocr.scans import Reading, Scan
from xlink.reading.passwords import ADVICE, Passwords
from xlink.reading.text import decoded, encoding_of, normalised, storable


@dataclass(frozen=True, slots=True)
class Options:
    """How to read a file. A column that is not named is looked for under its usual names."""

    id_column: str | None = None
    text_column: str | None = None
    date_column: str | None = None
    date_order: DateOrder | None = None
    prefix_ids: bool = False
    warn: Callable[[str], None] = Reporter().warn
    passwords: Passwords = field(default_factory=Passwords)
    language: str | None = None  # in place of the one that is detected
    ocr_language: str | None = None  # in Tesseract's codes
    admits: Callable[["Source"], bool] = bool  # asked of each file, and of each packed in one


@dataclass(frozen=True, slots=True)
class Skipped:
    """A file, or a part of one, that gave no document."""

    source: str
    cause: str
    place: str = ""  # "line 3", or an attachment's name
    failed: bool = True  # False if it was understood and just had nothing to add
    lost: bool = True  # False if there was no text to lose, as in an empty file

    def __str__(self) -> str:
        return f"{self.source}{', ' if self.place else ''}{self.place}: {self.cause}"


@dataclass(frozen=True, slots=True)
class Pending:
    """A document that waits for OCR, while the files after it are read."""

    source: "Source"
    scans: list[Scan]
    finish: Callable[[list[Reading]], Iterator[Document | Skipped]]


Item = Document | Skipped | Pending


class Allowance:
    """What one file on disk may unpack to, all its layers together."""

    def __init__(self, packed: int = 0) -> None:
        self.limit = self.left = max(limits.UNPACKED_BYTES, packed * limits.UNPACKED_RATIO)

    def check(self, size: int) -> None:
        if size > self.left:
            raise UnreadableError(
                f"unpacks to over the limit of {self.limit // limits.MB:,} MB;"
                " if you trust it, unpack it first"
            )

    def spend(self, size: int) -> None:
        self.check(size)
        self.left -= size


class OnDisk:
    """A path for another process to open. A temporary copy lasts as long as this object."""

    def __init__(self, source: "Source") -> None:
        if source.depth == 0 and isinstance(name := getattr(source.stream, "name", None), str):
            self.path = name
            return
        handle, self.path = mkstemp(prefix="xlink-")
        weakref.finalize(self, Path(self.path).unlink, missing_ok=True)
        with os.fdopen(handle, "wb") as copy:
            source.stream.seek(0)
            copyfileobj(source.stream, copy)


@dataclass(frozen=True, slots=True)
class Source:
    """A file on disk, or one that was packed inside it."""

    stream: IO[bytes]  # seekable
    path: str  # of the file on disk
    id: str  # the file's name, then the way to this part of it
    name: str  # its ending suggests the format
    options: Options
    place: str = ""
    depth: int = 0
    charset: str | None = None  # as declared by the e-mail that holds it
    date: str | None = None  # of the e-mail that holds it
    attached: bool = False  # it reads the same every time, so no earlier document is at stake
    incidental: bool = False  # a picture within a text, which need not hold any words
    allowance: Allowance = field(default_factory=Allowance)
    _names: Counter[str] = field(default_factory=Counter)  # of the files that it holds

    def read(self, limit: int = limits.MARKUP_BYTES) -> bytes:
        self.check_size(limit)
        return self.stream.read()

    def text(self) -> str:
        return decoded(self.read(), self.charset)

    def lines(self) -> Iterator[str]:
        """The text from its start, with its own line endings, never held whole."""
        self.stream.seek(0)
        encoding = encoding_of(self.stream, self.charset)
        self.stream.seek(0)
        text = TextIOWrapper(self.stream, encoding, "replace", newline="")
        try:
            while line := text.readline(limits.MARKUP_BYTES):
                if len(line) == limits.MARKUP_BYTES:
                    raise too_large("a line", limits.MARKUP_BYTES)
                yield line.removeprefix("\ufeff")
        finally:
            if not self.stream.closed:
                text.detach()  # or collecting the wrapper would close the stream

    def check_size(self, limit: int) -> None:
        size = self.stream.seek(0, 2)
        self.stream.seek(0)
        if size > limit:
            raise too_large("the file", limit)

    def within(self, stream: IO[bytes], name: str, place: str, **changes: Any) -> "Source":
        """A file that this one holds."""
        name = storable(name)
        self._names[name] += 1
        step = name if self._names[name] == 1 else f"{self._names[name]}/{name}"
        inner = replace(
            self,
            stream=stream,
            id=_shortened(f"{self.id}/{step}"),
            name=name,
            place=", ".join(filter(None, (self.place, storable(place)))),
            depth=self.depth + 1,
            charset=None,
            incidental=False,
            # Every spreadsheet in it may number its rows from 1.
            options=replace(self.options, prefix_ids=True),
            _names=Counter(),
        )
        return replace(inner, **changes)

    @contextmanager
    def unpacked(self, packed: IO[bytes]) -> Iterator[IO[bytes]]:
        self.allowance.spend(limits.MEMBER_BYTES)
        with SpooledTemporaryFile(4 * limits.MB) as copy:
            while block := packed.read(limits.MB):
                self.allowance.spend(len(block))
                copy.write(block)
            copy.seek(0)
            yield copy

    def document(
        self, text: str | Layout, title: str | None = None, date: str | None = None, **details: Any
    ) -> Document:
        title = " ".join(normalised(title or "").split()) or None
        if isinstance(text, Layout):
            parts = tuple(sorted(text.parts, key=lambda part: (part.start, -part.end, part.kind)))
            details |= {"pages": tuple(text.pages), "parts": parts}
        written = text.text if isinstance(text, Layout) else normalised(text)
        date = date or self.date or date_in_name(Path(self.name).name)
        return Document(self.id, written, title, date, source=self.path, **details)

    def skipped(
        self, cause: str, place: str = "", failed: bool = True, lost: bool = True
    ) -> Skipped:
        place = ", ".join(filter(None, (self.place, place)))
        may_differ = not self.attached or cause.endswith(ADVICE)
        return Skipped(self.path, cause, place, failed and may_differ, lost)


def _shortened(key: str) -> str:
    """Leaves room within the limit for the file's folder, and for a record's own id."""
    data = key.encode()
    if len(data) <= limits.ID_BYTES - 80:
        return key
    outer, end = key.partition("/")[0], data[-60:].decode(errors="ignore")
    return f"{outer}/{sha256(data).hexdigest()[:12]}/{end}"


def label(path: str | os.PathLike[str]) -> str:
    """A path as storable text, even if its name is in an old encoding."""
    return os.fsencode(path).decode(errors="backslashreplace")


def system_cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
