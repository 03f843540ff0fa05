"""Plain text. Its line breaks are kept."""

from collections.abc import Iterator

from xlink.model.records import Document
from xlink.reading.source import Source


def read(source: Source) -> Iterator[Document]:
    yield source.document(source.text())
