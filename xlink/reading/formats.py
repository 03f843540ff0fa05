"""Choose the reader for a file, and turn whatever goes wrong into a `Skipped`."""

import re
from collections.abc import Iterable, Iterator
from importlib import import_module
from io import BytesIO
from pathlib import PurePath
from typing import TypeVar

from xlink.model.records import Document
from xlink.reading import limits
from xlink.reading.errors import cause_of
from xlink.reading.source import Item, Skipped, Source, UnreadableError
from xlink.reading.text import decoded, normalised

T = TypeVar("T", bound=Item)

_BY_SUFFIX = {
    suffix: module
    for module, suffixes in {
        "plain": ".txt .text",
        "html": ".html .htm .xhtml",
        "markdown": ".md .markdown",
        "jsonl": ".jsonl .ndjson .json",
        "table": ".csv .tsv .tab",
        "mail.mime": ".eml .emlx .mht .mhtml",
        "mail.mbox": ".mbox",
        "archives.tar": ".tar",
    }.items()
    for suffix in suffixes.split()
}
_BY_SIGNATURE = {
    module: re.compile(signature, re.S)
    for module, signature in {
        "archives.compressed": rb"\x1f\x8b|BZh\d1AY&SY|\xfd7zXZ\0",
        "archives.tar": rb".{257}ustar[\0 ]",
        "archives.zip": rb"(?:PK00|PK\x07\x08)?PK(?:\x03\x04|\x05\x06)",
        "archives.seven_zip": rb"7z\xbc\xaf",
        "pdf.document": rb"%PDF-",
        "office.compound": rb"\xd0\xcf\x11\xe0",
        "office.converted": rb"\xffWPC",
        "office.rtf": rb"(?:\xef\xbb\xbf)?\s*\{\\rtf",
        "mail.winmail": rb"\x78\x9f\x3e\x22",
        "mail.pst": rb"!BDN",
        "ocr.images": rb"\x89PNG|\xff\xd8\xff|II[*+]\0|MM\0[*+]|GIF8[79]a|BM.{4}\0{4}|RIFF.{4}WEBP"
        rb"|\0\0\0\x0cjP  |\xff\x4f\xff\x51|.{4}ftyp(?:avif|hei[cxms]|hev[cx]|m[is]f1)"
        rb"|P[1-6]\s+(?:#[^\n]*\s+)*\d+\s+\d+\s",
    }.items()
}
_BY_OPENING = {
    # Mail and cards come first, since they may hold a web page.
    "mail.mbox": re.compile(r"From (?:\S+ .*\d:\d\d.*|\S* *)\n[\w-]+: "),
    "mail.mime": re.compile(
        r"(?:[\w-]+:.*\n(?:[ \t].*\n)*)*(?:message-id|mime-version|received|content-type):", re.I
    ),
    "cards": re.compile(r"\s*BEGIN:(?:VCARD|VCALENDAR)\s", re.I),
    "office.flat": re.compile(
        r'\s*<\?xml.*(?:<office:document\s|progid="(?:Word\.Document|Excel\.Sheet)")', re.S
    ),
    "html": re.compile(
        r"\s*(?:<\?xml[^>]*>\s*)?<(?:!--|!doctype html|(?:html|head|body|title|meta|p|div|table"
        r"|script|h1|base|link)[\s>])|.*\n[ \t]*<html[\s>]",
        re.I | re.S,
    ),
    "jsonl": re.compile(r'\s*(?:\[\s*)?\{\s*"[^"]*"\s*:'),
}
_UNSUPPORTED = {
    re.compile(signature, re.S): cause
    for signature, cause in {
        rb"Rar!\x1a|\x28\xb5\x2f\xfd": "a RAR or Zstandard archive; unpack it",
        rb"\x01\0\0\0.{36} EMF|\xd7\xcd\xc6\x9a": "an EMF or WMF drawing; if it shows text, save"
        " the document as PDF",
    }.items()
}
_IN_MAILDIR = re.compile(r"[/\\](?:cur|new)[/\\]\d{9,}\.[^/\\]+$")
_CONTROL = re.compile("[\0-\x08\x0e-\x19\x1c-\x1f\ufffd]")


def read(source: Source) -> Iterator[Item]:
    def items() -> Iterator[Item]:
        if source.depth > limits.NESTING:
            raise UnreadableError(limits.TOO_DEEP)
        source.stream.seek(0)
        if not source.stream.read(1):
            yield source.skipped("empty", lost=False)
        elif source.options.admits(source):
            yield from import_module(f"xlink.reading.{format_of(source)}").read(source)

    return guarded(source, items())


def pictures(source: Source, contents: Iterable[bytes], name: str = "picture") -> Iterator[Item]:
    """What the pictures within a text show. They need not hold any words."""
    for content in contents:
        yield from read(source.within(BytesIO(content), name, name, attached=True, incidental=True))


def guarded(source: Source, items: Iterable[T]) -> Iterator[T | Skipped]:
    """The items, and then why there are no more, if that is a failure."""
    blank = source.skipped("holds no text", lost=False) if not source.incidental else None
    language = source.options.language
    try:
        for item in items:
            if language and isinstance(item, Document):
                item.fields["language"] = language
            if not isinstance(item, Document) or item.text.strip():
                blank = None
                yield item
    except Exception as error:
        yield source.skipped(cause_of(error))
    else:
        yield from filter(None, [blank])


def holds_records(name: str) -> bool:
    return _by_suffix(re.sub(r"(?i)\.(?:gz|bz2|xz)$", "", name)) in ("jsonl", "table")


def _by_suffix(name: str) -> str | None:
    return _BY_SUFFIX.get(PurePath(name).suffix.lower())


def format_of(source: Source) -> str:
    source.stream.seek(0)
    head = source.stream.read(4096)
    source.stream.seek(0)
    if not head:
        raise UnreadableError("empty")
    for module, signature in _BY_SIGNATURE.items():
        if signature.match(head):
            return module
    for signature, cause in _UNSUPPORTED.items():
        if signature.match(head):
            raise UnreadableError(cause)
    if source.name.lower().endswith(".pdf") and b"%PDF-" in head[:1024]:
        return "pdf.document"
    named = _by_suffix(source.name)
    if named == "archives.tar":
        return named  # the oldest kind has no signature
    opening = decoded(head, source.charset)
    if len(_CONTROL.findall(opening.rstrip("\0") or opening)) > 2 + len(opening) / 25:
        raise UnreadableError("binary data; if it is meant to be text, save it as UTF-8")
    if named and named not in ("plain", "table"):
        return named
    if not named and _IN_MAILDIR.search(source.id if source.depth else source.path):
        return "mail.mime"
    opening = normalised(opening)
    seen = (module for module, pattern in _BY_OPENING.items() if pattern.match(opening))
    return next(seen, named or "plain")
