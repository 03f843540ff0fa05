"""The text layer of a PDF, with the offset at which each page starts."""

import re
from collections.abc import Iterator
from contextlib import closing

import pypdfium2 as pdfium

from xlink.model.records import Document
from xlink.reading import limits
from xlink.reading.dates import iso_date
from xlink.reading.isolation import isolated
from xlink.reading.pdf import layer
from xlink.reading.pdf.lines import Line
from xlink.reading.pdf.structure import laid_out
from xlink.reading.source import Source, UnreadableError

_LOCKED = (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)


def read(source: Source) -> Iterator[Document]:
    source.check_size(limits.FILE_BYTES)
    path = getattr(source.stream, "name", None)
    content = path if isinstance(path, str) else source.stream.read()
    # Nothing limits what PDFium unpacks, and it is not safe in threads.
    pages, scanned, details = isolated(_extract, content)
    if scanned and not any(pages):
        raise UnreadableError("a scanned PDF, with no text; run OCR on it first, as with ocrmypdf")
    if not any(pages):
        raise UnreadableError("a PDF with no text layer; if it shows text, run OCR on it first")
    if scanned:
        source.warn(
            f"{len(scanned):,} of its {len(pages):,} pages, the first of them page {scanned[0]},"
            " are scanned images with no text; run OCR on it to include them."
        )
    created = re.match(r"(?:D:)?(\d{8})", details["CreationDate"])
    yield source.document(
        laid_out(pages),
        details["Title"],
        date=iso_date(created[1]) if created else None,
    )


def _extract(content: str | bytes) -> tuple[list[list[Line]], list[int], dict[str, str]]:
    try:
        pdf = pdfium.PdfDocument(content)
    except pdfium.PdfiumError as error:
        if error.err_code in _LOCKED:
            raise UnreadableError("an encrypted PDF; save a copy without its password") from None
        raise UnreadableError("a damaged PDF; download or save it again") from None
    with closing(pdf):
        pdf.init_forms()
        return *_pages(pdf), pdf.get_metadata_dict()


def _pages(pdf: pdfium.PdfDocument) -> tuple[list[list[Line]], list[int]]:
    """Each page's text, and the numbers of the pages that have only pictures."""
    pages, scanned, length = [], [], 0
    for number, page in enumerate(pdf, 1):
        with closing(page):
            text = [*layer.printed(page), *layer.typed(page)]
            if not text and any(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])):
                scanned.append(number)
        pages.append(text)
        if (length := length + sum(len(line.text) for line in text)) > limits.CHARACTERS:
            raise UnreadableError(limits.TOO_MANY_CHARACTERS)
    return pages, scanned
