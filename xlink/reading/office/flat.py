"""Office files saved as one XML file: flat OpenDocument, and Word's and Excel's XML."""

from collections.abc import Iterator

from xlink.model.records import Document
from xlink.reading import limits
from xlink.reading.layout import Layout
from xlink.reading.office.markup import OFFICE, OPENDOCUMENT, Paragraphs
from xlink.reading.source import Skipped, Source, UnreadableError


def read(source: Source) -> Iterator[Document | Skipped]:
    markup, layout = source.read(), Layout()
    if markup.count(b"<") > limits.OFFICE_TAGS:
        raise UnreadableError(limits.TOO_MANY_OFFICE_TAGS)
    Paragraphs(layout, OPENDOCUMENT if b"<office:document" in markup[:4096] else OFFICE).add(markup)
    yield source.document(layout)
    if b"<office:binary-data" in markup or b":binData" in markup:
        yield source.skipped("holds pictures or objects; to include them, save it as DOCX or ODT")
