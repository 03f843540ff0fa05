"""The text layer of a PDF, with the offset at which each page starts."""

import re
from collections.abc import Iterator
from contextlib import closing
from itertools import accumulate

import pypdfium2 as pdfium

from xlink.model.records import Document
from xlink.reading import limits
from xlink.reading.dates import iso_date
from xlink.reading.isolation import isolated
from xlink.reading.source import Source, UnreadableError
from xlink.reading.text import normalised

_LOCKED = (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
# PDFium puts U+FFFE for a hyphen that broke a word at the end of a line.
_BROKEN_WORD = re.compile("\ufffe(.?)")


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
        "\n\n".join(pages),
        details["Title"],
        date=iso_date(created[1]) if created else None,
        pages=tuple(accumulate((len(page) + 2 for page in pages[:-1]), initial=0)),
    )


def _extract(content: str | bytes) -> tuple[list[str], list[int], dict[str, str]]:
    try:
        pdf = pdfium.PdfDocument(content)
    except pdfium.PdfiumError as error:
        if error.err_code in _LOCKED:
            raise UnreadableError("an encrypted PDF; save a copy without its password") from None
        raise UnreadableError("a damaged PDF; download or save it again") from None
    with closing(pdf):
        return *_pages(pdf), pdf.get_metadata_dict()


def _pages(pdf: pdfium.PdfDocument) -> tuple[list[str], list[int]]:
    """Each page's text, and the numbers of the pages that have only pictures."""
    pages, scanned, length = [], [], 0
    for number, page in enumerate(pdf, 1):
        with closing(page), closing(page.get_textpage()) as layer:
            text = normalised(_BROKEN_WORD.sub(_mended, layer.get_text_range())).strip()
            if not text and any(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])):
                scanned.append(number)
        pages.append(text)
        if (length := length + len(text)) > limits.CHARACTERS:
            raise UnreadableError(limits.TOO_MANY_CHARACTERS)
    return pages, scanned


def _mended(match: re.Match[str]) -> str:
    """Before a capital the hyphen is real, as in Lloyd-Jones."""
    return match[1] if match[1].islower() else f"-{match[1]}"
