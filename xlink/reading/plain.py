"""Plain text. Its line breaks are kept."""

from collections.abc import Iterator
from html import unescape

from xlink.model.records import Document
from xlink.reading.source import Source


def read(source: Source) -> Iterator[Document]:
    text = source.text()
    # XML may write René as Ren&#233;.
    yield source.document(unescape(text) if text.startswith("<?xml") else text)
