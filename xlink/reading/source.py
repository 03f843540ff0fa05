"""What a format's reader is given, and how it gives up."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from io import TextIOWrapper
from typing import IO, Any, Literal

from xlink.model.records import Document
from xlink.progress import Reporter
from xlink.reading import limits
from xlink.reading.errors import UnreadableError as UnreadableError
from xlink.reading.errors import too_large as too_large
from xlink.reading.layout import Layout
from xlink.reading.text import decoded, encoding_of, normalised

DateOrder = Literal["dmy", "mdy"]


@dataclass(frozen=True, slots=True)
class Options:
    """How to read records. A column that is not named is looked for under its usual names."""

    id_column: str | None = None
    text_column: str | None = None
    date_column: str | None = None
    date_order: DateOrder | None = None
    prefix_ids: bool = False
    warn: Callable[[str], None] = Reporter().warn


@dataclass(frozen=True, slots=True)
class Skipped:
    """A file, or a part of one, that gave no document."""

    source: str
    cause: str
    place: str = ""  # "line 3", or an attachment's name
    failed: bool = True  # False if it was understood and just had nothing to add

    def __str__(self) -> str:
        return f"{self.source}{', ' if self.place else ''}{self.place}: {self.cause}"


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

    def read(self, limit: int = limits.MARKUP_BYTES) -> bytes:
        self.check_size(limit)
        return self.stream.read()

    def text(self) -> str:
        return decoded(self.read(), self.charset)

    def lines(self) -> Iterator[str]:
        """The text from its start, with its own line endings, never held whole."""
        encoding = encoding_of(self._sample(), self.charset)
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

    def _sample(self) -> bytes:
        """The first line that is not ASCII: no other says anything about the encoding."""
        self.stream.seek(0)
        lines = iter(lambda: self.stream.readline(limits.MARKUP_BYTES), b"")
        line = next((line for line in lines if not line.isascii() or not line.endswith(b"\n")), b"")
        return line + b"\0" * (-len(line) % 4)  # whole characters, even in UTF-16 or UTF-32

    def check_size(self, limit: int) -> None:
        size = self.stream.seek(0, 2)
        self.stream.seek(0)
        if size > limit:
            raise too_large("the file", limit)

    def within(self, stream: IO[bytes], name: str, place: str) -> "Source":
        """A file that this one holds."""
        place = ", ".join(filter(None, (self.place, place)))
        id_ = f"{self.id}/{name}"
        return replace(self, stream=stream, id=id_, name=name, place=place, depth=self.depth + 1)

    def warn(self, message: str, place: str = "") -> None:
        self.options.warn(str(self.skipped(message, place)))

    def document(self, text: str | Layout, title: str | None = None, **details: Any) -> Document:
        title = " ".join(normalised(title or "").split()) or None
        if isinstance(text, str):
            return Document(self.id, normalised(text), title, source=self.path, **details)
        parts = tuple(sorted(text.parts, key=lambda part: (part.start, -part.end, part.kind)))
        details |= {"pages": tuple(text.pages), "parts": parts}
        return Document(self.id, text.text, title, source=self.path, **details)

    def skipped(self, cause: str, place: str = "", failed: bool = True) -> Skipped:
        return Skipped(self.path, cause, ", ".join(filter(None, (self.place, place))), failed)


def label(path: str | os.PathLike[str]) -> str:
    """A path as storable text, even if its name is in an old encoding."""
    return os.fsencode(path).decode(errors="backslashreplace")


def system_cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
