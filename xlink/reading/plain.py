"""Plain text. Its line breaks are kept."""

from collections.abc import Iterator

from xlink.reading.source import Source
from xlink.records import Document


def read(source: Source) -> Iterator[Document]:
    yield source.document(source.text())
