"""A hash of each indexed file, so that no other content is ever shown as a document's original."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from xlink.reading.ocr.scans import content_key
from xlink.stores.protocol import Row, Store
from xlink.stores.schema import fingerprint


def record_originals(store: Store, sources: Iterable[str]) -> None:
    def rows() -> Iterator[Row]:
        for source in sources:
            with suppress(OSError):
                if Path(source).is_file():  # a named pipe cannot be read twice
                    yield {"key": fingerprint(source), "content": content_key(source)}

    store.put("originals", rows())


def recorded_content(store: Store, source: str) -> str | None:
    key = fingerprint(source)
    return store.get("originals", [key]).get(key, {}).get("content")
