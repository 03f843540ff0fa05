"""The file that a document was read from. It is opened only if it is still what was indexed."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from xlink.errors import InputError, NotFoundError
from xlink.model.records import Span
from xlink.model.wording import file_name
from xlink.pipeline.moves import READ_AS
from xlink.pipeline.originals import recorded_content
from xlink.query.browsing import document
from xlink.reading import originals
from xlink.reading.ocr.scans import content_key
from xlink.reading.originals import Original, PagePicture
from xlink.reading.source import UnreadableError
from xlink.stores.protocol import Store

# Its pages are asked for one after the other, and then their marks.
_drawn = lru_cache(8)(originals.drawn)
_recognised = lru_cache(8)(originals.recognised)


def original(store: Store, document_id: str, unpack: bool = True) -> Original:
    path, version = _checked_file(store, document_id)
    row = store.get("documents", [document_id], [READ_AS])[document_id]
    if found := _unpacked(path, row.get(READ_AS, document_id) if unpack else None, version):
        return found
    raise NotFoundError(f"{file_name(path)} cannot be read any more.")


def _checked_file(store: Store, document_id: str) -> tuple[str, str]:
    """The path of the file on disk, and the hash of its content."""
    path = document(store, document_id).source
    name = file_name(path)
    if not os.path.isabs(path):  # noqa: PTH117
        raise NotFoundError("This document was not read from a file, so it has no original.")
    if not (indexed := recorded_content(store, path)):
        raise NotFoundError(f"To see the original, index {name} again.")
    try:
        facts = os.stat(path)  # noqa: PTH116
        content = _content(path, facts.st_size, facts.st_mtime_ns, facts.st_ctime_ns)
    except OSError:
        raise NotFoundError(
            f"{name} has been moved or deleted since it was indexed, or cannot be opened. "
            "Index it where it is now to see the original."
        ) from None
    if content != indexed:
        raise NotFoundError(
            f"{name} has changed since it was indexed, and may no longer say this. "
            "Index it again to see the original."
        )
    return path, content


def page_picture(store: Store, document_id: str, page: int, spans: Sequence[Span]) -> PagePicture:
    found, text = original(store, document_id), document(store, document_id)
    if not found.pictured:
        raise InputError(f"{found.name} is neither a PDF nor a scan, so it has no picture.")
    if not 1 <= page <= max(len(text.pages), 1):
        raise NotFoundError(f"{document_id} has no page {page}.")
    try:
        picture, layer = _drawn(found, page)
    except UnreadableError as error:
        raise InputError(f"Cannot draw {found.name}: {error}. Download it instead.") from None
    start, end = [*(text.pages or [0]), len(text.text)][page - 1 : page + 1]
    shown = text.text[start:end]
    own = [(first - start, last - start) for first, last in spans]
    boxes = list(originals.placed(shown, own, layer))
    if not all(boxes) and any(start < p.end and p.start < end for p in text.parts_of("ocr")):
        seen = originals.placed(shown, own, _recognised(picture, shown))
        boxes = [printed or scanned for printed, scanned in zip(boxes, seen, strict=True)]
    return replace(picture, boxes=tuple(boxes))


@lru_cache(256)
def _content(path: str, *_version: int) -> str:
    return content_key(path)


@lru_cache(4)
def _unpacked(path: str, read_as: str | None, _version: str) -> Original | None:
    return originals.unpacked(path, read_as)
