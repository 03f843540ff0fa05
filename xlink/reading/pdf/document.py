"""A PDF is one document, and each file embedded in it is another."""

import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from io import BytesIO
from xml.etree.ElementTree import ParseError

import pypdfium2 as pdfium
from pypdfium2 import raw

from xlink.dates import iso_date, unless_unset
from xlink.model.records import Document
from xlink.reading import formats, limits
from xlink.reading.isolation import isolated
from xlink.reading.lines import Line
from xlink.reading.ocr.scans import ILLEGIBLE, Reading, Scan, by_fault, content_key
from xlink.reading.pages import laid_out
from xlink.reading.passwords import Passwords, locked
from xlink.reading.pdf import layer, scanned, xfa
from xlink.reading.source import Item, OnDisk, Pending, Skipped, Source, UnreadableError

_DAMAGED = "a damaged PDF; download or save it again"
_TICKS = ("0", "1", "2", "Off", "On")
_NEEDS = {
    "scan": "a scan",
    "illustration": "a picture",
    "garbled": "garbled text",
    "layered": "a scan",
}


@dataclass
class _Content:
    details: dict[str, str]
    password: str = field(repr=False)
    pages: list[list[Line]] = field(default_factory=list)
    needs: dict[int, scanned.Need] = field(default_factory=dict)  # by page, from 0
    pictures: list[tuple[int, str, int]] = field(default_factory=list)  # page, hash and number
    form: list[str] | None = field(default_factory=list)  # of XFA; None if it is damaged
    damaged: list[int] = field(default_factory=list)
    files: list[tuple[str, bytes | None]] = field(default_factory=list)


def read(source: Source) -> Iterator[Item]:
    source.check_size(limits.FILE_BYTES)
    file = OnDisk(source)
    # Nothing limits what PDFium unpacks, and it is not safe in threads.
    content = isolated(_extract, file.path, source.options.passwords)
    files, content.files = content.files, []
    if content.needs or content.pictures:
        key, opening = content_key(file.path), (file, content.password)
        scans = [
            Scan(f"{key}:{number}", partial(isolated, scanned.drawn, *opening, number, need.dpi))
            for number, need in content.needs.items()
        ]
        scans += (
            Scan(key, partial(isolated, scanned.drawn_picture, *opening, number, place))
            for number, key, place in content.pictures
        )
        yield Pending(source, scans, partial(_finish, source, content))
    else:
        yield from _finish(source, content, [])
    for name, data in files:
        if data is None:
            yield source.skipped("the PDF names this file but does not hold it", name, failed=False)
        else:
            source.allowance.spend(len(data))
            name = re.split(r"[/\\]", name)[-1] or "attachment"
            inner = source.within(BytesIO(data), name, f"attachment {name}", attached=True)
            yield from formats.read(inner)


def _finish(
    source: Source, content: _Content, readings: list[Reading]
) -> Iterator[Document | Skipped]:
    pages = content.pages
    faults = [(number + 1, _DAMAGED) for number in content.damaged]
    apart = scanned.Need("illustration")
    needs = [*content.needs.items(), *((number, apart) for number, *_ in content.pictures)]
    for (number, need), reading in zip(needs, readings, strict=True):
        lines = reading.wording() if need is apart else reading.lines
        pages[number] = scanned.merged(pages[number], lines, need)
        fault = reading.fault_in_illustration() if need.reason == "illustration" else reading.fault
        if fault and not need.has_text:
            faults.append((number + 1, f"{_NEEDS[need.reason]}: {fault}"))
    if content.form and pages:
        shown = " ".join(" ".join(line.text for page in pages for line in page).split())
        unseen = (text for text in content.form if text not in shown and text not in _TICKS)
        pages[-1] += (Line(text, opens=True) for text in unseen)
    if not faults and not any(pages):
        faults = [(number + 1, f"a scan: {ILLEGIBLE}") for number in content.needs]
    # The first second of a year is what a clock shows that was never set.
    created = re.match(r"(?:D:)?(?!\d{4}0101000000)(\d{8})", content.details["CreationDate"])
    date = unless_unset(iso_date(created[1])) if created else None
    yield source.document(laid_out(pages), content.details["Title"], date)
    for fault, place in by_fault(set(faults)):
        yield source.skipped(fault, place)
    if content.form is None:
        yield source.skipped("a damaged XFA form; to include its entries, print it to PDF")


def _opened(path: str, passwords: Passwords) -> tuple[pdfium.PdfDocument, str]:
    for password in ("", *passwords):
        try:
            return pdfium.PdfDocument(path, password), password
        except pdfium.PdfiumError as error:
            if error.err_code == raw.FPDF_ERR_SECURITY:
                raise UnreadableError(
                    "an encrypted PDF of a rare kind; save a plain copy"
                ) from None
            if error.err_code != raw.FPDF_ERR_PASSWORD:
                raise UnreadableError(_DAMAGED) from None
    raise locked("an encrypted PDF")


def _extract(path: str, passwords: Passwords) -> _Content:
    pdf, password = _opened(path, passwords)
    with closing(pdf):
        pdf.init_forms()
        content = _Content(pdf.get_metadata_dict(), password)
        content.files += (_file(pdf.get_attachment(n)) for n in range(pdf.count_attachments()))
        try:
            content.form, pictures = xfa.entries(pdf)
            content.files += (("picture", picture) for picture in pictures)
        except (ParseError, ValueError):
            content.form = None
        length = 0
        for number in range(len(pdf)):
            content.pages.append([])
            try:
                _add_page(content, pdf, number)
            except pdfium.PdfiumError:
                content.damaged.append(number)
            length += sum(len(line.text) for line in content.pages[number])
            if length > limits.CHARACTERS:
                raise UnreadableError(limits.TOO_MANY_CHARACTERS)
        return content


def _add_page(content: _Content, pdf: pdfium.PdfDocument, number: int) -> None:
    page = pdf[number]
    notes = list(layer.notes(page))
    content.files += (_file(pdfium.PdfAttachment(n.file, pdf)) for n in notes if n.file)
    # What stamps, signatures and fields show becomes part of the page, in memory only.
    if notes and raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY) == raw.FLATTEN_SUCCESS:
        page.close()
        page = pdf[number]
    with closing(page):
        lines = layer.printed(page)
        shown = " ".join(" ".join(line.text for line in lines).split())
        typed = [Line(note.text, opens=True) for note in notes if note.text not in shown]
        content.pages[number] = lines + typed
        if need := scanned.need_of(page, lines):
            content.needs[number] = need
        else:
            content.pictures += ((number, *one) for one in scanned.pictures(page).items())


def _file(attachment: pdfium.PdfAttachment) -> tuple[str, bytes | None]:
    try:
        return attachment.get_name(), bytes(attachment.get_data())
    except pdfium.PdfiumError:
        return attachment.get_name(), None
