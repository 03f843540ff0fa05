"""Choose the reader for a file, and turn whatever goes wrong into a `Skipped`."""

import os
import re
from collections.abc import Iterator
from hashlib import file_digest
from importlib import import_module
from pathlib import Path, PurePath
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO

from xlink.model.records import Document
from xlink.reading import limits
from xlink.reading.source import Options, Skipped, Source, UnreadableError, label, system_cause
from xlink.reading.text import decoded, normalised

_BY_SUFFIX = {
    suffix: module
    for module, suffixes in {
        "plain": ".txt .text",
        "html": ".html .htm .xhtml",
        "markdown": ".md .markdown",
        "jsonl": ".jsonl .ndjson .json",
        "table": ".csv .tsv .tab",
        "mail.mime": ".eml .mht .mhtml",
        "mail.mbox": ".mbox",
        "pdf.document": ".pdf",
        "docx": ".docx",
    }.items()
    for suffix in suffixes.split()
}
_BY_OPENING = {
    "html": re.compile(
        r"\s*(?:<\?xml[^>]*>\s*)?<(?:!--|!doctype html|(?:html|head|body|title|meta|p|div|table"
        r"|script|h1|base|link)[\s>])|.*\n[ \t]*<html[\s>]",
        re.I | re.S,
    ),
    "jsonl": re.compile(r'\s*(?:\[\s*)?\{\s*"[^"]*"\s*:'),
    "mail.mbox": re.compile(r"From \S+ .*\d:\d\d.*\n[\w-]+: "),
    "mail.mime": re.compile(
        r"(?:[\w-]+:.*\n(?:[ \t].*\n)*)*(?:message-id|mime-version|received):", re.I
    ),
}
_UNSUPPORTED = {
    b"PK\3\4": "a zip archive or a spreadsheet; unpack it, or save it as CSV or DOCX",
    b"\xd0\xcf\x11\xe0": "an old or encrypted Office file; save it as DOCX, CSV or .eml,"
    " without a password",
    b"{\\rtf": "an RTF file; save it as DOCX or text",
}
_CONTROL = re.compile("[\0-\x08\x0e-\x19\x1c-\x1f\ufffd]")


def read_file(
    path: str | os.PathLike[str], options: Options | None = None
) -> Iterator[Document | Skipped]:
    """The documents in a file. An id that no record gave begins with the file's name."""
    path = Path(os.path.realpath(path))
    try:
        with path.open("rb") as stream:
            name = label(path.name)
            yield from read(Source(stream, label(path), name, name, options or Options()))
    except OSError as error:
        yield Skipped(label(path), system_cause(error))


def read_pipe(pipe: IO[bytes], options: Options) -> Iterator[Document | Skipped]:
    with TemporaryFile() as stream:
        copyfileobj(pipe, stream)
        stream.seek(0)
        # Named by its content, so that one piped text never replaces another.
        name = f"stdin-{file_digest(stream, 'sha256').hexdigest()[:12]}"
        suffix = ".csv" if options.text_column else ""
        yield from read(Source(stream, "standard input", name, name + suffix, options))


def read(source: Source) -> Iterator[Document | Skipped]:
    try:
        if source.depth > limits.NESTING:
            raise UnreadableError(limits.TOO_DEEP)
        empty = True
        for item in import_module(f"xlink.reading.{format_of(source)}").read(source):
            empty = False
            blank = isinstance(item, Document) and not item.text.strip()
            yield source.skipped("holds no text") if blank else item
        if empty:
            yield source.skipped("holds no text")
    except UnreadableError as error:
        yield source.skipped(str(error))
    except MemoryError:
        yield source.skipped("too large for the memory that is free; split it")
    except ImportError:
        raise
    except Exception as error:  # parsers fail on damaged files in ways that they do not list
        yield source.skipped(f"could not be read ({type(error).__name__}: {str(error)[:200]})")


def holds_records(name: str) -> bool:
    return _by_suffix(name.lower().removesuffix(".gz")) in ("jsonl", "table")


def _by_suffix(name: str) -> str | None:
    return _BY_SUFFIX.get(PurePath(name).suffix.lower())


def format_of(source: Source) -> str:
    source.stream.seek(0)
    head = source.stream.read(4096)
    source.stream.seek(0)
    if not head:
        raise UnreadableError("empty")
    named = _by_suffix(source.name)
    if head.startswith(b"\x1f\x8b"):
        return "gzip"
    if b"%PDF-" in (head[:1024] if named == "pdf.document" else head[:5]):
        return "pdf.document"
    if head.startswith(b"PK\3\4") and (named == "docx" or b"word/" in head):
        return "docx"
    for signature, cause in _UNSUPPORTED.items():
        if head.startswith(signature):
            raise UnreadableError(cause)
    opening = decoded(head, source.charset)
    if len(_CONTROL.findall(opening.rstrip("\0") or opening)) > 2 + len(opening) / 25:
        raise UnreadableError("binary data; if it is meant to be text, save it as UTF-8")
    if named and named not in ("plain", "table"):
        return named
    opening = normalised(opening)
    seen = (module for module, pattern in _BY_OPENING.items() if pattern.match(opening))
    return next(seen, named or "plain")
