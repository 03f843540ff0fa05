"""Word documents: the body with its tables and text boxes, then notes, headers and footers."""

from collections.abc import Iterator
from typing import Any
from zipfile import BadZipFile, ZipFile

import docx
from docx.opc.constants import RELATIONSHIP_TYPE as PART
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from xlink.model.records import Document
from xlink.reading import limits
from xlink.reading.source import Source, UnreadableError, too_large

_MARGINS = (PART.FOOTNOTES, PART.ENDNOTES, PART.COMMENTS, PART.HEADER, PART.FOOTER)
# Moved text is also where it went to, and a text box is written twice, once for old readers.
_DOUBLES = (
    qn("w:moveFrom"),
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
)


def read(source: Source) -> Iterator[Document]:
    _check_size(source)
    word = docx.Document(source.stream)
    related = [
        link for kind in _MARGINS for link in word.part.rels.values() if link.reltype == kind
    ]
    roots = [word.element, *(parse_xml(link.target_part.blob) for link in related)]
    text = "\n\n".join(paragraph for root in roots for paragraph in _paragraphs(root))
    # Asked for properties that the file lacks, python-docx makes up a title.
    if not any(link.reltype == PART.CORE_PROPERTIES for link in word.part.package.rels.values()):
        yield source.document(text)
        return
    created = word.core_properties.created
    date = created.date().isoformat() if created else None
    yield source.document(text, word.core_properties.title, date=date)


def _check_size(source: Source) -> None:
    source.check_size(limits.FILE_BYTES)
    try:
        members = ZipFile(source.stream).infolist()
    except BadZipFile:
        raise UnreadableError("not a whole DOCX file; save it again from Word") from None
    markup = sum(part.file_size for part in members if part.filename.endswith((".xml", ".rels")))
    if markup > limits.MARKUP_BYTES:
        raise too_large("its unpacked text", limits.MARKUP_BYTES)
    if sum(part.file_size for part in members) > limits.FILE_BYTES:
        raise too_large("its unpacked size", limits.FILE_BYTES)


def _paragraphs(root: Any) -> Iterator[str]:
    # Runs are gathered here because python-docx leaves out those of tracked insertions.
    for double in list(root.iter(*_DOUBLES)):
        double.clear()
    for paragraph in root.iter(qn("w:p")):
        runs = paragraph.iter(qn("w:r"))
        own = (run.text for run in runs if next(run.iterancestors(qn("w:p"))) is paragraph)
        if text := "".join(own).strip():
            yield text
